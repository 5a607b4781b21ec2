//! How `check` and `run` build a source file.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::tools::have;
use crate::{Outcome, folder_with, gridhop, gridhop_in, run};

const CONDITIONS: &str = r#"#include <cstdio>
int deep(int left) { volatile char frame[64] = {1}; return left ? deep(left - 1) + frame[0] : 0; }
int main() {
#ifndef ONLINE_JUDGE
    std::printf("local ");
#endif
    int depth = 0;
    if (std::scanf("%d", &depth) == 1) deep(depth);
    std::printf("%ld", __cplusplus / 100);
}"#;

fn run_in(folder: &Path, arguments: &str, input: &str) -> Outcome {
    let mut command = gridhop(&format!("run {arguments}"));
    command.current_dir(folder);
    run(command, input)
}

#[test]
fn a_judge_gives_its_standard_its_macro_its_edition_and_its_stack() {
    if !have("g++", "", "building a source file") || !have("rustc", "", "building a source file") {
        return;
    }
    let chains = "fn main() { if let Some(one) = Some(1) && one == 1 { print!(\"2024\") } }";
    let folder = folder_with(&[
        ("main.cpp", CONDITIONS),
        ("main.rs", chains),
        ("tests/1.in", "500000"),
        ("tests/1.out", "2014"),
    ]);
    let printed =
        |options: &str, input| run_in(folder.path(), &format!("{options} -- main.cpp"), input).fails(0, "");
    assert_eq!(printed("--judge luogu", "500000"), "2014");
    assert_eq!(printed("--judge luogu --flags -std=c++11", ""), "2011");
    assert_eq!(printed("--judge poj", ""), "local 1997");
    for judge in ["atcoder", "codeforces", "library-checker"] {
        assert!(printed(&format!("--judge {judge}"), "500000").parse::<u32>().unwrap() >= 2020, "{judge}");
        assert_eq!(run_in(folder.path(), &format!("--judge {judge} -- main.rs"), "").fails(0, ""), "2024");
    }
    run_in(folder.path(), "-- main.rs", "").fails(2, "does not compile");
    run_in(folder.path(), "--flags --edition=2024 -- main.rs", "").fails(0, "");
    gridhop_in(folder.path(), "check --judge luogu -- main.cpp").fails(0, "");
    let report = gridhop_in(folder.path(), "check --judge luogu --stack-limit 8 -- main.cpp").fails(1, "");
    assert!(report.contains("too deep"), "{report}");

    // Clang 14, like Apple's, defaults to less than C++17, and knows C++23 by another name.
    if have("clang++", "", "the compiler that a Mac has") {
        for (options, least) in [("--stack-limit 8", "local 2017"), ("--judge codeforces", "2020")] {
            let mut command = gridhop(&format!("run {options} -- main.cpp"));
            command.current_dir(&folder).env("CXX", "clang++");
            assert!(*run(command, "").fails(0, "clang++ -O2") >= *least);
        }
    }
}

const FAULTS: &str = r#"#include <cstdio>
#include <vector>
int main() {
    int fault = std::getchar(), most = 2147483647 - 'o', *array = new int[3]();
    std::vector<int> numbers(1);
    numbers.reserve(9);
    if (fault == 'o') most += fault + 1;
    if (fault == 'a') most += array[fault - 'a' + 3];
    if (fault == 'v') most += numbers[2];
    if (fault == 'n') *(volatile int*)(size_t)(fault - 'n') = 1;
    if (fault == 'p') most = __builtin_pow(10, fault - 100);
    std::printf("%d", most != 7);
}"#;

#[test]
fn debug_turns_a_silent_fault_into_a_failure() {
    if !have("g++", "", "--debug") || !have("rustc", "", "--debug") {
        return;
    }
    let wraps = "fn main() { print!(\"{}\", std::env::args().count() as u8 * 255 + 2) }";
    let folder = folder_with(&[("main.cpp", FAULTS), ("main.rs", wraps), ("tests/1.out", "1")]);
    let check = |options: &str, input| {
        fs::write(folder.path().join("tests/1.in"), input).unwrap();
        gridhop_in(folder.path(), &format!("check {options}"))
    };
    // A leak is no fault, and neither is the sanitizer's own memory.
    assert!(check("--debug --judge boj -- main.cpp", "-").fails(0, "").contains("limits do not apply"));
    let reports = [
        ("o", "signed integer overflow"),
        ("a", "main.cpp:8"),
        ("v", "out-of-bounds index 2"),
        ("v", "main.cpp:9"),
        ("p", "outside the range"),
    ];
    for (fault, words) in reports.into_iter().filter(|_| cfg!(target_os = "linux")) {
        check("-- main.cpp", fault).fails(0, "");
        let report = check("--debug -- main.cpp", fault).fails(1, "");
        assert!(report.contains(words) && report.contains("A check of --debug"), "{report}");
    }
    let report = check("--judge atcoder -- main.cpp", "n").fails(1, "");
    assert!(report.contains("crash") && !report.contains("likely cause"), "{report}");
    check("-- main.rs", "").fails(0, "");
    assert!(check("--debug -- main.rs", "").fails(1, "").contains("attempt to add with overflow"));
}

#[test]
fn a_repeat_comes_from_the_cache_and_any_change_rebuilds() {
    if !have("g++", "", "the cache") || !have("rustc", "", "the cache") {
        return;
    }
    let cpp = "#include <cstdio>\n#include \"near.h\"\n#define NAME <far.h>\n#include NAME\n\
               int main() { std::printf(\"%d %d %d\", NEAR, FAR, FLAG); }";
    let rust = r#"mod part; fn main() { print!("{} {} {:?}", part::ONE, include_str!("a b"), option_env!("WORD")) }"#;
    let folder = folder_with(&[
        ("main.cpp", cpp),
        ("second/near.h", "#define NEAR 1"),
        ("second/far.h", "#define FAR 1"),
        ("first/other.h", ""),
        ("main.rs", rust),
        ("part.rs", "pub const ONE: u8 = 1;"),
        ("a b", "1"),
    ]);
    let twice = |arguments: &str, variable: (&str, &str), expected: &str| {
        for is_repeat in [false, true] {
            let mut command = gridhop(&format!("run {arguments}"));
            command.current_dir(&folder).env("GRIDHOP_CACHE", folder.path().join("cache")).envs([variable]);
            let outcome = run(command, "");
            assert_eq!(
                (&*outcome.output, outcome.errors.contains("from the cache")),
                (expected, is_repeat),
                "{outcome:?}"
            );
        }
    };
    let save = |name: &str, text: &str| {
        // As an archive or a checkout may, it keeps the old time.
        let time = fs::metadata(folder.path().join("a b")).unwrap().modified().unwrap();
        fs::write(folder.path().join(name), text).unwrap();
        fs::File::options().write(true).open(folder.path().join(name)).unwrap().set_modified(time).unwrap();
    };
    let cpp = |flag: u8, compiler, expected| {
        twice(&format!("-I first -I second --flags -DFLAG={flag} -- main.cpp"), ("CXX", compiler), expected);
    };
    cpp(1, "g++", "1 1 1");
    let changes = [
        ("second/near.h", "#define NEAR 2", "2 1 1"),
        ("second/far.h", "#define FAR 2", "2 2 1"),
        ("near.h", "#define NEAR 3", "3 2 1"),
        ("first/far.h", "#define FAR 3", "3 3 1"),
    ];
    for (name, text, expected) in changes {
        save(name, text);
        cpp(1, "g++", expected);
    }
    cpp(2, "g++", "3 3 2");
    for value in ["4", "55"].into_iter().filter(|_| cfg!(unix)) {
        save("wrapper", &format!("exec g++ \"$@\" -UFLAG -DFLAG={value}"));
        cpp(2, "sh wrapper", if value == "4" { "3 3 4" } else { "3 3 55" });
    }

    twice("-- main.rs", ("WORD", "a"), "1 1 Some(\"a\")");
    twice("-- main.rs", ("WORD", "b"), "1 1 Some(\"b\")");
    save("a b", "2");
    twice("-- main.rs", ("WORD", "b"), "1 2 Some(\"b\")");
    save("part.rs", "pub const ONE: u8 = 2;");
    let filler = folder.path().join("cache/programs/old");
    fs::File::create(&filler)
        .and_then(|file| file.set_len(255_999_000).and(file.set_modified(std::time::UNIX_EPOCH)))
        .unwrap();
    twice("-- main.rs", ("WORD", "b"), "2 2 Some(\"b\")");
    assert!(!filler.exists());

    let mut command = gridhop("run -- main.rs");
    command.current_dir(&folder).env("GRIDHOP_CACHE", "main.rs/no folder");
    assert_eq!(run(command, "").fails(0, ""), "2 2 None");
}

#[test]
fn the_cache_runs_no_stale_or_damaged_program() {
    if !have("g++", "", "the cache") {
        return;
    }
    let source = "#define NAME <new.h>\n#if __has_include(NAME)\n#include NAME\n#endif\n\
                  #ifndef STATUS\n#define STATUS 3\n#endif\nint main() { return STATUS; }";
    let folder = folder_with(&[
        ("main.cpp", source),
        ("i/other.h", ""),
        ("time.cpp", "int main() { return !*__TIME__; }"),
    ]);
    let built = |name: &str| {
        let mut command = gridhop(&format!("run -- {name}"));
        command.current_dir(&folder).env("GRIDHOP_CACHE", folder.path().join("cache")).env("CXX", "g++ -Ii");
        let outcome = run(command, "");
        (outcome.status, outcome.errors.contains("from the cache"))
    };
    assert_eq!([built("main.cpp"), built("main.cpp")], [(Some(3), false), (Some(3), true)]);
    for entry in walkdir::WalkDir::new(folder.path().join("cache")).into_iter().map(Result::unwrap) {
        let length = entry.metadata().unwrap().len() as usize;
        if entry.file_type().is_file() && length > 5000 {
            fs::write(entry.path(), vec![0; length]).unwrap();
        }
    }
    assert_eq!(built("main.cpp"), (Some(3), false));
    fs::write(folder.path().join("i/new.h"), "#define STATUS 4").unwrap();
    assert_eq!(built("main.cpp"), (Some(4), false));

    built("time.cpp");
    std::thread::sleep(std::time::Duration::from_millis(1100));
    assert_eq!(built("time.cpp"), (Some(0), false));

    // The compiler takes a precompiled header in place of the text, whatever that says now.
    fs::write(folder.path().join("early.cpp"), "#include <new.h>\nint main() { return STATUS; }").unwrap();
    for status in [5, 6].into_iter().filter(|_| have("g++", "Free Software", "a precompiled header")) {
        fs::write(folder.path().join("own.h"), format!("#define STATUS {status}")).unwrap();
        let mut compiler = Command::new("g++");
        compiler.current_dir(&folder).args("-O2 -g own.h -o i/new.h.gch".split(' '));
        run(compiler, "").quiet();
        assert_eq!(built("early.cpp"), (Some(status), false));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_whose_assembly_reads_a_file_is_not_cached() {
    let cpp =
        r#"asm(".data\nbyte: .inc" "bin \"data\"\n.text"); extern char byte; int main() { return byte; }"#;
    let rust = r#"std::arch::global_asm!(".data", ".globl byte", "byte: .incbin \"data\"", ".text");
        extern "C" { static byte: u8; } fn main() { std::process::exit(unsafe { byte }.into()) }"#;
    let folder = folder_with(&[("main.cpp", cpp), ("main.rs", rust)]);
    for (compiler, name) in [("g++", "main.cpp"), ("rustc", "main.rs")] {
        for byte in [7, 8].into_iter().filter(|_| have(compiler, "", "the cache")) {
            fs::write(folder.path().join("data"), [byte]).unwrap();
            run_in(folder.path(), &format!("-- {name}"), "").fails(byte.into(), "");
        }
    }
}

#[test]
fn run_gives_the_programs_status_and_keeps_it_with_symbols() {
    if !have("g++", "", "run") {
        return;
    }
    let source = "#include \"gridhop.h\"\nint main() { int status; gridhop::in >> status; gridhop::out << status; return status; }";
    let folder = folder_with(&[("main.cpp", source)]);
    assert_eq!(run_in(folder.path(), "--keep kept.exe -- main.cpp", "7").fails(7, " -g "), "7");
    assert_eq!(run(Command::new(folder.path().join("kept.exe")), "0").quiet(), "0");
    let kept = fs::read(folder.path().join("kept.exe")).unwrap();
    assert!(cfg!(target_vendor = "apple") || memchr::memmem::find(&kept, b"debug_info").is_some());
    run_in(folder.path(), "--keep main.cpp -- main.cpp", "").fails(2, "source file");
    assert_eq!(fs::read_to_string(folder.path().join("main.cpp")).unwrap(), source);

    for (word, warning) in [
        ("-g", Some("`--flags -g`")),
        ("-std=c++20", Some("compiler")),
        ("--debug", Some("before")),
        ("-n", None),
    ] {
        let errors = run_in(folder.path(), &format!("-- main.cpp {word}"), "0").errors;
        assert!(warning.map_or(!errors.contains("warning"), |words| errors.contains(words)), "{errors}");
    }
}

#[test]
fn run_takes_a_command_on_this_system() {
    let mut command = gridhop("run --");
    command.args([crate::GRIDHOP, "torus"]);
    assert_eq!(run(command, "2 3 3 0 0 2 2 x").fails(1, "<stdin>"), "#1 2\n");
    run(gridhop("run -- absent"), "").fails(2, "cannot start absent");
}

#[test]
#[cfg(target_os = "linux")]
fn a_huge_static_array_is_named_as_the_cause() {
    if !have("g++", "", "a huge static array") {
        return;
    }
    let source = "#include <cstdio>\nchar all[1500000000];\nint main() { return all[getchar()]; }";
    let folder = folder_with(&[("main.cpp", source), ("tests/1.in", "1"), ("tests/1.out", "1")]);
    let mut command = crate::shell(r#"ulimit -v 1200000; exec "$0" check -- main.cpp"#);
    command.current_dir(&folder).env("GRIDHOP_CACHE", "cache");
    let report = run(command, "").fails(1, "");
    assert!(report.contains("1500.0 MB of static memory") && !report.contains("input.txt"), "{report}");
}
