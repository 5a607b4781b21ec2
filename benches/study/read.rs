//! Getting at the bytes of an input: each rung counts its lines, and does no more.

use std::cell::LazyCell;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::thread;

use gridhop::Problem;
use gridhop::workload::{self, Shape};

use crate::SEED;
use crate::ladder::{Study, same};

const LINES: usize = 200_001;

type Way = fn(&mut dyn Read) -> io::Result<usize>;

const WAYS: [(&str, &str, Way); 3] = [
    ("lines", "BufRead::lines: a new String for each line", |input| {
        BufReader::new(input).lines().try_fold(0, |count, line| line.map(|_| count + 1))
    }),
    ("whole_input", "read_to_end: all of it into new memory", |input| {
        let mut text = Vec::new();
        input.read_to_end(&mut text).map(|_| lines_in(&text))
    }),
    ("reused_blocks", "64 KiB at a time into one buffer, as gridhop does", |input| {
        let mut block = vec![0; 64 << 10];
        let mut lines = 0;
        while let length @ 1.. = input.read(&mut block)? {
            lines += lines_in(&block[..length]);
        }
        Ok(lines)
    }),
];

fn lines_in(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}

pub fn ladders(study: &mut Study) {
    let text = LazyCell::new(|| {
        workload::input(&Shape::cases(Problem::Torus, "random", LINES as u32 - 1, 1_000_000, SEED))
    });
    let check = |lines| same("8 MB of tori, whose lines are counted", lines, LINES);
    let stored = || {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(&text).unwrap();
        file
    };

    let mut ladder = study.ladder("read/file", "8 MB from a file that is in the cache", LINES, "line");
    for (name, about, way) in WAYS {
        let work = |file: &mut File| file.rewind().and_then(|()| way(file)).unwrap();
        ladder.rung(name, about, stored, work, |_, lines| check(lines));
    }
    #[allow(unsafe_code)]
    // SAFETY: the file has no name, so no other process can change it.
    let mapped = |file: &mut File| lines_in(&unsafe { memmap2::Mmap::map(&*file) }.unwrap());
    ladder.rung(
        "mapping",
        "the file mapped into memory, which no pipe can be",
        stored,
        mapped,
        |_, lines| check(lines),
    );
    drop(ladder);

    let mut ladder = study.ladder("read/pipe", "8 MB from a pipe that another thread fills", LINES, "line");
    for (name, about, way) in WAYS {
        let work = |text: &mut &[u8]| {
            let (mut reader, mut writer) = io::pipe().unwrap();
            thread::scope(|scope| {
                scope.spawn(move || writer.write_all(text).unwrap());
                way(&mut reader).unwrap()
            })
        };
        ladder.rung(name, about, || &text[..], work, |_, lines| check(lines));
    }
}
