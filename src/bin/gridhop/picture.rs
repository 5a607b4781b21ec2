//! A distance map as a PNG heat map.
//!
//! The scale is viridis, which colour-blind readers can follow, without its darkest part, which
//! would pass for a wall. The start, the target and the path differ in shape as well as in colour,
//! and are sized by the picture, so that they stay visible when a square is one pixel.

use gridhop::Square;
use gridhop::route::{Board, Distances};

/// A small board's squares grow until the picture is about this large.
const WANTED_PIXELS: u32 = 800;
const LARGEST_SQUARE_PIXELS: u32 = 64;
/// A larger board is sampled, and a thinner one stretched.
const SIDE_PIXELS: std::ops::RangeInclusive<f64> = 48.0..=4096.0;

/// The palette: the scale first, and then these.
const SHADES: u8 = 248;
const BLACK: u8 = SHADES;
const GREY: u8 = SHADES + 1;
const WHITE: u8 = SHADES + 2;
const VERMILION: u8 = SHADES + 3;
const GRID: u8 = SHADES + 4;
const FIXED_COLOURS: [[u8; 3]; 5] = [[0, 0, 0], [190, 190, 190], [255, 255, 255], [213, 94, 0], [60, 60, 70]];

/// Pixels down and across.
type Point = (f64, f64);

pub struct Scene<'a> {
    pub board: &'a Board,
    pub distances: &'a Distances,
    pub starts: &'a [Square],
    pub target: Option<Square>,
    pub path: &'a [Square],
}

impl Scene<'_> {
    pub fn png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut canvas = Canvas::new(self.board);
        self.squares(&mut canvas);
        let (square, picture) =
            (canvas.scale.0.min(canvas.scale.1), f64::from(canvas.width.max(canvas.height)));
        let (line, marker) = ((square / 16.0).max(picture / 600.0), (square * 0.3).max(picture / 70.0));
        let edge = (picture / 600.0).max(1.2);
        for (grow, colour) in [(edge, BLACK), (0.0, WHITE)] {
            self.path(&mut canvas, line + grow, colour);
            // Where squares are large enough to tell apart, show on which the piece lands.
            for &landing in self.path.iter().filter(|_| square >= 8.0) {
                canvas.stamp(canvas.centre(landing), 2.5 * line + grow, f64::hypot, colour);
            }
        }
        for &start in self.starts {
            for (radius, colour) in [(marker + 2.0 * edge, BLACK), (marker, WHITE), (marker / 3.0, BLACK)] {
                canvas.stamp(canvas.centre(start), radius, f64::hypot, colour);
            }
        }
        if let Some(target) = self.target {
            for (grow, colour) in [(4.0 * edge, BLACK), (2.0 * edge, WHITE), (0.0, VERMILION)] {
                canvas.stamp(canvas.centre(target), 1.15 * marker + grow, |a, b| a.abs() + b.abs(), colour);
            }
        }
        canvas.encode()
    }

    fn squares(&self, canvas: &mut Canvas) {
        let farthest = u64::from(self.distances.farthest().max(1));
        let ruled = canvas.scale.0.min(canvas.scale.1) >= 12.0;
        // For each pixel along an axis: its row or column, and whether it is that one's first.
        let axis = |pixels: u32, lines: u32| -> Vec<(u32, bool)> {
            let line = |pixel: u32| (u64::from(pixel) * u64::from(lines) / u64::from(pixels)) as u32;
            (0..pixels).map(|pixel| (line(pixel), pixel > 0 && line(pixel - 1) != line(pixel))).collect()
        };
        let (rows, columns) =
            (axis(canvas.height, self.board.rows()), axis(canvas.width, self.board.columns()));
        let (margin, framed_width) = (canvas.margin as usize, canvas.framed().1 as usize);
        for (pixels, &(row, row_opens)) in canvas.pixels.chunks_mut(framed_width).skip(margin).zip(&rows) {
            for (pixel, &(column, column_opens)) in pixels[margin..].iter_mut().zip(&columns) {
                *pixel = match self.distances.get((row, column)) {
                    _ if ruled && (row_opens || column_opens) => GRID,
                    Some(distance) => (u64::from(distance) * u64::from(SHADES - 1) / farthest) as u8,
                    None if self.board.is_free((row, column)) => GREY,
                    None => BLACK,
                };
            }
        }
    }

    fn path(&self, canvas: &mut Canvas, radius: f64, colour: u8) {
        let (height, width) = (f64::from(canvas.height), f64::from(canvas.width));
        let mut pen = (f64::MIN, f64::MIN);
        for pair in self.path.windows(2) {
            let (from, to) = (canvas.centre(pair[0]), canvas.centre(pair[1]));
            // Over a wrapping edge, the line leaves on one side and comes in on the other.
            let way = |gap: f64, size: f64| match self.board.wraps() && gap.abs() > size / 2.0 {
                true => gap - size.copysign(gap),
                false => gap,
            };
            let (down, across) = (way(to.0 - from.0, height), way(to.1 - from.1, width));
            let steps = down.hypot(across).ceil();
            for part in (0..=steps as u32).map(|step| f64::from(step) / steps) {
                let point =
                    ((from.0 + part * down).rem_euclid(height), (from.1 + part * across).rem_euclid(width));
                if (point.0 - pen.0).abs() + (point.1 - pen.1).abs() > radius / 3.0 {
                    canvas.stamp(point, radius, f64::hypot, colour);
                    pen = point;
                }
            }
        }
    }
}

struct Canvas {
    height: u32,
    width: u32,
    /// A frame around the board, so that a marker in a corner is whole.
    margin: u32,
    /// Pixels a square, down and across.
    scale: (f64, f64),
    pixels: Vec<u8>,
}

impl Canvas {
    fn new(board: &Board) -> Canvas {
        let longer = board.rows().max(board.columns());
        let grown = f64::from(WANTED_PIXELS.div_ceil(longer).min(LARGEST_SQUARE_PIXELS));
        let scale = grown.min(SIDE_PIXELS.end() / f64::from(longer));
        let pixels =
            |lines: u32| (f64::from(lines) * scale).round().clamp(*SIDE_PIXELS.start(), *SIDE_PIXELS.end());
        let (height, width) = (pixels(board.rows()), pixels(board.columns()));
        let scale = (height / f64::from(board.rows()), width / f64::from(board.columns()));
        let (height, width) = (height as u32, width as u32);
        let margin = height.max(width).div_ceil(40);
        let pixels = vec![WHITE; ((height + 2 * margin) * (width + 2 * margin)) as usize];
        Canvas { height, width, margin, scale, pixels }
    }

    fn framed(&self) -> (u32, u32) {
        (self.height + 2 * self.margin, self.width + 2 * self.margin)
    }

    fn centre(&self, (row, column): Square) -> Point {
        ((f64::from(row) + 0.5) * self.scale.0, (f64::from(column) + 0.5) * self.scale.1)
    }

    /// Paints the pixels within `radius` of `centre`, as `norm` measures it.
    fn stamp(&mut self, centre: Point, radius: f64, norm: impl Fn(f64, f64) -> f64, colour: u8) {
        let (height, width) = self.framed();
        let centre = (centre.0 + f64::from(self.margin), centre.1 + f64::from(self.margin));
        let span = |middle: f64, size: u32| (middle - radius) as u32..size.min((middle + radius) as u32 + 1);
        for y in span(centre.0, height) {
            for x in span(centre.1, width) {
                if norm(f64::from(y) + 0.5 - centre.0, f64::from(x) + 0.5 - centre.1) <= radius {
                    self.pixels[(y * width + x) as usize] = colour;
                }
            }
        }
    }

    fn encode(&self) -> Result<Vec<u8>, png::EncodingError> {
        let shade =
            |index| colorous::VIRIDIS.eval_continuous(0.15 + 0.85 * f64::from(index) / f64::from(SHADES - 1));
        let palette: Vec<u8> =
            (0..SHADES).map(|index| shade(index).into_array()).chain(FIXED_COLOURS).flatten().collect();
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.framed().1, self.framed().0);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels)?;
        writer.finish()?;
        Ok(bytes)
    }
}
