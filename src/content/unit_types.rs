//! Unit types: the built-in ones, and those that a scenario defines.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::{
    Problems, Source,
    checker::{Checker, Number, Word},
    nearest, normalise,
};
use crate::rules::{
    setup::{Arm, Drill, UnitType},
    strength::Sp,
};

pub const MOST_FIGURES: u16 = 24;

#[derive(Clone, Debug, Default)]
pub struct UnitTypes(BTreeMap<String, UnitType>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct TypeText {
    like: Option<Word>,
    name: Option<Word>,
    arm: Option<Word>,
    pub strength: Option<Number>,
    #[serde(rename = "move")]
    stride: Option<Number>,
    range: Option<Number>,
    roundshot: Option<bool>,
    gun: Option<Word>,
    volleys: Option<Number>,
    factors: Option<Spanned<Vec<Number>>>,
    melee: Option<Number>,
    action_die: Option<Number>,
    impetuous: Option<bool>,
    ammunition: Option<Number>,
    formations: Option<Vec<Word>>,
    look: Option<Word>,
    fights: Option<bool>,
    road_only: Option<bool>,
    scout: Option<bool>,
}

pub fn pick_drill(checker: &mut Checker, word: &Word) -> Option<Drill> {
    checker.pick("formation", word, Drill::ALL.map(|drill| (drill.name(), drill)))
}

impl UnitTypes {
    pub fn read(source: &Source) -> Result<Self, Problems> {
        let (texts, mut checker) = Checker::open::<BTreeMap<Word, TypeText>>(source)?;
        let types = Self::default().with(&mut checker, &texts);
        checker.finish(Some(types))
    }

    /// These types and more. A new type may be `like` any of these, and replaces its namesake.
    pub fn with(&self, checker: &mut Checker, texts: &BTreeMap<Word, TypeText>) -> Self {
        let mut types = self.clone();
        types.0.extend(texts.iter().map(|(id, text)| (normalise(id.get_ref()), self.check(checker, id, text))));
        types
    }

    pub fn pick(&self, checker: &mut Checker, word: &Word) -> Option<UnitType> {
        checker.pick("unit type", word, self.0.iter().map(|(id, kind)| (id.as_str(), kind))).cloned()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&String, &UnitType)> {
        self.0.iter()
    }

    pub fn leader(&self) -> Option<UnitType> {
        let kind = self.0.get("leader")?.clone();
        // The rules for leaders count on these, whatever a file's own `leader` type says.
        Some(UnitType {
            arm: Arm::Leader,
            strength: Sp::ONE,
            stride: kind.stride.max(1),
            keeps_to_roads: false,
            range: 0,
            roundshot: false,
            gun: None,
            drills: vec![Drill::Line],
            ..kind
        })
    }

    /// What a type starts from: the one that it is `like`, its namesake, or the usual horse or gun.
    fn model(&self, checker: &mut Checker, id: &Word, text: &TypeText, arm: Option<Arm>) -> Option<UnitType> {
        if let Some(word) = &text.like {
            return self.pick(checker, word);
        }
        let name = id.get_ref();
        // Files that are older than these built-in types may have a `wagon` or a `garrison` of their own.
        let is_meant = |kind: &&UnitType| arm.is_none() || (kind.stride > 0 && !kind.is_harmless);
        if let Some(namesake) = self.0.get(&normalise(name)).filter(is_meant) {
            return Some(namesake.clone());
        }
        // Without this, a slip in the name of a built-in type would change nothing, and say nothing.
        if text.arm.is_none() && !self.0.is_empty() {
            let meant = nearest(name, &self.0.keys().map(String::as_str).collect::<Vec<_>>());
            let hint = meant.map(|meant| format!("; or did you mean `{meant}`?")).unwrap_or_default();
            checker.report(id.span(), format!("`{name}` is a new unit type, so it needs `like` or `arm`{hint}"));
        }
        let plainest = match arm? {
            Arm::Foot => return None,
            Arm::Mounted => "cavalry",
            Arm::Gun => "gun",
            Arm::Leader => "leader",
        };
        self.0.get(plainest).map(|kind| UnitType { name: name.clone(), ..kind.clone() })
    }

    fn check(&self, checker: &mut Checker, id: &Word, text: &TypeText) -> UnitType {
        let arms = [("foot", Arm::Foot), ("mounted", Arm::Mounted), ("gun", Arm::Gun), ("leader", Arm::Leader)];
        let arm = text.arm.as_ref().and_then(|word| checker.pick("arm", word, arms));
        let base = self.model(checker, id, text, arm).unwrap_or_else(|| UnitType::plain(id.get_ref()));
        let arm = arm.unwrap_or(base.arm);
        // A change of arm brings that arm's usual ways with it.
        let (roundshot, action_die, impetuous) = match arm {
            _ if arm == base.arm => (base.roundshot, base.action_die, base.impetuous),
            Arm::Foot => (false, 6, false),
            Arm::Gun => (true, 6, false),
            Arm::Mounted => (false, 12, true),
            Arm::Leader => (false, 12, false),
        };
        let factors = text.factors.as_ref().map(|factors| {
            if factors.get_ref().is_empty() {
                checker.report(factors.span(), "`factors` needs at least one number");
            }
            factors.get_ref().iter().map(|factor| checker.within("factors", factor, 0..=99)).collect()
        });
        let mut drills = text
            .formations
            .as_ref()
            .map_or(base.drills, |words| words.iter().filter_map(|word| pick_drill(checker, word)).collect());
        // Every unit can stand in line, so that a square always has a way out.
        drills.push(Drill::Line);
        let is_harmless = text.fights.map_or(base.is_harmless, |fights| !fights);
        let is_baggage = is_harmless && !base.is_harmless && text.like.is_none();
        UnitType {
            name: text.name.as_ref().map_or(base.name, |word| checker.name(word)),
            arm,
            strength: checker.optional("strength", &text.strength, 1..=MOST_FIGURES).map_or(base.strength, Sp),
            stride: checker.optional("move", &text.stride, 0..=4).unwrap_or(base.stride),
            range: checker.optional("range", &text.range, 0..=126).unwrap_or(base.range),
            roundshot: text.roundshot.unwrap_or(roundshot) && arm == Arm::Gun,
            gun: text.gun.as_ref().map(|word| word.get_ref().clone()).or(base.gun),
            volleys: checker.optional("volleys", &text.volleys, 1..=6).unwrap_or(base.volleys),
            factors: factors.unwrap_or(base.factors),
            action_die: checker.optional("action-die", &text.action_die, 2..=20).unwrap_or(action_die),
            impetuous: text.impetuous.unwrap_or(impetuous) && arm == Arm::Mounted && !is_harmless,
            melee_bonus: checker.optional("melee", &text.melee, -3..=3).unwrap_or(base.melee_bonus),
            ammunition: checker.optional("ammunition", &text.ammunition, 0..=99).or(base.ammunition),
            drills: Drill::ALL.into_iter().filter(|drill| drills.contains(drill)).collect(),
            look: text
                .look
                .as_ref()
                .map_or(if is_baggage { "wagon".into() } else { base.look }, |word| normalise(word.get_ref())),
            is_harmless,
            keeps_to_roads: text.road_only.unwrap_or(base.keeps_to_roads),
            is_scout: text.scout.unwrap_or(base.is_scout),
        }
    }
}
