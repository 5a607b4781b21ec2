//! Criterion's unit of time, for one item of a call's work.

use std::time::Instant;

use criterion::measurement::{Measurement, ValueFormatter, WallTime};

/// Nanoseconds as a float, since an item often takes less than one.
pub struct PerItem;

impl Measurement for PerItem {
    type Intermediate = Instant;
    type Value = f64;

    fn start(&self) -> Instant {
        Instant::now()
    }

    fn end(&self, started: Instant) -> f64 {
        started.elapsed().as_secs_f64() * 1e9
    }

    fn add(&self, a: &f64, b: &f64) -> f64 {
        a + b
    }

    fn zero(&self) -> f64 {
        0.0
    }

    fn to_f64(&self, nanoseconds: &f64) -> f64 {
        *nanoseconds
    }

    fn formatter(&self) -> &dyn ValueFormatter {
        WallTime.formatter()
    }
}
