//! The rivals for steps: a tuned queue, and a tuned A*.

#![allow(unsafe_code)]

use std::hint::black_box;

use gridhop::Square;

/// A byte a square, with a border of walls, so that no step needs a test.
pub struct Rival {
    stride: usize,
    walls: Vec<u8>,
    closed: Vec<u8>,
    queue: Vec<u32>,
    stamps: Vec<u16>,
    stamp: u16,
    stacks: [Vec<(u32, i16, i16)>; 2],
}

impl Rival {
    pub fn new(rows: &[Vec<bool>]) -> Rival {
        let stride = rows[0].len() + 1;
        let mut walls = vec![1; (rows.len() + 2) * stride + 1];
        for (row, text) in rows.iter().enumerate() {
            for (column, &wall) in text.iter().enumerate() {
                walls[(row + 1) * stride + column + 1] = u8::from(wall);
            }
        }
        let closed = walls.clone();
        let queue = vec![0; walls.len() + 4];
        let stamps = vec![0; walls.len()];
        Rival { stride, walls, closed, queue, stamps, stamp: u16::MAX - 1, stacks: Default::default() }
    }

    fn at(&self, (row, column): Square) -> usize {
        (row as usize + 1) * self.stride + column as usize + 1
    }

    /// Stops at `to`, unless it has a table to fill. Whether branches win depends on the map.
    pub fn queue<const BRANCH: bool, const TABLE: bool>(
        &mut self,
        from: Square,
        to: Square,
        table: &mut [u32],
    ) -> u32 {
        let from = self.at(from);
        let to = self.at(to);
        let stride = self.stride;
        let closed = &mut self.closed[..];
        let queue = &mut self.queue[..];
        let mut head = 0;
        let mut tail = 1;
        let mut depth = 0;
        queue[0] = from as u32;
        closed[from] = 1;
        while (TABLE || closed[to] == 0) && head < tail {
            let level = std::mem::replace(&mut head, tail)..tail;
            for index in level {
                // SAFETY: the border keeps each step inside, and a square is queued once.
                unsafe {
                    let here = *queue.get_unchecked(index) as usize;
                    if TABLE {
                        *table.get_unchecked_mut(here) = depth;
                    }
                    for next in [here - stride, here - 1, here + 1, here + stride] {
                        let shut = closed.get_unchecked_mut(next);
                        if !BRANCH || *shut == 0 {
                            *queue.get_unchecked_mut(tail) = next as u32;
                            tail += usize::from(std::mem::replace(shut, 1) ^ 1);
                        }
                    }
                }
            }
            depth += 1;
        }
        if tail * 48 < closed.len() {
            queue[..tail].iter().for_each(|&square| closed[square as usize] = 0);
        } else {
            closed.copy_from_slice(&self.walls);
        }
        depth
    }

    pub fn table<const BRANCH: bool>(&mut self, from: Square, to: Square) -> u32 {
        let mut table = vec![0; self.walls.len()];
        self.queue::<BRANCH, true>(from, to, &mut table);
        black_box(&table)[self.at(to)]
    }

    /// A step adds 0 or 2 to the estimate, so two stacks are the whole priority queue.
    pub fn astar(&mut self, from: Square, to: Square) -> u32 {
        self.stamp += 1;
        if self.stamp == u16::MAX {
            self.stamps
                .iter_mut()
                .zip(&self.walls)
                .for_each(|(stamp, &wall)| *stamp = u16::MAX * u16::from(wall));
            self.stamp = 1;
        }
        let start = self.at(from) as u32;
        let goal = self.at(to) as u32;
        let stride = self.stride as i32;
        let stamp = self.stamp;
        let down = to.0 as i16 - from.0 as i16;
        let right = to.1 as i16 - from.1 as i16;
        let stamps = &mut self.stamps[..];
        let [now, later] = &mut self.stacks;
        now.clear();
        later.clear();
        now.push((start, down, right));
        for length in ((down.abs() + right.abs()) as u32..).step_by(2) {
            assert!(!now.is_empty(), "every query has a route");
            while let Some((here, down, right)) = now.pop() {
                // SAFETY: the border keeps each step inside.
                if std::mem::replace(unsafe { stamps.get_unchecked_mut(here as usize) }, stamp) == stamp {
                    continue;
                }
                if here == goal {
                    return length;
                }
                let mut step = |offset: i32, nearer: bool, down, right| {
                    let next = here.wrapping_add_signed(offset);
                    // SAFETY: as above.
                    if unsafe { *stamps.get_unchecked(next as usize) } < stamp {
                        if nearer { now.push((next, down, right)) } else { later.push((next, down, right)) }
                    }
                };
                step(-stride, down < 0, down + 1, right);
                step(stride, down > 0, down - 1, right);
                step(-1, right < 0, down, right + 1);
                step(1, right > 0, down, right - 1);
            }
            std::mem::swap(now, later);
        }
        unreachable!()
    }
}
