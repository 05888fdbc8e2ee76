//! A stretch of deeds as one sentence. The past tense suits "Dragoons" and "Battery" alike.

use super::deeds::{Deed, Means, What};
use crate::{
    rules::{
        event::Cause,
        ids::UnitId,
        setup::{Arm, Scenario},
        side::{PerSide, Side},
        strength::Sp,
    },
    words::{capitalised, count, listed},
};

/// Characters that fit a line of the result screen.
const ROOM: usize = 109;

/// The sentence, and the units that it tells of. `side` has gained by at least one of the deeds.
pub fn tell(deeds: &[Deed], side: Side, scenario: &Scenario) -> (String, Vec<UnitId>) {
    let teller = Teller { scenario };
    let mut gains = merged(deeds.iter().filter(|deed| deed.side == side));
    gains.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    let chief = &gains[0];
    let mut tellings = Vec::new();
    for names_doers in [true, false] {
        if let Some(second) = gains.get(1) {
            let pair = if chief.last < second.last { [chief, second] } else { [second, chief] };
            tellings.push((teller.both(pair, names_doers), pair.to_vec()));
        }
    }
    let alone = teller.clause(chief, true);
    tellings.extend(teller.toll(deeds, chief).map(|toll| (format!("{alone}, {toll}"), vec![chief])));
    tellings.push((alone, vec![chief]));
    let fitting = tellings.into_iter().find(|(text, _)| text.chars().count() < ROOM);
    let (text, told) = fitting.unwrap_or_else(|| (teller.clause(chief, false), vec![chief]));
    let mut units = Vec::new();
    for unit in told.iter().flat_map(|deed| deed.doers.iter().copied().chain(deed.sufferer())) {
        if !units.contains(&unit) {
            units.push(unit);
        }
    }
    (capitalised(&text) + ".", units)
}

/// All that a unit lost by one means becomes one deed.
fn merged<'a>(deeds: impl Iterator<Item = &'a Deed>) -> Vec<Deed> {
    let mut merged: Vec<Deed> = Vec::new();
    for deed in deeds {
        if !merged.iter_mut().any(|earlier| absorb(earlier, deed)) {
            merged.push(deed.clone());
        }
    }
    merged
}

fn absorb(earlier: &mut Deed, later: &Deed) -> bool {
    match (&mut earlier.what, &later.what) {
        (What::Loss { unit, sp, means, is_fatal }, What::Loss { unit: same, sp: more, means: by, is_fatal: ends })
            if unit == same && means == by =>
        {
            *sp += *more;
            *is_fatal = *ends;
            let newcomers: Vec<_> = later.doers.iter().filter(|doer| !earlier.doers.contains(doer)).collect();
            earlier.doers.extend(newcomers);
            earlier.weight += later.weight;
            earlier.last = later.last;
            true
        }
        _ => false,
    }
}

struct Teller<'a> {
    scenario: &'a Scenario,
}

impl Teller<'_> {
    /// As it stands in the middle of a sentence.
    fn name(&self, unit: UnitId) -> String {
        let name = self.scenario.distinct_name(unit);
        name.strip_prefix("The ").map_or_else(|| name.clone(), |rest| format!("the {rest}"))
    }

    fn doers(&self, deed: &Deed) -> String {
        match deed.doers[..] {
            [] => self.scenario.armies[deed.side].name.clone(),
            [first, _, _, ..] => format!("{} and {}", self.name(first), count(deed.doers.len() - 1, "other")),
            _ => listed(deed.doers.iter().map(|&doer| self.name(doer)), "and"),
        }
    }

    fn both(&self, [first, second]: [&Deed; 2], names_doers: bool) -> String {
        let opening = self.clause(first, true);
        match (self.feat(first), self.feat(second), &second.what) {
            (.., What::Fall { leader, leading: leading @ Some(_), .. }) if *leading == first.sufferer() => {
                format!("{opening}, and {} fell at their head", self.name(*leader))
            }
            (Some(_), Some(feat), _) if first.doers == second.doers => format!("{opening}, then {feat}"),
            _ => format!("{opening}, and {}", self.clause(second, names_doers)),
        }
    }

    /// What the doers did, where they can be the subject.
    fn feat(&self, deed: &Deed) -> Option<String> {
        let arm = |unit: UnitId| self.scenario.unit(unit).kind.arm;
        Some(match deed.what {
            What::Objective { objective, from_enemy } => {
                format!("{} {}", if from_enemy { "seized" } else { "took" }, self.scenario.objectives[objective].name)
            }
            What::Rally { unit, sp } => format!("brought {} back to {}", count(sp, "figure"), self.name(unit)),
            What::Fall { leader, means: Means::Arms(Cause::Capture), .. } => {
                format!("took {} prisoner", self.name(leader))
            }
            What::Loss { unit, means: Means::Arms(cause), is_fatal: true, .. } if cause != Cause::Burst => {
                let is_mounted = !deed.doers.is_empty() && deed.doers.iter().all(|&doer| arm(doer) == Arm::Mounted);
                let verb = match (cause, arm(unit)) {
                    _ if self.is_own_fire(deed) => "mistakenly destroyed",
                    (Cause::Melee, Arm::Gun) => "overran",
                    (Cause::Melee, _) if is_mounted => "rode down",
                    (Cause::Melee, _) => "cut down the last of",
                    (_, Arm::Gun) => "silenced",
                    (Cause::Gun, _) => "shattered",
                    _ => "shot down the last of",
                };
                format!("{verb} {}", self.name(unit))
            }
            What::Loss { .. } | What::Fall { .. } => return None,
        })
    }

    fn is_own_fire(&self, deed: &Deed) -> bool {
        !deed.doers.is_empty() && deed.doers.iter().all(|&doer| self.scenario.unit(doer).side != deed.side)
    }

    fn clause(&self, deed: &Deed, names_doers: bool) -> String {
        let doers = self.doers(deed);
        let by = |means: &Means| match means {
            Means::Arms(Cause::Burst) => " when a gun burst".into(),
            _ if !names_doers => String::new(),
            Means::Card(card) => format!(" when {doers} played \"{card}\""),
            Means::Arms(Cause::Melee) => format!(" in melee with {doers}"),
            _ if self.is_own_fire(deed) => format!(" to a stray shot from {doers}"),
            Means::Arms(Cause::Gun) => format!(" to roundshot from {doers}"),
            Means::Arms(_) => format!(" to the fire of {doers}"),
        };
        let suffered = match &deed.what {
            What::Fall { means: Means::Arms(Cause::Capture), .. } => "fell into enemy hands".into(),
            What::Fall { leading: Some(troops), .. } if names_doers => {
                format!("fell at the head of {}", self.name(*troops))
            }
            What::Fall { means, .. } => format!("fell{}", by(means)),
            What::Loss { means, is_fatal: true, .. } => format!("perished{}", by(means)),
            What::Loss { sp, means, .. } => format!("lost {}{}", count(sp, "figure"), by(means)),
            What::Objective { .. } | What::Rally { .. } => {
                return format!("{doers} {}", self.feat(deed).unwrap_or_default());
            }
        };
        match self.feat(deed).filter(|_| names_doers) {
            Some(feat) => format!("{doers} {feat}"),
            None => format!("{} {suffered}", deed.sufferer().map(|unit| self.name(unit)).unwrap_or_default()),
        }
    }

    /// The stretch's whole cost, if there is more to it than the chief deed says.
    fn toll(&self, deeds: &[Deed], chief: &Deed) -> Option<String> {
        let figures = |deed: &Deed| match deed.what {
            What::Loss { sp, .. } => sp,
            What::Fall { .. } => Sp::ONE,
            _ => Sp::NONE,
        };
        let cost = PerSide::from_fn(|side| deeds.iter().filter(|deed| deed.side != side).map(figures).sum::<Sp>());
        let theirs = cost[chief.side.enemy()];
        let ours = cost[chief.side];
        let loser = &self.scenario.armies[chief.side.enemy()].name;
        let against = if ours == Sp::NONE { "in all".into() } else { format!("to {ours}") };
        (theirs > figures(chief).max(ours)).then(|| format!("as {loser} lost {} {against}", count(theirs, "figure")))
    }
}
