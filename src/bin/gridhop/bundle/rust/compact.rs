//! The kernel's files in few bytes, so that a user's program keeps most of a judge's limit on size.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use syn::parse::ParseStream;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

use crate::bundle::Reader;
use crate::bundle::short_names::short_names;

/// Names that we define, and that the user or the standard library has too.
const SHARED: &str = "io public error Reader Writer ReadError Fixed Details Exit \
    new stdin read try_read vec token line at_end read_from is_end stdout put words flush write_fmt print_to \
    all any consume convert count drop fmt last len next parse source write";

/// The marks that are one token if they touch.
const PAIRS: &str = "&& || == != <= >= << >> += -= *= /= %= ^= &= |= -> => <- .. .= :: // /*";

/// `text` without comments, blanks, or the functions and constants that it never uses. All in the
/// module `io` stays, since the user may call it.
pub fn compact(text: &str, reader: Reader) -> String {
    let tokens: TokenStream = text.parse().expect("our code is Rust");
    let mut found = Definitions::default();
    let file = syn::parse2(tokens.clone()).expect("our code is Rust");
    found.visit_file(&file);
    let print = |dropped: &[Range<usize>], renamed: &BTreeMap<String, String>| {
        let mut printer = Printer { dropped, renamed, text: String::new(), names: BTreeMap::new() };
        printer.print(tokens.clone());
        (printer.text, printer.names)
    };
    let mut dropped = Vec::new();
    loop {
        let (whole, names) = print(&dropped, &BTreeMap::new());
        let before = dropped.len();
        found.places.retain(|name, places| {
            let is_unused = names.get(name).is_none_or(|&count| count <= places.len());
            dropped.extend(places.iter().filter(|_| is_unused).cloned());
            !is_unused
        });
        if dropped.len() == before {
            let mut ours = Given::default();
            ours.visit_file(&file);
            // With vectors, functions and types keep their names, which a profile shows.
            let is_profiled = |name: &str| {
                let forms = ["@(", "@::", "@<", "@!", "{@}", "mod @", "struct @"];
                forms.iter().any(|form| whole.contains(&form.replace('@', name)))
            };
            let is_private = |name: &str| {
                let is_ours = ours.variables.contains(name) || ours.items.contains(name);
                let is_shared = SHARED.split(' ').any(|shared| shared == name);
                is_ours && !is_shared && (reader == Reader::Smallest || !is_profiled(name))
            };
            return print(&dropped, &short_names(&names, is_private)).0;
        }
    }
}

/// Where each name is defined.
#[derive(Default)]
struct Definitions {
    places: BTreeMap<String, Vec<Range<usize>>>,
    /// Any other trait's methods are called by the standard library.
    our_traits: BTreeSet<String>,
}

impl Definitions {
    fn add(&mut self, name: &syn::Ident, item: &impl Spanned) {
        self.places.entry(name.to_string()).or_default().push(item.span().byte_range());
    }

    /// `inlined!` and `intrinsics!` hold lists of methods.
    fn add_each(&mut self, call: &syn::Macro) {
        let methods = |input: ParseStream| {
            std::iter::from_fn(|| (!input.is_empty()).then(|| input.parse()))
                .collect::<syn::Result<Vec<syn::ImplItemFn>>>()
        };
        call.parse_body_with(methods).iter().flatten().for_each(|method| self.add(&method.sig.ident, method));
    }
}

impl Visit<'_> for Definitions {
    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Mod(module) if module.ident == "io" => {}
            syn::Item::Fn(function) => self.add(&function.sig.ident, item),
            syn::Item::Const(constant) => self.add(&constant.ident, item),
            syn::Item::Static(constant) => self.add(&constant.ident, item),
            syn::Item::Impl(syn::ItemImpl { trait_: Some((name, _)), .. })
                if !name.get_ident().is_some_and(|name| self.our_traits.contains(&name.to_string())) => {}
            _ => {
                if let syn::Item::Trait(own) = item {
                    self.our_traits.insert(own.ident.to_string());
                }
                visit::visit_item(self, item);
            }
        }
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        self.add(&method.sig.ident, method);
    }

    fn visit_trait_item_fn(&mut self, method: &syn::TraitItemFn) {
        self.add(&method.sig.ident, method);
    }

    fn visit_impl_item_macro(&mut self, item: &syn::ImplItemMacro) {
        self.add_each(&item.mac);
    }

    fn visit_trait_item_macro(&mut self, item: &syn::TraitItemMacro) {
        self.add_each(&item.mac);
    }
}

/// The names that our code gives.
#[derive(Default)]
struct Given {
    variables: BTreeSet<String>,
    /// Fields count as items.
    items: BTreeSet<String>,
}

impl Visit<'_> for Given {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        // `None` looks like a variable here.
        self.variables
            .extend(Some(pattern.ident.to_string()).filter(|name| name.starts_with(char::is_lowercase)));
    }

    fn visit_field(&mut self, field: &syn::Field) {
        self.items.extend(field.ident.as_ref().map(ToString::to_string));
    }

    fn visit_signature(&mut self, signature: &syn::Signature) {
        self.items.insert(signature.ident.to_string());
        visit::visit_signature(self, signature);
    }

    fn visit_item(&mut self, item: &syn::Item) {
        if let syn::Item::Const(syn::ItemConst { ident, .. })
        | syn::Item::Static(syn::ItemStatic { ident, .. })
        | syn::Item::Macro(syn::ItemMacro { ident: Some(ident), .. })
        | syn::Item::Struct(syn::ItemStruct { ident, .. })
        | syn::Item::Mod(syn::ItemMod { ident, .. }) = item
        {
            self.items.extend((ident != "_").then(|| ident.to_string()));
        }
        visit::visit_item(self, item);
    }
}

struct Printer<'a> {
    renamed: &'a BTreeMap<String, String>,
    dropped: &'a [Range<usize>],
    text: String,
    /// How often each name has been printed.
    names: BTreeMap<String, usize>,
}

impl Printer<'_> {
    fn print(&mut self, tokens: TokenStream) {
        let is_kept = |token: &TokenTree| {
            let start = token.span().byte_range().start;
            !self.dropped.iter().any(|place| place.contains(&start))
        };
        let tokens = Vec::from_iter(tokens.into_iter().filter(is_kept));
        let mut rest = &tokens[..];
        let mut is_joint = false;
        while let [token, later @ ..] = rest {
            if let Some(length) = idle_attribute(rest) {
                rest = &rest[length..];
                continue;
            }
            rest = later;
            let was_joint = std::mem::take(&mut is_joint);
            // A macro of the program's own may have the same name, and would be in scope.
            if is_standard_macro(token, later) {
                self.text += if self.text.ends_with(':') { " ::std::" } else { "::std::" };
            }
            let TokenTree::Group(group) = token else {
                is_joint = matches!(token, TokenTree::Punct(mark) if mark.spacing() == Spacing::Joint);
                self.word(&token.to_string(), was_joint);
                continue;
            };
            let [opening, closing] = match group.delimiter() {
                Delimiter::Parenthesis => ['(', ')'],
                Delimiter::Bracket => ['[', ']'],
                _ => ['{', '}'],
            };
            self.text.push(opening);
            self.print(group.stream());
            self.text.push(closing);
        }
    }

    fn word(&mut self, word: &str, is_joint: bool) {
        let is_name = |one: char| one.is_alphanumeric() || "_'\"#".contains(one);
        let would_join = |(a, b): (char, char)| {
            is_name(a) && is_name(b) || PAIRS.split(' ').any(|pair| pair.chars().eq([a, b]))
        };
        if word == "impl" && self.text.ends_with(['}', ';']) {
            self.text.push('\n');
        } else if !is_joint && self.text.chars().next_back().zip(word.chars().next()).is_some_and(would_join)
        {
            self.text.push(' ');
        }
        self.text += self.renamed.get(word).map_or(word, String::as_str);
        *self.names.entry(word.into()).or_default() += 1;
    }
}

fn is_standard_macro(name: &TokenTree, later: &[TokenTree]) -> bool {
    const NAMES: &str =
        "assert cfg format format_args is_x86_feature_detected matches stringify vec write writeln";
    matches!(later, [TokenTree::Punct(mark), TokenTree::Group(_), ..] if mark.as_char() == '!')
        && NAMES.split(' ').any(|own| name.to_string() == own)
}

/// The length of a doc comment or an `allow`, if `tokens` start with one. An `allow` around it all replaces those.
fn idle_attribute(tokens: &[TokenTree]) -> Option<usize> {
    let is = |at: usize, mark| matches!(tokens.get(at), Some(TokenTree::Punct(own)) if own.as_char() == mark);
    let length = 2 + usize::from(is(1, '!'));
    let Some(TokenTree::Group(inside)) = tokens.get(length - 1).filter(|_| is(0, '#')) else { return None };
    let meta: syn::Meta = syn::parse2(inside.stream()).ok()?;
    (meta.path().is_ident("doc") || meta.path().is_ident("allow")).then_some(length)
}
