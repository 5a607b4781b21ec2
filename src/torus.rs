//! The fewest steps on a board that wraps around (KOITP SDS_TEST_SPACE).

use crate::Square;
use crate::error::Error;
use crate::kernel::torus::format as torus;

/// The fewest steps up, down, left or right on `rows` × `columns` squares, where both wrap.
///
/// ```
/// assert_eq!(gridhop::torus::fewest_steps(4, 6, (3, 4), (2, 0)), Ok(3));
/// ```
///
/// # Errors
/// A side is 0, or a square is off the board.
pub fn fewest_steps(rows: u32, columns: u32, from: Square, to: Square) -> Result<u32, Error> {
    let case = [rows, columns, from.0, from.1, to.0, to.1];
    torus::check(&case).map_err(|(_, fault)| Error::from_fault(fault))?;
    Ok(torus::fewest_steps(&case))
}
