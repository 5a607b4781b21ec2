//! Two outputs, token by token.

pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

/// Which tokens count as equal, besides those that are.
#[derive(Clone, Copy)]
pub struct Leniency {
    /// The error allowed in a float.
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
}

impl Leniency {
    /// The index of the first token that differs, or that only one side has.
    pub fn first_difference(self, expected: &[u8], actual: &[u8]) -> Option<usize> {
        let ended = |text| tokens(text).map(Some).chain([None]);
        ended(expected).zip(ended(actual)).position(|(expected, actual)| {
            expected != actual
                && !expected.zip(actual).is_some_and(|(expected, actual)| self.allows(expected, actual))
        })
    }

    fn allows(self, expected: &[u8], actual: &[u8]) -> bool {
        self.ignores_case && expected.eq_ignore_ascii_case(actual)
            || self.tolerance.is_some_and(|tolerance| are_close(expected, actual, tolerance))
    }
}

/// Whether the absolute or the relative error is at most `tolerance`. Two integers must be equal.
fn are_close(expected: &[u8], actual: &[u8], tolerance: f64) -> bool {
    let is_integer = |token: &[u8]| !token.iter().any(|byte| b".eE".contains(byte));
    if is_integer(expected) && is_integer(actual) {
        return [expected, actual].iter().all(|token| matches!(*token, b"0" | b"-0"));
    }
    let float = |token| str::from_utf8(token).ok()?.parse::<f64>().ok().filter(|float| float.is_finite());
    let Some((expected, actual)) = float(expected).zip(float(actual)) else { return false };
    let allowed = tolerance * expected.abs().max(1.0);
    // All three were rounded when they were parsed, which must not tip an error that equals the tolerance.
    let rounding = f64::EPSILON * expected.abs().max(actual.abs()) + 2.0 * f64::EPSILON * allowed;
    (expected - actual).abs() <= allowed + rounding.min(allowed)
}

/// How two outputs with the same tokens are laid out. Blanks at the end of a line do not count.
pub enum Layout {
    Same,
    OtherLines,
    OtherSpacing,
}

impl Layout {
    pub fn of(expected: &[u8], actual: &[u8]) -> Layout {
        let lines =
            |text| <[u8]>::trim_ascii_end(text).split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
        let gaps =
            |line| <[u8]>::split(line, |byte| !byte.is_ascii_whitespace()).filter(|gap| !gap.is_empty());
        let counts = |text| lines(text).map(|line| tokens(line).count());
        if !counts(expected).eq(counts(actual)) {
            Layout::OtherLines
        } else if !lines(expected)
            .zip(lines(actual))
            .all(|(expected, actual)| gaps(expected).eq(gaps(actual)))
        {
            Layout::OtherSpacing
        } else {
            Layout::Same
        }
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_equal_to_the_tolerance_is_right_and_a_larger_one_is_not() {
        let is_right = |expected: &str, actual: &str, tolerance| {
            let leniency = Leniency { tolerance, ignores_case: false };
            leniency.first_difference(expected.as_bytes(), actual.as_bytes()).is_none()
        };
        let decimal = |billionths: i64| format!("{billionths}e-9");
        for expected in (-1_000_000_000..=1_000_000_000).step_by(1_234_000) {
            for (error, is_within) in [(1000, true), (-1000, true), (1001, false), (-1001, false)] {
                assert_eq!(is_right(&decimal(expected), &decimal(expected + error), Some(1e-6)), is_within);
            }
        }
        assert!(is_right("300.0", "300.03", Some(1e-4)) && !is_right("300.0", "300.0301", Some(1e-4)));
        assert!(
            is_right("0", "-0", Some(0.0))
                && is_right("-0.000", "0", Some(0.0))
                && !is_right("0", "-0", None)
        );
        assert!(!is_right("0.1", "0.10000000000000002", Some(0.0)) && !is_right("1.0", "nan", Some(0.5)));
    }
}
