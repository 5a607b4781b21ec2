//! C++ as contestants write it does with our streams what it does with `cin` and `cout`.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::tools::{compile, cpp_builds, have};
use crate::{folder_with, gridhop_in, run};

pub const OURS: &str = "#include \"gridhop.h\"\n#define cin gridhop::in\n#define cout gridhop::out";

const HABITS: &str = r#"#include <algorithm>
#include <cstdio>
#include <iomanip>
#include <iostream>
#include <limits>
#include <string>
#include <vector>
using namespace std;
#define int long long
#define endl "\n"
#define all(v) (v).begin(), (v).end()
#define x first
#define size(v) ((int)(v).size())
#define max(a, b) ((a) > (b) ? (a) : (b))
#define N 100
// STREAMS
int link[N], pipe, read;
struct Point { int across, down; };
template <class In> In& operator>>(In& from, Point& point) { return from >> point.across >> point.down; }
template <class Out> Out& operator<<(Out& to, const Point& point) { return to << point.across << ',' << point.down; }
signed main() {
    ios::sync_with_stdio(false);
    cin.tie(0)->sync_with_stdio(0), cout.tie(NULL);
    string line;
    Point point;
    cin >> point >> link[1];
    cin.ignore();
    getline(cin, line);
    cout << point << '[' << line << ']' << endl;
    cin >> pipe;
    cin.ignore((numeric_limits<streamsize>::max)(), '\n');
    std::getline(std::cin >> ws, line);
    std::cout << line << endl;

    unsigned char bytes[] = "bytes";
    cout << 2.5 << ' ' << 1e21 << ' ' << 1.0f / 3 << ' ' << fixed << 2.5 << ' ' << setprecision(0) << 2.5 << endl;
    cout << setprecision(12) << 1.0L / 3 << ' ' << -1e-13 << scientific << ' ' << 2.5 << endl;
    cout << hex << 255 << ' ' << (signed)-1 << showbase << uppercase << ' ' << 255 << dec << endl;
    cout << setw(5) << setfill('0') << 42 << 7 << left << setw(4) << "a" << 'b' << true << boolalpha << false << endl;
    cout << bytes << ' ' << (void*)16 << flush << endl;

    if (pipe) for (int a, b; cin >> a >> b;) cout << max(a, b) << endl;
    else while (getline(cin, line)) cout << size(line) << endl;
    if (!(cin >> read)) cout << "ended" << endl;
}
"#;

pub fn built(folder: &Path, source: &str, flags: &str) -> impl Fn(&str) -> crate::Outcome + use<> {
    fs::write(folder.join("main.cpp"), source).unwrap();
    gridhop_in(folder, "bundle main.cpp -o whole.cpp").fails(0, "");
    let (program, folder) = (compile("g++", flags, &folder.join("whole.cpp"), folder), folder.to_owned());
    move |input| {
        let mut command = Command::new(&program);
        command.current_dir(&folder);
        run(command, input)
    }
}

#[test]
fn the_usual_habits_print_what_cout_prints() {
    if !have("g++", "", "a contest program") {
        return;
    }
    let folders = [(); 3].map(|()| folder_with(&[]));
    let standard = built(folders[0].path(), HABITS, "-O1");
    let source = HABITS.replace("// STREAMS", OURS);
    let bundled = built(folders[1].path(), &source, "-O2 -Wall -Wextra");
    for rest in ["1 x\n\n a b\n3 4\n6 5\n", "1\na\n3 4 6", "0\na\none\n\nthree\n", "0\na\nno end"] {
        let input = format!("1 2 3\n a line \n{rest}");
        let expected = standard(&input).quiet();
        assert_eq!(bundled(&input).quiet(), expected);
        assert_eq!(bundled(&input.replace('\n', "\r\n")).quiet(), expected);
    }
    bundled("1 2").fails(0, "the input has ended");
    assert!(bundled("1 2 3\n\n1\na\n3 4 5 x").fails(1, "found \"x\"").trim_end().ends_with('4'));

    // The header for local work stands the same macros.
    fs::write(folders[2].path().join("main.cpp"), source).unwrap();
    gridhop_in(folders[2].path(), "bundle gridhop.h -o gridhop.h").quiet();
    compile("g++", "-fsyntax-only -Wall", &folders[2].path().join("main.cpp"), folders[2].path());
}

#[test]
fn a_type_is_printed_by_its_own_operator_and_not_as_what_it_converts_to() {
    if !have("g++", "", "a contest program") {
        return;
    }
    let source = r#"#include <iomanip>
#include <iostream>
#include <utility>
// STREAMS
using namespace std;
enum Colour { RED, GREEN };
ostream& operator<<(ostream& to, Colour colour) { return to << (colour == RED ? "red" : "green"); }
struct Residue {
    int value;
    Residue(int number) : value(number % 7) {}
    operator bool() const { return value != 0; }
};
ostream& operator<<(ostream& to, const Residue& residue) { return to << residue.value; }
template <class A, class B> ostream& operator<<(ostream& to, const pair<A, B>& two) {
    to.put('(');
    cout << two.first;
    return to << ' ' << two.second << ')';
}
enum Plain { NINE = 9 };
struct Half { operator double() const { return 0.5; } };
struct Both {};
ostream& operator<<(ostream& to, const Both&) { return to << "both"; }
template <class Out> Out& operator<<(Out& to, const Both&) { return to << "both", to; }
int main() {
    cout << GREEN << ' ' << Residue(12) << ' ' << NINE << ' ' << Half() << ' ' << Both() << ' ';
    cout << fixed << setprecision(2) << make_pair(0.5, RED) << 2.0;
}
"#;
    let expected = "green 5 9 0.5 both (0.50 red)2.00";
    let folder = folder_with(&[]);
    assert_eq!(built(folder.path(), source, "-O1")("").quiet(), expected);

    // The long one gets the reader without vectors, whose names are shortened.
    let source = source.replace("// STREAMS", OURS);
    let long = source.clone() + &"// A long program.\n".repeat(1400);
    for (source, builds) in [(source, cpp_builds().len()), (long, 1)] {
        fs::write(folder.path().join("main.cpp"), source).unwrap();
        gridhop_in(folder.path(), "bundle main.cpp -o whole.cpp").fails(0, "");
        for build in cpp_builds().into_iter().take(builds) {
            let Some(start) = build.compile(&folder.path().join("whole.cpp"), folder.path()) else {
                continue;
            };
            assert_eq!(run(start(), "").quiet(), expected, "{build:?}");
        }
    }
}

#[test]
fn freopen_and_fclose_work_and_so_do_128_bits() {
    if !have("g++", "", "a contest program") {
        return;
    }
    let source = r#"#include <cstdio>
#include "gridhop.h"
using namespace gridhop;
int main() {
    char way;
    in >> way;
    if (way == 'f') {
        if (!freopen("problem.in", "r", stdin) || !freopen("problem.out", "w", stdout)) return 9;
        for (__int128 wide; in >> wide;) out << wide << ' ';
        fclose(stdin);
        fclose(stdout);
    }
}"#;
    let numbers = format!("{} {} 0 -7 ", i128::MIN, i128::MAX);
    let folder = folder_with(&[("problem.in", &numbers)]);
    let program = built(folder.path(), source, "-O2 -Wall -Wextra");
    assert_eq!(program("f").quiet(), "");
    assert_eq!(fs::read_to_string(folder.path().join("problem.out")).unwrap(), numbers);
}

#[test]
fn floats_equal_those_of_the_c_library() {
    if !have("g++", "", "floats in C++") {
        return;
    }
    // Each line is a token, twice: for us, and for the library.
    let source = r#"#include <cstdio>
#include <cstdlib>
#include "gridhop.h"
int main() {
    using namespace gridhop;
    int places = 0;
    char token[400], text[800];
    double wide;
    float narrow;
    while (in >> wide >> narrow >> token) {
        const double right = std::strtod(token, 0);
        if (std::memcmp(&wide, &right, sizeof wide) || narrow != strtof(token, 0)) out << "misread " << token << '\n';
        places = (places + 1) % 23;
        std::sprintf(text, "%.*f", places, wide);
        out << fixed(wide, places) << ' ' << text << '\n';
    }
}"#;
    let mut random = gridhop::workload::Random::new(5);
    let mut tokens =
        Vec::from(["-0.0", "9007199254740993", "1e22", ".5", "5.", "+1.25", "1e-30"].map(String::from));
    for _ in 0..5000 {
        let mut digits =
            |most| String::from_iter((0..=random.below(most)).map(|_| random.below(10).to_string()));
        tokens.extend([format!("{}.{}", digits(9), digits(9)), format!("-{}.{}", digits(2), digits(24))]);
        // Halves, quarters and so on are the ties.
        tokens.push((f64::from(random.below(100_000)) / f64::from(1 << random.below(24))).to_string());
    }
    let input = String::from_iter(tokens.iter().map(|token| format!("{token} {token} {token}\n")));
    let folder = folder_with(&[("main.cpp", source)]);
    gridhop_in(folder.path(), "bundle main.cpp -o whole.cpp").quiet();
    for build in cpp_builds() {
        let Some(start) = build.compile(&folder.path().join("whole.cpp"), folder.path()) else { continue };
        let output = run(start(), &*input).quiet();
        let differs = |line: &&str| line.split_once(' ').is_none_or(|(ours, right)| ours != right);
        assert_eq!((output.lines().find(differs), output.lines().count()), (None, tokens.len()), "{build:?}");
    }
}
