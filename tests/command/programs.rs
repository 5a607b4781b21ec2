//! A user's own program: bundled, built, and run on the reader and the writer.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::tools::{Build, compile, cpp_builds, have, old_rustc};
use crate::{Outcome, gridhop, gridhop_in, run};

fn bundled(folder: &Path, name: &str, source: &str) -> std::path::PathBuf {
    fs::write(folder.join(name), source).unwrap();
    let text = gridhop_in(folder, &format!("bundle {name}")).fails(0, "");
    assert!(text.len() <= 64_000, "{} bytes", text.len());
    let path = folder.join(format!("whole_{name}"));
    fs::write(&path, text).unwrap();
    path
}

const RUST_ECHO: &str = "
    let mut input = Reader::stdin();
    let mut output = Writer::stdout();
    while !input.at_end() {
        output.line(input.read::<i32>());
    }";

#[test]
fn rust_builds_in_every_edition_however_it_names_gridhop() {
    if !have("rustc", "", "a bundled Rust program") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let import = "use gridhop::io::{Reader, Writer};";
    fs::write(folder.path().join("part.rs"), format!("{import} pub fn echo() {{ {RUST_ECHO} }}")).unwrap();
    let programs = [
        format!("#![deny(warnings)]\nuse std::io; {import} fn main() {{ let _ = io::empty(); {RUST_ECHO} }}"),
        format!("mod inner {{ {import} pub fn echo() {{ {RUST_ECHO} }} }} fn main() {{ inner::echo() }}"),
        "extern crate gridhop; use std::io::{self}; mod part; fn main() { let _ = io::empty(); part::echo() }".to_owned(),
    ];
    for (index, program) in programs.iter().enumerate() {
        let path = bundled(folder.path(), "main.rs", program);
        assert!(index == 2 || fs::read_to_string(&path).unwrap().starts_with(program));
        for (rustc, editions) in
            [("rustc".to_owned(), [2015, 2024])].into_iter().chain(old_rustc().map(|old| (old, [2015, 2021])))
        {
            for edition in editions {
                compile(
                    &rustc,
                    &format!("-Dwarnings --emit=metadata --edition {edition}"),
                    &path,
                    folder.path(),
                );
            }
            if index == 0 {
                // The answers before a fault go out, and the status is 1.
                let program = compile(&rustc, "--edition 2021", &path, folder.path());
                let outcome = run(Command::new(&program), "7\r\n-8 9x");
                assert_eq!(outcome.fails(1, r#"line 2: expected i32, but found "9x""#), "7\n-8\n");
                reports_a_failed_write(&program, "7");
            }
        }
    }
    let writer = bundled(folder.path(), "main.rs", "fn main() { gridhop::io::Writer::stdout().line(1) }");
    assert!(!fs::read_to_string(&writer).unwrap().contains("avx2"));
    assert_eq!(run(Command::new(compile("rustc", "-Dwarnings", &writer, folder.path())), "").quiet(), "1\n");
}

fn reports_a_failed_write(program: &Path, input: &str) {
    if cfg!(target_os = "linux") {
        let mut command = crate::shell(r#"exec "$1" > /dev/full"#);
        command.arg(program);
        run(command, input).fails(1, "cannot write the output");
    }
}

#[test]
fn what_cannot_be_bundled_is_refused_and_no_source_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let refusals = [
        ("use gridhop::{io::Reader, route};", "", "`route` cannot be bundled"),
        ("fn main() { gridhop::knight::fewest_moves(); }", "", "`knight` cannot be bundled"),
        ("use gridhop::*;", "", "`*` cannot be bundled"),
        ("use gridhop::io::Reader;", " -o ./main.rs", "would be overwritten"),
        ("use gridhop::io::Reader;", " --judge swea", "does not take Rust"),
    ];
    for (source, options, message) in refusals {
        fs::write(folder.path().join("main.rs"), source).unwrap();
        assert_eq!(gridhop_in(folder.path(), &format!("bundle main.rs{options}")).fails(2, message), "");
        assert_eq!(fs::read_to_string(folder.path().join("main.rs")).unwrap(), source);
    }
    gridhop_in(folder.path(), "bundle template -o main.rs").fails(2, "would be overwritten");
    gridhop_in(folder.path(), "bundle main.py").fails(2, "cannot bundle main.py");

    let plain = format!("// gridhop::route\nfn main() {{ \"gridhop::route\"; }}{}", " ".repeat(64_000));
    fs::write(folder.path().join("main.rs"), &plain).unwrap();
    assert!(
        gridhop_in(folder.path(), "bundle main.rs --judge codeforces")
            .fails(0, "limit of codeforces is likely")
            .starts_with(&plain)
    );
    fs::write(folder.path().join("main.cpp"), "#pragma GCC optimize(3)\n").unwrap();
    gridhop_in(folder.path(), "bundle main.cpp --judge luogu").fails(0, "luogu refuses a pragma");
}

/// Obeys commands: a letter for a type, a count, and that many values, which it prints a line each.
const CPP_ECHO: &str = r#"
/* #include "gridhop.h" */
#include "gridhop.h"
using gridhop::in;
using gridhop::out;
using gridhop::detail::Long;
using gridhop::detail::Unsigned;
template <class T> void echo(int count) {
    for (T value; count-- > 0; out << value << '\n') in >> value;
}
int main() {
    while (!in.at_end()) {
        char kind, name[4];
        int count;
        std::string line;
        in >> kind >> count;
        switch (kind) {
            case 'b': echo<unsigned short>(count); break;
            case 'h': echo<short>(count); break;
            case 'i': echo<int>(count); break;
            case 'u': echo<unsigned>(count); break;
            case 'l': echo<Long>(count); break;
            case 'U': echo<Unsigned>(count); break;
            case 'f': echo<float>(count); break;
            case 'c': echo<char>(count); break;
            case 's': echo<std::string>(count); break;
            case 'n': in >> name, out << name << std::endl; break;
            case 'p': out << gridhop::fixed(2.0 / 3, count) << "\n"; break;
            default: while (count-- > 0) getline(in, line), out << '[' << line << "]\n";
        }
    }
}
"#;

/// Every width, at its ends, across many batches and buffers, with words among the numbers.
fn cpp_exercise() -> (String, String) {
    let mut random = gridhop::workload::Random::new(1);
    let mut input = String::from("\u{feff}");
    let mut expected = String::new();
    let mut add = |kind: char, values: Vec<String>| {
        input += &format!("{kind} {}\r\n{} \t\n", values.len(), values.join(" "));
        expected.extend(values.iter().map(|value| format!("{value}\n")));
    };
    for bits in (1..=63).chain([3, 60, 30]) {
        let wide = |random: &mut gridhop::workload::Random| {
            i64::from(random.below(u32::MAX)) << 32 | i64::from(random.below(u32::MAX))
        };
        add('U', (0..400).map(|_| (wide(&mut random) as u64 >> (63 - bits)).to_string()).collect());
        add('l', (0..400).map(|_| (wide(&mut random) >> (63 - random.below(bits))).to_string()).collect());
        add('s', ["x9", "-", "1-2", "é", "007"].map(String::from).into());
    }
    add('l', vec![i64::MIN.to_string(), i64::MAX.to_string()]);
    add('U', vec![u64::MAX.to_string()]);
    add('s', vec!["ab".repeat(100_000)]);
    input +=
        &format!("b 2 255 {}7 f 2 0.5 -1e3 c 2 123 p 3 n 0 abc L 3 rest\r\n\r\n last", "0".repeat(70_000))
            .replace("123", "12");
    (input, expected + "255\n7\n0.5\n-1000\n1\n2\n0.667\nabc\n[ rest]\n[]\n[ last]\n")
}

const CPP_FAULTS: [(&str, &str, &str); 10] = [
    ("i 2 5\n12x", "5\n", r#"line 2: expected int, but found "12x""#),
    ("i 1 2147483648", "", "expected int"),
    ("h 2 -32768 -32769", "-32768\n", "expected short"),
    ("u 1 -1", "", "expected unsigned int"),
    ("l 1 9223372036854775808 ", "", "expected long long"),
    ("U 1 18446744073709551616 ", "", "expected unsigned long long"),
    ("f 1 1e39", "", "expected float"),
    ("n 0 four", "", "fits its char array"),
    ("i 1 \x1b[2J", "", r"\x1b[2J"),
    ("i 2 1\n\n.5", "1\n", r#"line 3: expected int, but found ".5""#),
];

#[test]
fn the_cpp_header_reads_and_prints_every_type() {
    if !have("g++", "", "the C++ header") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let path = bundled(folder.path(), "main.cpp", CPP_ECHO);
    let (input, expected) = cpp_exercise();
    for build in cpp_builds() {
        let Some(start) = build.compile(&path, folder.path()) else { continue };
        let lines = |outcome: Outcome| Outcome { output: outcome.output.replace("\r\n", "\n"), ..outcome };
        assert!(lines(run(start(), &*input)).quiet() == expected, "{build:?}");
        for (input, output, message) in CPP_FAULTS.iter().take(if build.is_windows() { 1 } else { 10 }) {
            assert_eq!(&lines(run(start(), *input)).fails(1, message), output, "{build:?}");
        }
        if build == Build::SANITIZED {
            reports_a_failed_write(start().get_program().as_ref(), "i 1 7");
            for at in 0..140 {
                let mut numbers = "-12 345 6789012345 ".repeat(9).into_bytes();
                numbers[at] = b"x\x1f\x80"[at % 3];
                let token = numbers[..at].iter().filter(|&&byte| byte == b' ').count();
                let outcome = run(start(), [b"l 26 ", &numbers[..]].concat());
                assert_eq!(outcome.fails(1, "expected long long").lines().count(), token);
            }
        }
    }
}

#[test]
fn templates_and_examples_pass_their_tests() {
    if !have("g++", "", "the examples") || !have("rustc", "", "the examples") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("1.in"), "3\n1 2 -4").unwrap();
    fs::write(folder.path().join("1.out"), "-1").unwrap();
    for extension in ["rs", "cpp"] {
        let example =
            gridhop(&format!("check --tests examples/tests --tolerance 1e-6 -- examples/ranges.{extension}"));
        assert!(run(example, "").fails(0, "Building").ends_with("All 2 inputs are right.\n"));
    }
    gridhop_in(folder.path(), "bundle template -o main.rs").quiet();
    gridhop_in(folder.path(), "check --tests . -- main.rs").fails(0, "rustc -O --edition 2021");

    // For local work, the header stands beside the program. Each side waits for the other's line.
    gridhop_in(folder.path(), "bundle template --lang cpp -o main.cpp").quiet();
    gridhop_in(folder.path(), "bundle gridhop.h -o gridhop.h").quiet();
    let program = compile("g++", "-O2 -Wall -Wextra", &folder.path().join("main.cpp"), folder.path());
    let piped = std::process::Stdio::piped;
    let mut child = Command::new(program).stdin(piped()).stdout(piped()).spawn().unwrap();
    let mut keyboard = child.stdin.take().unwrap();
    std::io::Write::write_all(&mut keyboard, b"2\n4 5\n").unwrap();
    let (sender, ended) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(child.wait_with_output().unwrap().stdout));
    assert_eq!(ended.recv_timeout(std::time::Duration::from_secs(60)).unwrap().trim_ascii(), b"9");
}
