//! The paths that each source file names, whether in a `use`, in an expression or in a macro.

use std::{fs, iter::Peekable, path::Path};

use proc_macro2::{Delimiter, TokenStream, TokenTree, token_stream::IntoIter};

/// The parts of `a::b::c`.
pub type ItemPath = Vec<String>;

pub struct SourceFile {
    /// From the crate's root.
    pub module: ItemPath,
    /// Those that began with `crate`, `super` or `self` begin with `crate`.
    pub paths: Vec<ItemPath>,
}

impl SourceFile {
    pub fn new(module: &str, text: &str) -> Self {
        let module: ItemPath = module.split("::").map(String::from).collect();
        Self { paths: paths_in(text.parse().unwrap(), &module), module }
    }

    pub fn is_in(&self, module: &str) -> bool {
        below(&self.module, module).is_some()
    }
}

/// The rest of a path, if it leads through this module.
pub fn below<'a>(path: &'a [String], module: &str) -> Option<&'a [String]> {
    module.split("::").try_fold(path, |rest, name| rest.split_first().filter(|it| it.0 == name).map(|it| it.1))
}

/// All but the files of tests, which may look anywhere.
pub fn all() -> Vec<SourceFile> {
    files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "crate")
}

fn files_in(folder: &Path, module: &str) -> Vec<SourceFile> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let module = match path.file_stem().unwrap().to_str().unwrap() {
            "tests" | "main" => continue,
            "mod" | "lib" => module.to_string(),
            name => format!("{module}::{name}"),
        };
        if path.is_dir() {
            files.extend(files_in(&path, &module));
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            files.push(SourceFile::new(&module, &fs::read_to_string(&path).unwrap()));
        }
    }
    files
}

fn paths_in(tokens: TokenStream, module: &[String]) -> Vec<ItemPath> {
    let mut paths = Vec::new();
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        match token {
            // `pub(in crate::app)` imports nothing.
            TokenTree::Ident(word) if word == "pub" => _ = next_group(&mut tokens, Delimiter::Parenthesis),
            TokenTree::Ident(word) if word == "mod" => {
                let inner = [module, &[tokens.next().unwrap().to_string()]].concat();
                paths.extend(
                    next_group(&mut tokens, Delimiter::Brace).iter().flat_map(|it| paths_in(it.clone(), &inner)),
                );
            }
            TokenTree::Ident(word) => {
                let written = branches(vec![word.to_string()], &mut tokens);
                paths.extend(written.into_iter().map(|path| from_the_root(path, module)));
            }
            TokenTree::Group(group) => paths.extend(paths_in(group.stream(), module)),
            TokenTree::Punct(_) | TokenTree::Literal(_) => {}
        }
    }
    paths
}

fn next_group(tokens: &mut Peekable<IntoIter>, delimiter: Delimiter) -> Option<TokenStream> {
    match tokens.next_if(|token| matches!(token, TokenTree::Group(group) if group.delimiter() == delimiter)) {
        Some(TokenTree::Group(group)) => Some(group.stream()),
        _ => None,
    }
}

/// Reads the rest of a path, or of each path in a `use` with braces.
fn branches(mut stem: ItemPath, tokens: &mut Peekable<IntoIter>) -> Vec<ItemPath> {
    let is_colon = |token: &TokenTree| token.to_string() == ":";
    while tokens.next_if(is_colon).is_some() && tokens.next_if(is_colon).is_some() {
        if let Some(list) = next_group(tokens, Delimiter::Brace) {
            let mut list = list.into_iter().peekable();
            let mut paths = Vec::new();
            while let Some(first) = list.next() {
                paths.extend(branches([&stem[..], &[first.to_string()]].concat(), &mut list));
                list.find(|token| token.to_string() == ",");
            }
            return paths;
        }
        stem.extend(tokens.next().map(|name| name.to_string()));
    }
    vec![stem]
}

fn from_the_root(written: ItemPath, module: &[String]) -> ItemPath {
    let is_relative = written.len() > 1 && ["super", "self"].contains(&written[0].as_str());
    let mut path = if is_relative { module.to_vec() } else { Vec::new() };
    for name in written {
        match name.as_str() {
            "super" => _ = path.pop(),
            "self" => {}
            _ => path.push(name),
        }
    }
    path
}
