//! Maps for `route`, as rows of walls: the typical one, and those that hurt bitboards.

use super::Random;

/// One square in `one_in` is a wall, except within four of the first corner and of the last.
pub fn scattered(rows: u32, columns: u32, one_in: u32, random: &mut Random) -> Vec<Vec<bool>> {
    let in_corner = |row: u32, column: u32| row.max(column) < 4 || (rows - row).max(columns - column) <= 4;
    let mut wall = |row, column| random.below(one_in) == 0 && !in_corner(row, column);
    (0..rows).map(|row| (0..columns).map(|column| wall(row, column)).collect()).collect()
}

/// A maze for the piece `step`, with one way between any two squares. `side` is odd.
pub fn maze(side: u32, random: &mut Random) -> Vec<Vec<bool>> {
    let side = side as usize;
    let mut walls = vec![vec![true; side]; side];
    // Prim's way, which branches often, and so keeps many lone squares on the frontier.
    let mut doors = vec![((0usize, 0usize), (0usize, 0usize))];
    while !doors.is_empty() {
        let (from, to) = doors.swap_remove(random.below(doors.len() as u32) as usize);
        if std::mem::take(&mut walls[to.0][to.1]) {
            walls[(from.0 + to.0) / 2][(from.1 + to.1) / 2] = false;
            let around = [
                (to.0.wrapping_sub(2), to.1),
                (to.0 + 2, to.1),
                (to.0, to.1.wrapping_sub(2)),
                (to.0, to.1 + 2),
            ];
            doors.extend(around.into_iter().filter(|next| next.0.max(next.1) < side).map(|next| (to, next)));
        }
    }
    walls
}

/// One corridor, back and forth along the rows, for the piece `step`. `side` is odd.
pub fn corridor(side: u32) -> Vec<Vec<bool>> {
    let wall = |row: u32, column: u32| row % 2 == 1 && column != if row % 4 == 1 { side - 1 } else { 0 };
    (0..side).map(|row| (0..side).map(|column| wall(row, column)).collect()).collect()
}

/// The text of a map.
pub fn text(walls: &[Vec<bool>]) -> String {
    walls.iter().flat_map(|row| row.iter().map(|&wall| if wall { '#' } else { '.' }).chain(['\n'])).collect()
}
