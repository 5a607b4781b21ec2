//! `gridhop bundle`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use gridhop::Problem;

use crate::bundle::{self, Target, cpp, stamp};
use crate::failure::{Failure, path_name, say, tame, warn};
use crate::language::Language;
use crate::names;
use crate::problems::{PROFILES, Profile, Solution};
use crate::sites::{ByteSource, Judge};
use crate::streams;

pub const HELP: &str = "\
Examples:
  gridhop bundle knight -o main.rs                 one of gridhop's solutions
  gridhop bundle knight --small                    the same in a short file, to read
  gridhop bundle room --judge swea -o main.cpp     the one that does best on this judge's data
  gridhop bundle template -o main.cpp              a program to start from
  gridhop bundle gridhop.h -o gridhop.h            the C++ reader and writer, for local work
  gridhop bundle main.cpp -o submission.cpp        your program, with the reader and writer added";

#[derive(clap::Args)]
pub struct Arguments {
    /// knight, room or torus; a .rs or .cpp file of yours; gridhop.h; or template
    #[arg(value_name = "WHAT")]
    what: PathBuf,
    /// The language [default: that of FILE's extension, else the judge's, else rust]
    #[arg(long)]
    lang: Option<Language>,
    /// Make the file for this judge, and say what to select there
    #[arg(long, value_name = "NAME", value_parser = names::judges())]
    judge: Option<&'static Judge>,
    /// Print a problem's short program, which has no vector code
    #[arg(long)]
    small: bool,
    /// The method of a problem's file; bitboard and index exist in Rust only
    #[arg(long, value_parser = names::any_of(PROFILES.iter().flat_map(|profile| profile.solutions).map(|one| one.engine)))]
    engine: Option<String>,
    /// Look for a C++ program's headers in DIR too; may be repeated
    #[arg(short = 'I', value_name = "DIR", value_parser = names::folder)]
    folders: Vec<PathBuf>,
    /// Write to FILE, not to standard output
    #[arg(short, long, value_name = "FILE", default_value = "-", hide_default_value = true)]
    output: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { what, judge, engine, output, .. } = arguments;
    let profile = PROFILES.iter().find(|profile| what.as_os_str() == profile.problem.name());
    match (profile, what.to_str()) {
        (Some(profile), _) => arguments.solution(profile),
        _ if engine.is_some() => Err(Failure::usage("only a problem has engines: leave out --engine")),
        _ if arguments.small => Err(Failure::usage("only a problem has a small file: leave out --small")),
        (_, Some(cpp::HEADER_NAME)) => save(output, cpp::header(*judge).as_bytes()),
        (_, Some("template")) => arguments.template(),
        _ => arguments.program(),
    }
}

impl Arguments {
    /// The language that `--lang` asks for, or else the extension of `-o`, if the judge takes it.
    fn asked_language(&self) -> Result<Option<Language>, Failure> {
        let is_taken = |&language: &Language| self.judge.is_none_or(|judge| judge.takes(language));
        match (self.lang, self.judge) {
            (Some(asked), Some(judge)) if !is_taken(&asked) => {
                Err(Failure::usage(format_args!("{} does not take Rust: leave out --lang", judge.name)))
            }
            _ => Ok(self.lang.or(Language::of(&self.output).filter(is_taken))),
        }
    }

    /// The best of the problem's files among those that the options allow.
    fn choose<'a>(&self, profile: &'a Profile) -> Result<&'a Solution, Failure> {
        let problem = profile.problem;
        let has_engine = |one: &&Solution| self.engine.as_ref().is_none_or(|name| name == one.engine);
        let of_engine = Vec::from_iter(profile.solutions.iter().filter(has_engine));
        if of_engine.is_empty() {
            return Err(Failure::usage(format_args!(
                "there is no such engine for {problem}: leave out --engine"
            )));
        }
        let asked = self.asked_language()?;
        let must_be_small = self.small || asked == Some(Language::Cpp98);
        let is_allowed = |one: &&Solution| {
            asked.is_none_or(|asked| asked.extension() == one.language().extension())
                && self.judge.is_none_or(|judge| judge.takes(one.language()))
                && (one.is_small() || !must_be_small)
        };
        let is_tiny = self.judge.is_some() && profile.has_tiny_tests;
        let wants_small = self.lang.is_none() && is_tiny;
        let wants_rust = !is_tiny && self.judge.is_none_or(|judge| judge.language == Language::Rust);
        let drawbacks = |one: &&Solution| {
            let fits = |judge: &Judge| {
                judge.has_space_for(bundle::submission(one, self.judge, ByteSource::Fread).as_bytes())
            };
            let is_rust = one.language() == Language::Rust;
            (one.is_small() != wants_small, !self.judge.is_none_or(fits), is_rust != wants_rust)
        };
        of_engine.into_iter().filter(is_allowed).min_by_key(drawbacks).ok_or_else(|| {
            Failure::usage(format_args!(
                "there is no {}{} submission in {}: leave out --engine, or choose another language",
                if self.small { "small " } else { "" },
                self.engine.as_deref().unwrap_or_default(),
                asked.unwrap_or(Language::Cpp).title(),
            ))
        })
    }

    fn solution(&self, profile: &Profile) -> Result<(), Failure> {
        self.judge.iter().try_for_each(|judge| judge.check_sets(profile.problem))?;
        let solution = self.choose(profile)?;
        let language = solution.language();
        let is_fallback = self.lang == Some(Language::Cpp98);
        let bytes = self.judge.map_or(ByteSource::Fread, |judge| judge.byte_source(is_fallback));
        self.deliver(
            language,
            bundle::submission(solution, self.judge, bytes).as_bytes(),
            Some(profile.problem),
        )?;
        // The fallback is worth naming only if it is another file.
        if let Some(judge @ Judge { name, .. }) = self.judge
            && (language, bytes) != (Language::Cpp98, judge.byte_source(true))
            && language != Language::Rust
        {
            say(format_args!(
                "If it refuses this file, or fails it, make the plainer one: --judge {name} --lang cpp98"
            ));
        }
        if self.judge.is_some_and(Judge::needs_pragma) {
            let place = if language == Language::Cpp98 { "this file" } else { "that one" };
            say(format_args!(
                "Try {place} first with this line at its top, which makes it far faster: {}",
                cpp::PRAGMA
            ));
        }
        Ok(())
    }

    fn template(&self) -> Result<(), Failure> {
        let language =
            self.asked_language()?.or(self.judge.map(|judge| judge.language)).unwrap_or(Language::Rust);
        if self.output.metadata().is_ok_and(|about| about.is_file() && about.len() > 0) {
            let name = path_name(&self.output);
            return Err(Failure::usage(format_args!(
                "{name} exists, and would be overwritten: choose another name"
            )));
        }
        streams::save(&self.output, bundle::template(language).as_bytes())?;
        warn_of_extension(&self.output, language);
        Ok(())
    }

    fn program(&self) -> Result<(), Failure> {
        let name = path_name(&self.what);
        let language = Language::of(&self.what).ok_or_else(|| {
            let problems = Vec::from_iter(PROFILES.iter().map(|profile| profile.problem.name())).join(", ");
            Failure::usage(format_args!(
                "cannot bundle {name}: expected {problems}, a .rs or .cpp file, gridhop.h or template"
            ))
        })?;
        if self.lang.is_some_and(|asked| asked != language) {
            return Err(Failure::usage(format_args!("{name} has one form only: leave out --lang")));
        }
        if let Some(judge) = self.judge.filter(|judge| !judge.takes(language)) {
            return Err(Failure::usage(format_args!("{} does not take Rust", judge.name)));
        }
        let bundled = bundle::program(
            &self.what,
            language,
            Target { judge: self.judge, folders: &self.folders, ..Target::default() },
        )?;
        for source in bundled.sources.iter().filter_map(|source| File::open(source).ok()) {
            streams::spare(&source, &self.output)?;
        }
        bundled.refusal.iter().try_for_each(|cause| Err(Failure::usage(cause)))?;
        bundled.warnings.iter().for_each(warn);
        self.deliver(language, &bundled.text, None)
    }

    fn deliver(&self, language: Language, source: &[u8], problem: Option<Problem>) -> Result<(), Failure> {
        save(&self.output, source)?;
        warn_of_extension(&self.output, language);
        if let Some(judge) = self.judge {
            say(judge.advice(language, problem));
            judge.doubts(language, source).iter().for_each(warn);
        }
        Ok(())
    }
}

/// Writes `text` with its stamp, after keeping a copy of any file there that is the user's own work.
fn save(output: &Path, text: &[u8]) -> Result<(), Failure> {
    let text = &*stamp::stamped(text.into());
    let is_file = output.as_os_str() != "-" && output.is_file();
    let name = path_name(output);
    let old = if is_file {
        fs::read(output).map_err(|error| streams::unreadable(&name, &error))?
    } else {
        Vec::new()
    };
    if !old.is_empty() && old != text && !stamp::is_unedited(&old) {
        let mut copy = output.as_os_str().to_owned();
        copy.push("~");
        // An earlier copy stays too.
        while Path::new(&copy).symlink_metadata().is_ok() && fs::read(&copy).ok().as_ref() != Some(&old) {
            copy.push("~");
        }
        streams::save(copy.as_ref(), &old)?;
        say(format_args!(
            "Note: {name} was not as gridhop wrote it, so it is kept as {}.",
            path_name(copy.as_ref())
        ));
    }
    streams::save(output, text)
}

fn warn_of_extension(output: &Path, language: Language) {
    let Some(extension) = output.extension().map(|extension| extension.to_string_lossy()) else { return };
    let fits = Language::of(output).is_some_and(|named| named.extension() == language.extension());
    if !fits && extension != "txt" {
        let name = path_name(output);
        warn(format_args!(
            "{name} holds {}, which its extension .{} does not match",
            language.title(),
            tame(&extension, 20)
        ));
    }
}
