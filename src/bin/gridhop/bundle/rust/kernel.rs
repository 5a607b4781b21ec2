//! The kernel's files go into modules named after their paths.

use crate::bundle::{Embedded, kernel_files};

/// What all Rust of ours needs.
pub const BASE: &[Embedded] = kernel_files!["buffer", "print/digits"];
/// What all that reads needs.
pub const WORDS: &[Embedded] = kernel_files!["bits", "scan/window", "scan/word"];
/// Macros come before their uses.
pub const VECTORS: &[Embedded] =
    kernel_files!["simd/judge_tiers", "simd/cpu", "simd/vector", "simd/portable", "simd/avx2"];
pub const CONVERTER: &[Embedded] = kernel_files![
    "scan/cursor",
    "scan/arch/digits",
    "scan/arch/portable",
    "scan/arch/avx2",
    "scan/methods/slots",
    "scan/methods/backward",
    "scan/methods/convert",
    "scan/methods/tiny"
];

/// The modules are not indented, so that each file stands there as it is.
pub fn modules<'a>(files: &[(&'a str, &'a str)]) -> String {
    let top = |&(path, _): &(&'a str, _)| path.split('/').next().unwrap_or(path);
    let mut text = String::new();
    for (index, first @ &(path, file)) in files.iter().enumerate() {
        let name = top(first);
        if files[..index].iter().any(|earlier| top(earlier) == name) {
            continue;
        }
        let inside = |&(path, text): &(&'a str, _)| Some((path.strip_prefix(name)?.strip_prefix('/')?, text));
        let body = match path == name {
            true => file.to_owned(),
            false => modules(&Vec::from_iter(files.iter().filter_map(inside))),
        };
        if body.contains("\nmacro_rules!") {
            text += "#[macro_use]\n";
        }
        if name == "avx2" {
            text += "#[cfg(target_arch = \"x86_64\")]\n";
        }
        text += &format!("pub mod {name} {{\n{body}}}\n\n");
    }
    text
}
