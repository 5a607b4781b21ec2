//! The programs of one page. `bundle.rs` builds the C++ ones every way, as `--lang cpp98`.

use std::path::Path;

use gridhop::workload::{self, Case};
use gridhop::{Problem, reference};

use crate::bundle::{ON_FILE, ON_PIPE, bad_inputs, bundled, inputs, start};
use crate::tools::{Build, compile, cpp_builds, have, old_rustc};
use crate::{gridhop, run};

/// Every trip on each board up to side 8, with its answers.
fn every_small_trip() -> (Vec<u8>, String) {
    let trips = |side: u32| {
        let square = move |index: u32| (index / side % side, index % side);
        (0..side.pow(4)).map(move |index| Case::Knight {
            side,
            from: square(index),
            to: square(index / side / side),
        })
    };
    let cases = Vec::from_iter((1..=8).flat_map(trips));
    (workload::input(&cases), reference::answers(&cases))
}

fn answers_of(program: &Path, way: &str, input: impl Into<Vec<u8>>) -> String {
    run(start(program, way), input).quiet().replace("\r\n", "\n")
}

#[test]
fn each_file_is_small_and_has_one_source_of_bytes() {
    for (arguments, sources) in [
        ("knight --small", ""),
        ("room --small", ""),
        ("torus --small", ""),
        ("knight --small --lang cpp", "fread"),
        ("room --small --lang cpp", "fread"),
        ("torus --judge koitp", "fread"),
        ("room --judge swea --small", "cin"),
        // Its plain `main` for other systems uses `fread`.
        ("knight --judge boj", "fread syscall"),
    ] {
        let source = run(gridhop(&format!("bundle {arguments}")), "").fails(0, "");
        assert!(source.len() <= 8000, "{arguments}: {}", source.len());
        let found = ["fread", "cin", "syscall"].into_iter().filter(|word| source.contains(word));
        assert_eq!(Vec::from_iter(found).join(" "), sources, "{arguments}");
    }
}

#[test]
fn the_note_on_sweas_fallback_gives_a_pragma_that_it_builds_with() {
    let bundled = run(gridhop("bundle room --judge swea --lang cpp98"), "");
    let pragma = &bundled.errors[bundled.errors.find("#pragma").unwrap()..];
    assert!(!bundled.output.contains("#pragma"));
    if have("g++", "Free Software", "SWEA's compiler") {
        let folder = crate::folder_with(&[("main.cpp", &format!("{pragma}{}", bundled.output))]);
        let program = compile("g++", "-std=c++14 -Wall", &folder.path().join("main.cpp"), folder.path());
        assert_eq!(run(std::process::Command::new(program), "1 2 1 2 4 3").quiet(), "#1 1 4\n");
    }
}

#[test]
fn the_rust_ones_are_right_or_fail() {
    if !have("rustc", "", "the small Rust files") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("main.rs");
    for rustc in ["rustc".to_owned()].into_iter().chain(old_rustc()) {
        for &problem in Problem::ALL {
            bundled(&format!("{problem} --small"), &path);
            compile(&rustc, "-Dwarnings --emit=metadata --edition 2021", &path, folder.path());
            let program = compile(&rustc, "-O -Dwarnings", &path, folder.path());
            for ((input, answers), way) in inputs(problem).into_iter().zip([ON_PIPE, ON_FILE].repeat(3)) {
                assert!(answers_of(&program, way, input) == answers, "{problem}");
            }
            if problem == Problem::Knight {
                let (input, answers) = every_small_trip();
                assert!(answers_of(&program, ON_PIPE, input) == answers);
            }
            for input in bad_inputs().into_iter().chain(["2 8 0 0 7 0 900 0 0 899 899".to_owned()]) {
                let outcome = run(start(&program, ON_PIPE), &*input);
                let right = reference::answers(&reference::read(problem, 10_000, input.as_bytes()).cases);
                assert!(right.starts_with(&outcome.output), "{problem}: {outcome:?}");
                assert!(outcome.status != Some(0) || outcome.output == right, "{problem}: {outcome:?}");
            }
        }
    }
}

#[test]
fn the_cpp_knight_takes_every_small_trip_and_any_side() {
    if !have("g++", "", "the small C++ files") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("main.cpp");
    bundled("knight --lang cpp98", &path);
    let (input, answers) = every_small_trip();
    let huge = "2 4294967295 0 0 4294967294 4294967294 4294967295 4294967294 7 0 7";
    for start in cpp_builds().into_iter().filter_map(|build: Build| build.compile(&path, folder.path())) {
        assert!(run(start(), &*input).quiet().replace("\r\n", "\n") == answers);
        assert_eq!(run(start(), huge).quiet().replace("\r\n", "\n"), "2863311530\n2147483648\n");
    }
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn baekjoons_file_runs_in_256_kib_and_has_a_plain_main_under_debug() {
    if !have("g++", "", "the file for Baekjoon") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("main.cpp");
    crate::gridhop_in(folder.path(), "bundle knight --judge boj -o main.cpp").fails(0, "");
    let compilers = ["g++"].into_iter().chain(have("clang++", "", "Baekjoon's Clang").then_some("clang++"));
    for compiler in compilers {
        // Ubuntu's GCC guards the stack by default.
        let flags = "-std=c++98 -O2 -Wall -static -fstack-protector-strong";
        let program = compile(compiler, flags, &path, folder.path());
        crate::bundle::rehearse(Problem::Knight, &program, &[r#"ulimit -v 256; exec "$0""#]);
    }
    // One sandbox allows no other way to end.
    if have("qemu-x86_64-static", "", "the system calls of Baekjoon's file") {
        let mut traced = std::process::Command::new("qemu-x86_64-static");
        traced.arg("-strace").arg(folder.path().join("program"));
        run(traced, "0").fails(0, "exit_group(0)");
    }
    // It is smaller than the process that starts it, whose memory is all that the system reports.
    let race =
        crate::gridhop_in(folder.path(), "race knight --cases 9 --rounds 3 --json -- ./program").quiet();
    assert!(
        serde_json::from_str::<serde_json::Value>(&race).unwrap()["program"]["peak_memory_bytes"].is_null()
    );
    let report = crate::gridhop_in(folder.path(), "check knight --judge boj -- ./program").quiet();
    assert!(report.contains("CPU     unknown") && !report.contains("not checked"), "{report}");
    crate::gridhop_in(folder.path(), "check knight --judge boj --debug -- main.cpp").fails(0, "");

    // As its top says, one line brings the library back.
    let source = std::fs::read_to_string(&path).unwrap().replace("PLAIN_MAIN 0", "PLAIN_MAIN 1");
    std::fs::write(&path, source.replace("void solve() {", "void solve() { printf(\"here \");")).unwrap();
    let program = compile("g++", "-O2 -static", &path, folder.path());
    assert_eq!(run(std::process::Command::new(program), "1 8 0 0 7 0").quiet(), "here 5\n");
}
