//! Which of the user's lines each line of a bundle is.

/// Lines that follow one another in both.
struct Stretch {
    in_bundle: usize,
    file: String,
    in_file: usize,
}

#[derive(Default)]
pub struct Origins(Vec<Stretch>);

impl Origins {
    /// Notes that what follows `text` is that `line` of `file`.
    pub fn start(&mut self, text: &str, file: &str, line: usize) {
        let in_bundle = 1 + memchr::memchr_iter(b'\n', text.as_bytes()).count();
        self.0.push(Stretch { in_bundle, file: file.into(), in_file: line });
    }

    /// The file and the line.
    pub fn of(&self, line: usize) -> Option<(&str, usize)> {
        let stretch = self.0.iter().rfind(|stretch| stretch.in_bundle <= line)?;
        Some((&stretch.file, stretch.in_file + line - stretch.in_bundle))
    }

    /// A line of a message from rustc, which calls the bundle `name`, with the user's place in it.
    pub fn translated(&self, message: &str, name: &str) -> Option<String> {
        if let Some((start, place)) = message.split_once(&format!("--> {name}:")) {
            let (line, column) = place.split_once(':')?;
            let (file, line) = self.of(line.parse().ok()?)?;
            return Some(format!("{start}--> {file}:{line}:{column}"));
        }
        let (margin, code) = message.split_once(" |")?;
        let (_, line) = self.of(margin.trim().parse().ok()?)?;
        Some(format!("{line:0$} |{code}", margin.len()))
    }

    /// As `file:line`.
    pub fn place(&self, line: usize) -> String {
        self.of(line).map_or(format!("line {line}"), |(file, line)| format!("{file}:{line}"))
    }
}
