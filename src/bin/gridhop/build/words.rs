//! A command or a list of flags in one argument.

use std::ffi::OsString;
use std::path::Path;

/// As it was typed, and split as a shell would.
#[derive(Clone)]
pub struct Words {
    pub typed: String,
    pub split: Vec<OsString>,
}

pub fn words(typed: &str) -> Result<Words, &'static str> {
    // On Windows a backslash is part of a path, and escapes nothing.
    let split = match Path::new(typed).is_file() {
        true => Some(vec![typed.to_owned()]),
        false => shlex::split(&if cfg!(windows) { typed.replace('\\', "/") } else { typed.to_owned() }),
    };
    let split =
        split.filter(|split| !split.is_empty()).ok_or("expected some words, with their quotes closed")?;
    Ok(Words { typed: typed.to_owned(), split: split.into_iter().map(OsString::from).collect() })
}

/// As `words`, but it refuses what only a shell would understand. No shell runs the command.
pub fn command(typed: &str) -> Result<Words, &'static str> {
    let length = |words: &Words| words.split.iter().map(|word| word.len()).sum::<usize>();
    let command = words(typed)?;
    // Blanked out, an operator shortens the words only if it stood outside quotes.
    let blanked = words(&typed.replace(['|', '&', ';', '<', '>', '`', '$'], " "));
    if !Path::new(typed).is_file() && !blanked.is_ok_and(|blanked| length(&blanked) == length(&command)) {
        return Err(
            "no shell runs this command, so | & ; < > ` and $ would be arguments: write it as \"sh -c '...'\", or quote them",
        );
    }
    Ok(command)
}
