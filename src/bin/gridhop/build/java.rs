//! Java, built by `javac` before the clock starts.
//!
//! A judge takes pasted text, so people give the file any name. Nothing here parses Java: `javac` says
//! what the file must be called, and the classes that it writes say where `main` is.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::time::Duration;

use cafebabe::{ClassAccessFlags, ParseOptions};
use walkdir::WalkDir;

use super::Builder;
use super::compiler::show_errors;
use crate::failure::{Failure, path_name, say, warn};
use crate::process::{Ending, Limits, Program, Scratch, Trouble};
use crate::runtime::Runtime;
use crate::streams;

/// What judges call the class to run.
const USUAL_CLASSES: [&str; 2] = ["Main", "Solution"];
/// The least and the most that a JVM starts with, on any system.
const STACK_BYTES: [u64; 2] = [256 << 10, 1 << 30];
/// Without these, the locale would choose how a program reads and prints.
const ENCODINGS: [&str; 2] = ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8"];

/// Builds `source`, to be run with `arguments`.
pub fn program(builder: &Builder, source: &Path, arguments: &[OsString]) -> Result<Program, Failure> {
    let name = path_name(source);
    let scratch = Scratch::new()?;
    compile(builder, source, scratch.path())?;
    let class = main_class(&name, scratch.path())?;

    let rules = builder.judge.and_then(|judge| judge.java);
    if let Some((judge, rules)) = builder.judge.zip(rules).filter(|_| builder.option == "--")
        && class != rules.class
    {
        warn(format_args!("{} runs the class {}, and {name} has {class}", judge.name, rules.class));
    }
    // An older `java` may come first on the PATH, and could not load these classes.
    let beside_javac = which::which("javac").and_then(|javac| which::which(javac.with_file_name("java")));
    let mut command = vec![beside_javac.map_or("java".into(), OsString::from)];
    let judges = rules.iter().flat_map(|rules| rules.heap.iter().chain(rules.properties));
    command.extend(judges.chain(&ENCODINGS).map(OsString::from));
    command.extend(stack_option(builder));
    command.extend(["-cp".into(), scratch.path().into(), class.into()]);
    command.extend_from_slice(arguments);
    let runtime = Runtime::Java;
    Ok(Program { name, command, runtime, _scratch: Some(scratch), ..Program::default() })
}

/// A JVM makes the main thread's stack itself, whatever the system's limit is.
pub fn stack_option(builder: &Builder) -> Option<OsString> {
    let [least, most] = STACK_BYTES;
    builder.stack_bytes.map(|bytes| format!("-Xss{}k", bytes.clamp(least, most) >> 10).into())
}

fn compile(builder: &Builder, source: &Path, folder: &Path) -> Result<(), Failure> {
    let name = path_name(source);
    let (text, is_utf8) = text_of(source)?;
    say(format_args!("Building {name}: javac -encoding UTF-8 {name}"));
    let attempt = |class: &str| {
        let copy = folder.join(format!("{class}.java"));
        fs::write(&copy, &text).map_err(Trouble::NoScratch)?;
        let errors = javac(builder, &name, &copy, folder)?;
        fs::remove_file(&copy).map_err(Trouble::NoScratch)?;
        Ok::<_, Failure>(errors.map(|errors| errors.replace(&*copy.to_string_lossy(), &name)))
    };
    let mut errors = attempt(USUAL_CLASSES[0])?;
    if let Some(class) = errors.as_deref().and_then(public_class) {
        errors = attempt(class)?;
    }
    let Some(errors) = errors else { return Ok(()) };
    show_errors(errors.lines());
    let remark = if is_utf8 { "" } else { "; it is not in UTF-8, so only its comments may leave ASCII" };
    Err(Failure::usage(format_args!("{name} does not compile{remark}")))
}

/// The text, and whether the file's encoding is known. If it is not, as with Korean in Windows' own,
/// each byte beyond ASCII becomes an escape that `javac` refuses everywhere but in a comment.
fn text_of(source: &Path) -> Result<(String, bool), Failure> {
    let bytes = streams::text(source).map_err(Failure::into_usage)?;
    let escaped = |&byte: &u8| if byte.is_ascii() { char::from(byte).to_string() } else { r"\?".into() };
    Ok(match String::from_utf8(bytes) {
        Ok(text) => (text, true),
        Err(error) => (error.as_bytes().iter().map(escaped).collect(), false),
    })
}

/// Gives its errors, if it fails. The classes go to `folder`, and none from elsewhere is seen.
fn javac(builder: &Builder, name: &str, copy: &Path, folder: &Path) -> Result<Option<String>, Failure> {
    let options = ["javac", "-J-Duser.language=en", "-J-Dfile.encoding=UTF-8", "-encoding", "UTF-8"];
    let paths = ["-cp".as_ref(), folder, "-d".as_ref(), folder, copy];
    let program = Program::of(options.map(OsString::from).into()).with(paths);
    let limits = Limits { output: Some(1 << 20), ..Limits::of(Duration::MAX) };
    let run = builder.runner.run_on(&program, b"", limits).map_err(|trouble| match trouble {
        Trouble::NotStarted { reason, .. } => Failure::usage(format_args!(
            "cannot start javac, which builds {name}: {reason}; install a JDK, and put it on the PATH"
        )),
        other => other.into(),
    })?;
    Ok((run.ending != Ending::Exited(0)).then(|| String::from_utf8_lossy(&run.errors).into()))
}

/// The class that the file must be named after, if `javac` has said so.
fn public_class(errors: &str) -> Option<&str> {
    let (_, rest) = errors.split_once("should be declared in a file named ")?;
    let (class, _) = rest.split_once(".java")?;
    class.chars().all(|one| one.is_alphanumeric() || "_$".contains(one)).then_some(class)
}

/// The full name of the one class in `folder` that has `main`; among several, of the public one, or
/// else of the one that judges run.
fn main_class(name: &str, folder: &Path) -> Result<String, Failure> {
    let mut classes = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().flatten() {
        let bytes = fs::read(entry.path()).unwrap_or_default();
        let parsed =
            cafebabe::parse_class_with_options(&bytes, ParseOptions::default().parse_bytecode(false));
        let has_main = |class: &cafebabe::ClassFile| class.methods.iter().any(|method| method.name == "main");
        if let Some(class) = parsed.ok().filter(has_main) {
            let own_name = class.this_class.rsplit('/').next().unwrap_or_default();
            let is_public = class.access_flags.contains(ClassAccessFlags::PUBLIC) && !own_name.contains('$');
            let claim = (is_public, USUAL_CLASSES.contains(&own_name));
            classes.push((claim, class.this_class.replace('/', ".")));
        }
    }
    let best = classes.iter().map(|(claim, _)| *claim).max();
    let best = Vec::from_iter(classes.into_iter().filter(|(claim, _)| Some(*claim) == best).map(|one| one.1));
    match &best[..] {
        [class] => Ok(class.clone()),
        [] => Err(Failure::usage(format_args!("{name} has no class with a method main"))),
        _ => Err(Failure::usage(format_args!(
            "{name} has a method main in each of {}: make the one to run public",
            best.join(", ")
        ))),
    }
}
