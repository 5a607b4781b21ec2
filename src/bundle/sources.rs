//! The source files, embedded so that an installed binary can bundle in any folder.

macro_rules! kernel {
    ($file:literal) => {
        include_str!(concat!("../kernel/", $file))
    };
}

/// The kernel's module at `path`. The tests make every submission, so none can be missing.
pub fn rust(path: &str) -> &'static str {
    match path {
        "" => kernel!("mod.rs"),
        "/format" => kernel!("format/mod.rs"),
        "/format/knight" => kernel!("format/knight.rs"),
        "/format/room" => kernel!("format/room.rs"),
        "/format/torus" => kernel!("format/torus.rs"),
        "/knight" => kernel!("knight/mod.rs"),
        "/knight/formula" => kernel!("knight/formula.rs"),
        "/knight/search" => kernel!("knight/search.rs"),
        "/knight/window" => kernel!("knight/window.rs"),
        "/print" => kernel!("print/mod.rs"),
        "/room" => kernel!("room/mod.rs"),
        "/room/flags" => kernel!("room/flags.rs"),
        "/room/index" => kernel!("room/index.rs"),
        "/room/run" => kernel!("room/run.rs"),
        "/scan" => kernel!("scan/mod.rs"),
        "/simd" => kernel!("simd/mod.rs"),
        "/simd/avx2" => kernel!("simd/avx2.rs"),
        "/simd/portable" => kernel!("simd/portable.rs"),
        "/submission" => kernel!("submission.rs"),
        "/torus" => kernel!("torus.rs"),
        _ => unreachable!("the module {path} is not embedded"),
    }
}

pub fn cpp(name: &str) -> &'static str {
    match name {
        "avx2.h" => include_str!("cpp/avx2.h"),
        "chain.h" => include_str!("cpp/chain.h"),
        "chain_avx2.h" => include_str!("cpp/chain_avx2.h"),
        "knight.cpp" => include_str!("cpp/knight.cpp"),
        "reader.h" => include_str!("cpp/reader.h"),
        "room.cpp" => include_str!("cpp/room.cpp"),
        "scan.h" => include_str!("cpp/scan.h"),
        "scan_avx2.h" => include_str!("cpp/scan_avx2.h"),
        "torus.cpp" => include_str!("cpp/torus.cpp"),
        "writer.h" => include_str!("cpp/writer.h"),
        _ => unreachable!("the file {name} is not embedded"),
    }
}
