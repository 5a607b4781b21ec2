//! A distance map as a PNG heat map.
//!
//! The scale is viridis, which colour-blind readers can follow, without its darkest part, which
//! would pass for a wall. The start, the target and the path differ in shape as well as in colour,
//! and are sized by the picture, so that they stay visible when a square is one pixel.
//! Many starts, or a long path, are drawn finer, so that a picture's cost follows its pixels.

mod canvas;

use canvas::{BLACK, Canvas, GREY, GRID, Point, SHADES, VERMILION, WHITE};
use gridhop::Square;
use gridhop::route::{Board, Distances};

/// The share of the picture that the path, or the starts, may cover.
const INK: f64 = 0.15;

/// What the numbers of a scene's squares are.
#[derive(Clone, Copy, PartialEq)]
pub enum Shading {
    Distances,
    Components,
}

/// A shade for each component. Steps of the golden section keep those in a row far apart.
fn component_shade(index: u32) -> u8 {
    (u64::from(index) * 153 % u64::from(SHADES)) as u8
}

pub struct Scene<'a> {
    pub board: &'a Board,
    pub distances: &'a Distances,
    pub shading: Shading,
    pub starts: &'a [Square],
    pub target: Option<Square>,
    pub path: &'a [Square],
}

impl Scene<'_> {
    pub fn png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut canvas = Canvas::new(self.board);
        let farthest = self.distances.farthest();
        self.squares(&mut canvas, farthest);
        if self.shading == Shading::Components {
            return canvas.encode();
        }
        canvas.colour_scale(farthest);
        let square = canvas.scale.0.min(canvas.scale.1);
        let picture = f64::from(canvas.width.max(canvas.height));
        let marker = (square * 0.3).max(picture / 70.0);
        let edge = (picture / 600.0).max(1.2);
        let ink = INK * f64::from(canvas.width) * f64::from(canvas.height);

        let length: f64 = self
            .path
            .windows(2)
            .map(|pair| self.leap(&canvas, pair))
            .map(|(down, across)| round(down, across))
            .sum();
        let line = (square / 16.0).max(picture / 600.0);
        let affordable = ink / (2.0 * length.max(1.0));
        if affordable >= 1.0 {
            let line = line.min(affordable);
            for (grow, colour) in [(edge.min(line.max(1.2)), BLACK), (0.0, WHITE)] {
                self.path(&mut canvas, line + grow, 1, colour);
                // Where squares are large enough to tell apart, show on which the piece lands.
                for &landing in self.path.iter().filter(|_| square >= 8.0) {
                    canvas.stamp(canvas.centre(landing), 2.5 * line + grow, round, colour);
                }
            }
        } else {
            // A hairline; and of one that would cover the whole picture, only some of the leaps.
            self.path(&mut canvas, 0.7, (length * INK / ink).ceil() as usize, WHITE);
        }

        let ring = marker.min((ink / (4.0 * self.starts.len() as f64)).sqrt().max(0.3 * square));
        let rings = [(ring + 2.0 * edge.min(ring / 2.0), BLACK), (ring.max(0.7), WHITE), (ring / 3.0, BLACK)];
        for &start in self.starts {
            for &(radius, colour) in if ring < 2.0 { &rings[1..2] } else { &rings } {
                canvas.stamp(canvas.centre(start), radius, round, colour);
            }
        }
        if let Some(target) = self.target {
            for (grow, colour) in [(4.0 * edge, BLACK), (2.0 * edge, WHITE), (0.0, VERMILION)] {
                canvas.stamp(canvas.centre(target), 1.15 * marker + grow, |a, b| a.abs() + b.abs(), colour);
            }
        }
        canvas.encode()
    }

    fn squares(&self, canvas: &mut Canvas, farthest: u32) {
        let farthest = u64::from(farthest.max(1));
        let ruled = canvas.scale.0.min(canvas.scale.1) >= 12.0;
        // For each pixel along an axis: its row or column, and whether it is that one's first.
        let axis = |pixels: u32, lines: u32| -> Vec<(u32, bool)> {
            let line = |pixel: u32| (u64::from(pixel) * u64::from(lines) / u64::from(pixels)) as u32;
            (0..pixels).map(|pixel| (line(pixel), pixel > 0 && line(pixel - 1) != line(pixel))).collect()
        };
        let rows = axis(canvas.height, self.board.rows());
        let columns = axis(canvas.width, self.board.columns());
        let margin = canvas.margin as usize;
        let framed_width = canvas.framed().1 as usize;
        for (pixels, &(row, row_opens)) in canvas.pixels.chunks_mut(framed_width).skip(margin).zip(&rows) {
            for (pixel, &(column, column_opens)) in pixels[margin..].iter_mut().zip(&columns) {
                *pixel = match self.distances.get((row, column)) {
                    _ if ruled && (row_opens || column_opens) => GRID,
                    Some(index) if self.shading == Shading::Components => component_shade(index),
                    Some(distance) => (u64::from(distance) * u64::from(SHADES - 1) / farthest) as u8,
                    None if self.board.is_free((row, column)) => GREY,
                    None => BLACK,
                };
            }
        }
    }

    /// The pixels from the first square of `pair` to the second.
    fn leap(&self, canvas: &Canvas, pair: &[Square]) -> Point {
        let from = canvas.centre(pair[0]);
        let to = canvas.centre(pair[1]);
        // Over a wrapping edge, the line leaves on one side and comes in on the other.
        let way = |gap: f64, size: f64| match self.board.wraps() && gap.abs() > size / 2.0 {
            true => gap - size.copysign(gap),
            false => gap,
        };
        (way(to.0 - from.0, canvas.height.into()), way(to.1 - from.1, canvas.width.into()))
    }

    /// Draws one leap in `every` so many.
    fn path(&self, canvas: &mut Canvas, radius: f64, every: usize, colour: u8) {
        let height = f64::from(canvas.height);
        let width = f64::from(canvas.width);
        let mut pen = (f64::MIN, f64::MIN);
        for pair in self.path.windows(2).step_by(every) {
            let from = canvas.centre(pair[0]);
            let (down, across) = self.leap(canvas, pair);
            let steps = round(down, across).ceil();
            for part in (0..=steps as u32).map(|step| f64::from(step) / steps) {
                let point = (wrapped(from.0 + part * down, height), wrapped(from.1 + part * across, width));
                if (point.0 - pen.0).abs() + (point.1 - pen.1).abs() > radius / 3.0 {
                    canvas.stamp(point, radius, round, colour);
                    pen = point;
                }
            }
        }
    }
}

fn round(down: f64, across: f64) -> f64 {
    (down * down + across * across).sqrt()
}

/// `line`, which is less than `size` past either edge, back on the board.
fn wrapped(line: f64, size: f64) -> f64 {
    line + size * (f64::from(line < 0.0) - f64::from(line >= size))
}
