//! The keys that the editor offers for each thing in a draft.

use std::ops::RangeInclusive;

use super::{
    Draft, DraftPiece, EditRefusal, KeyPath, PieceKind,
    mission::mentions_in_victories,
    pieces::{mentions, pieces},
    tree::Tree,
};
use crate::{
    content::{Library, reader, unit_types::MOST_FIGURES},
    rules::{
        setup::{Drill, Landscape, Quality},
        side::Side,
    },
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FieldKind {
    Line,
    Prose,
    /// With the number that the first step starts from, if the key may be left out.
    Number(RangeInclusive<i64>, Option<i64>),
    /// With what leaving it out means, if it may be.
    Choice(Vec<String>, Option<&'static str>),
    Flag,
    /// Any of these words.
    Several(Vec<String>),
    /// They are marked on the map.
    Cells,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub label: &'static str,
    pub place: KeyPath,
    pub kind: FieldKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FieldValue {
    Absent,
    Text(String),
    Words(Vec<String>),
    Number(i64),
    Yes,
}

impl FieldValue {
    pub fn is_yes(&self) -> bool {
        matches!(self, Self::Yes) || matches!(self, Self::Text(word) if reader::flag(word) == Some(true))
    }
}

pub(super) fn choice<T: ToString>(words: impl IntoIterator<Item = T>, otherwise: Option<&'static str>) -> FieldKind {
    FieldKind::Choice(words.into_iter().map(|word| word.to_string()).collect(), otherwise)
}

pub(super) fn of(
    table: &KeyPath,
    fields: impl IntoIterator<Item = (&'static str, &'static str, FieldKind)>,
) -> Vec<Field> {
    fields.into_iter().map(|(label, key, kind)| Field { label, place: table.key(key), kind }).collect()
}

impl Draft {
    pub fn entry(&self, place: &KeyPath) -> FieldValue {
        let words: Vec<String> =
            self.tree.entries(place).iter().filter_map(|it| self.tree.word(it)).map(String::from).collect();
        if !words.is_empty() {
            return FieldValue::Words(words);
        }
        let is_true = self.tree.get(place).and_then(|item| item.as_bool()) == Some(true);
        let text = self.tree.word(place).map(|text| FieldValue::Text(text.into()));
        text.or(self.tree.number(place).map(FieldValue::Number)).unwrap_or(if is_true {
            FieldValue::Yes
        } else {
            FieldValue::Absent
        })
    }

    /// Formations know their leader by name, and victory lines their formations and objectives. It is the
    /// name from before this typing began, since on its way the new one may pass through another's.
    fn mentions_of(&self, name: &KeyPath) -> Vec<KeyPath> {
        let earlier = self.past.last().filter(|_| self.last_changed.as_ref() == Some(name));
        let earlier = earlier.and_then(|text| text.parse().ok()).map(Tree);
        let before = earlier.as_ref().unwrap_or(&self.tree);
        let renamed = pieces(before).into_iter().find(|piece| piece.place.key("name") == *name);
        let in_victories =
            if name.parent().key("name") == *name { mentions_in_victories(before, &name.parent()) } else { Vec::new() };
        [renamed.map(|piece| mentions(before, &piece)).unwrap_or_default(), in_victories].concat()
    }

    pub fn enter(&mut self, place: &KeyPath, entry: FieldValue) -> Result<(), EditRefusal> {
        let is_typed = matches!(entry, FieldValue::Text(_) | FieldValue::Number(_));
        let keys = if matches!(entry, FieldValue::Text(_)) { self.mentions_of(place) } else { Vec::new() };
        self.change(is_typed.then(|| place.clone()), |tree| {
            match entry {
                FieldValue::Absent => tree.remove(place),
                FieldValue::Number(number) => {
                    // A campaign need not have had any options.
                    if tree.get(&place.parent()).is_none() {
                        tree.set(&place.parent(), toml_edit::InlineTable::new());
                    }
                    tree.set(place, number)
                }
                FieldValue::Words(words) => tree.set(place, toml_edit::Array::from_iter(words)),
                FieldValue::Yes => tree.set(place, true),
                FieldValue::Text(text) => keys.iter().chain([place]).for_each(|place| tree.set(place, &text)),
            }
            Ok(())
        })
    }

    /// `rulesets` and `guns` are the player's own, as this file would name them.
    pub fn heading_fields(&self, rulesets: Vec<String>, guns: Vec<String>) -> Vec<Field> {
        let library = Library::built_in();
        let top = &KeyPath::TOP;
        let mut fields = of(
            top,
            [
                ("Title", "title", FieldKind::Line),
                ("Subtitle", "subtitle", FieldKind::Line),
                ("Ruleset", "ruleset", choice(library.rulesets.keys().chain(&rulesets), Some("commanders-pack"))),
                ("Gun", "gun", choice(library.guns.keys().chain(&guns), Some("the ruleset's"))),
                ("Landscape", "landscape", choice(Landscape::ALL.map(Landscape::name), Some("europe"))),
            ],
        );
        if self.is_campaign() {
            let number = |allowed| FieldKind::Number(allowed, None);
            fields.extend(of(top, [("Turns", "turns", number(1..=1000))]));
            let date = [
                ("Day", "day", number(1..=30)),
                ("Month", "month", number(1..=12)),
                ("Year", "year", number(-3000..=3000)),
            ];
            fields.extend(of(&top.key("start"), date));
            fields.extend(of(&top.key("options"), [("Peace at", "peace", FieldKind::Number(0..=999, Some(0)))]));
        } else {
            fields.extend(of(top, [("Rounds", "rounds", FieldKind::Number(1..=200, Some(18)))]));
        }
        fields.into_iter().chain(of(top, [("Briefing", "briefing", FieldKind::Prose)])).collect()
    }

    fn facings(&self, otherwise: Option<&'static str>) -> FieldKind {
        let facings = self.board().map_or(&[][..], |board| board.grid.tiling.facings());
        choice(facings.iter().map(|facing| facing.name()), otherwise)
    }

    pub fn army_fields(&self, side: Side) -> Vec<Field> {
        let uniforms = choice(Library::built_in().uniforms.keys(), None);
        let facing = (!self.is_campaign()).then(|| ("Facing", "facing", self.facings(None)));
        of(
            &KeyPath::TOP.key(side.colour()),
            [("Name", "name", FieldKind::Line), ("Uniform", "uniform", uniforms)].into_iter().chain(facing),
        )
    }

    /// For a unit in a battle or in a campaign's formation.
    pub fn regiment_fields(&self, side: Side, place: &KeyPath) -> Vec<Field> {
        let fields = [
            ("Name", "name", FieldKind::Line),
            ("Type", "type", choice(self.unit_types(side), None)),
            ("Quality", "quality", choice(Quality::ALL.map(Quality::name), Some("average"))),
            ("Figures", "strength", FieldKind::Number(1..=MOST_FIGURES.into(), Some(6))),
        ];
        of(place, fields)
    }

    pub fn piece_fields(&self, piece: &DraftPiece) -> Vec<Field> {
        let name = ("Name", "name", FieldKind::Line);
        let place = &piece.place;
        let ability = ("Ability", "ability", FieldKind::Number(1..=5, None));
        let holder = ("Held by", "held-by", choice(Side::BOTH.map(Side::colour), Some("nobody")));
        let uniform = ("Uniform", "uniform", choice(Library::built_in().uniforms.keys(), Some("the army's")));
        match piece.role {
            PieceKind::Unit => {
                let drill = ("Drawn up in", "formation", choice(Drill::ALL.map(Drill::name), Some("line")));
                let stance = of(place, [("Facing", "facing", self.facings(Some("the army's"))), drill]);
                let leaders =
                    self.pieces().into_iter().filter(|it| it.role == PieceKind::Leader && it.side == piece.side);
                let formation = [
                    ("Its formation", "name", FieldKind::Line),
                    ("led by", "leader", choice(leaders.map(|leader| leader.name), Some("the chief"))),
                    ("wearing", uniform.1, uniform.2),
                ];
                [
                    self.regiment_fields(piece.side.unwrap_or(Side::Red), place),
                    stance,
                    of(&place.parent().parent(), formation),
                ]
                .concat()
            }
            PieceKind::Leader => of(place, [name, ability, uniform]),
            PieceKind::Division => {
                of(place, [name, ("Badge", "badge", FieldKind::Line), ("General", "general", FieldKind::Line), ability])
            }
            PieceKind::Objective => of(
                place,
                [
                    name,
                    ("Points", "points", FieldKind::Number(1..=100, None)),
                    holder,
                    ("It also covers", "also", FieldKind::Cells),
                ],
            ),
            PieceKind::Town => of(place, [name, holder, ("Capital", "capital", FieldKind::Flag)]),
            PieceKind::Dummy
            | PieceKind::Place
            | PieceKind::Entry
            | PieceKind::Exit
            | PieceKind::Ground
            | PieceKind::Corner => Vec::new(),
        }
    }
}
