//! The compiler's flags: the judge's, those of `--debug` and `--keep`, and last the user's, which win.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::Builder;
use super::compiler::Compiler;
use crate::failure::{Failure, path_name, warn};
use crate::language::Language;
use crate::process::CAN_LIMIT_STACK;
use crate::sites;

const RUST_CHECKS: &str = "-g -Cdebug-assertions -Coverflow-checks";
const CPP_CHECKS: &str =
    "-O1 -g -fno-builtin -D_GLIBCXX_DEBUG -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG";
/// GCC's `undefined` leaves out a float that is too large for its integer. With builtins it would also fold one.
const SANITIZERS: &str = "-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all";
/// For a compiler that lacks the sanitizers' libraries, as MinGW does.
const TRAPS: &str = "-fsanitize=undefined,float-cast-overflow -fsanitize-undefined-trap-on-error";
/// From the newest that a judge takes down. An older compiler knows a standard by its draft's name.
const STANDARDS: [&str; 5] = ["++23", "++2b", "++20", "++2a", "++17"];
const CPP_17: u32 = 201_703;

#[derive(Hash)]
pub struct Flags {
    ours: Vec<String>,
    pub users: Vec<String>,
    /// Where a C++ compiler looks for the user's headers, besides the source's folder.
    pub folders: Vec<PathBuf>,
}

impl Flags {
    pub fn new(builder: &Builder, compiler: &Compiler) -> Flags {
        let language = compiler.language;
        let is_rust = language == Language::Rust;
        let given = builder.flags.iter().filter(|_| builder.flags_language.is_none_or(|one| one == language));
        let mut users =
            Vec::from_iter(given.flat_map(|words| &words.split).map(|word| word.to_string_lossy().into()));
        let given = |start: &str| users.iter().any(|flag: &String| flag.starts_with(start));

        let mut ours = sites::flags(builder.judge, language).to_owned();
        // rustc refuses an option that comes twice.
        if let Some((rest, _)) = ours.split_once(" --edition").filter(|_| given("--edition")) {
            ours = rest.into();
        }
        let mut ours = Vec::from_iter(ours.split(' ').map(str::to_owned));
        let mut add = |flags: &str| ours.extend(flags.split(' ').map(str::to_owned));
        match (builder.has_checks, is_rust) {
            (true, true) => add(RUST_CHECKS),
            (true, false) => {
                add(&format!("{CPP_CHECKS} {}", if compiler.has_sanitizers() { SANITIZERS } else { TRAPS }))
            }
            (false, _) if builder.has_symbols => add("-g"),
            _ => {}
        }
        if let Some(bytes) = builder.stack_bytes.filter(|_| !CAN_LIMIT_STACK) {
            add(&match language {
                Language::Rust if compiler.identity.version.contains("msvc") => {
                    format!("-Clink-arg=/STACK:{bytes}")
                }
                Language::Rust => format!("-Clink-arg=-Wl,--stack,{bytes}"),
                _ => format!("-Wl,--stack,{bytes}"),
            });
        }
        // Neither macOS nor a sanitizer links statically.
        let is_dynamic = cfg!(target_vendor = "apple") || builder.has_checks || given("-fsanitize");
        let sets = |short, long| is_rust && users.iter().any(|flag| flag == short || flag.contains(long));
        ours.retain(|flag| match &**flag {
            "-static" => !is_dynamic,
            _ if language == Language::C && flag.starts_with("-std=") => false,
            "-O2" => !builder.has_checks,
            "-O" => !sets("-O", "opt-level"),
            "-g" => !sets("-g", "debuginfo"),
            _ => true,
        });

        if is_rust {
            return Flags { ours, users, folders: Vec::new() };
        }
        users.extend((language == Language::C).then(|| "-lm".to_owned()));
        users.extend(builder.folders.iter().map(|folder| format!("-I{}", folder.display())));
        Flags { folders: header_folders(&users), ours, users }
    }

    /// The user's come after the source, as a library must.
    pub fn arguments(&self, source: &Path) -> Vec<OsString> {
        let is_like_a_flag = source.to_string_lossy().starts_with('-');
        let source = Path::new(if is_like_a_flag { "." } else { "" }).join(source);
        let [ours, users] = [&self.ours, &self.users].map(|flags| flags.iter().map(OsString::from));
        ours.chain([source.into()]).chain(users).collect()
    }

    pub fn defines_online_judge(&self) -> bool {
        self.ours.iter().chain(&self.users).any(|flag| flag.contains("ONLINE_JUDGE"))
    }

    /// Returns the first flag that may name a library, another source, or a precompiled header.
    pub fn named_file(&self) -> Option<&str> {
        let is_library = |flag: &str| {
            ["-l", "-L", "-B", "@", "--extern", "-include"].iter().any(|start| flag.starts_with(start))
        };
        self.users.iter().map(String::as_str).find(|&flag| {
            is_library(flag) && !["-lm", "-lpthread"].contains(&flag)
                || flag.contains("profile")
                || flag
                    .split(['=', ','])
                    .any(|part| Path::new(part).is_file() || part.starts_with("-l") && part != flag)
        })
    }

    /// Asks for the judge's standard by a name that the compiler knows; with none, for C++17 at least.
    pub fn settle_standard(&mut self, compiler: &Compiler) -> Result<(), Failure> {
        let is_standard = |flag: &String| flag.starts_with("-std=") || flag.starts_with("--std");
        if compiler.language != Language::Cpp {
            return Ok(());
        }
        if self.users.iter().any(is_standard) {
            self.ours.retain(|flag| !is_standard(flag));
        } else if let Some(flag) = self.ours.iter_mut().find(|flag| is_standard(flag)) {
            let Some(stem) = flag.strip_suffix(STANDARDS[0]).map(str::to_owned) else { return Ok(()) };
            for (index, name) in STANDARDS.iter().enumerate() {
                if compiler.standard(Some(&format!("{stem}{name}")))?.is_some() {
                    if index >= 2 {
                        warn(format_args!(
                            "the judge has {flag}, which this compiler lacks; CXX picks another"
                        ));
                    }
                    *flag = format!("{stem}{name}");
                    break;
                }
            }
        } else if compiler.standard(None)?.is_some_and(|own| own < CPP_17) {
            self.ours.push("-std=gnu++17".into());
        }
        Ok(())
    }
}

fn header_folders(flags: &[String]) -> Vec<PathBuf> {
    let named = |(index, flag): (usize, &String)| {
        let rest =
            ["-I", "-iquote", "-isystem", "-idirafter"].iter().find_map(|start| flag.strip_prefix(start))?;
        Some(PathBuf::from(if rest.is_empty() { flags.get(index + 1)? } else { rest }))
    };
    flags.iter().enumerate().filter_map(named).collect()
}

/// Words after a source file go to the program, though a compiler may have been meant.
pub fn warn_of_misplaced(name: &str, arguments: &[OsString]) {
    const STARTS: &str = "-O -D -U -W -I -L -C -std --std -fsanitize -fno- -fopenmp -ffast-math -fstack -ftrapv -march= \
                          -mtune= -mavx -msse -ggdb -pedantic --edition --cfg";
    const WHOLE: &str = "-g -g1 -g2 -g3 -w -lm -lpthread -pthread -static -m32 -m64 -pg -pipe";
    const OURS: &str =
        "--debug --flags --judge --keep --tests --gen --against --checker --tolerance --stack-limit";
    for word in arguments.iter().map(|word| path_name(word.as_ref())) {
        let advice = if OURS.split(' ').any(|option| word.split('=').next() == Some(option)) {
            "gridhop: put it before the `--`".to_owned()
        } else if WHOLE.split(' ').any(|flag| flag == word)
            || STARTS.split(' ').any(|start| word.starts_with(start))
        {
            format!("the compiler: for that, put `--flags {word}` before the `--`")
        } else {
            continue;
        };
        warn(format_args!("{word} goes to the program {name}, and not to {advice}"));
    }
}
