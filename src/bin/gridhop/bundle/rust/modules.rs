//! A Rust program as one text: each `mod name;` gets its file's text, found as the compiler finds it.

use std::path::{Path, PathBuf};

use syn::ext::IdentExt;
use syn::visit::{self, Visit};

use crate::bundle::{MOST_BYTES, MOST_DEPTH, Origins, identity};
use crate::failure::{Failure, path_name, tame};
use crate::streams;

#[derive(Default)]
pub struct Crate {
    pub text: String,
    pub origins: Origins,
    pub sources: Vec<PathBuf>,
    pub warnings: Vec<String>,
}

impl Crate {
    pub fn new(path: &Path) -> Result<Crate, Failure> {
        let mut program = Crate::default();
        program.add(path, folder_of(path), 0)?;
        Ok(program)
    }

    /// The file's own modules are in `folder`.
    fn add(&mut self, path: &Path, folder: PathBuf, depth: usize) -> Result<(), Failure> {
        let name = path_name(path);
        if depth > MOST_DEPTH || self.text.len() > MOST_BYTES {
            return Err(Failure::usage(format_args!("{name} is a module of itself")));
        }
        self.sources.push(identity(path));
        let mut text = String::from_utf8(streams::text(path)?)
            .map_err(|_| Failure::new(format_args!("{name} is not UTF-8, as Rust must be")))?;
        if text.starts_with("#!") && !text[2..].trim_start().starts_with('[') {
            text.replace_range(..2, "//");
        }
        let file = syn::parse_file(&text).map_err(|error| {
            Failure::new(format_args!(
                "{name}:{}: {}",
                error.span().start().line,
                tame(&error.to_string(), 200)
            ))
        })?;
        let mut finder = Finder { paths_from: folder_of(path), folder, declared: Vec::new() };
        finder.visit_file(&file);

        let mut copied = 0;
        self.origins.start(&self.text, &name, 1);
        for module in finder.declared {
            let Declared { semicolon, line, .. } = module;
            let found = match Vec::from_iter(module.files.iter().filter(|(file, _)| file.is_file()))[..] {
                _ if module.has_conditional_path => {
                    Err("a cfg_attr picks this module's file, which cannot be bundled")
                }
                [found] => Ok(found),
                [] if module.is_conditional => {
                    self.warnings
                        .push(format!("{name}:{line}: this module has no file, so the judge will lack it"));
                    continue;
                }
                [] => Ok(&module.files[0]),
                _ => Err("this module has both a NAME.rs and a NAME/mod.rs"),
            };
            let (file, folder) =
                found.map_err(|cause| Failure::usage(format_args!("{name}:{line}: {cause}")))?;
            self.text.extend([&text[copied..semicolon], " {\n"]);
            self.add(file, folder.clone(), depth + 1)?;
            self.text.push('\n');
            self.origins.start(&self.text, &name, line);
            self.text.push('}');
            copied = semicolon + 1;
        }
        self.text += &text[copied..];
        Ok(())
    }
}

fn folder_of(file: &Path) -> PathBuf {
    file.parent().unwrap_or(Path::new("")).into()
}

/// A `mod name;`.
struct Declared {
    semicolon: usize,
    line: usize,
    /// Where its file may be, each with the folder of that file's own modules.
    files: Vec<(PathBuf, PathBuf)>,
    is_conditional: bool,
    has_conditional_path: bool,
}

struct Finder {
    /// What a `#[path]` starts from, and what a name does.
    paths_from: PathBuf,
    folder: PathBuf,
    declared: Vec<Declared>,
}

impl Visit<'_> for Finder {
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        let named = |name: &'static str| module.attrs.iter().filter(move |one| one.path().is_ident(name));
        let path =
            named("path").find_map(|attribute| match &attribute.meta.require_name_value().ok()?.value {
                syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(path), .. }) => {
                    Some(self.paths_from.join(path.value()))
                }
                _ => None,
            });
        let stem = self.folder.join(module.ident.unraw().to_string());
        let Some(semicolon) = &module.semi else {
            let folder = path.unwrap_or(stem);
            let mut inner = Finder { paths_from: folder.clone(), folder, declared: Vec::new() };
            visit::visit_item_mod(&mut inner, module);
            return self.declared.append(&mut inner.declared);
        };
        let sets_path =
            |list: &syn::MetaList| list.tokens.clone().into_iter().any(|token| token.to_string() == "path");
        self.declared.push(Declared {
            semicolon: semicolon.span.byte_range().start,
            line: semicolon.span.start().line,
            files: match path {
                Some(path) => vec![(path.clone(), folder_of(&path))],
                None => vec![(stem.with_extension("rs"), stem.clone()), (stem.join("mod.rs"), stem)],
            },
            is_conditional: named("cfg").next().is_some(),
            has_conditional_path: named("cfg_attr").any(|one| one.meta.require_list().is_ok_and(sets_path)),
        });
    }
}
