//! The source keeps to the layers that `docs/architecture.md` draws.

mod sources;

use std::collections::BTreeSet;

use sources::{SourceFile, below};

use crate::rules::setup::SequenceId;

/// Each module that is in layers, with the heading of its table.
const LAYERED: [(&str, &str); 3] =
    [("crate", "`src/`"), ("crate::rules", "`src/rules/`"), ("crate::app", "`src/app/`")];

/// The names in the first column of a table.
fn documented_order(heading: &str) -> Vec<&'static str> {
    let lines = include_str!("../../../docs/architecture.md").lines();
    let table = lines.skip_while(|line| !line.starts_with(&format!("| {heading} |")));
    let rows = table.take_while(|line| line.starts_with('|')).skip(1);
    rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2)).collect()
}

fn child<'a>(path: &'a [String], parent: &str) -> Option<&'a str> {
    below(path, parent)?.first().map(String::as_str)
}

/// Each file's module, with what it takes from another child of the same parent.
fn imports_within<'a>(files: &'a [SourceFile], parent: &str) -> Vec<(&'a [String], &'a [String])> {
    let imports = files.iter().flat_map(|file| file.paths.iter().map(|path| (&file.module[..], &path[..])));
    imports.filter(|(from, to)| child(from, parent).zip(child(to, parent)).is_some_and(|(a, b)| a != b)).collect()
}

fn wrong_way(files: &[SourceFile], parent: &str, order: &[&str]) -> Vec<String> {
    // An item of the parent itself comes after all of them.
    let place = |path| order.iter().position(|&name| Some(name) == child(path, parent)).unwrap_or(order.len());
    let wrong = imports_within(files, parent).into_iter().filter(|&(from, to)| place(to) > place(from));
    wrong.map(|(from, to)| format!("{} imports {}", from.join("::"), to.join("::"))).collect()
}

/// The children that import each other, directly or through others, and any that those import.
fn in_a_circle<'a>(files: &'a [SourceFile], parent: &str) -> BTreeSet<&'a str> {
    let name = |path| child(path, parent).unwrap();
    let mut imports: Vec<_> = imports_within(files, parent).into_iter().map(|(a, b)| (name(a), name(b))).collect();
    loop {
        let imported: BTreeSet<&str> = imports.iter().map(|&(_, to)| to).collect();
        if imports.extract_if(.., |(from, _)| !imported.contains(from)).count() == 0 {
            return imported;
        }
    }
}

/// The modules in which one of these names is part of a path.
fn naming<'a>(files: impl Iterator<Item = &'a SourceFile>, names: &[String]) -> Vec<String> {
    let is_named = |path: &Vec<String>| names.iter().any(|name| format!("::{}::", path.join("::")).contains(name));
    files.filter(|file| file.paths.iter().any(is_named)).map(|file| file.module.join("::")).collect()
}

#[test]
fn the_tables_of_layers_list_every_module_and_no_other() {
    let files = sources::all();
    for (parent, heading) in LAYERED {
        let modules: BTreeSet<&str> = files.iter().filter_map(|file| child(&file.module, parent)).collect();
        let mut listed = documented_order(heading);
        listed.sort_unstable();
        assert_eq!(listed, Vec::from_iter(modules), "the table of {heading} in docs/architecture.md");
    }
}

#[test]
fn a_module_imports_only_those_before_it() {
    let files = sources::all();
    let wrong = LAYERED.map(|(parent, heading)| wrong_way(&files, parent, &documented_order(heading))).concat();
    assert!(wrong.is_empty(), "against the order in docs/architecture.md:\n{}", wrong.join("\n"));
}

#[test]
fn no_two_screens_import_each_other() {
    assert_eq!(in_a_circle(&sources::all(), "crate::app::screens"), BTreeSet::new());
}

#[test]
fn only_the_rules_know_one_sequence_from_another() {
    let mut names: Vec<String> = SequenceId::ALL.iter().map(|id| format!("::SequenceId::{id:?}::")).collect();
    names.extend(["::SequenceId::*::".into(), "::AnySequence::".into()]);
    let (rules, others): (Vec<_>, Vec<_>) = sources::all().into_iter().partition(|file| file.is_in("crate::rules"));
    assert!(!naming(rules.iter(), &names).is_empty());
    assert_eq!(naming(others.iter(), &names), [""; 0], "declare a property of the sequence instead");
}

#[test]
fn in_the_window_only_a_table_and_the_replay_name_the_whole_truth_of_a_battle() {
    let names = ["::battle::Battle::", "::record::Record::"].map(String::from);
    let files = sources::all();
    let mut knowing = naming(files.iter().filter(|file| file.is_in("crate::app")), &names);
    knowing.sort();
    assert_eq!(knowing, ["crate::app::screens::replay::tape", "crate::app::table::game"]);
}

#[test]
fn an_import_that_goes_the_wrong_way_is_found_however_it_is_written() {
    let found = |text| wrong_way(&[SourceFile::new("crate::app::low::file", text)], "crate::app", &["low", "high"]);
    for text in [
        "use crate::app::high::Thing;",
        "pub use crate::{other, app::{low::{self, A as B}, high::{Thing}}};",
        "use super::super::high::Thing;",
        "fn f(thing: crate::app::high::Thing) {}",
        "fn f() { println!(\"{}\", crate::app::high::Thing); }",
        "mod inner { use super::super::super::high::Thing; }",
    ] {
        assert_eq!(found(text), ["crate::app::low::file imports crate::app::high::Thing"], "{text}");
    }
    for text in ["use crate::app::*;", "use crate::app::AnItemOfTheParent;"] {
        assert_eq!(found(text).len(), 1, "{text}");
    }
    for text in ["use super::high;", "// crate::app::high", "pub(in crate::app::high) fn f() {}"] {
        assert_eq!(found(text), [""; 0], "{text}");
    }
}

#[test]
fn a_circle_through_a_third_module_is_found() {
    let files = [("d", "a"), ("a", "b"), ("b", "c"), ("c", "a")]
        .map(|(from, to)| SourceFile::new(&format!("crate::{from}"), &format!("use super::{to};")));
    assert_eq!(in_a_circle(&files, "crate"), BTreeSet::from(["a", "b", "c"]));
    assert_eq!(in_a_circle(&files[..3], "crate"), BTreeSet::new());
}
