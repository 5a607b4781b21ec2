//! Our C++ files as one text: each follows its own includes, and comes once.

use crate::bundle::Embedded;

macro_rules! files {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/cpp/", $name)))),*]
    };
}

const FILES: &[Embedded] = files!(
    "answers.h" "avx2.h" "base.h" "buffers.h" "c_input.h" "convert.h" "cursor.h" "decimal.h" "ends.h" "ends_avx2.h"
    "floats.h" "gridhop.h" "input.h" "integers.h" "knight.cpp" "numbers.h" "output.h" "print.h" "private_cursor.h" "reading.h" "room.cpp"
    "scan.h" "scan_avx2.h" "shared_cursor.h" "slots.h" "stream.h" "streams.h" "text.h" "tiny.h" "tokens.h" "torus.cpp"
    "values.h" "vectors.h" "word.h"
);

/// Our macros, each with whether it is defined.
pub type Settled = Vec<(&'static str, bool)>;

/// The conditions on the `settled` macros leave no trace.
pub struct Amalgam {
    settled: Settled,
    added: Vec<&'static str>,
}

impl Amalgam {
    pub fn new(settled: Settled) -> Amalgam {
        Amalgam { settled, added: Vec::new() }
    }

    fn is_defined(&self, name: &str) -> Option<bool> {
        self.settled.iter().find(|(own, _)| *own == name).map(|&(_, is_defined)| is_defined)
    }

    /// The file of this `name`, unless it has been added already.
    pub fn add(&mut self, name: &str) -> String {
        let &(name, file) =
            FILES.iter().find(|(own, _)| *own == name).expect("each of our files is embedded");
        if self.added.contains(&name) {
            return String::new();
        }
        self.added.push(name);
        // A file's opening comment stands above its own code, and not above what it includes.
        let opening = if file.starts_with("//") { file.find("\n\n").map_or(0, |end| end + 1) } else { 0 };
        let (mut included, mut text) = (String::new(), file[..opening].to_owned());
        // For each open condition: whether it holds, if that is settled.
        let mut open: Vec<Option<bool>> = Vec::new();
        for line in file[opening..].lines() {
            let (directive, rest) = line.split_once(' ').unwrap_or((line, ""));
            let is_settled = match directive {
                "#if" | "#ifdef" | "#ifndef" => {
                    open.push(self.is_defined(rest).map(|is_defined| is_defined == (directive == "#ifdef")));
                    open[open.len() - 1].is_some()
                }
                "#else" => open.last_mut().and_then(Option::as_mut).map(|holds| *holds = !*holds).is_some(),
                "#endif" => open.pop().flatten().is_some(),
                _ => line == "#pragma once",
            };
            match line.strip_prefix("#include \"") {
                _ if is_settled || open.contains(&Some(false)) => {}
                Some(name) if open.contains(&None) => text += &self.add(name.trim_end_matches('"')),
                Some(name) => included += &self.add(name.trim_end_matches('"')),
                None if line.is_empty() && text.ends_with("\n\n") => {}
                None => text.extend([line, "\n"]),
            }
        }
        included + "\n" + text.trim_start()
    }
}
