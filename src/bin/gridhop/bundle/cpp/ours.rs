//! Our C++ files as one text: each follows its own includes, and comes once.

use super::habits::Habits;
use crate::bundle::{Embedded, Reader};

macro_rules! files {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/cpp/", $name)))),*]
    };
}

const FILES: &[Embedded] = files!(
    "answers.h" "avx2.h" "base.h" "buffers.h" "convert.h" "cursor.h" "decimal.h" "ends.h" "ends_avx2.h"
    "floats.h" "gridhop.h" "input.h" "integers.h" "knight.cpp" "numbers.h" "output.h" "print.h" "room.cpp"
    "scan.h" "scan_avx2.h" "slots.h" "stream.h" "streams.h" "text.h" "tiny.h" "tokens.h" "torus.cpp"
    "values.h" "vectors.h" "word.h"
);

/// How bytes come in and go out.
#[derive(Clone, Copy, PartialEq)]
pub enum Stream {
    Direct,
    Stdio,
}

/// The conditions that depend on these fields alone are settled, and leave no trace.
pub struct Amalgam {
    stream: Stream,
    reader: Reader,
    /// Unless it is known, the conditions on it stay.
    habits: Option<Habits>,
    added: Vec<&'static str>,
}

impl Amalgam {
    pub fn new(stream: Stream, reader: Reader, habits: Option<Habits>) -> Amalgam {
        Amalgam { stream, reader, habits, added: Vec::new() }
    }

    fn is_defined(&self, name: &str) -> Option<bool> {
        match name {
            "GRIDHOP_STDIO" => Some(self.stream == Stream::Stdio),
            "GRIDHOP_SHARED_INPUT" => self.habits.map(|habits| habits.input.is_some()),
            "GRIDHOP_SHARED_OUTPUT" => self.habits.map(|habits| habits.output.is_some()),
            "GRIDHOP_USUAL_FORMAT" => self.habits.map(|habits| !habits.may_change_format),
            "GRIDHOP_ONE_CPU" => self.habits.map(|habits| !habits.may_name_a_cpu),
            "GRIDHOP_NO_VECTORS" => Some(self.reader == Reader::Smallest),
            "GRIDHOP_AVX2" if self.reader == Reader::Smallest => Some(false),
            _ => None,
        }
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
