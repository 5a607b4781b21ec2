//! A program means the same on our streams, whatever else it uses.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::tools::{compile, have};
use crate::{folder_with, gridhop_in, run};

const STANDARD: &str = "static std::istream& in = std::cin;\nstatic std::ostream& out = std::cout;";
const OURS: &str = "#include \"gridhop.h\"\nusing gridhop::in;\nusing gridhop::out;";

/// Its argument picks a row. Only the lines that start with `C_LIBRARY` reach the C library's streams.
const ROWS: &str = r#"#include <cstdio>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>
using namespace std;
struct Early { Early() { cin >> first; cout << fixed << setprecision(3) << 0; } ~Early() { cout << "early"; } int first; } early;
// STREAMS
struct Late { ~Late() { out << "late"; } } late;
struct Point { int x, y; };
istream& operator>>(istream& from, Point& point) { return from >> point.x >> point.y; }
void in_hex(ios& stream) { stream.setf(ios::hex, ios::basefield); }
int main(int, char** words) {
    ios::sync_with_stdio(false);
    cin.tie(0);
    int a = 0, b = 0;
    char c = '?';
    double real = 0;
    string text;
    Point point;
    istringstream other("7 8");
    ostringstream aside;
    istream& plain_in = in;
    ostream& plain_out = out;
    streambuf* usual;
    in >> a;
    out << early.first << a << ' ' << 0.5 << ' ';
    switch (*words[1]) {
        case 'a': cin >> a; in >> b; cout << a; out << b; cout << a; break;
        case 'b': in_hex(cout), in_hex(cin); in >> a; cout << setw(4); out << a << setprecision(1); cout << 0.75; break;
        case 'c': while (in >> a >> point) out << a << point.y; break;
        case 'd': in >> a >> c >> b; out << a << c << b; in >> real >> c; in >> a; in.ignore(); in >> b; out << real << c << a << b; break;
        case 'e': usual = plain_out.rdbuf(aside.rdbuf()); out << 5 << 'x'; cout.rdbuf(usual); out << aside.str() << aside.str(); break;
        case 'f': usual = plain_in.rdbuf(other.rdbuf()); in >> a; cin.rdbuf(usual); in >> b; out << a << b; break;
        case 'g': cout.setstate(ios::failbit); out << 1; cout.clear(); cin.setstate(ios::failbit); in >> b; cin.clear(); out << b; break;
        case 'h': while (cin >> a) out << a; break;
        case 'i': in >> a >> b; out << a << b << cin.eof(); break;
        C_LIBRARY case 'j': if (scanf("%d", &b) == 1) in >> a; out << a << b << char(getchar_unlocked()); printf("%d", b); out << 'x'; break;
        C_LIBRARY case 'k': in >> a; c = char(getchar()); in >> b; out << a << c << b; break;
        C_LIBRARY case 'l': in >> a; in.seekg(0); in >> b >> a; getline(in, text); out << a << b << text << in.tellg(); break;
    }
}
"#;

const INPUTS: [(&str, &str); 12] = [
    ("a", "3 4 5"),
    ("b", "ff 4 5"),
    ("c", "3 4 5\n6 7 8\n"),
    ("d", "12:30 1.5e1,4-5\n"),
    ("e", ""),
    ("f", "3 4 5"),
    ("g", "3 4 5"),
    ("h", "3 4 END"),
    ("i", "3"),
    ("j", "3 4\n5"),
    ("k", "3--4"),
    ("l", "3 4\n5"),
];

/// Builds `source` with `flags`: bundled, or else beside the saved header.
fn built(folder: &Path, source: &str, is_bundled: bool, (compiler, flags): (&str, &str)) -> PathBuf {
    fs::write(folder.join("main.cpp"), source).unwrap();
    let (what, file) = if is_bundled { ("main.cpp", "whole.cpp") } else { ("gridhop.h", "gridhop.h") };
    gridhop_in(folder, &format!("bundle {what} -o {file}")).fails(0, "");
    compile(compiler, flags, &folder.join(if is_bundled { file } else { "main.cpp" }), folder)
}

#[test]
#[cfg_attr(windows, ignore = "it needs getchar_unlocked")]
fn each_row_prints_what_cin_and_cout_print() {
    if !have("g++", "", "mixed streams") || !have("clang++", "", "mixed streams") {
        return;
    }
    let shared = ROWS.replace("C_LIBRARY", "");
    let private = String::from_iter(ROWS.split_inclusive('\n').filter(|line| !line.contains("C_LIBRARY")));
    let outputs = |source: &str, rows: usize, is_bundled, build| {
        let folder = folder_with(&[]);
        let program = built(folder.path(), source, is_bundled, build);
        Vec::from_iter(INPUTS[..rows].iter().map(|(row, input)| {
            fs::write(folder.path().join("input"), format!("1 2 {input}")).unwrap();
            let input = fs::File::open(folder.path().join("input")).unwrap();
            let ended = Command::new(&program).arg(row).stdin(input).output().unwrap();
            (ended.status.code(), String::from_utf8(ended.stdout).unwrap())
        }))
    };
    // With that call, the standard streams themselves would fall out of order beside the C library's.
    let standard = shared.replace("// STREAMS", STANDARD).replace("ios::sync_with_stdio(false);", "");
    let expected = outputs(&standard, INPUTS.len(), true, ("g++", "-O0"));
    assert_eq!(expected[3], (Some(0), "012 0.500 12:3015.000,45lateearly".into()));
    let [gcc, clang] =
        [("g++", "-O2 -Wall -Wextra"), ("clang++", "-Wall -Wextra -fregister-global-dtors-with-atexit")];
    for (source, rows, is_bundled, build) in [
        (&private, 9, true, gcc),
        (&private, 9, true, clang),
        (&shared, 12, true, clang),
        (&shared, 12, false, gcc),
    ] {
        assert_eq!(
            outputs(&source.replace("// STREAMS", OURS), rows, is_bundled, build),
            expected[..rows],
            "{build:?}"
        );
    }
}

#[test]
fn a_failed_read_is_reported_once_and_a_number_may_end_only_before_a_character() {
    if !have("g++", "", "failed reads") {
        return;
    }
    let source = r#"#include "gridhop.h"
#define cin gridhop::in
#include <iostream>
using namespace gridhop;
int main() {
    char way;
    int n = 0;
    std::string text;
    std::cin >> way;
    out << "before ";
    if (way == 'p') static_cast<std::istream&>(in) >> n; else in >> n;
    if (way == 't' && in.eof()) out << "tested ";
    if (way == 'r') in >> n, out << n, in >> n;
    if (way == 's') in >> text;
    if (way == 'l') getline(in, text);
    if (way != 'x') out << n;
}"#;
    for is_bundled in [true, false] {
        let folder = folder_with(&[]);
        let program = built(folder.path(), source, is_bundled, ("g++", "-O1"));
        for (input, status, output, message) in [
            ("t", 0, "tested 0", ""),
            ("p", 0, "0", ""),
            ("l 4", 0, "4", ""),
            ("o", 0, "0", "expected int, but the input has ended"),
            ("r", 0, "00", "expected int, but the input has ended"),
            ("x", 0, "", "expected int, but the input has ended"),
            ("p x", 0, "0", "the standard library could not read one"),
            ("o 12x", 1, "", r#"expected int, but found "12x""#),
            ("o 1,000 ", 1, "1", r#"expected int, but found "1,000""#),
            ("r 12-5", 1, "", r#"found "12-5""#),
            ("s 1.5", 1, "", r#"found "1.5""#),
            ("l 1: a", 1, "", r#"found "1:""#),
        ] {
            let outcome = run(Command::new(&program), input);
            assert_eq!(
                outcome.errors.lines().count(),
                usize::from(!message.is_empty()),
                "{input}: {outcome:?}"
            );
            assert_eq!(outcome.fails(status, message), format!("before {output}"), "{input}");
        }
    }
}

#[test]
fn a_question_goes_out_before_the_wait_for_its_reply() {
    if !have("g++", "", "an interactive program") {
        return;
    }
    let source =
        "#include \"gridhop.h\"\nint main() { for (int n = 0; n < 2;) puts(\"?\"), gridhop::in >> n; }";
    for is_bundled in [true, false] {
        let folder = folder_with(&[]);
        let program = built(folder.path(), source, is_bundled, ("g++", "-O0"));
        let mut child = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut keyboard, screen) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        let (sender, lines) = std::sync::mpsc::channel();
        std::thread::spawn(move || screen.lines().try_for_each(|line| sender.send(line.unwrap())));
        for reply in ["1\n", "2\n"] {
            assert_eq!(lines.recv_timeout(std::time::Duration::from_secs(60)).unwrap(), "?");
            keyboard.write_all(reply.as_bytes()).unwrap();
        }
        assert!(child.wait().unwrap().success());
    }
}

/// Returns the start of each note of `bundle` on `source`.
fn causes(name: &str, source: &str) -> String {
    let folder = folder_with(&[(name, source)]);
    let errors = gridhop_in(folder.path(), &format!("bundle {name}")).errors;
    let notes =
        errors.lines().filter_map(|line| line.strip_prefix("gridhop: warning: ")?.split_once(" shares "));
    Vec::from_iter(notes.map(|(cause, _)| cause)).join("; ")
}

#[test]
fn a_cpp_stream_is_private_only_where_no_name_reaches_it() {
    for (above, below, input, output) in [
        ("", "cin >> a; cout << a; /* printf */ \"scanf\"; fprintf(stderr, \"\"); print_all();", "", ""),
        ("#include <bits/stdc++.h>\n#include <math.h>\n#define D(...) f(1, ##__VA_ARGS__)", "", "", ""),
        (
            "#define FILES freopen(\"a\", \"r\", stdin), freopen(\"b\", \"w\", stdout)",
            "FILES; fflush(stdout); fclose(stdin);",
            "",
            "",
        ),
        ("", "printf(\"\");", "", "printf"),
        ("", "println(\"2\");", "", "println"),
        ("", "wcout << 1; sca\\\nnf(\"\");", "scanf", "wcout"),
        ("#ifdef _WIN32\n#define getchar_unlocked _getchar_nolock\n#endif", "", "getchar_unlocked", ""),
        ("#define UNUSED puts", "", "", "puts"),
        ("", "fprintf(freopen(\"b\", \"w\", stdout), \"\");", "", "fprintf"),
        ("", "setbuf(stdout, 0); in.seekg(0);", "seekg", "stdout"),
        ("void send() { fflush(0); }", "", "fflush", "fflush"),
        ("", "(fflush)(0);", "fflush", "fflush"),
        ("#define JOIN(a, b) a##b", "", "a name that ## pastes", "a name that ## pastes"),
        ("#include <testlib.h>", "", "testlib.h", "testlib.h"),
        ("#define GRIDHOP_PRIVATE_OUTPUT", "print(1);", "", ""),
    ] {
        let source = format!("{above}\n{OURS}\nint main() {{ {below} }}");
        let notes = [(input, "stdin, so gridhop::in"), (output, "stdout, so gridhop::out")];
        let expected = notes
            .iter()
            .filter(|note| !note.0.is_empty())
            .map(|(cause, rest)| format!("{cause} may reach {rest}"));
        assert_eq!(causes("main.cpp", &source), Vec::from_iter(expected).join("; "), "{source}");
    }
    if have("g++", "", "a name in --flags") {
        let folder = folder_with(&[("main.cpp", &format!("{OURS}\nint main() {{ out << 1; SAY(\"2\"); }}"))]);
        assert_eq!(
            gridhop_in(folder.path(), "run --flags -DSAY=printf -- main.cpp").fails(0, "printf may"),
            "12"
        );
    }
}

#[test]
fn a_rust_buffer_is_private_only_where_it_is_the_one_way_to_its_stream() {
    let usual = "let mut input = Reader::stdin(); let mut output = Writer::stdout();";
    for (items, body, cause) in [
        ("static N: u8 = 1; fn print(exit: &mut Writer) {}", "USUAL print(&mut output); eprintln!();", ""),
        ("", "Reader::new(io::stdin().lock()); Writer::new(io::stdout().lock());", ""),
        ("fn save() { Writer::new(File::create(\"a\").unwrap()); println!(); }", "", ""),
        ("macro_rules! unused { () => { println!() } }", "USUAL", "println, so the Writer"),
        ("use std::print as say;", "USUAL", "print, so the Writer"),
        ("use std::process::*;", "USUAL exit(0);", "exit, so the Writer"),
        ("", "USUAL std::mem::forget(output);", "forget, so the Writer"),
        ("", "USUAL io::stdin().lines();", "stdin outside the one Reader that `main` makes, so the Reader"),
        ("", "loop { Reader::stdin(); }", "stdin outside the one Reader that `main` makes, so the Reader"),
        ("", "|| Writer::stdout();", "stdout outside the one Writer that `main` makes, so the Writer"),
        (
            "fn again() { main() }",
            "Reader::stdin();",
            "stdin outside the one Reader that `main` makes, so the Reader",
        ),
    ] {
        let source = format!(
            "use gridhop::io::{{Reader, Writer}}; {items} fn main() {{ {} }}",
            body.replace("USUAL", usual)
        );
        assert_eq!(causes("main.rs", &source).trim_start_matches("the program names "), cause, "{source}");
    }
}

const RUST_ROWS: &str = r#"use gridhop::io::{Reader, Writer};
use std::io::{self, BufWriter, Write};
use std::process as p;
SHADOWS
static KEPT: std::sync::Mutex<Option<Writer>> = std::sync::Mutex::new(None);
fn main() {
    let first: u32 = Reader::stdin().read();
    let mut input = Reader::stdin();
    let (second, is_at_end): (f64, bool) = (input.read(), input.at_end());
    let rest = io::stdin().lines().next().unwrap().unwrap();
    let third: i8 = Reader::new(io::stdin().lock()).read();
    let fourth: String = Reader::new(&mut io::stdin().lock()).read();
    let (mut one, mut other, mut buffered) = (Writer::stdout(), Writer::stdout(), Writer::new(BufWriter::new(io::stdout())));
    one.put(first);
    other.put((second, is_at_end));
    io::stdout().write_all(rest.as_bytes()).unwrap();
    buffered.put(third);
    print!("{}", fourth);
    one.words(b"A");
    Writer::new(std::fs::File::create("file").unwrap()).put(&b"dropped"[..]);
    let mut file = Writer::new(BufWriter::new(std::fs::File::create("file").unwrap()));
    file.put("kept");
    KEPT.lock().unwrap().insert(Writer::stdout()).put(input.line().len() + input.line().len());
    p::exit(0);
}"#;

#[test]
fn a_rust_bundle_loses_nothing_and_prints_in_order() {
    if !have("rustc", "", "mixed streams") {
        return;
    }
    let names = "assert assert_eq concat debug_assert format format_args is_x86_feature_detected matches panic \
                 stringify unreachable vec write writeln";
    let shadows =
        String::from_iter(names.split(' ').map(|name| format!("macro_rules! {name} {{ (own) => {{}} }}\n")));
    let bytes = "fn main() { gridhop::io::Writer::stdout().line(b\"YES\") }";
    let private = shadows.clone() + &run(crate::gridhop("bundle template"), "").quiet();
    let folder = folder_with(&[
        ("main.rs", &RUST_ROWS.replace("SHADOWS", &shadows)),
        ("bytes.rs", bytes),
        ("private.rs", &private),
    ]);
    let started = |name: &str| {
        let mut command = crate::gridhop(&format!("run -- {name}"));
        command.current_dir(&folder);
        run(command, format!("\u{feff}1 2.5 rest\r\n-3 four!\r\nfive5\n{}", " ".repeat(99)))
    };
    assert_eq!(started("main.rs").fails(0, "shares"), "12.5 false rest-3four!65\n5");
    assert_eq!(fs::read_to_string(folder.path().join("file")).unwrap(), "kept");
    started("private.rs").fails(1, "expected i64, but found \"2.5\"");
    started("bytes.rs").fails(2, "print `&bytes[..]`, or use `words`");
}
