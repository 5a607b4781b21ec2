//! A user's C++ files as one text, with a place marked for our header.
//!
//! A header of the user's is brought in at each of its includes, so the judge's preprocessor decides
//! as it would have. A copy is left out only if its guard is sure to hide it. `#line` keeps the
//! user's own names and lines in the compiler's messages.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::HEADER_NAME;
use super::lexer::{Directive, Lexed};
use crate::bundle::{MOST_BYTES, MOST_DEPTH, Target, identity, stamp};
use crate::failure::{Failure, path_name, tame};
use crate::streams;

/// The folders of `#include <folder/name>` that come with a compiler.
const COMPILERS_FOLDERS: [&str; 7] = ["bits", "debug", "experimental", "ext", "sys", "tr1", "tr2"];

/// With `.h`, the headers of the C library and of the compiler that contest programs include.
const C_HEADERS: &str = "assert ctype errno float immintrin inttypes limits math memory stdarg stdbool stddef stdint \
                         stdio stdlib string time unistd x86intrin";

const SYSTEM_HEADERS: [&str; 5] = ["stdio.h", "stddef.h", "cstdio", "sys/types.h", "bits/c++config.h"];

/// A place in the text that no condition hides.
#[derive(Clone, Default)]
pub struct Clearing {
    pub offset: usize,
    /// The `#line` that holds there.
    pub line: String,
    /// How many of the program's `macros` come before it.
    pub macros: usize,
}

/// A copy of a header that has a guard.
struct Guarded {
    file: PathBuf,
    guard: String,
    /// The branches that it stands in.
    branches: Vec<usize>,
}

#[derive(Default)]
pub struct Expansion {
    pub text: Vec<u8>,
    /// Where our header goes, if it is included at all.
    pub header: Option<Clearing>,
    pub macros: Vec<String>,
    pub words: Vec<String>,
    pub sources: Vec<PathBuf>,
    pub warnings: BTreeSet<String>,
    /// The first reason why `text` would not mean what the files do.
    pub refusal: Option<String>,
    /// The first header that is neither brought in nor known, and so may do anything.
    pub unseen: Option<String>,
    folders: Vec<PathBuf>,
    /// The folders of headers that the judge has besides its compiler's.
    libraries: &'static [&'static str],
    depth: usize,
    /// For each open condition, where its branch starts. An include guard that is sure to pass is none.
    branches: Vec<usize>,
    clearing: Clearing,
    guarded: Vec<Guarded>,
    /// `#include __FILE__` needs that macro to name the bundle.
    keeps_file_name: bool,
}

impl Expansion {
    pub fn new(path: &Path, target: Target) -> Result<Expansion, Failure> {
        let libraries = target.judge.map_or(&[][..], |judge| judge.libraries);
        let mut program =
            Expansion { folders: header_folders(target.folders), libraries, ..Expansion::default() };
        program.add(path)?;
        Ok(program)
    }

    /// The `#line` for that `line` of `path`.
    pub fn line(&self, path: &Path, line: usize) -> String {
        let name = path_name(path).replace('\\', "/").replace('"', "\\\"");
        if self.keeps_file_name { format!("#line {line}\n") } else { format!("#line {line} \"{name}\"\n") }
    }

    fn add(&mut self, path: &Path) -> Result<(), Failure> {
        let file = identity(path);
        if self.guarded.iter().any(|copy| copy.file == file && self.branches.starts_with(&copy.branches)) {
            return Ok(());
        }
        if self.depth > MOST_DEPTH || self.text.len() > MOST_BYTES {
            self.refuse(format_args!(
                "{} is included without end: give it an include guard",
                path_name(path)
            ));
        }
        // After a refusal, all that matters is whether any file includes our header.
        if self.refusal.is_some() && self.sources.contains(&file) {
            return Ok(());
        }
        let text = with_line_feeds(streams::text(path)?);
        let mut lexed = Lexed::new(&text);
        if self.depth > 0 {
            self.check_header(path, &text, &lexed);
        }
        self.keeps_file_name |=
            lexed.directives.iter().any(|one| one.name == "include" && one.rest == "__FILE__");
        self.words.append(&mut lexed.words);
        if !self.sources.contains(&file) {
            self.sources.push(file.clone());
        }
        let is_main = self.depth == 0;
        let has_once = !is_main && lexed.directives.iter().any(is_once);
        let once = format!("GRIDHOP_ONCE_{}", self.sources.iter().take_while(|&one| *one != file).count());
        if !is_main {
            self.text.extend(format!("#ifndef {once}\n").bytes().filter(|_| has_once));
            self.text.extend(self.line(path, 1).bytes());
        }
        // Where a copy or another file has defined the guard, it is a condition like any other.
        let is_new = |guard: &str| !self.macros.iter().any(|name| name == guard);
        let passed_guard = lexed.guard().filter(|guard| is_new(guard));
        let is_hidden = has_once && !is_new(&once);
        if let Some(guard) = lexed.guard() {
            self.guarded.push(Guarded {
                file: file.clone(),
                guard: guard.into(),
                branches: self.branches.clone(),
            });
        }
        let outer = self.branches.clone();
        self.branches.extend(is_hidden.then_some(self.text.len()));
        self.depth += 1;

        let own_depth = self.branches.len();
        let (mut copied, mut line, mut has_grown) = (0, 1, false);
        for (index, directive) in lexed.directives.iter().enumerate() {
            let place = directive.place.clone();
            self.text.extend(&text[copied..place.start]);
            line += memchr::memchr_iter(b'\n', &text[copied..place.start]).count();
            if self.branches.is_empty() {
                self.clearing = Clearing {
                    offset: self.text.len(),
                    line: self.line(path, line),
                    macros: self.macros.len(),
                };
            }
            let mut is_replaced = false;
            if directive.name == "include" {
                is_replaced = self.include(directive, path, line)?;
            } else if ["import", "include_next", "embed"].contains(&&*directive.name) {
                self.check_other_include(directive, path, line);
            } else if has_once && is_once(directive) {
                self.text.extend(format!("#define {once}\n").bytes());
                self.macros.push(once.clone());
                let branches = if self.branches.len() == own_depth { &outer } else { &self.branches };
                self.guarded.push(Guarded {
                    file: file.clone(),
                    guard: once.clone(),
                    branches: branches.clone(),
                });
                is_replaced = true;
            } else if passed_guard.is_none() || (1..lexed.directives.len() - 1).contains(&index) {
                self.follow(directive, path, line);
            }
            self.text.extend(text[place.clone()].iter().filter(|_| !is_replaced));
            line += memchr::memchr_iter(b'\n', &text[place.clone()]).count();
            has_grown |= is_replaced;
            // A `#line` in a branch that is skipped has no effect.
            if is_replaced || has_grown && (directive.branches() || directive.name == "endif") {
                self.end_line();
                self.text.extend(self.line(path, line).bytes());
            }
            copied = place.end;
        }
        self.text.extend(&text[copied..]);
        if !is_main {
            self.end_line();
            self.text.extend(b"#endif\n".iter().filter(|_| has_once));
        }
        self.branches = outer;
        self.depth -= 1;
        Ok(())
    }

    fn end_line(&mut self) {
        // A last backslash would join the next line to it.
        if !self.text.ends_with(b"\n") || self.text.trim_ascii_end().ends_with(b"\\") {
            self.text.extend(b"\n\n");
        }
    }

    /// Notes what a directive does to the conditions and the macros.
    fn follow(&mut self, directive: &Directive, path: &Path, line: usize) {
        if directive.branches() || directive.name == "endif" {
            self.branches.pop();
        }
        if directive.branches() || directive.opens() {
            self.branches.push(self.text.len());
            let asked = directive.rest.split("__has_include").skip(1);
            let mut names = asked.filter_map(|rest| named(rest.trim_start_matches([' ', '('])));
            if let Some((name, _)) =
                names.find(|&(name, is_quoted)| self.find(name, is_quoted, path).is_some())
            {
                self.warn(
                    path,
                    line,
                    format_args!("__has_include finds {name} here, but will not on the judge"),
                );
            }
        }
        match &*directive.name {
            "define" => self.macros.push(directive.subject().into()),
            "undef" => self.guarded.retain(|copy| copy.guard != directive.subject()),
            _ => {}
        }
    }

    /// Tells whether the file has been brought in.
    fn include(&mut self, directive: &Directive, path: &Path, line: usize) -> Result<bool, Failure> {
        let Some((name, is_quoted)) = named(&directive.rest) else {
            if directive.rest != "__FILE__" {
                self.unseen.get_or_insert(directive.rest.clone());
                self.warn(
                    path,
                    line,
                    format_args!("a macro names this file, so it is left for the judge to find"),
                );
            }
            return Ok(false);
        };
        let found = self.find(name, is_quoted, path);
        if Path::new(name).ends_with(HEADER_NAME) {
            let Some(own) =
                found.as_ref().filter(|file| !fs::read(file).is_ok_and(|text| stamp::is_unedited(&text)))
            else {
                self.header.get_or_insert(self.clearing.clone());
                return Ok(true);
            };
            let own = path_name(own);
            self.warn(path, line, format_args!("{own} is edited or old, and is used as it is; for the current header, delete it, or run: gridhop bundle gridhop.h -o {own}"));
        }
        if let Some(file) = found {
            return self.add(&file).map(|()| true);
        }
        let is_on_the_judge = match name.split_once('/') {
            Some((folder, _)) => COMPILERS_FOLDERS.contains(&folder) || self.libraries.contains(&folder),
            None => !is_quoted && !name.ends_with(".hpp"),
        };
        let is_known = |stem| name.contains('/') || C_HEADERS.split(' ').any(|known| known == stem);
        if !is_on_the_judge || !name.split_once('.').is_none_or(|(stem, _)| is_known(stem)) {
            self.unseen.get_or_insert(name.into());
        }
        if !is_on_the_judge {
            self.warn(
                path,
                line,
                format_args!("{name} is not found, and the judge may lack it too; -I DIR says where to look"),
            );
        }
        Ok(false)
    }

    fn find(&self, name: &str, is_quoted: bool, includer: &Path) -> Option<PathBuf> {
        let beside = includer.parent().filter(|_| is_quoted);
        // A Mac's users keep a `bits/stdc++.h` of their own, and the judge has the real one.
        let others = self.folders.iter().map(PathBuf::as_path).filter(|_| !name.starts_with("bits/"));
        let folders = beside.into_iter().chain(others);
        folders.map(|folder| folder.join(name)).find(|file| file.is_file())
    }

    /// Refuses a header that would behave otherwise once it is part of the main file.
    fn check_header(&mut self, path: &Path, text: &[u8], lexed: &Lexed) {
        let says = |word: &str| lexed.words.iter().any(|own| own == word);
        if says("_Pragma") && memchr::memmem::find(text, b"\"once\"").is_some() {
            self.refuse(format_args!(
                "{}: _Pragma(\"once\") cannot be bundled: write #pragma once",
                path_name(path)
            ));
        } else if says("__INCLUDE_LEVEL__") {
            self.refuse(format_args!("{}: __INCLUDE_LEVEL__ would be 0 in a bundle", path_name(path)));
        }
    }

    /// Refuses an `#import` or an `#include_next` of a file of the user's, and any `#embed`.
    fn check_other_include(&mut self, directive: &Directive, path: &Path, line: usize) {
        let is_local = |(name, is_quoted): (&str, bool)| {
            name.ends_with(HEADER_NAME) || self.find(name, is_quoted, path).is_some()
        };
        if directive.name == "embed" || named(&directive.rest).is_some_and(is_local) {
            let (name, kind) = (path_name(path), &directive.name);
            self.refuse(format_args!("{name}:{line}: #{kind} cannot be bundled: use #include"));
        }
    }

    fn refuse(&mut self, cause: std::fmt::Arguments) {
        self.refusal.get_or_insert_with(|| cause.to_string());
    }

    fn warn(&mut self, path: &Path, line: usize, warning: std::fmt::Arguments) {
        self.warnings.insert(format!("{}:{line}: {}", path_name(path), tame(&warning.to_string(), 300)));
    }
}

/// Where the compiler looks for the user's headers: in the `given` folders, and in those of its variables.
/// A folder that has the standard headers is the system's.
fn header_folders(given: &[PathBuf]) -> Vec<PathBuf> {
    let lists = ["CPATH", "CPLUS_INCLUDE_PATH"].into_iter().filter_map(env::var_os);
    let inherited = lists.flat_map(|list| Vec::from_iter(env::split_paths(&list)));
    let is_users = |folder: &PathBuf| !SYSTEM_HEADERS.iter().any(|header| folder.join(header).is_file());
    given.iter().cloned().chain(inherited).filter(is_users).collect()
}

fn is_once(directive: &Directive) -> bool {
    directive.name == "pragma" && directive.rest == "once"
}

/// The name that `text` starts with, and whether it is in quotes, and not in angle brackets.
fn named(text: &str) -> Option<(&str, bool)> {
    Some((text.strip_prefix(['"', '<'])?.split(['"', '>']).next()?, text.starts_with('"')))
}

/// A compiler ends a line at a CR alone, too.
fn with_line_feeds(mut text: Vec<u8>) -> Vec<u8> {
    for at in 0..text.len() {
        if text[at] == b'\r' && text.get(at + 1) != Some(&b'\n') {
            text[at] = b'\n';
        }
    }
    text
}
