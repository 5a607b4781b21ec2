//! Our C++ in few bytes, so that a user's program keeps most of a judge's limit on size.

use std::collections::BTreeMap;

use super::lexer::{Kind, tokens};
use crate::bundle::Reader;
use crate::bundle::short_names::short_names;

/// The names that are the language's, the libraries' or the user's to call, beside those after `std::`.
const SHARED: &str = "bool break case char class const default do double else enum explicit false float for if inline int \
    long mutable namespace new operator private public return short signed sizeof static static_cast struct switch \
    template this true typedef typename unsigned using void while \
    extern protected wchar_t define defined elif else endif ifdef ifndef include pragma always_inline cold init_priority noinline noreturn nothrow \
    EOF SEEK_SET SEEK_CUR SEEK_END reinterpret_cast stdio_sync_filebuf GRIDHOP_PRIVATE_INPUT GRIDHOP_PRIVATE_OUTPUT stdin stdout stderr fclose freopen snprintf strtod strtof strtold \
    assign clear data digits is_signed max size static_assert const_cast aligned use_char_or_int \
    dec fixed flags floatfield fmtflags precision setf skipws width imbue rdbuf \
    bad badbit eof eofbit exceptions fail failbit good iostate rdstate setstate \
    Init beg copyfmt cur openmode seekdir seekoff seekpos eback gptr overflow pbackfail setg sync uflow underflow xsputn \
    gridhop std in out Reader Writer Fixed value at_end flush getline sync_with_stdio tie";

/// `text` without its comments, or the blanks that part no tokens.
pub fn compact(text: &str, reader: Reader) -> String {
    let text = if reader == Reader::Smallest { with_macros_for_keywords(text) } else { text.to_owned() };
    let tokens = Vec::from_iter(tokens(&text));
    let mut counts = BTreeMap::new();
    tokens.iter().for_each(|&(word, _)| *counts.entry(word.to_owned()).or_default() += 1);
    let follows_std = |name: &str| {
        tokens.windows(4).any(|four| four[3].0 == name && four[0].0 == "std" && four[1].0 == ":")
    };
    let is_standard = |name: &str| name.starts_with('_') || follows_std(name);
    let is_private = |name: &str| {
        tokens.contains(&(name, Kind::Word))
            && !is_standard(name)
            && !SHARED.split(' ').any(|shared| shared == name)
    };
    let renamed = short_names(&counts, |name| reader == Reader::Smallest && is_private(name));

    let mut tight = String::new();
    let mut is_directive = false;
    let mut is_parted = false;
    for (word, kind) in tokens {
        match kind {
            Kind::LineEnd if std::mem::take(&mut is_directive) || tight.ends_with(';') => tight.push('\n'),
            Kind::LineEnd | Kind::Blank | Kind::Splice => is_parted = true,
            _ => {
                if word.starts_with('#')
                    && !std::mem::replace(&mut is_directive, true)
                    && !tight.ends_with('\n')
                {
                    tight.push('\n');
                }
                let is_name = |one: char| one.is_alphanumeric() || "_\"'".contains(one);
                // After a macro's name, a bracket would start its parameters.
                let would_join = |(a, b): (char, char)| {
                    is_directive && b == '(' || is_name(a) == is_name(b) && !"\n(){}[],;".contains([a, b])
                };
                if std::mem::take(&mut is_parted)
                    && tight.chars().next_back().zip(word.chars().next()).is_some_and(would_join)
                {
                    tight.push(' ');
                }
                match renamed.get(word) {
                    // A macro is in no namespace, and so must not take a plain name.
                    Some(short) if word.starts_with("GRIDHOP_") => tight += &format!("GH_{short}"),
                    short => tight += short.map_or(word, String::as_str),
                }
            }
        }
    }
    tight.trim().to_owned() + "\n"
}

/// A macro gets a short name, as a keyword cannot.
fn with_macros_for_keywords(text: &str) -> String {
    const KEYWORDS: [&str; 5] = ["return", "static_cast", "template", "unsigned", "__attribute__"];
    const OPENING: &str = "namespace gridhop {\nnamespace detail {";
    let mut replaced = String::from_iter(KEYWORDS.map(|word| format!("#define GRIDHOP_{word} {word}\n")));
    replaced += &format!("#define GRIDHOP_OPEN {}\n", OPENING.replace('\n', " "));
    for (word, _) in tokens(&text.replace(OPENING, "GRIDHOP_OPEN")) {
        replaced.extend([if KEYWORDS.contains(&word) { "GRIDHOP_" } else { "" }, word]);
    }
    replaced
}
