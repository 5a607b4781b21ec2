//! A room of side 3, its position index and its successor flags.

use super::{label, square, svg};
use crate::Tier;
use crate::kernel::room::index::{Index, scatter};

const ROOM: [u32; 9] = [9, 3, 4, 6, 1, 5, 7, 8, 2];
const CELL: u32 = 44;

pub fn picture() -> String {
    let cpu = Tier::best().cpu().unwrap();
    let (mut index, mut places, mut flags) = (Index::default(), [0; 9], [0]);
    index.begin(3, &mut places);
    scatter(cpu, &mut index, &mut places, &ROOM).unwrap();
    let chain = index.longest_chain(cpu, &places, &mut flags).unwrap();

    let colour = |is_lit: bool| if is_lit { "#f5cf7a" } else { "#e8eaed" };
    let cell = |x, y, is_lit, text: u32| {
        square(x, y, CELL - 3, colour(is_lit)) + &label(x + 20, y + 26, "middle", text)
    };
    let mut body =
        label(10, 22, "start", "the room") + &label(290, 22, "start", "the position index, and its flags");
    for (value, at) in ROOM.into_iter().zip(0..) {
        let is_in_chain = (chain.start..chain.start + chain.length).contains(&value);
        let (x, y) = (10 + at % 3 * CELL, 34 + at / 3 * CELL);
        let place = places[value as usize - 1];
        body += &cell(x, y, is_in_chain, value);
        body += &format!(
            "<text x=\"{}\" y=\"{}\" font-size=\"10\" fill=\"#0072b2\">{place}</text>\n",
            x + 2,
            y + 11
        );
        let x = 290 + (value - 1) * CELL;
        let flag = (flags[0] >> (value - 1) & 1) as u32;
        body += &(cell(x, 34, is_in_chain, value) + &cell(x, 34 + CELL, false, place));
        body += &cell(x, 34 + 2 * CELL, flag == 1, flag);
    }
    for (name, line) in ["value", "place", "successor flag"].into_iter().zip(0..) {
        body += &label(280, 60 + line * CELL, "end", name);
    }
    let caption = format!(
        "Places are in blue. The longest chain starts at {}, and has {} cells.",
        chain.start, chain.length
    );
    svg(700, 200, &(body + &label(10, 188, "start", caption)))
}
