//! Every submission is compiled as a judge would, and run against `reference`.

use std::fs;
use std::path::Path;
use std::process::Command;

use gridhop::workload::{self, Case, Random, Shape};
use gridhop::{Problem, reference};

use crate::tools::{Build, compile, cpp_builds, have, old_rustc};
use crate::{gridhop, run};

/// Runs `$0` in a 1 MB stack, on a pipe, on a file, or on a CPU without AVX2.
pub const ON_PIPE: &str = r#"ulimit -s 1024; exec "$0""#;
pub const ON_FILE: &str = r#"cat > "$0.in"; ulimit -s 1024; exec "$0" < "$0.in""#;
const EMULATED: &str = r#"exec qemu-x86_64-static -cpu Nehalem "$0""#;

/// Inputs and their answers: several blocks long, clean and as people have them.
pub fn inputs(problem: Problem) -> Vec<(String, String)> {
    let of_shape = |shape: &Shape, count, size| Shape::cases(problem, shape.name, count, size, size.into());
    let sizes: &[(u32, u32)] = match problem {
        Problem::Knight => &[(20, 1), (20, 2), (200, 3), (500, 4), (2500, 9), (3, 300)],
        Problem::Room => {
            &[(1, 90), (2, 1), (2, 2), (9, 3), (2, 8), (3, 16), (3, 17), (2, 33), (1, 64), (1, 65), (1, 150)]
        }
        _ => &[(9, 1), (500, 7), (300, 99_999_999), (2000, 1_000_000), (9, u32::MAX)],
    };
    let mut cases: Vec<Case> = Shape::all(problem)
        .flat_map(|shape| sizes.iter().flat_map(|&(count, size)| of_shape(shape, count, size)))
        .collect();
    Random::new(1).shuffle(&mut cases);
    let clean = String::from_utf8(workload::input(&cases)).unwrap();
    let answers = reference::answers(&cases);
    let loose = format!("\u{feff}{}\r\n{answers}text", clean.replace('\n', " \r\n\r\n").replace(' ', " \t"));
    let one_line = clean.trim_end().replace('\n', " ");
    let mut inputs = Vec::from([clean, loose, one_line].map(|input| (input, answers.clone())));
    if problem == Problem::Torus {
        // Leading zeros, more than any buffer holds; and cases past 9,999.
        let zeros = [16, 40, 200_000].map(|count| format!(" 3 3 0 0 2 {}2", "0".repeat(count))).concat();
        let answers = (1..=10_003).map(|case| format!("#{case} 2\n")).collect();
        inputs.push((format!("10003{zeros}{}", " 3 3 0 0 2 2".repeat(10_000)), answers));
    }
    if problem == Problem::Knight {
        inputs.push(("2 4 0 0 4 4 2 0 0 2 1".into(), "4\n1\n".into()));
    }
    inputs
}

pub fn bad_inputs() -> Vec<String> {
    let short = [
        "",
        "x",
        "5",
        "1 0 0 0 0 0 0",
        "1 2 1 1 1 1",
        "1 2 0 9 9 9",
        "1 3 -1 7 99 4294967295",
        "9 10000 1",
        "4294967295 4294967295 1",
    ];
    short
        .into_iter()
        .map(String::from)
        .chain([[0, 0], [u32::MAX - 30, 1], [9, u32::MAX], [1000, 1]].map(|[first, step]| {
            let values =
                (0..400u32).map(|index| format!(" {}", first.wrapping_add(index.wrapping_mul(step))));
            "1 20".to_owned() + &values.collect::<String>()
        }))
        .chain(["9".repeat(300_000), "2 3 ".to_owned() + &"1 ".repeat(200_000)])
        .collect()
}

/// Starts `program` by one of the shell scripts above.
pub fn start(program: &Path, way: &str) -> Command {
    if cfg!(windows) {
        return Command::new(program);
    }
    let mut command = Command::new("sh");
    command.args(["-c", way]).arg(program);
    command
}

pub fn rehearse(problem: Problem, program: &Path, ways: &[&str]) {
    for (input, answers) in inputs(problem) {
        for way in ways {
            assert!(
                run(start(program, way), &*input).quiet().replace("\r\n", "\n") == answers,
                "{way}: {}",
                input[..60.min(input.len())].escape_debug()
            );
        }
    }
    for input in bad_inputs() {
        run(start(program, ON_PIPE), input).quiet();
    }
}

fn ways() -> Vec<&'static str> {
    let emulated = cfg!(target_arch = "x86_64") && have("qemu-x86_64-static", "", "a CPU without AVX2");
    [ON_PIPE, ON_FILE].into_iter().chain(emulated.then_some(EMULATED)).collect()
}

pub fn bundled(arguments: &str, path: &Path) -> String {
    let source = run(gridhop(&format!("bundle {arguments}")), "").quiet();
    assert!(source.starts_with("// The ") && !source.contains("tool"), "{arguments}");
    fs::write(path, &source).unwrap();
    source
}

fn rust(problem: Problem, options: &str) {
    if !have("rustc", "", "the Rust submissions") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("main.rs");
    let source = bundled(&format!("{}{options}", problem.name()), &path);
    assert!(!source.contains("avx512") && !source.contains("neon"));
    let first_module = source.lines().position(|line| line.starts_with("pub mod ")).unwrap();
    assert!(first_module < 25 && source.lines().nth(first_module).unwrap().contains(problem.name()));
    for rustc in ["rustc".to_owned()].into_iter().chain(old_rustc()) {
        for edition in [2018, 2021] {
            compile(&rustc, &format!("-Dwarnings --emit=metadata --edition {edition}"), &path, folder.path());
        }
        rehearse(problem, &compile(&rustc, "-O -Dwarnings", &path, folder.path()), &ways());
    }
}

fn cpp(problem: Problem) {
    if !have("g++", "", "the C++ submissions") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("main.cpp");
    let builds = cpp_builds();
    for language in ["cpp", "cpp98"] {
        let source = bundled(&format!("{} --lang {language}", problem.name()), &path);
        assert!(
            source.len() <= 100_000
                && source.is_ascii()
                && !source.contains("#pragma")
                && !source.contains("long long")
        );
        assert_eq!(language == "cpp", source.contains("__") || source.contains(".h>"));
        for word in ["open", "system", "exec", "import"] {
            assert!(!source.to_lowercase().contains(word), "SWEA may refuse {word}");
        }
        for &build in &builds {
            let Some(start) = build.compile(&path, folder.path()) else { continue };
            let program = Path::new(start().get_program()).to_owned();
            if build == Build::STRICT {
                rehearse(problem, &program, &ways());
                let loads_library = memchr::memmem::find(&fs::read(program).unwrap(), b"libstdc++").is_some();
                assert!(!loads_library || !cfg!(target_os = "linux"));
            } else if build.is_windows() {
                let (input, answers) = inputs(problem).swap_remove(1);
                assert!(run(start(), input).quiet().replace("\r\n", "\n") == answers, "{build:?}");
            } else {
                rehearse(problem, &program, &[r#"ASAN_OPTIONS=detect_leaks=0 exec "$0""#]);
            }
        }
    }
}

#[test]
fn swea_gets_the_pragma_and_a_fallback_that_shares_no_call() {
    let [fast, fallback] =
        ["", " --lang cpp98"].map(|more| run(gridhop(&format!("bundle room --judge swea{more}")), ""));
    assert!(
        fast.errors.contains("Run") && fast.errors.contains("--judge swea --lang cpp98"),
        "{}",
        fast.errors
    );
    assert!(
        fast.output.find("#pragma GCC optimize(\"O2,inline\")").unwrap()
            < fast.output.find("#include").unwrap()
    );
    assert!(fallback.output.contains("std::cin") && !fallback.errors.contains("--lang cpp98"));
    for word in ["#pragma", "__", "intrin", "fread", "fwrite"] {
        assert!(fast.output.contains(word) && !fallback.output.contains(word), "{word}");
    }
    if have("g++", "", "the files for SWEA") {
        let folder = tempfile::tempdir().unwrap();
        for source in [fast.output, fallback.output] {
            fs::write(folder.path().join("main.cpp"), source).unwrap();
            let program = compile("g++", "-std=c++14 -Wall", &folder.path().join("main.cpp"), folder.path());
            rehearse(Problem::Room, &program, &ways());
        }
    }
}

#[test]
fn knight_formula() {
    rust(Problem::Knight, "");
    cpp(Problem::Knight);
}

#[test]
fn knight_bitboard() {
    rust(Problem::Knight, " --engine bitboard");
}

#[test]
fn room() {
    rust(Problem::Room, "");
    cpp(Problem::Room);
}

#[test]
fn torus() {
    rust(Problem::Torus, "");
    cpp(Problem::Torus);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn windows_gets_avx2_only_with_optimisation() {
    if !have("g++", "", "the C++ submissions") {
        return;
    }
    // Without the headers, which are not those of Windows.
    let source = run(gridhop("bundle room --judge swea"), "").output.replace("#include", "//");
    for (flags, uses_avx2) in [("-O0", true), ("-O0 -D_WIN32", false), ("-O2 -D_WIN32", true)] {
        let mut preprocess = Command::new("g++");
        preprocess.args(flags.split(' ')).args(["-E", "-x", "c++", "-"]);
        assert_eq!(run(preprocess, &*source).quiet().contains("_mm256"), uses_avx2, "{flags}");
    }
}
