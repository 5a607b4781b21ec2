//! `in` and `out` are real streams: each program here runs with `cin` and `cout` too, and must print the same.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use gridhop::workload::Random;

use crate::contest::{OURS, built};
use crate::tools::{compile, have};
use crate::{folder_with, gridhop_in, run};

const OPENING: &str = "#include <algorithm>\n#include <bitset>\n#include <cstdio>\n#include <iomanip>
#include <iostream>\n#include <iterator>\n#include <sstream>\n#include <string>\nusing namespace std;\n";

const LIBRARY: &str = r#"#include <string_view>
// STREAMS
#pragma GCC target("arch=x86-64")
namespace shapes { struct Id { int n; operator int() const { return n; } }; struct Point { int x, y; }; }
namespace printing {
ostream& operator<<(ostream& to, shapes::Id id) { return to << '#' << id.n; }
istream& operator>>(istream& from, shapes::Point& point) { return from >> point.x >> point.y; }
}
using namespace printing;
#ifdef __SIZEOF_INT128__
ostream& operator<<(ostream& to, __int128 wide) { return to << "wide " << (long long)wide; }
istream& operator>>(istream& from, __int128& wide) { long long n; from >> n; wide = n + 1; return from; }
#endif
void in_hex(ios& stream) { stream.setf(ios::hex, ios::basefield); }
struct Last { ~Last() { cout << "last\n"; } } last;
int main() {
    int n, m;
    char row[9] = "-", c;
    bitset<4> bits;
    string word;
    cin.exceptions(cin.failbit);
    cin >> n >> (row + 1) >> bits >> c;
    cin.unget();
    getline(cin, word, ',');
    cout << n << row << bits << nullptr << string_view("view") << word << char(cin.peek()) << shapes::Id{7} << '\n';
#ifdef __SIZEOF_INT128__
    __int128 wide;
    cin >> wide;
    cout << wide << '\n';
#else
    cin >> n;
#endif
    cin >> n;
    in_hex(cin), in_hex(cout);
    cin >> m;
    cout << n << ' ' << m << dec << ' ';
    cout.width(4);
    cout << m;
    cout.put('!').write("abc", 2);
    ostringstream aside;
    streambuf* const usual = cout.rdbuf(aside.rdbuf());
    cout << 5;
    cout.rdbuf(usual);
    cout << '[' << aside.str() << ']';
    cin >> dec;
    cin.exceptions(cin.goodbit);
    for (shapes::Point point; cin >> point;) fill_n(ostream_iterator<int>(cout, " "), point.x, point.y);
    cin.clear();
    cin >> n >> m;
    if (cin.eof()) cout << cin.fail() << cin.good() << cin.bad() << '\n';
}
"#;

#[test]
fn the_standard_library_does_all_the_rest() {
    if !have("g++", "", "real streams") {
        return;
    }
    let source = [OPENING, LIBRARY].concat();
    let source = if cfg!(target_arch = "x86_64") {
        source.replace("=x86-64", "=nocona")
    } else {
        source.replace("#pragma", "//")
    };
    let folders = [(); 2].map(|()| folder_with(&[]));
    let standard = built(folders[0].path(), &source, "-std=c++17");
    let ours = built(folders[1].path(), &source.replace("// STREAMS", OURS), "-O2 -std=c++17 -Wall -Wextra");
    let input = "3 row 1010 two\nlines,41 30 ff\n2 8\n1 9\n";
    let expected = standard(input).quiet();
    assert!(expected.contains("#7") && expected.contains("1e ff  255!ab[5]8 8 9 100"), "{expected}");
    assert_eq!(ours(input).quiet(), expected);
    assert_eq!(ours(&input.replace('\n', "\r\n")).quiet(), expected);
}

#[test]
fn signed_and_unsigned_char_do_not_compile() {
    if !have("g++", "", "real streams") {
        return;
    }
    for (statement, standard, remedy) in [
        ("unsigned char c; gridhop::in >> c", 17, "use char or int"),
        ("gridhop::out << (signed char)1", 98, "use_char_or_int"),
    ] {
        let folder =
            folder_with(&[("main.cpp", &format!("#include \"gridhop.h\"\nint main() {{ {statement}; }}"))]);
        let mut compiler = Command::new("g++");
        compiler.args([&format!("-std=c++{standard}"), "-fsyntax-only", "-x", "c++", "-"]);
        run(compiler, gridhop_in(folder.path(), "bundle main.cpp").quiet()).fails(1, remedy);
    }
}

/// Its argument has a letter for each call. `MIXED` adds the C library's.
const CALLS: &str = r#"// STREAMS
int main(int, char** words) {
    istream& plain = cin;
    ostream& slow = cout;
    for (const char* call = words[1]; *call; ++call) {
        long long n = 0;
        double real = 0;
        char c = '?', bytes[8] = "";
        string s;
        switch (*call) {
            case 'a': cin >> n; break;
            case 'b': plain >> n; break;
            case 'c': cin >> c; break;
            case 'd': cin >> real; break;
            case 'e': cin >> s; break;
            case 'f': getline(cin, s); break;
            case 'g': n = cin.peek(); break;
            case 'h': n = cin.get(); break;
            case 'i': if (cin >> c) cin.putback(c); break;
            case 'j': getline(cin, s, ' '); break;
            case 'k': cin.read(bytes, 7); break;
            case 'l': cin >> ws; break;
            case 'm': cin.ignore(9, '\n'); break;
            case 'n': if (cin.get(c)) cin.unget(); break;
#ifdef MIXED
            case 'o': if (scanf("%lld", &n) < 1) return 0; break;
            case 'p': printf("%d ", getchar()); break;
            case 'q': fputs("text", stdout); break;
#endif
        }
        if (cin.fail()) break;
        if (n % 3 == 0) slow << n << ' '; else cout << n << ' ';
        cout << c << real << s << bytes << cin.eof() << '\n';
    }
}"#;

#[test]
fn fast_and_slow_calls_take_turns_on_input_that_comes_in_pieces() {
    if !have("g++", "", "real streams") {
        return;
    }
    for is_mixed in [false, true] {
        let (calls, kinds) = match is_mixed {
            true => (CALLS.replace("#ifdef MIXED", "#if 1"), 17),
            false => (
                CALLS
                    .lines()
                    .filter(|line| !["'o'", "'p'", "'q'"].iter().any(|call| line.contains(call)))
                    .collect::<Vec<_>>()
                    .join("\n"),
                14,
            ),
        };
        let source = OPENING.to_owned() + &calls;
        let folders = [(); 2].map(|()| folder_with(&[]));
        let sources = [source.clone(), source.replace("// STREAMS", OURS)];
        let [standard, ours] = [0, 1].map(|side| {
            let folder = folders[side].path();
            fs::write(folder.join("main.cpp"), &sources[side]).unwrap();
            let notes = gridhop_in(folder, "bundle main.cpp -o whole.cpp").errors;
            assert_eq!(notes.matches(" shares ").count(), 2 * side * usize::from(is_mixed));
            compile("g++", "-O1", &folder.join("whole.cpp"), folder)
        });
        for seed in 0..60 {
            let mut random = Random::new(seed);
            let (length, fast_share) = (1 << random.below(15), random.below(20));
            let mut call =
                || char::from(b'a' + (random.below(kinds) * u32::from(random.below(20) >= fast_share)) as u8);
            let calls = String::from_iter((0..length).map(|_| call()));
            let mut token = || {
                format!(
                    "{}{}",
                    random.below(1 << 30) >> random.below(30),
                    [" ", " ", "\n", " \n\n"][random.below(4) as usize]
                )
            };
            let input = String::from_iter((0..length).map(|_| token()));
            let mut command = Command::new(&standard);
            command.arg(&calls);
            let expected = run(command, &*input).quiet();
            // scanf and getchar see a CR, as they would without us.
            let input = if seed % 2 == 0 && !is_mixed { input.replace('\n', "\r\n") } else { input };
            let mut child =
                Command::new(&ours).arg(&calls).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
            let mut pipe = child.stdin.take().unwrap();
            let feeder = std::thread::spawn(move || {
                let mut rest = input.as_bytes();
                while !rest.is_empty() {
                    let most = 1 << random.below(14);
                    let (piece, later) = rest.split_at(rest.len().min(1 + random.below(most) as usize));
                    rest = if pipe.write_all(piece).is_ok() { later } else { &[] };
                    std::thread::sleep(std::time::Duration::from_micros(50));
                }
            });
            let ended = child.wait_with_output().unwrap();
            feeder.join().unwrap();
            let found = String::from_utf8(ended.stdout).unwrap();
            let first = found
                .lines()
                .zip(expected.lines())
                .zip(calls.chars())
                .find(|((ours, theirs), _)| ours != theirs);
            assert!(ended.status.success() && found == expected, "seed {seed}, mixed {is_mixed}: {first:?}");
        }
    }
}
