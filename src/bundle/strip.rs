//! Leaves out what a submission does not need.
//!
//! A line `// only: TAG...` marks the item below it, with that item's comments and attributes. The
//! sources are formatted, so indentation tells where an item ends, and no parser is needed.

/// The lines of `source` that a submission with these `tags` keeps.
pub fn keep<'a>(source: &'a str, tags: &[&str]) -> Vec<&'a str> {
    let lines: Vec<_> = source.lines().collect();
    let (mut kept, mut rest) = (Vec::new(), &lines[..]);
    while let [line, later @ ..] = rest {
        rest = later;
        match line.trim_start().strip_prefix("// only: ") {
            None => kept.push(*line),
            Some(wanted) if wanted.split(' ').any(|tag| tags.contains(&tag)) => {}
            Some(_) => rest = &rest[item_length(rest)..],
        }
    }
    kept
}

/// How many of `lines` the first item takes.
fn item_length(lines: &[&str]) -> usize {
    let starts_with =
        |line: &str, starts: &[&str]| starts.iter().any(|start| line.trim_start().starts_with(start));
    let indent = |line: &str| line.len() - line.trim_start().len();
    let first = lines.iter().take_while(|line| starts_with(line, &["//", "#["])).count();
    let mut length = first + 1;
    for (index, line) in lines.iter().enumerate().skip(length).filter(|(_, line)| !line.is_empty()) {
        let closes = indent(line) == indent(lines[first]) && starts_with(line, &["}", ")", "]", "{"]);
        if indent(line) <= indent(lines[first]) && !closes {
            break;
        }
        length = index + 1;
    }
    length
}

/// Closes the gaps that dropped items leave.
pub fn without_double_blanks(source: &str) -> String {
    let mut lines: Vec<_> = source.trim_end().lines().collect();
    lines.dedup_by(|line, before| line.is_empty() && (before.is_empty() || before.ends_with('{')));
    lines.join("\n").replace("\n\n}", "\n}") + "\n"
}

#[cfg(test)]
mod tests {
    use super::keep;

    const SOURCE: &str = "\
// only: a b
/// Documented.
#[inline]
fn long(
    argument: u8,
) {
    // only: a
    let wrapped =
        1;

    last();
}

fn always() {}";

    #[test]
    fn an_item_goes_whole_unless_a_tag_matches() {
        assert_eq!(keep(SOURCE, &["c"]), ["", "fn always() {}"]);
        let outer = "/// Documented.\n#[inline]\nfn long(\n    argument: u8,\n) {\n\n    last();\n}\n\nfn always() {}";
        assert_eq!(keep(SOURCE, &["b"]).join("\n"), outer);
        assert_eq!(keep(SOURCE, &["a"]).len(), SOURCE.lines().count() - 2);
    }
}
