//! Threads change no answer and no message, and none outlives its run.

use gridhop::Problem;
use gridhop::knight::Engine;
use gridhop::workload::{self, Shape};

use crate::differential::compare;

#[test]
fn large_inputs_and_their_faults_are_the_same_on_any_threads() {
    for (problem, cases, size) in
        [(Problem::Knight, 30_000, 6), (Problem::Room, 3, 160), (Problem::Torus, 12_000, 99_999)]
    {
        let clean = workload::input(&Shape::cases(problem, "random", cases, size, 3));
        let one_line: Vec<u8> = clean.iter().map(|&byte| if byte == b'\n' { b' ' } else { byte }).collect();
        let mut broken = clean.clone();
        broken[200_000] = b'x';
        let followed = [&clean[..], &b" ".repeat(150_000), b"end"].concat();
        // From the middle on, each knight has a coordinate equal to its side, and no torus is valid.
        let widened = [&clean[..200_000], b"\n6 0 6 6 0".repeat(20_000).as_slice()].concat();
        for bytes in [&clean[..], &one_line[..250_000], &broken, &followed, &widened] {
            for threads in [1, 2, 7] {
                compare(problem, Engine::Bitboard, bytes, &[usize::MAX, 3000], threads);
            }
        }
    }
}

#[test]
fn rooms_that_are_not_where_they_were_foreseen_change_nothing() {
    let sides = [30, 1, 45, 45, 2, 100, 7, 45];
    let cases = sides.map(|side| Shape::cases(Problem::Room, "wander", 1, side, side.into())).concat();
    let clean = String::from_utf8(workload::input(&cases)).unwrap();
    let lines = Vec::from_iter(clean.lines());
    let with_line = |number: usize, change: &dyn Fn(&str) -> String| {
        let changed =
            lines.iter().enumerate().map(|(at, &line)| if at == number { change(line) } else { line.into() });
        changed.collect::<Vec<_>>().join("\r\n")
    };
    // A side, the first row of that room, a row in the middle, and the last row of all.
    for line in [34, 35, 60, lines.len() - 1] {
        let changes: [&dyn Fn(&str) -> String; 8] = [
            &|line| line.into(),
            &|line| format!("{line} "),
            &|line| format!("{line}x"),
            &|line| format!("{line} 1 1"),
            &|line| format!("0{}", line.replace(' ', "  ")),
            &|line| line.replacen('4', "3", 1),
            &|line| line.replacen('4', "\n", 1),
            &|_| String::new(),
        ];
        for (change, threads) in changes.into_iter().zip([2, 3, 7].into_iter().cycle()) {
            compare(
                Problem::Room,
                Engine::Bitboard,
                with_line(line, change).as_bytes(),
                &[usize::MAX],
                threads,
            );
        }
    }
    // The first row's blanks put the foreseen end on the end of the next room.
    compare(Problem::Room, Engine::Bitboard, b"3 2 1   2 3 4 1 1 1 1 x", &[usize::MAX], 2);
}

/// Found by the fuzzer, as a leak.
#[test]
fn no_thread_outlives_a_run() {
    use std::sync::atomic::{AtomicI32, Ordering::SeqCst};
    use std::thread::{self, ThreadId};
    use std::time::Duration;

    static STARTED: AtomicI32 = AtomicI32::new(0);
    static ENDED: AtomicI32 = AtomicI32::new(0);
    struct SlowToEnd;
    impl Drop for SlowToEnd {
        fn drop(&mut self) {
            thread::sleep(Duration::from_millis(100));
            ENDED.fetch_add(1, SeqCst);
        }
    }
    thread_local!(static LOCAL: SlowToEnd = { STARTED.fetch_add(1, SeqCst); SlowToEnd });

    /// Blanks, until a thread other than the caller's has read some.
    struct Blanks(ThreadId);
    impl std::io::Read for Blanks {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            if thread::current().id() != self.0 {
                LOCAL.with(|_| ());
            }
            buffer[0] = b' ';
            Ok(usize::from(STARTED.load(SeqCst) == 0))
        }
    }
    let input = std::io::Read::chain(&b"0 "[..], Blanks(thread::current().id()));
    gridhop::internals::solve_to_end(Problem::Torus, input, Vec::new(), &gridhop::Options::new(), 2).unwrap();
    assert_eq!((STARTED.load(SeqCst), ENDED.load(SeqCst)), (1, 1));
}
