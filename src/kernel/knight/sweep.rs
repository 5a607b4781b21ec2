//! Breadth-first search on frontier bitboards, for several trips at once.
//!
//! A level's frontier is every square of the window (see `window`) that the knight can stand on
//! after that many moves. The next is the union of eight shifted copies, masked by the edges of the
//! board. No visited set is needed: a square seen before lags more when it is seen again.
//!
//! One search is a chain of dependent shifts that leaves the core idle, so each lane of a vector
//! holds another search, and each row a register.

use super::lanes::{MAX_LANES, Searches, Word};
use super::window::{LAGS, Window, slopes};

/// The rows of any window: the bound rises only on short trips, and on a 3×3 board at most to 8.
pub const MAX_ROWS: usize = 13;

/// For each 64 bits of a window, its rows; for each row, its lanes.
pub type Frontier = [[[u64; MAX_LANES]; MAX_ROWS]];

/// The levels, and the words of frontier, that have been expanded.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub levels: u64,
    pub words: u64,
}

/// Expands each window to the level of its bound, and tells which then hold their targets. They
/// have the same rows and words, and their bounds rise. `frontier` keeps the last level of all.
#[inline(always)]
pub fn sweep<S: Searches>(
    simd: S,
    windows: &[Window],
    frontier: &mut Frontier,
    effort: &mut Effort,
) -> [bool; MAX_LANES] {
    match (windows[0].rows_are_axis_lags, windows[0].last_row) {
        (true, 0..=1) => sweep_rows::<S, true, 2>(simd, windows, frontier, effort),
        (false, 0..=1) => sweep_rows::<S, false, 2>(simd, windows, frontier, effort),
        (true, 2..=3) => sweep_rows::<S, true, 4>(simd, windows, frontier, effort),
        (false, 2..=3) => sweep_rows::<S, false, 4>(simd, windows, frontier, effort),
        (true, _) => sweep_rows::<S, true, MAX_ROWS>(simd, windows, frontier, effort),
        (false, _) => sweep_rows::<S, false, MAX_ROWS>(simd, windows, frontier, effort),
    }
}

#[inline(always)]
fn sweep_rows<S: Searches, const AXIS_ROWS: bool, const ROWS: usize>(
    simd: S,
    windows: &[Window],
    frontier: &mut Frontier,
    effort: &mut Effort,
) -> [bool; MAX_LANES] {
    let frontier = &mut frontier[..=windows[0].last_bit / 64];
    let mut edges = [splat(simd, 0); 4];
    for (index, edge) in edges.iter_mut().enumerate() {
        let of_lane = |lane: usize| windows[lane.min(windows.len() - 1)].edges[index] as u64;
        *edge = simd.word([0, 1, 2, 3].map(of_lane));
    }
    for rows in &mut frontier[1..] {
        rows[..ROWS].fill([0; MAX_LANES]);
    }
    // Most windows end within their first 64 bits, which never leave the registers.
    let mut first = [splat(simd, 0); ROWS];
    first[0] = splat(simd, 1);

    let (mut level, mut met) = (0, [false; MAX_LANES]);
    for (lane, window) in windows.iter().enumerate() {
        let mut expanded = Effort::default();
        while level < window.bound {
            level += 1;
            for (index, edge) in edges.iter_mut().enumerate() {
                *edge = edge.plus(splat(simd, slopes(AXIS_ROWS)[index % 2].1));
            }
            let mut left = first;
            first = expand::<S, AXIS_ROWS, ROWS>(simd, first, [splat(simd, 0); ROWS], edges, 0);
            expanded.words += ROWS as u64;
            for (word, stored) in frontier.iter_mut().enumerate().skip(1) {
                let mut here = left;
                for (here, &stored) in here.iter_mut().zip(&*stored) {
                    *here = simd.word(stored);
                }
                store(expand::<S, AXIS_ROWS, ROWS>(simd, here, left, edges, word as i32), stored);
                expanded.words += ROWS as u64;
                left = here;
            }
            expanded.levels += 1;
        }
        store(first, &mut frontier[0]);
        met[lane] = frontier[frontier.len() - 1][window.last_row][lane] >> (window.last_bit % 64) & 1 == 1;
        let searching = (windows.len() - lane) as u64;
        effort.levels += searching * expanded.levels;
        effort.words += searching * expanded.words;
    }
    met
}

/// The squares of the board, in one word of each row, that are a move from the frontier there or
/// in the word to the `left`.
#[inline(always)]
fn expand<S: Searches, const AXIS_ROWS: bool, const ROWS: usize>(
    simd: S,
    here: [S::Word; ROWS],
    left: [S::Word; ROWS],
    edges: [S::Word; 4],
    word: i32,
) -> [S::Word; ROWS] {
    let zero = splat(simd, 0);
    let mut next = [zero; ROWS];
    // Spelled out, because compilers keep a loop, and with it shifts by variable amounts.
    macro_rules! leap {
        ($($move:literal)*) => {$(
            let (down, bits) = if AXIS_ROWS { LAGS[$move] } else { (LAGS[$move].1, LAGS[$move].0) };
            for row in 0..ROWS.saturating_sub(down as usize) {
                let carried = if bits == 0 { zero } else { left[row].shift_right(64 - bits) };
                next[row + down as usize] = next[row + down as usize].or(here[row].shift_left(bits).or(carried));
            }
        )*};
    }
    leap!(0 1 2 3 4 5 6 7);
    for (row, next) in next.iter_mut().enumerate() {
        let mut at = edges;
        for (index, edge) in at.iter_mut().enumerate() {
            *edge = edge.plus(splat(simd, row as i32 * slopes(AXIS_ROWS)[index % 2].0 - 128 * word));
        }
        let (first, end) = (at[0].larger(at[1]), at[2].smaller(at[3]));
        *next = next.within(first.larger(zero).shift_right(1), end.larger(zero).shift_right(1));
    }
    next
}

#[inline(always)]
fn splat<S: Searches>(simd: S, number: i32) -> S::Word {
    simd.word([number as u64; MAX_LANES])
}

#[inline(always)]
fn store<W: Word, const ROWS: usize>(rows: [W; ROWS], stored: &mut [[u64; MAX_LANES]]) {
    for row in 0..ROWS {
        stored[row] = rows[row].lanes();
    }
}
