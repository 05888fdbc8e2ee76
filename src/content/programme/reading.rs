//! A programme's file.

use serde::Deserialize;
use toml::{Spanned, Value};

use super::{LONGEST_SHOWN, Programme, Question, Show, Stop};
use crate::{
    content::{
        Choices, Problems, Source,
        checker::{Checker, Number, Word, prose},
        normalise,
        ruleset::OptionsText,
        scenario::lists::{WordsText, words},
    },
    rules::gun::ShotOutcome,
};

pub const MOST_STOPS: usize = 200;
const USUAL_GAMES: u32 = 400;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct ProgrammeText {
    format: Option<Number>,
    title: Word,
    #[serde(default)]
    runs_itself: bool,
    stops: Vec<Spanned<StopText>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct StopText {
    show: Word,
    title: Option<Word>,
    #[serde(default)]
    caption: String,
    seconds: Option<Number>,
    battle: Option<Word>,
    ruleset: Option<Word>,
    rulesets: Option<WordsText>,
    gun: Option<Word>,
    set: Option<Spanned<OptionsText>>,
    stack: Option<Word>,
    gun_stack: Option<Word>,
    seed: Option<Spanned<Value>>,
    after: Option<Number>,
    range: Option<Number>,
    outcomes: Option<WordsText>,
    vary: Option<Spanned<OptionsText>>,
    what_if: Option<Spanned<OptionsText>>,
    games: Option<Number>,
}

/// Each kind of stop, with the keys that it takes beyond a title, a caption and seconds.
const KINDS: [(&str, &[&str]); 5] = [
    ("text", &[]),
    ("battle", &["battle", "ruleset", "gun", "set", "stack", "gun-stack", "seed", "after"]),
    ("pair", &["battle", "rulesets", "gun", "set", "gun-stack", "seed"]),
    ("shot", &["gun", "set", "gun-stack", "seed", "range", "outcomes"]),
    ("lab", &["battle", "ruleset", "gun", "set", "seed", "vary", "what-if", "games"]),
];

pub fn read(source: &Source) -> Result<Programme, Problems> {
    let (text, mut checker) = Checker::open::<ProgrammeText>(source)?;
    checker.format(text.format.as_ref());
    if let Some(extra) = text.stops.get(MOST_STOPS) {
        checker.report(extra.span(), format!("there are more stops than the limit of {MOST_STOPS}"));
    }
    let stops = || text.stops.iter().take(MOST_STOPS);
    let programme = Programme {
        title: checker.name(&text.title),
        runs_itself: text.runs_itself,
        stops: stops().filter_map(|stop| check_stop(&mut checker, stop.get_ref())).collect(),
        origin: source.origin.clone(),
        lines: stops().map(|stop| source.line_at(stop.span().start)).collect(),
    };
    checker.finish(Some(programme))
}

fn typed(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

fn settings(text: &OptionsText) -> Vec<(String, String)> {
    let mut in_order: Vec<_> = text.iter().collect();
    in_order.sort_by_key(|(_, value)| value.span().start);
    in_order.into_iter().map(|(key, value)| (normalise(key), typed(value.get_ref()))).collect()
}

fn check_keys(checker: &mut Checker, text: &StopText, kind: &str, allowed: &[&str]) {
    fn at<T>(value: &Option<Spanned<T>>) -> Option<std::ops::Range<usize>> {
        value.as_ref().map(Spanned::span)
    }
    let given = [
        ("battle", at(&text.battle)),
        ("ruleset", at(&text.ruleset)),
        ("rulesets", at(&text.rulesets)),
        ("gun", at(&text.gun)),
        ("set", at(&text.set)),
        ("stack", at(&text.stack)),
        ("gun-stack", at(&text.gun_stack)),
        ("seed", at(&text.seed)),
        ("after", at(&text.after)),
        ("range", at(&text.range)),
        ("outcomes", at(&text.outcomes)),
        ("vary", at(&text.vary)),
        ("what-if", at(&text.what_if)),
        ("games", at(&text.games)),
    ];
    for (key, span) in given.into_iter().filter(|(key, _)| !allowed.contains(key)) {
        span.into_iter()
            .for_each(|span| checker.report(span, format!("`{key}` does nothing at a stop that shows \"{kind}\"")));
    }
}

fn check_stop(checker: &mut Checker, text: &StopText) -> Option<Stop> {
    let (kind, allowed) = checker.guess("kind of stop", &text.show, &KINDS.map(|kind| (kind.0, kind)))?;
    check_keys(checker, text, kind, allowed);
    let word = |word: &Option<Word>| word.as_ref().map(|word| word.get_ref().trim().to_string());
    let show = match kind {
        "battle" => Show::Battle { after: checker.optional("after", &text.after, 0..=2000).unwrap_or(0) },
        "pair" => {
            let rulesets: Vec<String> = text.rulesets.iter().flat_map(words).map(Word::into_inner).collect();
            let span = text.rulesets.as_ref().map_or(text.show.span(), Spanned::span);
            let cause = "a pair needs two `rulesets`, as in [\"order-bag\", \"alternate-turns\"]";
            Show::Pair { rulesets: rulesets.try_into().map_err(|_| checker.report(span, cause)).ok()? }
        }
        "shot" => {
            if let (Some(_), Some(stack)) = (&text.outcomes, &text.gun_stack) {
                checker.report(stack.span(), "a shot is staged by `outcomes` or by `gun-stack`, and not both");
            }
            let outcomes = text.outcomes.iter().flat_map(words);
            let outcomes = outcomes
                .filter_map(|it| checker.pick("outcome", &it, ShotOutcome::ALL.map(|it| (it.name(), it))))
                .collect();
            Show::Shot { range: checker.optional("range", &text.range, 1..=LONGEST_SHOWN), outcomes }
        }
        "lab" => Show::Lab {
            games: checker.optional("games", &text.games, 10..=10_000).unwrap_or(USUAL_GAMES),
            question: check_question(checker, text)?,
        },
        _ => Show::Text,
    };
    // A seed may be too large for a number of TOML's, so it can be given in quotes.
    let seed = text.seed.as_ref().and_then(|seed| {
        let number = typed(seed.get_ref()).trim().parse();
        number.map_err(|_| checker.report(seed.span(), "`seed` must be a whole number, such as 1809")).ok()
    });
    Some(Stop {
        title: text.title.as_ref().map(|title| checker.name(title)).unwrap_or_default(),
        caption: prose(&text.caption),
        battle: word(&text.battle).or(allowed.contains(&"battle").then(|| "even-match".into())).unwrap_or_default(),
        choices: Choices {
            ruleset: word(&text.ruleset),
            gun: word(&text.gun),
            options: text.set.as_ref().map(|set| settings(set.get_ref())).unwrap_or_default(),
            stack: word(&text.stack).unwrap_or_default(),
            gun_stack: word(&text.gun_stack).unwrap_or_default(),
        },
        seed,
        seconds: checker.optional("seconds", &text.seconds, 1..=3600),
        show,
    })
}

fn check_question(checker: &mut Checker, text: &StopText) -> Option<Question> {
    let question = match (&text.vary, &text.what_if) {
        (Some(vary), None) if vary.get_ref().len() == 1 => vary.get_ref().iter().find_map(|(key, values)| {
            Some(Question::Vary(normalise(key), values.get_ref().as_array()?.iter().map(typed).collect()))
        }),
        (None, Some(changes)) if !changes.get_ref().is_empty() => Some(Question::WhatIf(settings(changes.get_ref()))),
        _ => None,
    };
    if question.is_none() {
        let span = text.vary.as_ref().or(text.what_if.as_ref()).map_or(text.show.span(), Spanned::span);
        checker.report(
            span,
            "the Lab needs one question: what-if = { morale = 6 }, or vary = { gun = [\"path\", \"dice\"] }",
        );
    }
    if let (Some(Question::Vary(key, _)), Some(vary)) = (&question, &text.vary) {
        let is_set = text.set.iter().flat_map(|set| set.get_ref().keys()).any(|other| normalise(other) == *key);
        if is_set || (key == "ruleset" && text.ruleset.is_some()) || (key == "gun" && text.gun.is_some()) {
            checker.report(vary.span(), format!("`{key}` is both set and varied; leave one out"));
        }
    }
    question
}
