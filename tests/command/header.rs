//! The C++ files themselves: each builds alone, and their reader agrees with the Rust one.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use gridhop::workload::Random;

use crate::tools::{Build, compile, have};
use crate::{folder_with, gridhop_in, run};

#[test]
#[cfg(target_arch = "x86_64")]
fn each_header_builds_alone() {
    if !have("g++", "", "the C++ headers") {
        return;
    }
    for file in fs::read_dir("src/cpp").unwrap() {
        let mut command = Command::new("g++");
        command.args(["-fsyntax-only", "-Wall", "-Wextra", "-x", "c++", "-"]);
        run(command, format!("#include \"{}\"", file.unwrap().path().display())).quiet();
    }
}

/// 64-bit MinGW aligns its stack to 16 bytes only, and most builds of it then spill vectors as if to 32.
#[test]
fn on_mingw_no_vector_move_needs_alignment_and_floats_bypass_the_c_library() {
    let (compiler, dumper) = ("x86_64-w64-mingw32-g++", "x86_64-w64-mingw32-objdump");
    if !have(compiler, "", "MinGW") || !have(dumper, "", "MinGW") {
        return;
    }
    let source = r#"#include <stdio.h>
#define GRIDHOP_PRIVATE_INPUT
#define GRIDHOP_PRIVATE_OUTPUT
#include "gridhop.h"
int main() {
    long long number;
    long double real;
    gridhop::in >> number >> real;
    gridhop::out << number << real;
    // As an unpatched compiler would write it.
    if (!number) __asm__("vmovdqa %ymm0, 16(%rsp)");
}"#;
    let folder = folder_with(&[("main.cpp", source)]);
    gridhop_in(folder.path(), "bundle main.cpp -o whole.cpp").quiet();
    let flags = "-O2 -c -D__USE_MINGW_ANSI_STDIO=0";
    let mut command = Command::new(dumper);
    command.arg("-dr").arg(compile(compiler, flags, &folder.path().join("whole.cpp"), folder.path()));
    let code = run(command, "").quiet();
    let needs_alignment =
        |line: &&str| (line.contains("vmovdqa") || line.contains("vmovap")) && line.contains("ymm");
    assert_eq!(code.lines().find(needs_alignment), None);
    assert!(code.contains("ymm") && code.contains("__mingw_snprintf"));
}

/// Its argument has a letter for each read.
const OBEYS: &str = r#"#include "gridhop.h"
using namespace gridhop;
// Unlike the Rust reader, ours goes on after an early end.
void need(bool is_read) { if (!is_read) std::exit(1); }
template <class T> void echo() { T value = T(); need(!!(in >> value)); out << value << '\n'; }
int main(int, char** words) {
    std::string line;
    double real;
    bool is_in_line = false;
    for (const char* kind = words[1]; *kind; is_in_line |= !std::strchr("eL", *kind), ++kind) switch (*kind) {
        case 'h': echo<short>(); break;
        case 'i': echo<int>(); break;
        case 'u': echo<unsigned>(); break;
        case 'l': echo<long long>(); break;
        case 'U': echo<unsigned long long>(); break;
        case 's': echo<std::string>(); break;
        case 'f': need(!!(in >> real)); out << fixed(real, 9) << '\n'; break;
        case 'e': out << in.at_end() << '\n'; break;
        default: line.clear(); need(getline(in, line) || (is_in_line && in.eof())); is_in_line = false; out << line << '\n';
    }
}"#;

const OBEYS_IN_RUST: &str = r#"use gridhop::io::{Fixed, Reader, Writer};
fn main() {
    let (mut input, mut output) = (Reader::stdin(), Writer::stdout());
    for kind in std::env::args().nth(1).unwrap().chars() {
        match kind {
            'h' => output.line(input.read::<i16>()),
            'i' => output.line(input.read::<i32>()),
            'u' => output.line(input.read::<u32>()),
            'l' => output.line(input.read::<i64>()),
            'U' => output.line(input.read::<u64>()),
            's' => output.line(input.read::<String>()),
            'f' => output.line(Fixed(input.read::<f64>(), 9)),
            'e' => output.line(input.at_end() as u8),
            _ => output.line(input.line()),
        };
    }
}"#;

/// Tokens that suit their reads, but for a rare one; and the letters of those reads.
fn script(random: &mut Random) -> (String, String) {
    const ODD: &str = "- + -0 +7 --1 0x1 1e3 x é 00000000000000000000000007 32768 -32769 2147483648 4294967296 \
                       9223372036854775807 -9223372036854775808 9223372036854775808 18446744073709551616";
    const BLANKS: [&str; 8] = [" ", " ", " ", "\n", "\n", "\r\n", "  \t", " \n\n"];
    let odd = Vec::from_iter(ODD.split(' '));
    let (mut input, mut kinds) = (String::new(), String::new());
    let count = 1 << random.below(15);
    let (variety, widest) = (1 + random.below(9), 1 + random.below(19));
    for _ in 0..count {
        let (kind, most_digits) =
            [('l', 18), ('i', 9), ('U', 19), ('u', 9), ('h', 4), ('s', 19), ('f', 19), ('L', 5), ('e', 0)]
                [random.below(variety) as usize];
        kinds.push(kind);
        if random.below(count) == 0 {
            input += odd[random.below(odd.len() as u32) as usize];
        } else if kind != 'e' {
            input.extend((random.below(3) == 0 && !"uU".contains(kind)).then_some('-'));
            input.extend((0..=random.below(widest.min(most_digits))).map(|_| random.below(10).to_string()));
            input.extend((kind == 'f').then(|| format!(".{}", random.below(1000))));
        }
        // A line is the rest of the last token's, so it needs one to itself.
        if kind == 'L' {
            kinds.insert(kinds.len() - 1, 's');
            input += " rest\n";
        }
        input += BLANKS[random.below(8) as usize];
    }
    input.truncate(if random.below(2) == 0 { input.trim_end().len() } else { input.len() });
    (input, kinds + ["", "e", "L", "LL", "l"][random.below(5) as usize])
}

#[test]
fn the_cpp_reader_agrees_with_the_rust_one_on_random_scripts() {
    if !have("g++", "", "fuzzing the C++ reader") || !have("rustc", "", "fuzzing the C++ reader") {
        return;
    }
    let rounds = std::env::var("GRIDHOP_FUZZ_ROUNDS").map_or(200, |rounds| rounds.parse().unwrap());
    let padding = "// So that it gets the reader without vectors.\n".repeat(1000);
    // With vectors, without, and on shared buffers.
    let sharers =
        ["#define UNUSED scanf printf\n", "fn _unused() { println!(\"{:?}\", std::io::stdin()) }\n"];
    for [in_cpp, in_rust] in [[""; 2], [&*padding; 2], sharers] {
        let folder = folder_with(&[
            ("main.cpp", &format!("{in_cpp}{OBEYS}")),
            ("main.rs", &format!("{in_rust}{OBEYS_IN_RUST}")),
        ]);
        let at = |name: &str| folder.path().join(name);
        gridhop_in(folder.path(), "bundle main.cpp -o whole.cpp").fails(0, "");
        gridhop_in(folder.path(), "run --debug --keep rust.exe -- main.rs e").fails(0, "");
        let build = if cfg!(unix) { Build::SANITIZED } else { Build::PLAIN };
        let start = build.compile(&at("whole.cpp"), folder.path()).unwrap();
        let agreed_status = |(input, kinds): (String, String), about: &str| {
            fs::write(at("input"), input).unwrap();
            let [cpp, rust] = [start(), Command::new(at("rust.exe"))]
                .map(|program| Reading::of(program, &kinds, &at("input")));
            let [ours, theirs] = [&cpp, &rust].map(|one| one.output.lines().chain(["(the end)"]));
            let first = ours.zip(theirs).find(|(cpp, rust)| cpp != rust);
            assert!(cpp.output == rust.output, "{about}: {first:?}, {}, {}", cpp.errors, rust.errors);
            // The shared C++ reader counts no lines.
            assert_eq!(
                (cpp.status, cpp.place()),
                (rust.status, if in_cpp == sharers[0] { cpp.place() } else { rust.place() }),
                "{about}: {}{}",
                cpp.errors,
                rust.errors
            );
            cpp.status
        };
        let statuses = Vec::from_iter(
            (0..rounds).map(|seed| agreed_status(script(&mut Random::new(seed)), &seed.to_string())),
        );
        assert!(statuses.contains(&0) && statuses.contains(&1));
        // `at_end` keeps 64 KiB of blanks for the lines that are read next.
        for (blanks, status) in [(6000, 0), (65_536, 0), (65_537, 1), (200_000, 1)] {
            // The shared Rust reader has those in standard input's buffer besides.
            if blanks == 65_537 && in_cpp == sharers[0] {
                continue;
            }
            let script = (format!("first{}last", "\n".repeat(blanks)), "seLLs".into());
            assert_eq!(agreed_status(script, &format!("{blanks} blanks")), status);
        }
    }
}

struct Reading {
    status: i32,
    output: String,
    errors: String,
}

impl Reading {
    fn of(mut program: Command, kinds: &str, input: &Path) -> Reading {
        let ended = program.arg(kinds).stdin(File::open(input).unwrap()).output().unwrap();
        let [output, errors] =
            [ended.stdout, ended.stderr].map(|text| String::from_utf8(text).unwrap().replace('\r', ""));
        Reading { status: ended.status.code().unwrap(), output, errors }
    }

    /// The line of a bad token.
    fn place(&self) -> Option<&str> {
        self.errors.split(": ").nth(1).filter(|_| self.errors.contains("found"))
    }
}
