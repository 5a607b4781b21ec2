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
    // Prim's way, which branches often, and so keeps many lone squares on the frontier.
    carve(side, |doors| random.below(doors))
}

/// Opens one door after another; `choose` gets their count, and picks one. The newest come last.
fn carve(side: u32, mut choose: impl FnMut(u32) -> u32) -> Vec<Vec<bool>> {
    let side = side as usize;
    let mut walls = vec![vec![true; side]; side];
    let mut doors = vec![((0usize, 0usize), (0usize, 0usize))];
    while !doors.is_empty() {
        let (from, to) = doors.swap_remove(choose(doors.len() as u32) as usize);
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

/// A maze of long, winding corridors, each `width` squares wide.
pub fn winding_maze(cells: u32, width: u32, random: &mut Random) -> Vec<Vec<bool>> {
    let walls = carve(2 * cells - 1, |doors| doors - 1 - random.below(doors.min(4)));
    let side = cells * (width + 1) - 1;
    let narrow = |line: u32| (line / (width + 1) * 2 + u32::from(line % (width + 1) == width)) as usize;
    (0..side).map(|row| (0..side).map(|column| walls[narrow(row)][narrow(column)]).collect()).collect()
}

/// Rooms of side `room`, with a door at a random place in three walls of four.
pub fn rooms(side: u32, room: u32, random: &mut Random) -> Vec<Vec<bool>> {
    let is_wall = |line: u32| line % (room + 1) == room;
    let mut walls: Vec<Vec<bool>> =
        (0..side).map(|row| (0..side).map(|column| is_wall(row) || is_wall(column)).collect()).collect();
    for wall in (0..side).filter(|&line| is_wall(line)) {
        for (first, is_upright) in
            (0..side).step_by(room as usize + 1).flat_map(|first| [(first, false), (first, true)])
        {
            let door = (first + random.below(room)).min(side - 1);
            let (row, column) = if is_upright { (door, wall) } else { (wall, door) };
            walls[row as usize][column as usize] &= random.below(4) == 0;
        }
    }
    walls
}

/// Buildings of many sizes, some askew, which leave streets and squares between them.
pub fn city(side: u32, random: &mut Random) -> Vec<Vec<bool>> {
    let mut walls = vec![vec![false; side as usize]; side as usize];
    for _ in 0..side * side / 2000 {
        let (top, left) = random.square(side, side);
        let lean = random.below(3);
        let tall = random.between(8, 48);
        let wide = random.between(8, 48);
        for row in top..side.min(top + tall) {
            let first = side.min(left + (row - top) * lean / 2);
            walls[row as usize][first as usize..side.min(first + wide) as usize].fill(true);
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
