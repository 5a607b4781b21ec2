//! Pixels in a fixed palette, with a frame, and a band for the colour scale below it.

use gridhop::Square;
use gridhop::route::Board;

/// A small board's squares grow until the picture is about this large.
const WANTED_PIXELS: u32 = 800;
const LARGEST_SQUARE_PIXELS: u32 = 64;
/// A larger board is sampled, and a thinner one stretched.
const SIDE_PIXELS: std::ops::RangeInclusive<f64> = 48.0..=4096.0;

/// The palette: the scale first, and then these.
pub const SHADES: u8 = 248;
pub const BLACK: u8 = SHADES;
pub const GREY: u8 = SHADES + 1;
pub const WHITE: u8 = SHADES + 2;
pub const VERMILION: u8 = SHADES + 3;
pub const GRID: u8 = SHADES + 4;
const FIXED_COLOURS: [[u8; 3]; 5] = [[0, 0, 0], [190, 190, 190], [255, 255, 255], [213, 94, 0], [60, 60, 70]];

/// The height of the colour scale, in dots: the bar, a gap, the digits, and the foot.
const BAND_DOTS: u32 = 5 + 2 + 5 + 4;
/// Each digit in five rows of three dots, an octal place a row.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];

/// Pixels down and across.
pub type Point = (f64, f64);

pub struct Canvas {
    pub height: u32,
    pub width: u32,
    /// A frame around the board, so that a marker in a corner is whole.
    pub margin: u32,
    /// Pixels a square, down and across.
    pub scale: (f64, f64),
    /// The side of a dot of the scale's digits.
    dot: u32,
    pub pixels: Vec<u8>,
}

impl Canvas {
    pub fn new(board: &Board) -> Canvas {
        let longer = board.rows().max(board.columns());
        let grown = f64::from(WANTED_PIXELS.div_ceil(longer).min(LARGEST_SQUARE_PIXELS));
        let scale = grown.min(SIDE_PIXELS.end() / f64::from(longer));
        let pixels =
            |lines: u32| (f64::from(lines) * scale).round().clamp(*SIDE_PIXELS.start(), *SIDE_PIXELS.end());
        let height = pixels(board.rows());
        let width = pixels(board.columns());
        let scale = (height / f64::from(board.rows()), width / f64::from(board.columns()));
        let height = height as u32;
        let width = width as u32;
        let margin = height.max(width).div_ceil(40);
        let dot = (width / 250).max(if width < 150 { 1 } else { 2 });
        let pixels = vec![WHITE; ((height + 2 * margin + BAND_DOTS * dot) * (width + 2 * margin)) as usize];
        Canvas { height, width, margin, scale, dot, pixels }
    }

    pub fn framed(&self) -> (u32, u32) {
        (self.height + 2 * self.margin, self.width + 2 * self.margin)
    }

    pub fn centre(&self, (row, column): Square) -> Point {
        ((f64::from(row) + 0.5) * self.scale.0, (f64::from(column) + 0.5) * self.scale.1)
    }

    /// Paints the pixels within `radius` of `centre`, as `norm` measures it.
    pub fn stamp(&mut self, centre: Point, radius: f64, norm: impl Fn(f64, f64) -> f64, colour: u8) {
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

    /// Draws the colours below the board, with 0 at one end and `farthest` at the other.
    pub fn colour_scale(&mut self, farthest: u32) {
        let top = self.framed().0;
        let left = self.margin;
        let dot = self.dot;
        for x in 0..self.width {
            self.block((top, left + x), (5 * dot, 1), (x * u32::from(SHADES - 1) / (self.width - 1)) as u8);
        }
        let last = farthest.to_string();
        for (number, first) in [("0", left), (&last, left + self.width - (4 * last.len() as u32 - 1) * dot)] {
            for (digit, place) in number.bytes().zip(0..) {
                for bit in (0..15).filter(|bit| DIGITS[usize::from(digit - b'0')] >> (14 - bit) & 1 == 1) {
                    self.block(
                        (top + (7 + bit / 3) * dot, first + (4 * place + bit % 3) * dot),
                        (dot, dot),
                        BLACK,
                    );
                }
            }
        }
    }

    fn block(&mut self, (top, left): (u32, u32), (tall, wide): (u32, u32), colour: u8) {
        let stride = self.framed().1;
        (top..top + tall)
            .for_each(|y| self.pixels[(y * stride + left) as usize..][..wide as usize].fill(colour));
    }

    pub fn encode(&self) -> Result<Vec<u8>, png::EncodingError> {
        let shade =
            |index| colorous::VIRIDIS.eval_continuous(0.15 + 0.85 * f64::from(index) / f64::from(SHADES - 1));
        let palette: Vec<u8> =
            (0..SHADES).map(|index| shade(index).into_array()).chain(FIXED_COLOURS).flatten().collect();
        let mut bytes = Vec::new();
        let mut encoder =
            png::Encoder::new(&mut bytes, self.framed().1, self.framed().0 + BAND_DOTS * self.dot);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels)?;
        writer.finish()?;
        Ok(bytes)
    }
}
