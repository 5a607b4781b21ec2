//! Two outputs, token by token.

pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

/// The index of the first token that differs, or that only one side has.
pub fn first_difference(expected: &[u8], actual: &[u8], tolerance: Option<f64>) -> Option<usize> {
    let ended = |text| tokens(text).map(Some).chain([None]);
    ended(expected).zip(ended(actual)).position(|(expected, actual)| {
        expected != actual
            && !expected.zip(actual).zip(tolerance).is_some_and(|((a, b), within)| are_close(a, b, within))
    })
}

/// Whether the absolute or the relative error is within `tolerance`. Two integers must be equal.
fn are_close(expected: &[u8], actual: &[u8], tolerance: f64) -> bool {
    let float = |token| str::from_utf8(token).ok()?.parse::<f64>().ok().filter(|float| float.is_finite());
    let is_integer = |token: &[u8]| !token.iter().any(|byte| b".eE".contains(byte));
    let is_near =
        |(expected, actual): (f64, f64)| (expected - actual).abs() <= tolerance * expected.abs().max(1.0);
    !(is_integer(expected) && is_integer(actual)) && float(expected).zip(float(actual)).is_some_and(is_near)
}

/// Whether each line of the two has as many tokens.
pub fn have_same_lines(expected: &[u8], actual: &[u8]) -> bool {
    let counts =
        |text| <[u8]>::trim_ascii_end(text).split(|&byte| byte == b'\n').map(|line| tokens(line).count());
    counts(expected).eq(counts(actual))
}

/// Where two outputs part, with the tokens of each there.
pub struct Difference {
    /// The line of the expected output, counted from 1. A problem of ours has a line for each case.
    pub line: usize,
    pub expected: Vec<u8>,
    pub actual: Vec<u8>,
}

impl Difference {
    /// Tokens after the last expected one count toward the last line.
    pub fn at(token: usize, expected: &[u8], actual: &[u8]) -> Difference {
        const SHOWN_BEFORE: usize = 3;
        const SHOWN_AFTER: usize = 20;
        let mut line = 1;
        let mut own = 0..0;
        for (text, number) in expected.split(|&byte| byte == b'\n').zip(1..) {
            let count = tokens(text).count();
            if count > 0 && own.end <= token {
                line = number;
                own = own.end..own.end + count;
            }
        }
        let first = own.start.max(token.saturating_sub(SHOWN_BEFORE));
        let end = if token < own.end { own.end.min(token + SHOWN_AFTER) } else { token + SHOWN_AFTER };
        let shown = |text| {
            let cut = (first > own.start).then_some(&b"..."[..]);
            Vec::from_iter(cut.into_iter().chain(tokens(text).take(end).skip(first))).join(&b' ')
        };
        Difference { line, expected: shown(expected), actual: shown(actual) }
    }
}
