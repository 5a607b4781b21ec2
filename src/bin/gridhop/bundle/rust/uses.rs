//! What a Rust program uses: of gridhop, and of anything else that a judge will lack.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use proc_macro2::{Spacing, TokenStream, TokenTree};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Ident, Item, UseTree};

/// What a path may start with in any program.
const ALWAYS_THERE: &str = "std core alloc crate self super gridhop rustfmt clippy diagnostic bool char str \
                            u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64";

#[derive(Default)]
pub struct Uses {
    /// Every name in the program.
    pub names: BTreeSet<String>,
    pub uses_gridhop: bool,
    /// By a path that starts with `::`.
    pub is_absolute: bool,
    /// The closing brace of each module that uses it.
    pub module_ends: Vec<usize>,
    /// `extern crate gridhop;`
    pub declarations: Vec<Range<usize>>,
    pub forbids_unsafe: bool,
    /// The first thing after `gridhop::` that is not `io`, with its line.
    pub refused: Option<(usize, String)>,
    /// Lines that need a file which is not brought in, with what they are.
    pub left_out: Vec<(usize, String)>,
    /// The first line of each name that a path starts with, and the names that the program gives.
    roots: BTreeMap<String, usize>,
    given: BTreeSet<String>,
    /// `use std::*` gives names that are not known here.
    has_all_of_std: bool,
}

/// A path that a `use` brings in.
struct Import {
    path: Vec<String>,
    /// `*` for all, and `None` if it is the path's only segment.
    name: Option<String>,
}

fn imports(tree: &UseTree, mut path: Vec<String>) -> Vec<Import> {
    let (last, name) = match tree {
        UseTree::Group(list) => {
            return list.items.iter().flat_map(|one| imports(one, path.clone())).collect();
        }
        UseTree::Path(step) => return imports(&step.tree, [path, vec![step.ident.to_string()]].concat()),
        UseTree::Name(one) if one.ident == "self" => (one.ident.to_string(), path.last().cloned()),
        UseTree::Name(one) => (one.ident.to_string(), path.last().map(|_| one.ident.to_string())),
        UseTree::Rename(one) => (one.ident.to_string(), Some(one.rename.to_string())),
        UseTree::Glob(_) => ("*".to_owned(), Some("*".to_owned())),
    };
    path.push(last);
    vec![Import { path, name }]
}

/// Whether the root has a module named `io`, or an import that may be.
pub fn binds_io(file: &syn::File) -> bool {
    file.items.iter().any(|item| match item {
        Item::Mod(module) => module.ident == "io",
        Item::Use(list) => {
            imports(&list.tree, Vec::new()).iter().any(|Import { path, name }| match name.as_deref() {
                Some("*") => path.len() == 2 || !["std", "gridhop"].contains(&&*path[0]),
                name => name == Some("io"),
            })
        }
        _ => false,
    })
}

impl Uses {
    pub fn of(file: &syn::File) -> Uses {
        let mut uses = Uses::default();
        uses.visit_file(file);
        // A program that has been bundled has it all.
        uses.uses_gridhop =
            (uses.uses_gridhop || !uses.module_ends.is_empty()) && !uses.given.contains("gridhop_io");
        uses
    }

    /// The crates that it names, each with its first line.
    pub fn other_crates(&self) -> impl Iterator<Item = (usize, &str)> {
        let is_crate = |name: &String| {
            name.starts_with(char::is_lowercase)
                && !self.given.contains(name)
                && !ALWAYS_THERE.split(' ').any(|own| own == name)
        };
        self.roots
            .iter()
            .filter(move |(name, _)| is_crate(name) && !self.has_all_of_std)
            .map(|(name, &line)| (line, &**name))
    }

    fn note_path(&mut self, path: &[String], is_absolute: bool, line: usize) {
        self.roots.entry(path[0].clone()).or_insert(line);
        self.has_all_of_std |= path == ["std", "*"];
        if path[0] == "gridhop" {
            self.uses_gridhop = true;
            self.is_absolute |= is_absolute;
            let item = path.get(1).unwrap_or(&path[0]);
            self.refused = self.refused.take().or((item != "io").then(|| (line, item.clone())));
        }
    }

    fn note_macro(&mut self, name: &Ident) {
        if ["include", "include_str", "include_bytes"].iter().any(|own| name == own) {
            self.left_out.push((name.span().start().line, format!("the file of {name}!")));
        }
    }

    /// What a macro's tokens mean is up to the macro, so only their plainest forms are looked for.
    fn note_tokens(&mut self, tokens: TokenStream) {
        let tokens = Vec::from_iter(tokens);
        let is = |token: &TokenTree, mark| matches!(token, TokenTree::Punct(own) if own.as_char() == mark);
        for (index, token) in tokens.iter().enumerate() {
            let line = token.span().start().line;
            match (token, &tokens[index + 1..]) {
                (TokenTree::Group(group), _) => self.note_tokens(group.stream()),
                (TokenTree::Ident(name), [mark, TokenTree::Group(_), ..]) if is(mark, '!') => {
                    self.note_macro(name)
                }
                (TokenTree::Ident(word), [TokenTree::Ident(name), end, ..]) if word == "mod" => {
                    self.given.insert(name.to_string());
                    self.left_out.extend(is(end, ';').then(|| (line, "a module inside a macro".to_owned())));
                }
                (TokenTree::Ident(root), [TokenTree::Punct(colon), _, item, ..])
                    if root == "gridhop" && colon.as_char() == ':' && colon.spacing() == Spacing::Joint =>
                {
                    // A list after `gridhop::` is left to the compiler.
                    let item =
                        if let TokenTree::Ident(item) = item { item.to_string() } else { "io".to_owned() };
                    self.note_path(&[root.to_string(), item], index > 1 && is(&tokens[index - 2], ':'), line);
                }
                _ => {}
            }
            if let TokenTree::Ident(name) = token {
                self.visit_ident(name);
            }
        }
    }
}

impl Visit<'_> for Uses {
    fn visit_ident(&mut self, name: &Ident) {
        self.names.insert(name.to_string());
    }

    fn visit_path(&mut self, path: &syn::Path) {
        // `size_of::<T>` has one segment, and `<T>::new` too.
        if path.segments.len() > 1 {
            let names = Vec::from_iter(path.segments.iter().map(|segment| segment.ident.to_string()));
            self.note_path(&names, path.leading_colon.is_some(), path.span().start().line);
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        call.path.segments.last().into_iter().for_each(|last| self.note_macro(&last.ident));
        self.note_tokens(call.tokens.clone());
        visit::visit_macro(self, call);
    }

    fn visit_meta_list(&mut self, list: &syn::MetaList) {
        let mut lints = list.tokens.clone().into_iter();
        self.forbids_unsafe |=
            list.path.is_ident("forbid") && lints.any(|lint| lint.to_string() == "unsafe_code");
        visit::visit_meta_list(self, list);
    }

    fn visit_item(&mut self, item: &Item) {
        let line = || item.span().start().line;
        match item {
            Item::Use(list) => {
                for Import { path, name } in imports(&list.tree, Vec::new()) {
                    self.note_path(&path, list.leading_colon.is_some(), line());
                    self.given.extend(name.filter(|name| *name != path[0]));
                }
            }
            Item::ExternCrate(one) if one.ident == "gridhop" && one.rename.is_none() => {
                self.declarations.push(item.span().byte_range());
            }
            Item::ExternCrate(one) => self.note_path(&[one.ident.to_string()], false, line()),
            Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Type(syn::ItemType { ident, .. }) => drop(self.given.insert(ident.to_string())),
            Item::Mod(module) => {
                self.given.insert(module.ident.to_string());
                let outer = std::mem::take(&mut self.uses_gridhop);
                visit::visit_item_mod(self, module);
                if let (true, Some((braces, _))) =
                    (std::mem::replace(&mut self.uses_gridhop, outer), &module.content)
                {
                    self.module_ends.push(braces.span.close().byte_range().start);
                }
                return;
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }
}
