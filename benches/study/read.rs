//! Getting at the bytes of an input: each rung counts its lines, and does no more.

use std::cell::LazyCell;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::thread;

use gridhop::Problem;
use gridhop::workload::{self, Shape};

use crate::SEED;
use crate::ladder::same;
use crate::study::Study;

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
    ("reused_blocks", "64 KiB at a time into one buffer", |input| {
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

fn mapping(file: &File) -> io::Result<usize> {
    /// The command gives pages back so many bytes at a time, which bounds its memory.
    const GIVEN_BACK: usize = 2 << 20;
    // SAFETY: the file has no name, so no other process can change it.
    let text = unsafe { memmap2::Mmap::map(file) }?;
    #[cfg(target_os = "linux")]
    for advice in [memmap2::Advice::Sequential, memmap2::Advice::HugePage] {
        let _ = text.advise(advice);
    }
    let mut lines = 0;
    for start in (0..text.len()).step_by(GIVEN_BACK) {
        let length = GIVEN_BACK.min(text.len() - start);
        lines += lines_in(&text[start..start + length]);
        #[cfg(target_os = "linux")]
        // SAFETY: the mapping is a shared one of a file, so a later load would bring the same bytes back.
        unsafe { text.unchecked_advise_range(memmap2::UncheckedAdvice::DontNeed, start, length) }?;
    }
    Ok(lines)
}

type Store = fn(&[u8]) -> io::Result<File>;

fn just_written(text: &[u8]) -> io::Result<File> {
    // The temporary folder may have no disk behind it.
    let mut file = tempfile::tempfile_in(env!("CARGO_TARGET_TMPDIR"))?;
    text.chunks(4096).try_for_each(|page| file.write_all(page))?;
    file.sync_all().map(|()| file)
}

fn read_back(text: &[u8]) -> io::Result<File> {
    let mut file = just_written(text)?;
    #[cfg(target_os = "linux")]
    nix::fcntl::posix_fadvise(&file, 0, 0, nix::fcntl::PosixFadviseAdvice::POSIX_FADV_DONTNEED)?;
    file.rewind()?;
    file.read_to_end(&mut Vec::new()).map(|_| file)
}

pub fn ladders(study: &mut Study) {
    let text = LazyCell::new(|| {
        workload::input(&Shape::cases(Problem::Torus, "random", LINES as u32 - 1, 1_000_000, SEED))
    });
    let check = |lines| same("8 MB of tori, whose lines are counted", lines, LINES);
    let states: [(&str, &str, Store); 2] = [
        (
            "small_pages",
            "8 MB from a file that has just been written, and so is cached in small pages",
            just_written,
        ),
        (
            "large_pages",
            "8 MB from a file that has been read from the disk, which Linux may cache in large pages",
            read_back,
        ),
    ];
    for (state, about, store) in states.into_iter().take(if cfg!(target_os = "linux") { 2 } else { 1 }) {
        let stored = || store(&text).unwrap();
        let mut ladder = study.ladder(&format!("read/{state}"), about, LINES, "line");
        ladder.used(if cfg!(target_os = "linux") { "mapping" } else { "reused_blocks" });
        for (name, about, way) in WAYS {
            let work = |file: &mut File| file.rewind().and_then(|()| way(file)).unwrap();
            ladder.rung(name, about, stored, work, |_, lines| check(lines));
        }
        let about =
            "the file mapped into memory, so that no byte is copied; on Linux, with the command's advice";
        let mapped = |file: &mut File| mapping(file).unwrap();
        ladder.rung("mapping", about, stored, mapped, |_, lines| check(lines));
    }

    let mut ladder = study.ladder("read/pipe", "8 MB from a pipe that another thread fills", LINES, "line");
    ladder.used("reused_blocks");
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
