//! A program of several files means the same after bundling, or `bundle` says why it may not.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::tools::{compile, have};
use crate::{folder_with, gridhop_in, run};

/// What the bundle of `main.cpp` prints, when it is built far from the files that it came from.
fn printed(folder: &Path, options: &str, flags: &str) -> String {
    let judge =
        folder_with(&[("whole.cpp", &gridhop_in(folder, &format!("bundle main.cpp{options}")).quiet())]);
    run(Command::new(compile("g++", flags, &judge.path().join("whole.cpp"), judge.path())), "").quiet()
}

#[test]
fn a_header_is_brought_in_wherever_the_compiler_would_take_it() {
    if !have("g++", "", "bundled headers") {
        return;
    }
    let main = r##"#ifdef LOCAL
#include "debug.h"
#endif
#include "gridhop.h"
#include "once.h"
#include "./once.h"
#include <library/guarded.hpp>
#include "library/guarded.hpp"
int list[] = {
#include "list.inc"
#include "list.inc"
};
const char* raw = R"x(
#include "list.inc"
)x";
// Not this one: \
#include "absent.h"
int main() { gridhop::out << sizeof list / sizeof(int) << once + guarded << raw << __LINE__; }
"##;
    let folder = folder_with(&[
        ("main.cpp", main),
        ("debug.h", "#include \"gridhop.h\"\n#include \"once.h\"\n#include <library/guarded.hpp>\n"),
        ("once.h", "\u{feff}#pragma once\r\nint once = 10;"),
        ("far/library/guarded.hpp", "#ifndef GUARDED\n#define GUARDED\nint guarded = 20;\n#endif\n"),
        ("list.inc", "1, 2, 3,"),
    ]);
    for flags in ["-O0", "-DLOCAL"] {
        assert_eq!(
            printed(folder.path(), " -I far", flags).replace('\r', ""),
            "630\n#include \"list.inc\"\n18"
        );
    }
    gridhop_in(folder.path(), "bundle main.cpp").fails(0, "main.cpp:7: library/guarded.hpp is not found");
}

#[test]
fn a_module_is_found_as_rustc_finds_it_and_is_protected() {
    let folder = folder_with(&[
        ("main.rs", "#[path = \"b.rs\"] mod a;\nmod c { pub mod d; }\nfn main() {}"),
        ("a.rs", "fn wrong() {}"),
        ("b.rs", "fn right() {}"),
        ("c/d/mod.rs", "fn nested() {}"),
    ]);
    let text = gridhop_in(folder.path(), "bundle main.rs").quiet();
    assert!(text.contains("fn right") && text.contains("fn nested") && !text.contains("fn wrong"), "{text}");
    gridhop_in(folder.path(), "bundle main.rs -o b.rs").fails(2, "would be overwritten");
}

#[test]
fn what_the_judge_will_lack_or_do_otherwise_gets_a_warning() {
    let ours = "#include \"gridhop.h\"\nint main() { gridhop::out << 1;";
    let warnings = [
        ("main.cpp", "#include \"lib/x.hpp\"".into(), Some("lib/x.hpp is not found")),
        ("main.cpp", format!("{ours} printf(\"2\"); }}"), Some("printf")),
        ("main.rs", "fn main() { include!(\"x.rs\"); }".into(), Some("main.rs:1: the file of include!")),
        ("main.rs", "use other_crate::X;".into(), Some("the crate other_crate")),
        ("main.rs", "mod own { pub struct X; } use own::X; enum E { A } use E::*; use std::io;".into(), None),
    ];
    for (name, source, warning) in warnings {
        let folder = folder_with(&[(name, &source), ("tests/1.in", ""), ("tests/1.out", "")]);
        let errors = gridhop_in(folder.path(), &format!("bundle {name}")).errors;
        assert!(warning.map_or(errors.is_empty(), |warning| errors.contains(warning)), "{source}: {errors}");
        if warning == Some("printf") && have("g++", "", "a warning of check") {
            gridhop_in(folder.path(), "check -- main.cpp").fails(1, errors.trim());
            let local = "#include <cstdio>\nint main() {\n#ifndef ONLINE_JUDGE\nfreopen(\"in\", \"r\", stdin);\n#endif\n}";
            fs::write(folder.path().join(name), local).unwrap();
            gridhop_in(folder.path(), "check -- main.cpp").fails(0, "--flags -DONLINE_JUDGE");
        }
    }
}

#[test]
fn an_edited_bundle_or_header_is_the_users() {
    let program = "#include \"gridhop.h\"\nint main() { return EDIT; }";
    let folder = folder_with(&[("main.cpp", program)]);
    let edit = |name: &str, change: fn(String) -> String| {
        let text = change(fs::read_to_string(folder.path().join(name)).unwrap());
        fs::write(folder.path().join(name), &text).unwrap();
        text
    };
    gridhop_in(folder.path(), "bundle room -o room.cpp").quiet();
    edit("room.cpp", |text| text.replace('\n', "\r\n"));
    gridhop_in(folder.path(), "bundle room -o room.cpp").quiet();
    let edited = edit("room.cpp", |text| text.replacen("main", "main ", 1));
    gridhop_in(folder.path(), "bundle room -o room.cpp").fails(0, "kept as room.cpp~");
    assert_eq!(fs::read_to_string(folder.path().join("room.cpp~")).unwrap(), edited);

    gridhop_in(folder.path(), "bundle gridhop.h -o gridhop.h").quiet();
    edit("gridhop.h", |text| text + "#define EDIT 9\n");
    if have("g++", "", "an edited header") {
        gridhop_in(folder.path(), "run -- main.cpp").fails(9, "for the current header");
    }
}

#[test]
fn a_header_is_found_where_the_compiler_finds_it_or_is_refused() {
    let folder = folder_with(&[
        ("main.cpp", "#include <own.h>\n#include <stdio.h>"),
        ("library/own.h", "int own;"),
        ("system/stdio.h", "int systems;"),
        ("guarded.cpp", "#include \"a.h\"\nint main() { return a; }"),
        ("a.h", "#if !defined(A_H)\n#define A_H\n#include \"b.h\"\nint a = 5;\n#endif"),
        ("b.h", "#if !defined B_H\n#define B_H\n#include \"a.h\"\n#endif"),
    ]);
    for variable in ["CPATH", "CPLUS_INCLUDE_PATH"] {
        let mut command = crate::gridhop("bundle main.cpp");
        command.current_dir(&folder).env(variable, std::env::join_paths(["library", "system"]).unwrap());
        let text = crate::run(command, "").quiet();
        assert!(text.contains("int own") && !text.contains("int systems"), "{text}");
    }
    if have("g++", "", "a program without gridhop") {
        gridhop_in(folder.path(), "run -- guarded.cpp").fails(5, "");
    }
    fs::write(folder.path().join("main.cpp"), "#include \"b.h\"").unwrap();
    let headers = [
        "_Pragma(\"once\")",
        "#include_next \"a.h\"",
        "#import \"a.h\"",
        "#embed \"a.h\"",
        "__INCLUDE_LEVEL__",
    ];
    for header in headers {
        fs::write(folder.path().join("b.h"), header).unwrap();
        gridhop_in(folder.path(), "bundle main.cpp").fails(2, header.split(' ').next().unwrap());
    }
    fs::write(folder.path().join("main.rs"), "use gridhop::io::Reader; include!(\"x.rs\");").unwrap();
    gridhop_in(folder.path(), "bundle main.rs").fails(2, "include!");
}

#[test]
fn a_file_that_gridhop_did_not_write_is_kept() {
    for what in ["room", "gridhop.h"] {
        let folder = folder_with(&[("mine.cpp", "int main() {}")]);
        gridhop_in(folder.path(), &format!("bundle {what} -o mine.cpp")).fails(0, "kept as mine.cpp~");
        gridhop_in(folder.path(), "bundle torus -o mine.cpp").quiet();
        assert_eq!(fs::read_to_string(folder.path().join("mine.cpp~")).unwrap(), "int main() {}");
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }
}

#[test]
fn a_compile_error_quotes_the_users_file_and_line() {
    if !have("g++", "", "compile errors") || !have("rustc", "", "compile errors") {
        return;
    }
    let folder = folder_with(&[
        ("main.cpp", "#include \"gridhop.h\"\n#include \"part.h\"\nint main() { oops; }"),
        ("part.h", "\nint part = wrong;"),
        ("main.rs", "use gridhop::io::Reader;\nmod part;\nfn main() { oops; }"),
        ("part.rs", "\n\n\n\nfn part() { wrong; }"),
    ]);
    let quotes = [
        ("main.cpp", ["main.cpp:3:", "part.h:2:", "int main() { oops; }"]),
        ("main.rs", ["--> main.rs:3:", "--> part.rs:5:", "3 | fn main() { oops; }"]),
    ];
    for (name, quotes) in quotes {
        let outcome = gridhop_in(folder.path(), &format!("run -- {name}"));
        assert!(
            outcome.status == Some(2) && quotes.iter().all(|quote| outcome.errors.contains(quote)),
            "{outcome:?}"
        );
    }
}

#[test]
fn a_file_past_the_limit_gets_the_small_reader() {
    if !have("g++", "", "the small reader") || !have("rustc", "", "the small reader") {
        return;
    }
    for (name, compiler, flags) in
        [("main.rs", "rustc", "-Dwarnings"), ("main.cpp", "g++", "-O2 -Wall -Wextra")]
    {
        let folder = folder_with(&[]);
        gridhop_in(folder.path(), &format!("bundle template -o {name}")).quiet();
        let own =
            fs::read_to_string(folder.path().join(name)).unwrap() + &"// A long program.\n".repeat(1400);
        fs::write(folder.path().join(name), &own).unwrap();
        assert!(
            gridhop_in(folder.path(), &format!("bundle {name} --judge atcoder"))
                .fails(0, "")
                .contains("avx2")
        );
        for options in ["", " --judge luogu"] {
            let text =
                gridhop_in(folder.path(), &format!("bundle {name}{options}")).fails(0, "reader without them");
            assert!(text.len() <= own.len() + 25_000 && !text.contains("avx2"), "{}", text.len() - own.len());
            let whole = folder.path().join(format!("whole_{name}"));
            fs::write(&whole, text).unwrap();
            let program = compile(compiler, flags, &whole, folder.path());
            assert_eq!(run(Command::new(program), "3\r\n1 2 -400000000000").quiet().trim(), "-399999999997");
        }
    }
}
