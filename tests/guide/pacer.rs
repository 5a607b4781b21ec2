//! The pacer's worked trips: the lags of each move, a short trip's window, and a long one's sliding row.

use crate::kernel::knight::edges::{AxisRows, Orientation};
use crate::kernel::knight::frontier::{Frontier, ROW_BITS, Targets};
use crate::kernel::knight::search::WHOLE_LEVELS;
use crate::kernel::knight::slide::{HIGH_HALF, LEG, slide};
use crate::kernel::knight::trip::Trips;
use crate::kernel::knight::window::{LAGS, Packed, Windows};
use crate::kernel::simd::portable::Portable;
use crate::kernel::simd::vector::{Simd, Vector};

type Lanes = <Portable as Simd>::U16s;

pub fn lags() -> String {
    let row = |title: &str, cell: fn(i32, i32) -> String| {
        let cells = LAGS.map(|lag| cell(lag.axis as i32, lag.sum as i32));
        format!("| {title} | {} |\n", cells.join(" | "))
    };
    row("move", |axis, sum| format!("({}, {})", 2 - axis, 1 + axis - 2 * sum))
        + &row("---", |_, _| "---:".into())
        + &row("axis lag", |axis, _| axis.to_string())
        + &row("sum lag", |_, sum| sum.to_string())
}

/// Of a trip to `(far, 0)`, well inside its board. Both worked trips have two rows.
fn window(far: u32) -> Windows<Lanes> {
    let trips = Trips::load(Portable, &[300, 100, 100, 100 + far, 100]);
    let mut packed = [Packed::default(); 8];
    Windows::new(Portable, trips).pack(Portable, Portable.splat_u32(0), &mut packed);
    let window = Windows::unpack(Portable, &[packed[0]; 16]);
    assert_eq!(first(window.target.axis), 1);
    window
}

fn first(lanes: Lanes) -> u16 {
    lanes.to_array()[0]
}

fn heading(far: u32, window: &Windows<Lanes>) -> String {
    let [bound, axis, sum] = [window.bound, window.target.axis, window.target.sum].map(first);
    format!("To ({far}, 0): the bound is {bound}, and the target lags by {axis} and {sum}.\n\n")
}

/// So many `bits` of a row. A lit one is `x`, and the `target` is `t`, or `T` once it is lit.
fn drawn(row: Lanes, bits: u16, target: Option<u16>) -> String {
    let square = |bit| {
        [[". ", "x "], ["t ", "T "]][usize::from(target == Some(bit))][usize::from(first(row) >> bit & 1)]
    };
    String::from_iter((0..bits).map(square))
}

pub fn short_trip() -> String {
    const FAR: u32 = 13;
    let window = window(FAR);
    let last_bit = first(window.target.sum);
    let mut frontier = Frontier::<_, AxisRows, 2>::start(Portable, &window);
    let mut lines = ["", "sum lag", "axis lag 0", "axis lag 1"].map(|title| format!("{title:10}"));
    for level in 0.. {
        let lags = String::from_iter((0..=last_bit).map(|bit| format!("{bit} ")));
        let [top, bottom] = frontier.rows;
        let rows = [drawn(top, last_bit + 1, None), drawn(bottom, last_bit + 1, Some(last_bit))];
        for (line, part) in lines.iter_mut().zip([format!("level {level}"), lags].into_iter().chain(rows)) {
            *line += &format!("    {part:10}");
        }
        if first(bottom) >> last_bit & 1 == 1 {
            break;
        }
        frontier.advance(Portable);
    }
    heading(FAR, &window) + &String::from_iter(lines.map(|line| line.trim_end().to_owned() + "\n"))
}

pub fn long_trip() -> String {
    const FAR: u32 = 109;
    let window = window(FAR);
    let mut targets = Targets::new::<Portable, AxisRows>(Portable, &window);
    let mut whole = Frontier::<_, AxisRows, 2>::start(Portable, &window);
    (0..WHOLE_LEVELS).for_each(|_| whole.advance(Portable));
    let edges = whole.edges.counted_from(Portable, AxisRows::lag(targets.row, Portable.splat_u16(0)));
    let mut frontier = Frontier::<_, AxisRows, 1>::new([whole.rows[1]], edges);

    let last_bit = first(window.target.sum);
    let lags = String::from_iter((0..=last_bit).step_by(LEG.into()).map(|bit| format!("{bit:<16}")));
    let mut text = heading(FAR, &window) + &format!("sum lag     {}\n", lags.trim_end());
    for level in (WHOLE_LEVELS..).step_by(LEG.into()) {
        let target = first(targets.bit);
        let word = drawn(frontier.rows[0], ROW_BITS, Some(target));
        text += &format!("level {level:<6}{}{}\n", "  ".repeat((last_bit - target).into()), word.trim_end());
        if word.contains('T') {
            break;
        }
        slide(Portable, &mut frontier, &mut targets, HIGH_HALF);
        (0..LEG).for_each(|_| frontier.advance(Portable));
    }
    text
}
