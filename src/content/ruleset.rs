//! Ruleset files, and the options that they, scenarios and `--set` can give.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};
use toml::{Spanned, Value};

use super::{
    Problems, Source,
    checker::{Checker, Number, Word, prose},
    normalise,
    problem::{plain, unknown},
    recipe::{self, EntriesText, TurnText},
};
use crate::rules::{
    campaign,
    options::{OptionSpec, OptionValue, Options},
    setup::{FIRE, Ruleset, SequenceId},
};

const MUSKETRY: &str = "musketry";

pub type OptionsText = BTreeMap<String, Spanned<Value>>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RulesetFile {
    pub ruleset: Ruleset,
    /// A built-in gun's id, or the path of a gun file from the ruleset's own folder.
    pub gun: String,
    /// Likewise, the deck for small arms when they fire by cards.
    pub small_arms: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct RulesetText {
    format: Option<Number>,
    name: Word,
    #[serde(default)]
    summary: String,
    sequence: Word,
    fire: Option<Spanned<Value>>,
    gun: Option<String>,
    small_arms: Option<String>,
    #[serde(default)]
    options: OptionsText,
    turn: Option<Spanned<TurnText>>,
    cards: Option<EntriesText>,
    steps: Option<EntriesText>,
}

pub fn read(source: &Source) -> Result<RulesetFile, Problems> {
    let (mut text, mut checker) = Checker::open::<RulesetText>(source)?;
    // In capitals, so that it cannot replace a `fire` under `[options]` but clashes with it.
    text.options.extend(text.fire.take().map(|fire| (FIRE.key.to_uppercase(), fire)));
    checker.format(text.format.as_ref());
    let name = checker.name(&text.name);
    let sequence = guess_sequence(&mut checker, &text.sequence);
    let is_astray = |key: &String, _: &mut _| {
        sequence.is_some_and(SequenceId::needs_a_recipe) && recipe::TURN_KEYS.contains(&&*normalise(key))
    };
    for (key, value) in text.options.extract_if(.., is_astray) {
        checker.report(value.span(), format!("`{key}` belongs under the heading [turn]"));
    }
    let ruleset = sequence.map(|sequence| Ruleset {
        id: source.id.clone(),
        name,
        summary: prose(&text.summary),
        sequence,
        options: check_options(&mut checker, sequence, &text.options),
        recipe: recipe::check(&mut checker, (sequence, &text.sequence), &text.turn, [&text.cards, &text.steps])
            .map(Arc::new),
    });
    let gun = text.gun.unwrap_or_else(|| "path".into());
    let small_arms = text.small_arms.unwrap_or_else(|| MUSKETRY.into());
    checker.finish(ruleset.map(|ruleset| RulesetFile { ruleset, gun, small_arms }))
}

/// The first that has this option.
pub fn sequence_with(key: &str) -> Option<SequenceId> {
    SequenceId::ALL.iter().copied().find(|id| id.all_options().any(|spec| spec.key == key))
}

pub fn is_for_the_map(key: &str) -> bool {
    campaign::all_options().any(|spec| spec.key == key)
}

pub fn guess_sequence(checker: &mut Checker, word: &Word) -> Option<SequenceId> {
    checker.guess("sequence", word, &SequenceId::ALL.iter().map(|&id| (id.name(), id)).collect::<Vec<_>>())
}

pub fn check_options(checker: &mut Checker, sequence: SequenceId, texts: &OptionsText) -> Options {
    check_options_among(checker, &sequence.all_options().collect::<Vec<_>>(), texts)
}

pub fn check_options_among(checker: &mut Checker, known: &[&'static OptionSpec], texts: &OptionsText) -> Options {
    let mut options = Options::default();
    let mut given = BTreeSet::new();
    let mut in_order: Vec<_> = texts.iter().collect();
    in_order.sort_by_key(|(_, value)| value.span().start);
    for (key, value) in in_order {
        let typed = value.get_ref().as_str().map_or_else(|| value.get_ref().to_string(), String::from);
        match parse_option(known, key, &typed) {
            Ok((spec, _)) if !given.insert(spec.key) => {
                checker.report(value.span(), format!("`{}` is set twice", spec.key));
            }
            Ok((spec, value)) => options.set(spec, value),
            Err(cause) => checker.report(value.span(), cause),
        }
    }
    options
}

pub fn parse_option(
    known: &[&'static OptionSpec],
    key: &str,
    typed: &str,
) -> Result<(&'static OptionSpec, OptionValue), String> {
    let spec = known.iter().copied().find(|spec| spec.key == normalise(key));
    let spec = spec.ok_or_else(|| unknown("option", key, known.iter().map(|spec| spec.key)))?;
    let value = spec
        .parse(&typed.chars().map(plain).collect::<String>())
        .ok_or_else(|| format!("`{}` is {typed}, but must be {}", spec.key, spec.allowed()))?;
    Ok((spec, value))
}

impl RulesetFile {
    /// As a player would type it.
    pub fn to_text(&self) -> String {
        let Ruleset { name, summary, sequence, options, recipe, .. } = &self.ruleset;
        let line = |key: &str, text: &str| format!("{key} = {}\n", Value::from(text));
        let head = [("name", name.as_str()), ("summary", summary), ("sequence", sequence.name()), ("gun", &self.gun)];
        let small_arms = if self.small_arms == MUSKETRY { String::new() } else { line("small-arms", &self.small_arms) };
        let stated = sequence.all_options().filter(|spec| options.is_set(spec)).map(|spec| match options.get(spec) {
            OptionValue::Number(number) => format!("{} = {number}\n", spec.key),
            OptionValue::Word(word) => line(spec.key, &word),
        });
        let recipe = recipe.as_deref().map(recipe::to_text).unwrap_or_default();
        head.map(|(key, text)| line(key, text)).concat()
            + &small_arms
            + "\n[options]\n"
            + &stated.collect::<String>()
            + &recipe
    }
}
