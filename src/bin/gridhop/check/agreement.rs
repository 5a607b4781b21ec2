//! Outputs that agree prove nothing if the reference has not really answered. That happens when it and
//! the program both use files, such as `input.txt` and `output.txt`, in place of the standard streams.

use super::test::Test;
use crate::failure::Failure;

/// What a reference has printed for the inputs on which the program agreed with it.
#[derive(Default)]
pub struct Agreement {
    inputs: usize,
    first_output: Vec<u8>,
    outputs_differ: bool,
    has_read: bool,
}

impl Agreement {
    pub fn take(&mut self, test: &Test) {
        let Some(has_read) = test.reference_read else { return };
        let output = test.expected.trim_ascii();
        if self.inputs == 0 {
            self.first_output = output.into();
        }
        self.inputs += 1;
        self.outputs_differ |= output != self.first_output;
        self.has_read |= has_read;
    }

    pub fn check(&self) -> Result<(), Failure> {
        let cause = match self.inputs {
            0 => return Ok(()),
            _ if self.outputs_differ => return Ok(()),
            _ if self.first_output.is_empty() => "printed nothing",
            2.. if !self.has_read => "printed the same for each input, and never read it",
            _ => return Ok(()),
        };
        Err(Failure::usage(format_args!(
            "the outputs agree, but only because the reference {cause}: it must read standard input and \
             write standard output, and no file such as input.txt or output.txt"
        )))
    }
}
