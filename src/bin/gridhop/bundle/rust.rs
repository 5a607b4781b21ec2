//! A user's Rust program, and after it what it uses of `gridhop::io`.
//!
//! The name `gridhop` must work wherever the program uses it:
//!
//! | the program | what is added |
//! | --- | --- |
//! | uses it at the root only | `mod gridhop` |
//! | uses it in a module too | `extern crate self as gridhop`, and `mod io` at the root |
//! | and has an `io` of its own at the root | `mod gridhop`, and a `use` of it in each such module |

use std::ops::Range;
use std::path::{Path, PathBuf};

use proc_macro2::{Group, Span, TokenStream, TokenTree};

use super::compact::compact;
use super::modules::{BASE, VECTORS};
use super::{Bundled, CREDIT, Embedded, kernel_files};
use crate::failure::{Failure, path_name, tame};
use crate::streams;

/// A part of `gridhop::io`.
struct Part {
    names: &'static [&'static str],
    exports: &'static str,
    files: &'static [&'static [Embedded]],
}

const PARTS: [Part; 2] = [
    Part {
        names: &["Reader", "Readable", "ReadError"],
        exports: "error::ReadError, readable::Readable, reader::Reader,",
        files: &[
            VECTORS,
            kernel_files![
                "scan/arch/portable",
                "scan/arch/avx2",
                "scan/methods/slots",
                "scan/blanks",
                "io/tokens",
                "io/scanner",
                "io/by_words",
                "io/decimal",
                "scan/arch/digits",
                "scan/methods/backward",
                "scan/methods/convert",
                "io/source",
                "io/reader",
                "io/readable"
            ],
        ],
    },
    Part {
        names: &["Writer", "Printable", "Fixed"],
        exports: "printable::{Fixed, Printable}, writer::Writer,",
        files: &[kernel_files!["io/writer", "io/printable"]],
    },
];

/// What a walk over the program's tokens has found.
#[derive(Default)]
struct Uses {
    uses_gridhop: bool,
    parts: [bool; 2],
    /// By a path that starts with `::`.
    is_absolute: bool,
    /// The closing brace of each module that uses it.
    module_ends: Vec<usize>,
    /// `extern crate gridhop;`
    declarations: Vec<Range<usize>>,
    forbids_unsafe: bool,
}

pub fn program(path: &Path) -> Result<Bundled, Failure> {
    let mut sources = Vec::new();
    let mut text = with_modules(path, path.parent().unwrap_or(Path::new("")), &mut sources)?;
    let root = tokens(&text, path)?;
    let mut uses = Uses::default();
    uses.uses_gridhop = uses.walk(&root)? || !uses.module_ends.is_empty();
    if !uses.uses_gridhop {
        return Ok(Bundled { text: text.into(), uses_gridhop: false, sources });
    }
    if uses.forbids_unsafe {
        return Err(Failure::usage(
            "the program forbids unsafe code, which gridhop::io needs: deny it instead",
        ));
    }

    let is_crate = (uses.is_absolute || !uses.module_ends.is_empty()) && !binds_io(&root);
    let mut edits = Vec::from_iter(uses.declarations.iter().map(|range| (range.clone(), "")));
    let imports =
        uses.module_ends.iter().map(|&end| (end..end, " #[allow(unused_imports)] use crate::gridhop; "));
    edits.extend(imports.filter(|_| !is_crate));
    edits.sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
    edits.into_iter().for_each(|(range, new)| text.replace_range(range, new));

    let parts =
        Vec::from_iter(PARTS.iter().zip(uses.parts).filter_map(|(part, is_used)| is_used.then_some(part)));
    let mut files = Vec::from_iter(parts.iter().flat_map(|part| part.files.concat()));
    files.extend([BASE, kernel_files!["io/error"]].concat());
    let exports = String::from_iter(parts.iter().map(|part| part.exports));
    let io = format!("#[allow(warnings)]\npub mod io {{ pub use crate::gridhop_io::io::{{{exports}}}; }}");
    let entry = if is_crate {
        format!("extern crate self as gridhop;\n{io}")
    } else {
        format!("mod gridhop {{\n{io}\n}}")
    };
    let kernel = compact(&files).replace("crate::kernel::", "crate::gridhop_io::");
    text += &format!(
        "\n// gridhop::io, from {CREDIT}\n{entry}\n#[allow(warnings, unsafe_code)]\nmod gridhop_io {{\n{kernel}\n}}\n"
    );
    Ok(Bundled { text: text.into(), uses_gridhop: true, sources })
}

fn tokens(text: &str, path: &Path) -> Result<Vec<TokenTree>, Failure> {
    text.parse::<TokenStream>().map(Vec::from_iter).map_err(|error| {
        let line = error.span().start().line;
        Failure::new(format_args!(
            "{}:{line}: a bracket, a quote or a comment is not matched",
            path_name(path)
        ))
    })
}

/// The file's text, with each `mod name;` replaced by that module. Their files are in `folder`.
fn with_modules(path: &Path, folder: &Path, sources: &mut Vec<PathBuf>) -> Result<String, Failure> {
    let name = path_name(path);
    let identity = path.canonicalize().unwrap_or(path.into());
    if sources.contains(&identity) {
        return Err(Failure::new(format_args!("{name} is a module of the program twice")));
    }
    sources.push(identity);
    let mut text = String::from_utf8(streams::text(path)?)
        .map_err(|_| Failure::new(format_args!("{name} is not UTF-8, as Rust must be")))?;
    let mut declared = Vec::new();
    declared_modules(&tokens(&text, path)?, folder, &mut declared);
    for (stem, semicolon) in declared.into_iter().rev() {
        let file =
            Some(stem.join("mod.rs")).filter(|file| file.is_file()).unwrap_or(stem.with_extension("rs"));
        text.replace_range(
            semicolon.byte_range(),
            &format!(" {{\n{}\n}}", with_modules(&file, &stem, sources)?),
        );
    }
    Ok(text)
}

/// Lists each `mod name;` as its path without an extension, and its semicolon.
fn declared_modules(tokens: &[TokenTree], folder: &Path, found: &mut Vec<(PathBuf, Span)>) {
    for three in tokens.windows(3).filter(|three| is(&three[0], "mod")) {
        let stem = folder.join(three[1].to_string().trim_start_matches("r#"));
        match &three[2] {
            TokenTree::Group(body) => declared_modules(&inside(body), &stem, found),
            end if is(end, ";") => found.push((stem, end.span())),
            _ => {}
        }
    }
}

impl Uses {
    /// Tells whether `tokens` name gridhop outside the modules among them.
    fn walk(&mut self, tokens: &[TokenTree]) -> Result<bool, Failure> {
        let mut is_named = false;
        for (index, token) in tokens.iter().enumerate() {
            let follows = |back: usize, text| index >= back && is(&tokens[index - back], text);
            match (token, &tokens[index + 1..]) {
                (TokenTree::Group(group), _) => {
                    let inner = inside(group);
                    self.forbids_unsafe |=
                        follows(1, "forbid") && inner.iter().any(|lint| is(lint, "unsafe_code"));
                    match self.walk(&inner)? {
                        true if follows(2, "mod") => {
                            self.module_ends.push(group.span_close().byte_range().start)
                        }
                        is_named_inside => is_named |= is_named_inside,
                    }
                }
                (TokenTree::Ident(name), _) if name != "gridhop" => {
                    for (part, is_used) in PARTS.iter().zip(&mut self.parts) {
                        *is_used |= part.names.iter().any(|own| name == own);
                    }
                }
                (TokenTree::Ident(_), [end, ..]) if follows(2, "extern") && is(end, ";") => {
                    self.declarations
                        .push(tokens[index - 2].span().byte_range().start..end.span().byte_range().end);
                }
                (TokenTree::Ident(_), [colon, second, item, ..]) if is(colon, ":") && is(second, ":") => {
                    only_io(item)?;
                    self.is_absolute |= follows(1, ":") && follows(2, ":");
                    is_named = true;
                }
                (TokenTree::Ident(_), _) if follows(1, "use") || follows(2, "extern") => only_io(token)?,
                _ => {}
            }
        }
        Ok(is_named)
    }
}

/// Refuses what follows `gridhop::`, unless it is `io`, or a list of paths in that.
fn only_io(item: &TokenTree) -> Result<(), Failure> {
    match item {
        TokenTree::Group(list) => {
            inside(list).split(|token| is(token, ",")).filter_map(<[_]>::first).try_for_each(only_io)
        }
        _ if is(item, "io") => Ok(()),
        _ => Err(Failure::usage(format_args!(
            "line {}: `{}` cannot be bundled: only paths that start with gridhop::io can",
            item.span().start().line,
            tame(&item.to_string(), 40)
        ))),
    }
}

/// Whether the root has a module or an import named `io`.
fn binds_io(root: &[TokenTree]) -> bool {
    fn imports_io(tokens: &[TokenTree]) -> bool {
        tokens.split(|token| is(token, ",")).any(|path| match path {
            [.., parent, _, _, TokenTree::Group(list)] if is(parent, "io") => {
                inside(list).iter().any(|one| is(one, "self"))
            }
            [.., TokenTree::Group(list)] => imports_io(&inside(list)),
            [.., parent, _, _, last] if is(last, "*") => is(parent, "std"),
            _ => path.last().is_some_and(|last| is(last, "io")),
        })
    }
    let imports =
        root.split(|token| is(token, ";")).filter_map(|item| item.split(|token| is(token, "use")).nth(1));
    root.windows(2).any(|two| is(&two[0], "mod") && is(&two[1], "io")) || imports.into_iter().any(imports_io)
}

fn inside(group: &Group) -> Vec<TokenTree> {
    group.stream().into_iter().collect()
}

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}
