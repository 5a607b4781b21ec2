//! Printing numbers of up to nine digits, a line each, to the null device.

use std::fs::File;
use std::io::{self, BufWriter, LineWriter, Write};

use gridhop::io::Writer;
use gridhop::workload::Random;

use crate::SEED;
use crate::ladder::all_same;
use crate::study::Study;

const NUMBERS: usize = 100_000;
const BUFFER_BYTES: usize = 64 << 10;

type Way = fn(&[u32], &mut dyn Write) -> io::Result<()>;

const WAYS: [(&str, &str, Way); 4] = [
    ("println", "what println! does: the formatter, and a system call for each line", |numbers, output| {
        let mut output = LineWriter::new(output);
        numbers.iter().try_for_each(|number| writeln!(output, "{number}"))
    }),
    ("buf_writer", "writeln! into a BufWriter", |numbers, output| {
        let mut output = BufWriter::with_capacity(BUFFER_BYTES, output);
        numbers.iter().try_for_each(|number| writeln!(output, "{number}")).and_then(|()| output.flush())
    }),
    ("itoa", "the itoa crate into a BufWriter", |numbers, output| {
        let mut output = BufWriter::with_capacity(BUFFER_BYTES, output);
        for &number in numbers {
            output.write_all(itoa::Buffer::new().format(number).as_bytes())?;
            output.write_all(b"\n")?;
        }
        output.flush()
    }),
    (
        "gridhop",
        "gridhop::io::Writer: four digits at a time from a table, straight into its buffer",
        |numbers, output| {
            let mut output = Writer::new(output);
            numbers.iter().for_each(|number| output.line(number));
            Ok(())
        },
    ),
];

pub fn ladder(study: &mut Study) {
    let mut random = Random::new(SEED);
    let numbers = Vec::from_iter((0..NUMBERS).map(|_| random.below(1_000_000_000) >> random.below(30)));
    let mut ladder =
        study.ladder("print/numbers", "Numbers of one to nine digits, a line each", NUMBERS, "number");
    ladder.used("gridhop");
    for (name, about, way) in WAYS {
        ladder.rung(
            name,
            about,
            || File::options().write(true).open(if cfg!(windows) { "NUL" } else { "/dev/null" }).unwrap(),
            |null| way(&numbers, null).unwrap(),
            |_, ()| {
                // Each count of digits, at both of its ends.
                let traps = (0..10).flat_map(|digits| [10u32.pow(digits) - 1, 10u32.pow(digits)]);
                let numbers = Vec::from_iter(numbers.iter().copied().chain(traps).chain([u32::MAX]));
                let mut text = Vec::new();
                way(&numbers, &mut text).unwrap();
                let lines = Vec::from_iter(String::from_utf8_lossy(&text).lines().map(String::from));
                all_same(
                    |index| format!("number {index}"),
                    &lines,
                    &Vec::from_iter(numbers.iter().map(u32::to_string)),
                )
            },
        );
    }
}
