//! The dense frontier: tiles of 64 × 16 squares, expanded by shifted masks.
//!
//! A tile that gains squares wakes the tiles that those squares can reach, and tells each through
//! which links. A woken tile pulls its neighbours' bits through just those links. It pulls from
//! all that has been seen, as older squares lead nowhere new, so no plane holds the frontier.
//! Gains wait in a list until the level is complete.

use super::links::{Link, links};
use super::plane::Plane;
use crate::Square;
use crate::error::Error;
use crate::kernel::bits::SetBits;
use crate::kernel::simd::cpu::Cpu;
use crate::kernel::simd::vector::{Simd, Vector};
use crate::memory::{grow, zeros};
use crate::route::board::Board;
use crate::route::layout::{Layout, TILE_ROWS};
use crate::route::piece::Piece;

#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Tile {
    band: u32,
    strip: u32,
}

type TileRows = [u64; TILE_ROWS];

/// The squares that a tile has reached for the first time.
#[derive(Clone, Default)]
struct Gain {
    tile: Tile,
    rows: TileRows,
}

#[derive(Default)]
pub struct Tiles {
    /// What `links` were made for.
    made_for: Option<(Layout, bool, Piece)>,
    links: Vec<Link>,
    woken: Woken,
    /// The frontier. Only the first `gained` count.
    gains: Vec<Gain>,
    gained: usize,
    /// How many rows of the gains hold a square: a cheap lower bound on their squares.
    gained_rows: usize,
}

/// The tiles to expand at the next level.
#[derive(Default)]
struct Woken {
    layout: Layout,
    /// For each tile of a plane, a bit for each link that woke it.
    through: Vec<u64>,
    list: Vec<Tile>,
    count: usize,
}

impl Tiles {
    /// Takes over from a frontier of single squares.
    pub fn adopt(&mut self, board: &Board, piece: Piece, frontier: &[Square]) -> Result<(), Error> {
        self.woken.reset(board.layout)?;
        let wanted = Some((board.layout, board.wraps(), piece));
        if self.made_for != wanted {
            self.links = links(board, piece);
            self.made_for = wanted;
        }
        for &(row, column) in frontier {
            let band = row / TILE_ROWS as u32;
            let row = row % TILE_ROWS as u32;
            self.woken.wake_from(
                &self.links,
                Tile { band, strip: column / 64 },
                1 << row,
                1 << (column % 64),
            );
        }
        Ok(())
    }

    /// How many tiles the next level would expand.
    pub fn woken(&self) -> usize {
        self.woken.count
    }

    /// Whether the frontier has `squares` squares or more.
    pub fn holds_at_least(&self, squares: usize) -> bool {
        self.gained_rows >= squares
            || self.frontier().map(|(_, bits)| bits.count_ones() as usize).sum::<usize>() >= squares
    }

    /// The frontier as words, each with the square of its lowest bit.
    pub fn frontier(&self) -> impl Iterator<Item = (Square, u64)> {
        self.gains[..self.gained].iter().flat_map(|&Gain { tile: Tile { band, strip }, rows: ref words }| {
            let rows = (band * TILE_ROWS as u32..).zip(words).filter(|(_, bits)| **bits != 0);
            rows.map(move |(row, &bits)| ((row, 64 * strip), bits))
        })
    }

    /// Replaces the frontier with the free squares that it reaches for the first time.
    pub fn advance(&mut self, cpu: Cpu, board: &Board, seen: &mut Plane) -> Result<(), Error> {
        grow(&mut self.gains, self.woken.count)?;
        expand(cpu, self, board.walls.as_raw_slice(), seen.words());
        settle(cpu, self, seen);
        Ok(())
    }
}

impl Woken {
    fn reset(&mut self, layout: Layout) -> Result<(), Error> {
        for &tile in &self.list[..self.count] {
            self.through[first_word(&self.layout, tile) / TILE_ROWS] = 0;
        }
        let tiles = layout.words / TILE_ROWS;
        if self.through.len() < tiles {
            *self = Woken::default();
            self.through = zeros(tiles)?;
            self.list = zeros(tiles)?;
        }
        // Tile 0 is padding. It counts as awake, and is the spare slot for calls that reach no tile.
        self.through[0] = 1;
        self.layout = layout;
        self.count = 0;
        Ok(())
    }

    /// Wakes the tiles within a move of these `rows` and `columns` of `tile`.
    #[inline(always)]
    fn wake_from(&mut self, links: &[Link], Tile { band, strip }: Tile, rows: u32, columns: u64) {
        let layout = self.layout;
        let through = &mut self.through[..];
        let list = &mut self.list[..];
        let mut count = self.count;
        for (number, link) in links.iter().enumerate() {
            let strip = strip.wrapping_add(link.strips);
            if columns & link.columns == 0 || strip >= layout.strips() {
                continue;
            }
            // Without a branch: whether a tile is reached, or awake already, is unpredictable.
            for reach in &link.reaches {
                let tile = Tile { band: band.wrapping_add(reach.bands), strip };
                let reached = (rows & reach.rows != 0) & (tile.band < layout.bands());
                let index =
                    std::hint::select_unpredictable(reached, first_word(&layout, tile) / TILE_ROWS, 0);
                list[count] = tile;
                count += usize::from(through[index] == 0);
                through[index] |= 1 << number;
            }
        }
        self.count = count;
    }
}

#[inline(always)]
fn first_word(layout: &Layout, Tile { band, strip }: Tile) -> usize {
    layout.above_strip(strip) + (band as usize + 1) * TILE_ROWS
}

dispatch! {
    /// Turns the woken tiles into gains.
    fn expand(tiles: &mut Tiles, walls: &[u64], seen: &[u64]) -> () = expand_on;
}

#[inline(always)]
fn expand_on<S: Simd>(simd: S, tiles: &mut Tiles, walls: &[u64], seen: &[u64]) {
    let layout = tiles.woken.layout;
    let links = &tiles.links[..];
    let gains = &mut tiles.gains[..];
    let through = &mut tiles.woken.through[..];
    let mut gained = 0;
    for &tile in &tiles.woken.list[..tiles.woken.count] {
        let first = first_word(&layout, tile);
        let mut reached = [simd.splat_u64(0); 4];
        for link in SetBits(std::mem::take(&mut through[first / TILE_ROWS])) {
            pull(simd, &layout, &links[link], tile, seen, &mut reached);
        }
        if tile.strip + 1 == layout.strips() || tile.band + 1 == layout.bands() {
            clip(simd, &layout, tile, &mut reached);
        }
        let walls = load(simd, &walls[first..]);
        let seen = load(simd, &seen[first..]);
        let gain = &mut gains[gained];
        let mut any = simd.splat_u64(0);
        for (quarter, words) in gain.rows.as_chunks_mut().0.iter_mut().enumerate() {
            let fresh = reached[quarter].without(walls[quarter] | seen[quarter]);
            *words = fresh.to_array();
            any = any | fresh;
        }
        gain.tile = tile;
        gained += usize::from(!any.is_zero());
    }
    tiles.gained = gained;
    tiles.woken.count = 0;
}

/// Adds the squares of `tile` that are a move of `link` away from a seen one.
#[inline(always)]
fn pull<S: Simd>(
    simd: S,
    layout: &Layout,
    link: &Link,
    Tile { band, strip }: Tile,
    seen: &[u64],
    reached: &mut [S::U64s; 4],
) {
    // Rows count from the zeros above the strip. A load from beyond either end gets only zeros.
    let source = layout.above_strip(strip.wrapping_sub(link.strips));
    let row = (band as usize + 1) * TILE_ROWS;
    let below_strip = layout.above_strip(1);
    for shift in &link.shifts {
        let above = load(simd, &seen[source + row.saturating_sub(shift.rows)..]);
        let below = load(simd, &seen[source + below_strip.min(row + shift.rows)..]);
        let both = [above[0] | below[0], above[1] | below[1], above[2] | below[2], above[3] | below[3]];
        if let Some(bits) = shift.left {
            for (reached, rows) in reached.iter_mut().zip(both) {
                *reached = *reached | rows << bits;
            }
        }
        if let Some(bits) = shift.right {
            for (reached, rows) in reached.iter_mut().zip(both) {
                *reached = *reached | rows >> bits;
            }
        }
    }
}

/// Drops the squares of `tile` that overhang the board.
#[inline(always)]
fn clip<S: Simd>(simd: S, layout: &Layout, Tile { band, strip }: Tile, reached: &mut [S::U64s; 4]) {
    const FULL_THEN_EMPTY: [TileRows; 2] = [[u64::MAX; TILE_ROWS], [0; TILE_ROWS]];
    let overhang = ((band as usize + 1) * TILE_ROWS).saturating_sub(layout.rows as usize);
    let rows = load(simd, &FULL_THEN_EMPTY.as_flattened()[overhang..]);
    let columns = simd.splat_u64(u64::MAX >> (64 * (strip + 1)).saturating_sub(layout.columns));
    for (reached, rows) in reached.iter_mut().zip(rows) {
        *reached = *reached & rows & columns;
    }
}

dispatch! {
    /// Adds the gains to `seen`, and wakes the tiles that they reach.
    fn settle(tiles: &mut Tiles, seen: &mut Plane) -> () = settle_on;
}

#[inline(always)]
fn settle_on<S: Simd>(simd: S, tiles: &mut Tiles, seen: &mut Plane) {
    let mut seen = seen.pen();
    let mut gained_rows = 0;
    for Gain { tile, rows: gain } in &tiles.gains[..tiles.gained] {
        let words: &mut TileRows = seen.words_mut(first_word(&tiles.woken.layout, *tile));
        let old = load(simd, words);
        let fresh = load(simd, gain);
        let mut rows = 0;
        for (quarter, words) in words.as_chunks_mut().0.iter_mut().enumerate() {
            *words = (old[quarter] | fresh[quarter]).to_array();
            rows |= (fresh[quarter].equals(simd.splat_u64(0)).bits() ^ 0b1111) << (4 * quarter);
        }
        let [a, b, c, d] = (fresh[0] | fresh[1] | fresh[2] | fresh[3]).to_array();
        tiles.woken.wake_from(&tiles.links, *tile, rows, a | b | c | d);
        gained_rows += rows.count_ones() as usize;
    }
    tiles.gained_rows = gained_rows;
}

/// The first sixteen rows of `words`.
#[inline(always)]
fn load<S: Simd>(simd: S, words: &[u64]) -> [S::U64s; 4] {
    let words = &words[..TILE_ROWS];
    [simd.u64s(words), simd.u64s(&words[4..]), simd.u64s(&words[8..]), simd.u64s(&words[12..])]
}
