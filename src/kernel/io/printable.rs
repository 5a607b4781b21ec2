//! The types that a writer prints.

use std::convert::TryFrom;
use std::fmt;
use std::io::Write;

use super::error::stop;
use super::writer::Writer;
use crate::kernel::print::digits::POWERS_OF_TEN;

/// What [`Writer::line`] takes: any integer, float, `bool`, `char` or string, as `Display` shows
/// it; a slice or `Vec` of bytes, as text; and a tuple or an array, with spaces between its values.
///
/// An array of `u8` could be either, so it does not compile. For text write `&bytes[..]`, and for numbers
/// use [`Writer::words`].
///
/// ```compile_fail
/// gridhop::io::Writer::stdout().line(b"YES");
/// ```
pub trait Printable {
    #[doc(hidden)]
    const IS_BYTE: bool = false;

    /// Prints the value, as [`Writer::put`] does.
    fn print_to<W: Write>(&self, writer: &mut Writer<W>);
}

/// A float with so many digits after its point: `Fixed(0.5, 3)` prints `0.500`.
#[derive(Clone, Copy, Debug)]
pub struct Fixed(pub f64, pub usize);

impl Fixed {
    /// A float is `mantissa / 2^shift`, so 128 bits hold its fraction times a power of ten exactly.
    #[inline]
    fn print<W: Write>(self, writer: &mut Writer<W>) {
        const STORED_BITS: u32 = f64::MANTISSA_DIGITS - 1;
        let Fixed(value, places) = self;
        let bits = value.abs().to_bits();
        let shift = 1075 - (bits >> STORED_BITS) as i32;
        if shift < 1 || places > 18 {
            return self.print_slowly(writer);
        }
        // Anything smaller, zero included, rounds to zero all the same.
        let shift = shift.min(127);
        let mantissa = bits % (1 << STORED_BITS) + (1 << STORED_BITS);
        let whole = mantissa >> shift.min(63);
        let one = POWERS_OF_TEN[places];
        let scaled = u128::from(mantissa - (whole << shift.min(63))) * u128::from(one);
        // A tie goes to the even digit.
        let is_odd = (if places == 0 { whole.into() } else { scaled >> shift }) & 1;
        let fraction = ((scaled + (1 << (shift - 1)) - 1 + is_odd) >> shift) as u64;
        let carry = u64::from(fraction == one);
        writer.integer(value.is_sign_negative(), whole + carry);
        if places > 0 {
            writer.fraction(fraction + one - carry * one);
        }
    }

    #[cold]
    fn print_slowly<W: Write>(self, writer: &mut Writer<W>) {
        // No float has more places, and the standard library refuses a great many.
        let places = self.1.min(1074);
        writer.put(format_args!("{:.*}", places, self.0));
        if self.0.is_finite() {
            (places..self.1).for_each(|_| writer.byte(b'0'));
        }
    }
}

macro_rules! printable {
    ($($kind:ty),*: |$value:ident, $writer:ident| $print:expr) => {$(
        impl Printable for $kind {
            #[inline(always)]
            #[allow(clippy::unnecessary_cast)]
            fn print_to<W: Write>(&self, $writer: &mut Writer<W>) {
                let $value = self;
                $print
            }
        }
    )*};
}

impl Printable for u8 {
    const IS_BYTE: bool = true;

    #[inline(always)]
    fn print_to<W: Write>(&self, writer: &mut Writer<W>) {
        writer.integer(false, u64::from(*self));
    }
}

printable!(u16, u32, u64, usize: |value, writer| writer.integer(false, *value as u64));
printable!(i8, i16, i32, i64, isize: |value, writer| writer.integer(*value < 0, value.unsigned_abs() as u64));
printable!(u128, i128: |value, writer| match i64::try_from(*value) {
    Ok(short) => writer.put(short),
    Err(_) => writer.put(format_args!("{}", value)),
});
printable!(f32, f64, bool: |value, writer| writer.put(format_args!("{}", value)));
printable!(Fixed: |value, writer| value.print(writer));
printable!(char: |value, writer| writer.text(value.encode_utf8(&mut [0; 4]).as_bytes()));
printable!(str, String, [u8], Vec<u8>: |value, writer| writer.text(value.as_ref()));
printable!(fmt::Arguments<'_>: |value, writer| writer.write_fmt(*value).unwrap_or_else(|error| stop(error)));

impl<T: Printable + ?Sized> Printable for &T {
    #[inline(always)]
    fn print_to<W: Write>(&self, writer: &mut Writer<W>) {
        T::print_to(self, writer);
    }
}

struct ArrayOf<T>(T);

impl<T: Printable> ArrayOf<T> {
    const HAS_ONE_MEANING: () =
        assert!(!T::IS_BYTE, "bytes may be text or numbers: print `&bytes[..]`, or use `words`");
}

impl<T: Printable, const N: usize> Printable for [T; N] {
    #[inline(always)]
    fn print_to<W: Write>(&self, writer: &mut Writer<W>) {
        let () = ArrayOf::<T>::HAS_ONE_MEANING;
        writer.spaced(self);
    }
}

macro_rules! printable_tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Printable, $($rest: Printable),*> Printable for ($first, $($rest),*) {
            #[inline(always)]
            #[allow(non_snake_case)]
            fn print_to<W: Write>(&self, writer: &mut Writer<W>) {
                let ($first, $($rest),*) = self;
                $first.print_to(writer);
                $(
                    writer.byte(b' ');
                    $rest.print_to(writer);
                )*
            }
        }
        printable_tuples!($($rest)*);
    };
}

printable_tuples!(A B C D E F G H);
