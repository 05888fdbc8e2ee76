//! An option is declared once. Ruleset files, `--set` and the set-up screen all read that.

use std::{borrow::Cow, collections::BTreeMap, fmt, sync::Arc};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OptionSpec {
    pub key: &'static str,
    pub name: &'static str,
    pub help: &'static str,
    pub kind: OptionKind,
    /// For a rule that came after format 1: the value, as it is typed, that plays as the game did without it.
    pub formerly: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionKind {
    /// One of some words. The first is the default.
    Choice(&'static [&'static str]),
    Number {
        min: i16,
        max: i16,
        default: i16,
    },
    /// A number whose default depends on `BASE_RULES`.
    Based {
        min: i16,
        max: i16,
        standard: i16,
        classic: i16,
    },
    /// A number, or `auto`, the default, to take it from the battle.
    Derived {
        min: i16,
        max: i16,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum OptionValue {
    Number(i16),
    Word(String),
}

pub const AUTO: &str = "auto";
pub const OFF_BY_DEFAULT: OptionKind = OptionKind::Choice(&["no", "yes"]);
pub const ON_BY_DEFAULT: OptionKind = OptionKind::Choice(&["yes", "no"]);

pub const BASE_RULES: OptionSpec = OptionSpec {
    key: "base-rules",
    name: "Base rules",
    help: "Standard: troops tire, lose their nerve and rally, and an army gives way before it is destroyed. \
           Classic: they fight on to the last. Either only sets the numbers, and one that you change prevails.",
    kind: OptionKind::Choice(&["standard", "classic"]),
    formerly: Some("classic"),
};

impl fmt::Display for OptionValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            OptionValue::Number(number) => number.fmt(f),
            OptionValue::Word(word) => word.fmt(f),
        }
    }
}

impl OptionSpec {
    /// Under the standard base rules.
    pub fn default_value(&self) -> OptionValue {
        match self.kind {
            OptionKind::Choice(words) => OptionValue::Word(words[0].into()),
            OptionKind::Number { default, .. } | OptionKind::Based { standard: default, .. } => {
                OptionValue::Number(default)
            }
            OptionKind::Derived { .. } => OptionValue::Word(AUTO.into()),
        }
    }

    /// The values allowed, in words.
    pub fn allowed(&self) -> String {
        match self.kind {
            OptionKind::Choice(words) => format!("one of {}", words.join(", ")),
            OptionKind::Number { min, max, .. } | OptionKind::Based { min, max, .. } => {
                format!("a whole number from {min} to {max}")
            }
            OptionKind::Derived { min, max } => {
                format!("{AUTO} or a whole number from {min} to {max}")
            }
        }
    }

    pub fn has_no_effect(&self, why: &str) -> String {
        format!("{why}, so `{}` has no effect.", self.key)
    }

    pub fn parse(&self, text: &str) -> Option<OptionValue> {
        let text = match text.trim().to_lowercase().replace([' ', '_'], "-").as_str() {
            "true" | "on" => "yes".into(),
            "false" | "off" => "no".into(),
            other => other.to_string(),
        };
        match self.kind {
            OptionKind::Choice(words) => words.contains(&&*text).then_some(OptionValue::Word(text)),
            OptionKind::Derived { .. } if text == AUTO => Some(OptionValue::Word(text)),
            OptionKind::Number { min, max, .. }
            | OptionKind::Based { min, max, .. }
            | OptionKind::Derived { min, max } => {
                let number = text.parse().ok().filter(|number| (min..=max).contains(number));
                number.map(OptionValue::Number)
            }
        }
    }
}

/// The default of every option, by key, as it was when a game began.
pub type Defaults = BTreeMap<String, OptionValue>;

/// The options that have been set. Any other has its default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Options {
    pub(super) chosen: BTreeMap<String, OptionValue>,
    /// A game keeps these, whatever a later version's are. A file's options have none.
    #[serde(skip)]
    pub(super) defaults: Option<Arc<Defaults>>,
}

impl Options {
    pub const NONE: Options = Options { chosen: BTreeMap::new(), defaults: None };

    pub fn set(&mut self, spec: &OptionSpec, value: OptionValue) {
        self.chosen.insert(spec.key.into(), value);
    }

    pub fn get(&self, spec: &OptionSpec) -> OptionValue {
        self.value(spec).into_owned()
    }

    fn value(&self, spec: &OptionSpec) -> Cow<'_, OptionValue> {
        let kept = || self.defaults.as_ref()?.get(spec.key);
        self.chosen.get(spec.key).or_else(kept).map_or_else(|| Cow::Owned(self.unmentioned(spec)), Cow::Borrowed)
    }

    /// A game that has not heard of an option began before there was one.
    fn unmentioned(&self, spec: &OptionSpec) -> OptionValue {
        let former = spec.formerly.filter(|_| self.defaults.is_some());
        former.and_then(|text| spec.parse(text)).unwrap_or_else(|| self.usual(spec))
    }

    /// Today's default under these options' base rules.
    pub fn usual(&self, spec: &OptionSpec) -> OptionValue {
        match spec.kind {
            OptionKind::Based { classic, .. } if self.is(&BASE_RULES, "classic") => OptionValue::Number(classic),
            _ => spec.default_value(),
        }
    }

    /// Fixes today's defaults, for a game that is about to begin.
    pub fn keep_defaults(&mut self, known: &[&OptionSpec]) {
        let defaults = known.iter().map(|spec| (spec.key.into(), self.usual(spec)));
        self.defaults = Some(Arc::new(defaults.collect()));
    }

    /// Even at its default, an option that is set overrides what a scenario states.
    pub fn is_set(&self, spec: &OptionSpec) -> bool {
        self.chosen.contains_key(spec.key)
    }

    /// Whether it is set, and not to its default.
    pub fn is_changed(&self, spec: &OptionSpec) -> bool {
        self.is_set(spec) && self.get(spec) != self.usual(spec)
    }

    /// `None` for `auto`.
    pub fn number(&self, spec: &OptionSpec) -> Option<i16> {
        match *self.value(spec) {
            OptionValue::Number(number) => Some(number),
            OptionValue::Word(_) => None,
        }
    }

    /// Takes from `other` whatever is not set here.
    pub fn fall_back_on(&mut self, other: &Options) {
        for (key, value) in &other.chosen {
            self.chosen.entry(key.clone()).or_insert_with(|| value.clone());
        }
    }

    /// A number that is never negative; `None` for `auto`.
    pub fn count(&self, spec: &OptionSpec) -> Option<u8> {
        self.number(spec).map(|number| number.clamp(0, 255) as u8)
    }

    pub fn is_on(&self, spec: &OptionSpec) -> bool {
        self.is(spec, "yes")
    }

    pub fn is(&self, spec: &OptionSpec, word: &str) -> bool {
        matches!(&*self.value(spec), OptionValue::Word(chosen) if chosen == word)
    }
}
