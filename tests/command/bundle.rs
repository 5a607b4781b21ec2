//! Every submission is compiled as a judge would, and run against `reference`.

use std::fs;
use std::path::Path;
use std::process::Command;

use gridhop::workload::{self, Case, Random, Shape};
use gridhop::{Problem, reference};

use crate::tools::{Build, compile, cpp_builds, have, old_rustc};
use crate::{Outcome, gridhop, gridhop_in, run};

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

#[test]
fn a_judge_gets_the_file_for_its_data_and_advice() {
    let choices = [
        ("knight", "boj --lang rust", "rust"),
        ("knight", "boj --lang cpp", "cpp"),
        ("knight", "boj --lang cpp98", "cpp98"),
        ("knight", "boj --engine bitboard", "rust --small"),
        ("knight", "boj --engine bitboard --lang rust", "rust --engine bitboard"),
        ("knight", "poj", "cpp98"),
        ("knight", "poj --lang cpp", "cpp"),
        ("knight", "libreoj --engine formula", "cpp --small"),
        ("torus", "koitp", "cpp98"),
        ("torus", "koitp --lang rust", "rust"),
        ("torus", "atcoder", "cpp98"),
        ("room", "atcoder", "rust"),
        ("room", "codeforces", "cpp"),
        ("room", "luogu --lang cpp", "cpp"),
    ];
    for (problem, judge, language) in choices {
        let outcome = run(gridhop(&format!("bundle {problem} --judge {judge}")), "");
        assert!(outcome.errors.contains("select") && !outcome.errors.contains("nknown"), "{outcome:?}");
        assert!(
            outcome.output == run(gridhop(&format!("bundle {problem} --lang {language}")), "").quiet(),
            "{judge}"
        );
    }
}

#[test]
fn a_note_says_what_to_select_and_what_to_fall_back_on() {
    let notes = |arguments: &str| run(gridhop(&format!("bundle {arguments}")), "").errors;
    assert_eq!(notes("knight --judge poj"), "POJ 1915: select G++ there.\n");
    assert!(notes("knight --judge boj").starts_with("Baekjoon 7562: select C++ there.\n"));
    assert!(notes("knight --judge boj").ends_with("--judge boj --lang cpp98\n"));
    assert!(!notes("room --judge codeforces").contains("warning"));
    let folder = crate::folder_with(&[("main.rs", "fn main() {}"), ("main.cpp", "#include <atcoder/all>\n")]);
    assert_eq!(bundle_in(folder.path(), "main.rs --judge boj").errors, "Baekjoon: select Rust there.\n");
    for (judge, has_library) in [("atcoder", true), ("library-checker", true), ("cses", false)] {
        let errors = bundle_in(folder.path(), &format!("main.cpp --judge {judge}")).errors;
        assert_eq!(errors.contains("atcoder/all"), !has_library, "{errors}");
    }
}

#[test]
fn a_program_sees_that_it_is_on_the_judge() {
    let folder = crate::folder_with(&[
        (
            "a.cpp",
            "#include <cstdio>\nint main() {\n#ifndef ONLINE_JUDGE\nputs(\"debug\");\n#endif\nputs(\"1\");\n}",
        ),
        ("a.rs", "fn main() { println!(\"{}\", u8::from(cfg!(ONLINE_JUDGE))); }"),
        ("tests/1.in", ""),
        ("tests/1.out", "1"),
    ]);
    if have("g++", "", "building C++") && have("rustc", "", "building Rust") {
        for arguments in ["boj -- a.cpp", "libreoj -- a.cpp", "libreoj -- a.rs", "codeforces -- a.rs"] {
            gridhop_in(folder.path(), &format!("check --judge {arguments}")).fails(0, "");
        }
    }
}

#[test]
fn what_does_not_exist_is_refused() {
    let refusals = [
        ("knight --judge poj --lang rust", "poj does not take Rust"),
        ("room --judge swea --lang rust", "swea does not take Rust"),
        ("room --judge boj", "boj sets the knight problem"),
        ("knight --lang cpp --engine bitboard", "no bitboard submission in C++"),
        ("room --engine bitboard", "no such engine for room"),
        ("knight --small --lang rust --engine formula", "no small formula submission in Rust"),
        ("knight --judge poj --engine bitboard", "no bitboard submission in C++"),
        ("template --small", "only a problem has a small file"),
    ];
    for (arguments, message) in refusals {
        assert_eq!(run(gridhop(&format!("bundle {arguments}")), "").fails(2, message), "");
    }
}

#[test]
fn a_rust_submission_is_made_of_whole_files() {
    let source = run(gridhop("bundle torus"), "").quiet();
    for file in ["simd/vector", "print/printer", "submission", "torus/format"] {
        assert!(source.contains(&fs::read_to_string(format!("src/kernel/{file}.rs")).unwrap()), "{file}");
    }
}

fn bundle_in(folder: &Path, arguments: &str) -> Outcome {
    gridhop_in(folder, &format!("bundle {arguments}"))
}

#[test]
#[cfg(unix)]
fn the_output_file_is_written_through_any_link() {
    let temporary = tempfile::tempdir().unwrap();
    let at = |name: &str| temporary.path().join(name);
    fs::write(at("real.rs"), "").unwrap();
    fs::hard_link(at("real.rs"), at("hard.rs")).unwrap();
    std::os::unix::fs::symlink("absent.rs", at("dangling.rs")).unwrap();
    for (link, file) in [("hard.rs", "real.rs"), ("dangling.rs", "absent.rs")] {
        assert_eq!(bundle_in(temporary.path(), &format!("torus -o {link}")).quiet(), "");
        assert_eq!(fs::read_to_string(at(file)).unwrap(), run(gridhop("bundle torus"), "").quiet());
    }
    assert_eq!(fs::read_dir(&temporary).unwrap().count(), 4);
}

#[test]
fn the_extension_picks_the_language_and_a_mismatch_is_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let choices = [
        ("main.cpp", "", "cpp", false),
        ("main.CC", "", "cpp", false),
        ("main.rs", "", "rust", false),
        ("main", "", "rust", false),
        ("main.cpp", " --lang cpp98", "cpp98", false),
        ("main.cpp", " --lang rust", "rust", true),
        ("acwing.cpp", " --judge acwing", "cpp98", false),
        ("boj.rs", " --judge boj", "rust --small", false),
        ("main.rs", " --judge poj", "cpp98", true),
        ("Main.java", "", "rust", true),
    ];
    for (name, options, language, warns) in choices {
        let outcome = bundle_in(folder.path(), &format!("knight -o {name}{options}"));
        assert_eq!((outcome.status, outcome.errors.contains("warning")), (Some(0), warns), "{name}{options}");
        let expected = run(gridhop(&format!("bundle knight --lang {language}")), "").quiet();
        assert!(fs::read_to_string(folder.path().join(name)).unwrap() == expected, "{name}{options}");
    }
}
