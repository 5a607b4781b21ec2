//! The text that `route` prints.

use std::fs::File;
use std::io::{self, BufWriter, Write};

use gridhop::Square;
use gridhop::route::{Board, Component, Distances};

use crate::failure::Failure;
use crate::streams;

/// Gives `write` standard output, and counts its `bytes`.
pub fn print(
    bytes: &mut u64,
    write: impl FnOnce(&mut Counted<&mut BufWriter<File>>) -> io::Result<()>,
) -> Result<(), Failure> {
    streams::print_buffered(|inner| write(&mut Counted { inner, bytes }))
}

pub fn print_route(output: &mut impl Write, distance: Option<u32>, path: &[Square]) -> io::Result<()> {
    writeln!(output, "{}", distance.map_or(-1, i64::from))?;
    path.iter().try_for_each(|(row, column)| writeln!(output, "{row},{column}"))
}

pub fn print_distances(output: &mut impl Write, board: &Board, distances: &Distances) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    for row in 0..board.rows() {
        for column in 0..board.columns() {
            let text = match distances.get((row, column)) {
                Some(distance) => digits.format(distance),
                None if board.is_free((row, column)) => "-1",
                None => "#",
            };
            output.write_all(text.as_bytes())?;
            output.write_all(if column + 1 == board.columns() { b"\n" } else { b" " })?;
        }
    }
    Ok(())
}

pub fn print_components(output: &mut impl Write, components: &[Component]) -> io::Result<()> {
    writeln!(output, "{}", components.len())?;
    components.iter().try_for_each(|Component { size, first: (row, column), .. }| {
        writeln!(output, "{size} {row},{column}")
    })
}

/// Counts what is written, for `--stats`.
pub struct Counted<'a, W> {
    inner: W,
    bytes: &'a mut u64,
}

impl<W: Write> Write for Counted<'_, W> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.inner.write(bytes).inspect(|&count| *self.bytes += count as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
