//! Whether a Rust program's reader and writer may have private buffers.
//!
//! One may if it is made once, in `main` itself and outside any loop or closure, and the program names no
//! other way to its stream. A writer must also be sure to be dropped. Any other shares, which is always right.

use std::ops::Range;

use proc_macro2::{TokenStream, TokenTree};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, Item};

/// These reach either stream without its name.
const BACK_DOORS: &str = "from_raw_fd from_raw_handle asm global_asm";
/// These can keep a writer that has been moved from ever being dropped.
const KEEPERS: &str = "static thread_local forget leak into_raw ManuallyDrop MaybeUninit Rc Arc spawn";

/// The tokens of a program, each with its offset. A bracket is one too.
pub struct Program<'a> {
    file: &'a syn::File,
    tokens: Vec<(String, usize)>,
}

impl<'a> Program<'a> {
    pub fn new(file: &'a syn::File, text: &str) -> Self {
        let mut tokens = Vec::new();
        flatten(text.parse().expect("it has been parsed as a file"), &mut tokens);
        Program { file, tokens }
    }

    /// Returns why the reader must share, if it must.
    pub fn reader_shares(&self) -> Option<String> {
        self.other_way("Reader", "stdin")
    }

    /// Returns why the writer must share, if it must.
    pub fn writer_shares(&self) -> Option<String> {
        let is_macro = |name: &&str| self.places(name).any(|at| ["!", "as"].contains(&self.token(at + 1)));
        let prints =
            ["println", "print"].into_iter().find(is_macro).filter(|_| self.names_stream("stdout").is_some());
        let exits = ["exit", "abort", "exec"].into_iter().find(|&name| self.has(name) && self.has("process"));
        // `'static` is a lifetime.
        let is_keeper = |name: &&str| self.places(name).any(|at| self.token(at.wrapping_sub(1)) != "'");
        let keeps = KEEPERS.split(' ').find(is_keeper).filter(|_| !self.writer_stays_in_main());
        let cause = prints.or(exits).or(keeps).map(|name| format!("the program names {name}"));
        cause.or_else(|| self.other_way("Writer", "stdout"))
    }

    fn other_way(&self, kind: &str, stream: &str) -> Option<String> {
        if self.places("extern").any(|at| self.token(at + 1) != "crate") {
            return Some("the program names extern".into());
        }
        if self.has("process") && self.has("Command") {
            return Some("the program names Command".into());
        }
        self.names_stream(stream)?;
        let made = self.made_once(kind).unwrap_or_default();
        let (name, _) = self.tokens.iter().find(|(name, at)| reaches(name, stream) && !made.contains(at))?;
        Some(format!("the program names {name} outside the one {kind} that `main` makes"))
    }

    fn names_stream(&self, stream: &str) -> Option<&(String, usize)> {
        self.tokens.iter().find(|(name, _)| reaches(name, stream))
    }

    /// Returns where the first call of `kind::…` is that `main` makes once at most.
    fn made_once(&self, kind: &str) -> Option<Range<usize>> {
        let main = self.file.items.iter().find_map(|item| match item {
            Item::Fn(function) if function.sig.ident == "main" => Some(function),
            _ => None,
        });
        let mut finder = Finder { kind, found: None };
        finder.visit_block(&main.filter(|_| self.places("main").count() == 1)?.block);
        finder.found
    }

    /// Returns whether the program's only writer is a variable of `main` that is only ever borrowed.
    fn writer_stays_in_main(&self) -> bool {
        let Some(made) = self.made_once("Writer") else { return false };
        let start = self.tokens.partition_point(|(_, at)| *at < made.start);
        let [binding, name, equals] = [3, 2, 1].map(|back| self.token(start.wrapping_sub(back)));
        let is_borrowed = |at: usize| {
            let before = |back: usize| self.token(at.wrapping_sub(back));
            before(1) == "mut"
                || [".", ":"].contains(&self.token(at + 1))
                || ["write", "writeln"].contains(&before(3))
        };
        let calls = self.places("Writer").filter(|&at| self.token(at + 1) == ":").count();
        [binding, equals] == ["mut", "="] && calls == 1 && self.places(name).all(is_borrowed)
    }

    fn has(&self, name: &str) -> bool {
        self.places(name).next().is_some()
    }

    fn places(&self, name: &str) -> impl Iterator<Item = usize> {
        (0..self.tokens.len()).filter(move |&at| self.token(at) == name)
    }

    fn token(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |(token, _)| token)
    }
}

/// Returns whether `token` is the name of `stream`, a path such as `"/dev/stdin"`, or a back door.
fn reaches(token: &str, stream: &str) -> bool {
    token == stream
        || token.contains("\"/dev/")
        || token.contains("\"/proc/")
        || BACK_DOORS.split(' ').any(|door| door == token)
}

fn flatten(stream: TokenStream, tokens: &mut Vec<(String, usize)>) {
    for token in stream {
        let at = token.span().byte_range().start;
        match token {
            TokenTree::Group(group) => {
                tokens.push(("(".into(), at));
                flatten(group.stream(), tokens);
                tokens.push((")".into(), group.span_close().byte_range().start));
            }
            other => tokens.push((other.to_string().trim_start_matches("r#").into(), at)),
        }
    }
}

/// Visits the code that runs at most once.
struct Finder<'a> {
    kind: &'a str,
    found: Option<Range<usize>>,
}

impl Visit<'_> for Finder<'_> {
    fn visit_item(&mut self, _: &Item) {}

    fn visit_expr(&mut self, expression: &Expr) {
        let makes_kind = |function: &Expr| matches!(function, Expr::Path(path) if path.path.segments.iter().rev().nth(1).is_some_and(|one| one.ident == self.kind));
        match expression {
            Expr::ForLoop(_) | Expr::While(_) | Expr::Loop(_) | Expr::Closure(_) | Expr::Async(_) => {}
            Expr::Call(call) if makes_kind(&call.func) => {
                self.found.get_or_insert(call.span().byte_range());
            }
            _ => visit::visit_expr(self, expression),
        }
    }
}
