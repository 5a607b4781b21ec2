//! C++ files follow one another. In a user's program, the header takes the place of its `#include`.

use std::path::{Path, PathBuf};

use super::{Bundled, CREDIT, Embedded, cpp_files, stripped};
use crate::failure::Failure;
use crate::judges::{Filter, Judge};
use crate::streams;

pub const HEADER_NAME: &str = "gridhop.h";

/// The ways to get bytes in and out.
pub const STDIO: Embedded = cpp_files!["stream_stdio.h"][0];
pub const IOSTREAM: Embedded = cpp_files!["stream_cin.h"][0];
const DIRECT: Embedded = cpp_files!["stream_direct.h"][0];

const PUBLIC: &[Embedded] = cpp_files!["slots.h", "tokens.h", "cursor.h", "operators.h"];
const PRAGMA: &str = "\n// The judge likely compiles with no -O.\n#pragma GCC optimize(\"O2,inline\")\n";
/// For a file that must do without the pragma: it picks loops that call nothing.
pub const UNOPTIMISED: &str = "\n// The judge likely compiles with no -O.\n#define GRIDHOP_UNOPTIMISED\n";

/// The reader's and the writer's buffers, on one `stream`.
pub fn core(stream: Embedded) -> Vec<Embedded> {
    let [base, writer, reader] = *cpp_files!["base.h", "writer.h", "reader.h"];
    vec![base, stream, writer, reader]
}

pub fn joined(files: &[Embedded]) -> String {
    files.iter().flat_map(|(_, text)| ["\n", text]).collect()
}

/// What must come ahead of every `#include`.
pub fn preamble(judge: Option<&Judge>) -> String {
    joined(cpp_files!["vectors.h"]) + if judge.is_some_and(Judge::needs_pragma) { PRAGMA } else { "" }
}

/// `text` as it is without AVX2, so that standard C++ has no trace of it.
pub fn without_vectors(text: &str) -> String {
    let mut kept = String::new();
    let mut lines = text.split_inclusive('\n');
    while let Some(line) = lines.next() {
        if line != "#ifdef GRIDHOP_AVX2\n" {
            kept += line;
        } else if lines.find(|line| ["#else\n", "#endif\n"].contains(line)) == Some("#else\n") {
            kept.extend(lines.by_ref().take_while(|&line| line != "#endif\n"));
        }
    }
    kept
}

fn library(judge: Option<&Judge>) -> String {
    let may_refuse_read = judge.is_some_and(|judge| judge.filter == Filter::Unpublished);
    joined(&core(if may_refuse_read { STDIO } else { DIRECT })) + &joined(PUBLIC)
}

/// The header, for local work.
pub fn header(judge: Option<&Judge>) -> String {
    format!(
        "// gridhop::in and gridhop::out stand in for cin and cout. From {CREDIT}.\n\n\
         #ifndef GRIDHOP_H\n#define GRIDHOP_H\n{}{}\n#endif\n",
        preamble(judge),
        library(judge)
    )
}

pub fn program(path: &Path, judge: Option<&Judge>) -> Result<Bundled, Failure> {
    let needs_pragma = judge.is_some_and(Judge::needs_pragma);
    let preamble = stripped(&preamble(judge));
    let header = format!(
        "// {HEADER_NAME}, from {CREDIT}\n{}{}",
        if needs_pragma { "" } else { &preamble },
        stripped(&library(judge))
    );
    let mut bundled = Bundled { text: Vec::new(), uses_gridhop: false, sources: Vec::new() };
    include(path, &header, &mut bundled)?;
    if needs_pragma && bundled.uses_gridhop {
        bundled.text.splice(..0, preamble.bytes());
    }
    Ok(bundled)
}

/// Adds the file at `path`, with the headers beside it that it includes, each once. It stays
/// bytes, since comments come in any encoding.
fn include(path: &Path, header: &str, bundled: &mut Bundled) -> Result<(), Failure> {
    let text = streams::text(path)?;
    let is_main = bundled.sources.is_empty();
    bundled.sources.push(identity(path));
    let mut in_comment = false;
    for (line, number) in text.split_inclusive(|&byte| byte == b'\n').zip(1..) {
        let code = String::from_utf8_lossy(line);
        let name = included(&code).filter(|_| !in_comment).map(Path::new);
        in_comment = ends_in_comment(&code, in_comment);
        match name.map(|name| path.with_file_name(name)) {
            Some(file) if file.ends_with(HEADER_NAME) => {
                if !std::mem::replace(&mut bundled.uses_gridhop, true) {
                    bundled.text.extend(header.bytes());
                }
            }
            Some(file) if code.contains('"') && file.is_file() => {
                if !bundled.sources.contains(&identity(&file)) {
                    include(&file, header, bundled)?;
                }
            }
            _ if !is_main && code.split_whitespace().eq(["#pragma", "once"]) => {}
            _ => {
                bundled.text.extend(line);
                continue;
            }
        }
        // The compiler's messages keep the user's line numbers.
        bundled
            .text
            .extend(format!("\n#line {}\n{}", number + 1, if in_comment { "/*" } else { "" }).bytes());
    }
    Ok(())
}

fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or(path.into())
}

/// The file that a line includes.
fn included(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
    rest.strip_prefix(['"', '<'])?.split(['"', '>']).next()
}

/// Whether a `/*` comment is still open after `line`.
fn ends_in_comment(mut line: &str, mut in_comment: bool) -> bool {
    loop {
        let marks: &[&str] = if in_comment { &["*/"] } else { &["/*", "//", "'\"'", "\""] };
        let found = marks.iter().filter_map(|&mark| Some((line.find(mark)?, mark))).min();
        let Some((at, mark)) = found.filter(|&(_, mark)| mark != "//") else { return in_comment };
        line = &line[at + mark.len()..];
        in_comment = mark == "/*";
        if mark == "\"" {
            let mut is_escaped = false;
            let is_end = |one| {
                let was_escaped = std::mem::replace(&mut is_escaped, false);
                is_escaped = one == '\\' && !was_escaped;
                one == '"' && !was_escaped
            };
            line = line.split_once(is_end).map_or("", |(_, rest)| rest);
        }
    }
}
