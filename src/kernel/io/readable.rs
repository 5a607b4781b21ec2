//! The types that a reader gives.

use std::io::Read;

use super::error::ReadError;
use super::reader::Reader;

/// What [`Reader::read`] gives: any integer, `f32`, `f64`, `char`, `String`, a token's bytes as
/// a `Vec<u8>` or its characters as a `Vec<char>`, and tuples of up to eight values and arrays of any length.
///
/// Each takes one token, and accepts what `str::parse` does, except a float too large for its
/// type. So a `char` is a token of one character: read a row of them as a `Vec<char>`.
pub trait Readable: Sized {
    /// Reads one value, as [`Reader::try_read`] does.
    ///
    /// # Errors
    /// Those of `try_read`.
    fn read_from<R: Read>(reader: &mut Reader<R>) -> Result<Self, ReadError>;
}

macro_rules! readable {
    ($($kind:ident)*: |$reader:ident, $name:ident| $read:expr) => {$(
        impl Readable for $kind {
            #[inline(always)]
            fn read_from<R: Read>($reader: &mut Reader<R>) -> Result<Self, ReadError> {
                let $name = stringify!($kind);
                $read
            }
        }
    )*};
}

readable!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize: |reader, name| reader.cursor.integer(name));
readable!(char String: |reader, name| reader.cursor.parse(name, |text| text.parse().ok()));
readable!(f32 f64: |reader, name| {
    let exact = reader.cursor.decimal(|decimal| {
        // The type holds a power of ten if it holds the odd factor.
        let odd_factor = decimal.power >> decimal.power.trailing_zeros();
        let sign = [1.0, -1.0][usize::from(decimal.is_negative)];
        ((decimal.digits | odd_factor) >> Self::MANTISSA_DIGITS == 0)
            .then(|| sign * (decimal.digits as Self / decimal.power as Self))
    });
    exact.map_or_else(|| reader.cursor.parse(name, |text| {
        // Digits that make an infinity are a number outside the type.
        text.parse().ok().filter(|float: &Self| !float.is_infinite() || !text.contains(|one: char| one.is_ascii_digit()))
    }), Ok)
});

impl Readable for Vec<u8> {
    fn read_from<R: Read>(reader: &mut Reader<R>) -> Result<Self, ReadError> {
        reader.cursor.token("a token").map(<[u8]>::to_vec)
    }
}

impl Readable for Vec<char> {
    fn read_from<R: Read>(reader: &mut Reader<R>) -> Result<Self, ReadError> {
        reader.cursor.parse("Vec<char>", |text| Some(text.chars().collect()))
    }
}

macro_rules! readable_tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Readable, $($rest: Readable),*> Readable for ($first, $($rest),*) {
            #[inline(always)]
            fn read_from<R: Read>(reader: &mut Reader<R>) -> Result<Self, ReadError> {
                Ok(($first::read_from(reader)?, $($rest::read_from(reader)?),*))
            }
        }
        readable_tuples!($($rest)*);
    };
}

readable_tuples!(A B C D E F G H);

impl<T: Readable, const N: usize> Readable for [T; N] {
    #[inline(always)]
    fn read_from<R: Read>(reader: &mut Reader<R>) -> Result<Self, ReadError> {
        let mut values = [(); N].map(|()| None);
        for value in &mut values {
            *value = Some(T::read_from(reader)?);
        }
        Ok(values.map(Option::unwrap))
    }
}
