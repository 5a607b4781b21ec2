//! Java and Python: files as people write them, and the limits that judges give those languages.

use std::fs;

use crate::tools::have;
use crate::{folder_with, gridhop_in};

/// It recurses as deep as its input says, and prints that.
const METHODS: &str = "
    static int depth(int calls) { return calls == 0 ? 0 : 1 + depth(calls - 1); }
    public static void main(String[] arguments) {
        System.out.println(depth(new java.util.Scanner(System.in).nextInt()));
    }";

#[test]
fn java_is_built_as_people_write_it() {
    if !have("javac", "", "Java") {
        return;
    }
    let folder = folder_with(&[("tests/1.in", "3"), ("tests/1.out", "3")]);
    let korean_on_windows = b"// \xc1\xa4\xbb\xe7\xb0\xa2\xc7\xfc \xb9\xe6\n";
    let files = [
        (
            "1861-풀이.java",
            "\u{feff}// 정사각형 방\npackage swea.d4; class Pair {} public class Solution"
                .as_bytes()
                .to_vec(),
        ),
        ("a.java", [&korean_on_windows[..], b"class Old { static void main() {} } class Main"].concat()),
    ];
    for (name, start) in files {
        fs::write(folder.path().join(name), [start, format!("{{{METHODS}}}").into()].concat()).unwrap();
        gridhop_in(folder.path(), &format!("check -- {name}")).fails(0, "javac");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);

    let faults: [(&[u8], _); 3] = [
        (b"class A {\nint a = b; }", "a.java:2: error"),
        (b"class A { String a = \"\xb9\xe6\"; }", "it is not in UTF-8"),
        (b"class A { static void main() {} } class B { static void main() {} }", "each of A, B"),
    ];
    for (text, message) in faults {
        fs::write(folder.path().join("a.java"), text).unwrap();
        gridhop_in(folder.path(), "check -- a.java").fails(2, message);
    }
}

#[test]
fn java_gets_the_judges_stack_and_its_memory_counts_only_with_the_judges_heap() {
    if !have("javac", "", "Java") {
        return;
    }
    let main = format!("public class Main {{{METHODS}}}");
    let folder = folder_with(&[("Main.java", &main), ("tests/1.in", "1000000"), ("tests/1.out", "1000000")]);
    let check = |arguments: &str| gridhop_in(folder.path(), &format!("check {arguments}"));
    assert!(
        check("--judge boj --memory-limit 1 -- java Main.java").fails(1, "javac").contains("memory limit")
    );
    assert!(check("--judge swea -- Main.java").fails(1, "runs the class Solution").contains("too deep"));

    assert!(
        std::process::Command::new("javac").arg("Main.java").current_dir(&folder).status().unwrap().success()
    );
    let report = check("--judge boj --memory-limit 1 -- java Main").quiet();
    assert!(report.contains("stack 512 MB") && report.contains("memory is not checked"), "{report}");
    assert!(
        check("--stack-limit 256 --memory-limit 1 -- java -Xmx64m Main")
            .fails(1, "")
            .contains("memory limit")
    );
}

#[test]
fn each_language_has_its_own_limits() {
    let folder = folder_with(&[("knight", "1 8 0 0 7 0"), ("room", "1 1 1"), ("a.py", "")]);
    let limits = [
        ("knight --judge boj", "java Main", "CPU time 3 s, memory 528 MB"),
        ("knight --judge boj", "python3 a.py", "CPU time 5 s, memory 544 MB"),
        ("knight --judge boj", "a.py", "CPU time 5 s, memory 544 MB"),
        ("knight --judge boj", "/absent/pypy3.10 a.py", "CPU time 5 s"),
        ("knight --judge boj --cpu-limit 0.5", "java Main", "CPU time 0.5 s"),
        ("knight --judge poj", "java Main", "CPU time unknown, memory unknown"),
        ("room --judge swea", "java Solution", "CPU time 2 s, memory 256 MB"),
        ("room --judge swea", "py a.py", "CPU time 4 s, memory 256 MB"),
        ("room --judge swea", "./javalike", "CPU time 1 s"),
    ];
    for (options, command, expected) in limits {
        let problem = options.split(' ').next().unwrap();
        let outcome = gridhop_in(folder.path(), &format!("check {options} --input {problem} -- {command}"));
        assert!(outcome.output.contains(expected), "{command}: {}", outcome.output);
    }
}
