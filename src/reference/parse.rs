//! The input formats, read a character at a time from the whole text.

use super::case::Case;
use crate::error::Error;
use crate::input::Location;
use crate::solve::Problem;
use crate::solve::Warning;

const SEPARATORS: &str = "\n\r \t;\u{a0}\u{2007}\u{202f}\u{3000}";

/// All that an input says.
#[derive(Debug, Default)]
pub struct Reading {
    /// The valid cases before any fault. A widened board has its new side, unless that overflows.
    pub cases: Vec<Case>,
    /// In input order.
    pub warnings: Vec<Warning>,
    /// The earliest fault, and the number of its case.
    pub fault: Option<(Location, u32, Error)>,
}

/// Reads an input whose knights and rooms have sides up to `max_side`.
pub fn read(problem: Problem, max_side: u32, bytes: &[u8]) -> Reading {
    let mut parser = Parser { text: decode(bytes), max_side, ..Parser::default() };
    if let Err((at, error)) = parser.input(problem) {
        let case = match (error, parser.origin_doubt) {
            (Error::MayCountFromOne { .. }, Some((case, _))) => case,
            _ => parser.reading.cases.len() as u32 + 1,
        };
        parser.reading.fault = Some((parser.locate(at), case, error));
    }
    parser.reading
}

/// Characters, and bytes that are none.
pub fn decode(bytes: &[u8]) -> Vec<Result<char, u8>> {
    let utf16 = |body: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = body.as_chunks();
        // A mark that was written twice is dropped twice.
        let pairs = &pairs[usize::from(pairs.first().is_some_and(|&pair| unit(pair) == 0xfeff))..];
        // A character that the end cuts short is one broken character, however many bytes it has.
        let cut_short = pairs.last().is_some_and(|&pair| (0xd800..0xdc00).contains(&unit(pair)));
        let characters = char::decode_utf16(pairs.iter().map(|&pair| unit(pair))).map(Result::ok);
        characters
            .chain(odd.iter().filter(|_| !cut_short).map(|_| None))
            .map(|character| Ok(character.unwrap_or('\u{fffd}')))
            .collect()
    };
    match bytes {
        [0xff, 0xfe, body @ ..] => utf16(body, u16::from_le_bytes),
        [0xfe, 0xff, body @ ..] => utf16(body, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, body @ ..] | body => body
            .utf8_chunks()
            .flat_map(|chunk| chunk.valid().chars().map(Ok).chain(chunk.invalid().iter().copied().map(Err)))
            .collect(),
    }
}

/// An error comes with the index of its character.
pub type Parsed<T> = Result<T, (usize, Error)>;

#[derive(Default)]
pub struct Parser {
    text: Vec<Result<char, u8>>,
    next: usize,
    pub number_start: usize,
    pub max_side: u32,
    pub reading: Reading,
    /// Of a knight's coordinates.
    pub has_zero: bool,
    pub has_side: bool,
    /// The first case whose answer would change if squares counted from 1.
    pub origin_doubt: Option<(u32, (usize, Error))>,
}

impl Parser {
    fn input(&mut self, problem: Problem) -> Parsed<()> {
        let title_has_digit = self.title();
        let promised = self.number(Error::Empty)?;
        let at_end = Error::CutShort { promised };
        for _ in 0..promised {
            let case = self.case(problem, at_end)?;
            self.reading.cases.push(case);
        }
        if let Some((_, fault)) = self.origin_doubt.filter(|_| self.has_side && !self.has_zero) {
            return Err(fault);
        }
        self.skip_separators();
        if title_has_digit && matches!(self.text.get(self.next), Some(Ok('0'..='9'))) {
            return Err((self.next, Error::CountInTitle));
        }
        if self.next < self.text.len() {
            self.reading.warnings.push(Warning::TrailingText(self.locate(self.next)));
        }
        Ok(())
    }

    /// Tells whether there was one with a digit in it.
    fn title(&mut self) -> bool {
        self.skip_separators();
        let line: Vec<_> =
            self.text[self.next..].iter().take_while(|unit| !matches!(unit, Ok('\n' | '\r'))).collect();
        let has_letter = line.iter().take(1024).any(|unit| unit.is_ok_and(char::is_alphabetic));
        if has_letter && !matches!(line[0], Ok('0'..='9')) {
            self.reading.warnings.push(Warning::Title(self.locate(self.next)));
            self.next += line.len();
            return line.iter().any(|unit| matches!(unit, Ok('0'..='9')));
        }
        false
    }

    pub fn side(&mut self, limit: u32, at_end: Error) -> Parsed<u32> {
        let side = self.number(at_end)?;
        self.require(side > 0, Error::ZeroSide)?;
        self.require(side <= limit, Error::SideTooLarge { side, limit })?;
        Ok(side)
    }

    /// Blames the last number unless `holds`.
    pub fn require(&self, holds: bool, error: Error) -> Parsed<()> {
        if holds { Ok(()) } else { Err((self.number_start, error)) }
    }

    pub fn number(&mut self, at_end: Error) -> Parsed<u32> {
        self.skip_separators();
        self.number_start = self.next;
        self.require(self.next < self.text.len(), at_end)?;
        let mut digits = String::from("0");
        while let Some(&Ok(digit @ '0'..='9')) = self.text.get(self.next) {
            digits.push(digit);
            self.next += 1;
        }
        let number = digits.parse().map_err(|_| (self.number_start, Error::NumberTooLarge))?;
        match self.text.get(self.next) {
            Some(Ok(',')) => Err((self.next, Error::Comma)),
            Some(&Ok(other)) if !SEPARATORS.contains(other) => {
                Err((self.next, Error::UnexpectedCharacter(other)))
            }
            Some(&Err(byte)) => Err((self.next, Error::NotText(byte))),
            _ => Ok(number),
        }
    }

    fn skip_separators(&mut self) {
        while matches!(self.text.get(self.next), Some(&Ok(character)) if SEPARATORS.contains(character)) {
            self.next += 1;
        }
    }

    pub fn locate(&self, index: usize) -> Location {
        let mut location = Location { line: 1, column: 1 };
        let mut previous = Ok(' ');
        for &unit in &self.text[..index] {
            match unit {
                Ok('\n') if previous == Ok('\r') => {}
                Ok('\n' | '\r') => location = Location { line: location.line + 1, column: 1 },
                // A byte in the middle of a character takes no column, even in a broken one.
                Err(0x80..=0xbf) => {}
                _ => location.column += 1,
            }
            previous = unit;
        }
        location
    }
}
