//! Campaign files: a map with towns, and two nations' formations.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::{
    Library, Problems, Source,
    checker::{Checker, Number, Word, prose},
    map::MapText,
    normalise,
    ruleset::{OptionsText, check_options_among},
    scenario::{CellText, check_cell, pick_landscape},
    unit_types::{MOST_FIGURES, TypeText, UnitTypes},
};
use crate::rules::{
    board::{Board, Cell, Terrain, Tiling},
    campaign::{self, Date, DivisionSpec, Nation, Regiment, Theatre, Town},
    setup::{Ability, Arm, Quality},
    side::{PerSide, Side},
    strength::Sp,
};

const MOST_DIVISIONS: usize = 20;
/// As many as a battlefield has room to deploy with ease.
const MOST_UNITS: usize = 16;

#[derive(Clone, Debug)]
pub struct CampaignFile {
    pub theatre: Theatre,
    /// For its battles: a built-in id, or a path from the campaign's own folder. So is `gun`.
    pub ruleset: String,
    pub gun: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CampaignText {
    format: Option<Number>,
    title: Word,
    #[serde(default)]
    subtitle: String,
    #[serde(default)]
    briefing: String,
    ruleset: Option<String>,
    gun: Option<String>,
    landscape: Option<Word>,
    start: DateText,
    turns: Number,
    towns: Spanned<Vec<TownText>>,
    #[serde(default)]
    options: OptionsText,
    #[serde(default)]
    types: BTreeMap<Word, TypeText>,
    map: MapText,
    red: NationText,
    black: NationText,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DateText {
    day: Number,
    month: Number,
    year: Number,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct TownText {
    name: Word,
    at: CellText,
    held_by: Option<Word>,
    #[serde(default)]
    capital: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NationText {
    name: Word,
    uniform: Word,
    divisions: Vec<DivisionText>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DivisionText {
    name: Word,
    badge: Word,
    general: Word,
    ability: Number,
    at: CellText,
    units: Vec<RegimentText>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RegimentText {
    name: Word,
    #[serde(rename = "type")]
    kind: Word,
    quality: Option<Word>,
    strength: Option<Number>,
}

pub fn read(source: &Source, library: &Library) -> Result<CampaignFile, Problems> {
    let (text, mut checker) = Checker::open::<CampaignText>(source)?;
    checker.format(text.format.as_ref());
    let theatre = check(&mut checker, &text, library);
    let ruleset = text.ruleset.unwrap_or_else(|| "commanders-pack".into());
    checker.finish(theatre.map(|theatre| CampaignFile { theatre, ruleset, gun: text.gun }))
}

fn check(checker: &mut Checker, text: &CampaignText, library: &Library) -> Option<Theatre> {
    let start = Date {
        day: checker.within("day", &text.start.day, 1..=30),
        month: checker.within("month", &text.start.month, 1..=12),
        year: checker.within("year", &text.start.year, -3000..=3000),
    };
    let title = checker.name(&text.title);
    let turns = checker.within("turns", &text.turns, 1..=1000);
    let options = check_options_among(checker, &campaign::all_options().collect::<Vec<_>>(), &text.options);
    let types = library.unit_types.with(checker, &text.types);
    let landscape = pick_landscape(checker, text.landscape.as_ref());
    let map = text.map.check(checker)?;
    if map.grid.tiling != Tiling::Square {
        checker.report(text.map.grid.span(), "a campaign's map has squares");
    }
    let (towns, capitals) = check_towns(checker, &map, text.towns.get_ref());
    let named_capitals = text.towns.get_ref().iter().filter(|town| town.capital).count();
    let is_capital_in_doubt = named_capitals > capitals[Side::Red].len() + capitals[Side::Black].len();
    let mut divisions = Vec::new();
    let nations = [(Side::Red, &text.red), (Side::Black, &text.black)].map(|(side, nation)| {
        let name = checker.name(&nation.name);
        let uniform =
            checker.pick("uniform", &nation.uniform, library.uniforms.iter().map(|entry| (entry.0.as_str(), entry)));
        if !(1..=MOST_DIVISIONS).contains(&nation.divisions.len()) {
            checker.report(nation.name.span(), format!("{name} must have from 1 to {MOST_DIVISIONS} divisions"));
        }
        for division in nation.divisions.iter().take(MOST_DIVISIONS) {
            let Some(spec) = check_division(checker, &map, &types, &text.types, side, division) else { continue };
            if let Some(other) = divisions.iter().find(|other: &&DivisionSpec| other.cell == spec.cell) {
                checker
                    .report(division.at.span(), format!("{} is at {}, and so is {}", spec.name, spec.cell, other.name));
            }
            if let Some((_, uniform)) = uniform
                && let Some(unit) = spec.units.iter().find(|unit| !uniform.looks.contains_key(&unit.kind.look))
            {
                let looks = uniform.looks.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
                checker.report(
                    division.name.span(),
                    format!(
                        "{} needs the look `{}`, which this uniform lacks; it has: {looks}",
                        unit.name, unit.kind.look
                    ),
                );
            }
            divisions.push(spec);
        }
        let &[capital] = &capitals[side][..] else {
            if !(is_capital_in_doubt && capitals[side].is_empty()) {
                let cause = format!("exactly one town held by {} must have `capital = true`", side.colour());
                checker.report(text.towns.span(), cause);
            }
            return None;
        };
        Some(Nation { name, uniform: uniform?.0.clone(), capital })
    });
    let [Some(red), Some(black)] = nations else { return None };
    let id = checker.source.id.clone();
    let subtitle = prose(&text.subtitle);
    let briefing = prose(&text.briefing);
    let nations = PerSide([red, black]);
    let theatre = Theatre {
        id,
        title,
        subtitle,
        briefing,
        landscape,
        map,
        towns,
        nations,
        divisions,
        start,
        turns,
        options,
        stacked: Vec::new(),
    };
    if theatre.distance(theatre.nations[Side::Red].capital, theatre.nations[Side::Black].capital) == u8::MAX {
        checker.report(text.towns.span(), "mountains cut the two capitals off from each other");
    }
    Some(theatre)
}

fn check_square(checker: &mut Checker, map: &Board, place: &CellText, name: &str) -> Option<Cell> {
    check_cell(checker, map, place, name, |terrain| terrain != Terrain::Impassable)
}

/// Also gives the capitals that each side claims.
fn check_towns(checker: &mut Checker, map: &Board, texts: &[TownText]) -> (Vec<Town>, PerSide<Vec<Cell>>) {
    let mut towns = Vec::<Town>::new();
    let mut capitals = PerSide::<Vec<Cell>>::default();
    for text in texts {
        let name = checker.name(&text.name);
        let holder = text
            .held_by
            .as_ref()
            .and_then(|word| checker.pick("side", word, Side::BOTH.map(|side| (side.colour(), side))));
        let Some(cell) = check_square(checker, map, &text.at, &name) else { continue };
        if let Some(other) = towns.iter().find(|other| other.cell == cell) {
            checker.report(text.at.span(), format!("{name} is at {cell}, and so is {}", other.name));
            continue;
        }
        match holder {
            Some(side) if text.capital => capitals[side].push(cell),
            None if text.capital && text.held_by.is_none() => {
                checker.report(text.name.span(), format!("{name} is a capital, so needs `held-by`"))
            }
            _ => {}
        }
        towns.push(Town { name, cell, holder });
    }
    (towns, capitals)
}

fn check_division(
    checker: &mut Checker,
    map: &Board,
    types: &UnitTypes,
    own_types: &BTreeMap<Word, TypeText>,
    side: Side,
    text: &DivisionText,
) -> Option<DivisionSpec> {
    let name = checker.name(&text.name);
    let badge = checker.name(&text.badge);
    if badge.chars().count() > 3 {
        checker.report(text.badge.span(), "a badge has from 1 to 3 characters");
    }
    if !(1..=MOST_UNITS).contains(&text.units.len()) {
        checker.report(text.name.span(), format!("{name} must have from 1 to {MOST_UNITS} units"));
    }
    let mut units =
        vec![Regiment { name: checker.name(&text.general), kind: types.leader()?, quality: Quality::Average }];
    for unit in text.units.iter().take(MOST_UNITS) {
        let quality = unit
            .quality
            .as_ref()
            .and_then(|word| checker.pick("quality", word, Quality::ALL.map(|it| (it.name(), it))));
        let strength = checker.optional("strength", &unit.strength, 1..=MOST_FIGURES);
        let Some(mut kind) = types.pick(checker, &unit.kind) else { continue };
        if kind.arm == Arm::Leader {
            checker.report(unit.kind.span(), "a division's only leader is its `general`");
        }
        // Small units suit the recruits of 2D6, and keep battles short.
        let is_stated = own_types
            .iter()
            .any(|(id, it)| normalise(id.get_ref()) == normalise(unit.kind.get_ref()) && it.strength.is_some());
        let small = Sp(if kind.arm == Arm::Gun { 2 } else { 3 });
        kind.strength = strength.map_or(if is_stated { kind.strength } else { small }, Sp);
        units.push(Regiment { name: checker.name(&unit.name), kind, quality: quality.unwrap_or_default() });
    }
    let ability = Ability(checker.within("ability", &text.ability, 1..=5));
    Some(DivisionSpec { cell: check_square(checker, map, &text.at, &name)?, name, badge, side, ability, units })
}
