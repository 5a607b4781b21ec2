//! A user's Rust program, and after it what it uses of `gridhop::io`.
//!
//! The name `gridhop` must work wherever the program uses it:
//!
//! | the program | what is added |
//! | --- | --- |
//! | uses it at the root only | `mod gridhop` |
//! | uses it in a module too | `extern crate self as gridhop`, and `mod io` at the root |
//! | and has an `io` of its own at the root | `mod gridhop`, and a `use` of it in each such module |

mod compact;
pub mod kernel;
mod modules;
mod sharing;
mod uses;

use std::path::Path;

use kernel::{BASE, CONVERTER, VECTORS, WORDS};
use modules::Crate;
use uses::{Uses, binds_io};

use super::{Bundled, CREDIT, Embedded, Reader, kernel_files};
use crate::failure::{Failure, path_name, tame};

const READER: &[Embedded] = kernel_files!["io/text", "io/decimal", "io/reader", "io/readable"];
const CURSOR: &[Embedded] = kernel_files!["io/tokens", "io/by_words", "io/source", "io/cursor"];
const SHARED_CURSOR: Embedded = ("io/cursor", kernel_files!["io/shared_cursor"][0].1);
const SCANNER: &[Embedded] = kernel_files!["scan/blanks", "io/scanner"];
const PLAIN_SCANNER: Embedded = ("io/scanner", kernel_files!["io/plain_scanner"][0].1);
const WRITER: &[Embedded] = kernel_files!["io/writer", "io/printable"];

pub fn program(path: &Path, reader: Reader) -> Result<Bundled, Failure> {
    let Crate { mut text, origins, sources, mut warnings } = Crate::new(path)?;
    let file = syn::parse_file(&text).map_err(|error| {
        Failure::new(format_args!("{}: {}", path_name(path), tame(&error.to_string(), 200)))
    })?;
    let uses = Uses::of(&file);
    let refusal = uses.left_out.first().filter(|_| uses.uses_gridhop).map(|(line, what)| {
        format!(
            "{}: {what} cannot be brought in beside gridhop::io: paste it in, or use `mod`",
            origins.place(*line)
        )
    });
    let lacking = uses.other_crates().map(|(line, name)| (line, format!("the crate {}", tame(name, 40))));
    for (line, what) in uses.left_out.iter().filter(|_| refusal.is_none()).cloned().chain(lacking) {
        warnings.push(format!("{}: {what} is not brought in, so the judge may lack it", origins.place(line)));
    }
    if let Some((line, item)) = &uses.refused {
        let (place, item) = (origins.place(*line), tame(item, 40));
        return Err(Failure::usage(format_args!(
            "{place}: `{item}` cannot be bundled: only paths that start with gridhop::io can"
        )));
    }
    if uses.uses_gridhop && uses.forbids_unsafe {
        return Err(Failure::usage(
            "the program forbids unsafe code, which gridhop::io needs: deny it instead",
        ));
    }

    let program = sharing::Program::new(&file, &text);
    let causes = [program.reader_shares(), program.writer_shares()];
    let is_crate = (uses.is_absolute || !uses.module_ends.is_empty()) && !binds_io(&file);
    // No edit moves a line.
    let blanked =
        |place: &std::ops::Range<usize>| (place.clone(), text[place.clone()].replace(|one| one != '\n', ""));
    let mut edits = Vec::from_iter(uses.declarations.iter().map(blanked));
    let imports = uses
        .module_ends
        .iter()
        .map(|&end| (end..end, " #[allow(unused_imports)] use crate::gridhop; ".into()));
    edits.extend(imports.filter(|_| uses.uses_gridhop && !is_crate));
    edits.sort_by_key(|(place, _)| std::cmp::Reverse(place.start));
    edits.into_iter().for_each(|(place, new)| text.replace_range(place, &new));
    if uses.uses_gridhop {
        for (kind, cause) in
            ["Reader", "Writer"].into_iter().zip(&causes).filter(|(kind, _)| uses.names.contains(*kind))
        {
            warnings.extend(cause.as_ref().map(|cause| {
                let cause = tame(cause, 120);
                format!("{cause}, so the {kind} shares the standard buffer, which is slower; to avoid that, make one {kind} in `main`, outside any loop or closure, lend it to the rest, and return from `main`")
            }));
        }
        text += &library(&uses, is_crate, reader, causes.map(|cause| cause.is_some()));
    } else if sources.len() > 1 {
        text += &format!("\n// Bundled by {CREDIT}\n");
    }
    Ok(Bundled {
        text: text.into(),
        uses_gridhop: uses.uses_gridhop,
        sources,
        refusal,
        warnings,
        tests_for_a_judge: false,
        origins,
    })
}

fn library(uses: &Uses, is_crate: bool, reader: Reader, [reader_shares, writer_shares]: [bool; 2]) -> String {
    let names_any = |names: [&str; 3]| names.iter().any(|&name| uses.names.contains(name));
    let sharing = format!("pub const WRITES_THROUGH: bool = {writer_shares};");
    let mut files = Vec::new();
    let mut exports = String::new();
    if names_any(["Reader", "Readable", "ReadError"]) {
        match reader {
            _ if reader_shares => files.push(SHARED_CURSOR),
            Reader::Fastest => files.extend([VECTORS, CONVERTER, SCANNER, CURSOR].concat()),
            Reader::Smallest => files.extend([&[PLAIN_SCANNER], CURSOR].concat()),
        }
        files.extend([WORDS, READER].concat());
        exports += "error::ReadError, readable::Readable, reader::Reader,";
    }
    if names_any(["Writer", "Printable", "Fixed"]) {
        files.extend([WRITER, &[("io/sharing", &sharing)]].concat());
        exports += "printable::{Fixed, Printable}, writer::Writer,";
    }
    files.extend([BASE, kernel_files!["io/error"]].concat());

    let io = "#[allow(warnings)]\npub mod io { pub use crate::gridhop_io::public::*; }";
    let entry = if is_crate {
        format!("extern crate self as gridhop;\n{io}")
    } else {
        format!("mod gridhop {{\n{io}\n}}")
    };
    let code = kernel::modules(&files) + &format!("pub mod public {{ pub use super::io::{{{exports}}}; }}");
    let code = match reader {
        Reader::Fastest => code.replace("crate::kernel::", "crate::gridhop_io::"),
        // These are shorter. Every file lies two deep, and with no `target_feature` the compiler inlines well by itself.
        Reader::Smallest => code
            .replace("crate::kernel::", "super::super::")
            .replace("#[inline(always)]", "")
            .replace("#[inline]", "")
            .replace("pub(crate)", "pub")
            .replace("pub(super)", "pub"),
    };
    let code = compact::compact(&code, reader);
    format!(
        "\n// gridhop::io, from {CREDIT}\n{entry}\n#[allow(warnings, unsafe_code)]\nmod gridhop_io {{\n{code}\n}}\n"
    )
}
