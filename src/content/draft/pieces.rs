//! All that stands on a draft's map: placing it, moving it and arranging it in formations.

use toml_edit::{Array, InlineTable, Value};

use super::{
    Draft, EditRefusal, KeyPath,
    ground::{bars, board_to_change},
    spots::{cell_at, spots},
    tree::Tree,
};
use crate::{
    content::{Library, normalise},
    rules::{board::Cell, side::Side},
    words::capitalised,
};

/// In the order in which a click picks them from one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PieceKind {
    Unit,
    Leader,
    Division,
    Objective,
    Town,
    // These are only cells in a list.
    Dummy,
    Place,
    Entry,
    Exit,
    Ground,
    Corner,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DraftPiece {
    pub role: PieceKind,
    pub side: Option<Side>,
    pub name: String,
    pub cell: Cell,
    pub place: KeyPath,
}

impl PieceKind {
    pub fn is_a_spot(self) -> bool {
        self >= PieceKind::Dummy
    }
}

/// Something to put on the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Recruit {
    /// It joins the formation at this place in the side's list, or a new one past the end.
    Unit {
        side: Side,
        kind: String,
        formation: usize,
    },
    Leader(Side),
    Division(Side),
    Objective,
    Town,
}

pub(super) fn army(side: Side) -> KeyPath {
    KeyPath::TOP.key(side.colour())
}

pub(super) fn table<const N: usize>(entries: [(&str, Value); N]) -> InlineTable {
    entries.into_iter().collect()
}

pub(super) fn at(cell: Cell) -> Value {
    Value::Array([cell.column, cell.row].map(i64::from).into_iter().collect())
}

pub(super) fn pieces(tree: &Tree) -> Vec<DraftPiece> {
    let mut lists = vec![
        (PieceKind::Objective, None, KeyPath::TOP.key("objectives")),
        (PieceKind::Town, None, KeyPath::TOP.key("towns")),
    ];
    for side in Side::BOTH {
        let formations = tree.entries(&army(side).key("formations"));
        lists.extend(formations.iter().map(|formation| (PieceKind::Unit, Some(side), formation.key("units"))));
        lists.push((PieceKind::Leader, Some(side), army(side).key("leaders")));
        lists.push((PieceKind::Division, Some(side), army(side).key("divisions")));
    }
    lists.sort_by_key(|(role, ..)| *role);
    let piece = |role, side, place: KeyPath| {
        let name = tree.word(&place.key("name")).unwrap_or_default().into();
        Some(DraftPiece { role, side, name, cell: cell_at(tree, &place.key("at"))?, place })
    };
    let each = |(role, side, list)| tree.entries(&list).into_iter().filter_map(move |place| piece(role, side, place));
    lists.into_iter().flat_map(each).chain(spots(tree)).collect()
}

pub(super) fn check_room(tree: &Tree, role: PieceKind, side: Option<Side>, cell: Cell) -> Result<(), EditRefusal> {
    let board = board_to_change(tree)?;
    if !board.grid.contains(cell) {
        return Err("That is off the map.".into());
    }
    if bars(tree, board.terrain(cell)) {
        return Err(format!("Nobody can stand there: it is {}.", board.terrain(cell).name()));
    }
    let is_kept_from =
        |other: &DraftPiece| role == PieceKind::Unit && matches!(other.role, PieceKind::Dummy | PieceKind::Place);
    let clashes = |other: &DraftPiece| {
        other.role == role || is_kept_from(other) || side.zip(other.side).is_some_and(|(ours, theirs)| ours != theirs)
    };
    let other = pieces(tree).into_iter().find(|other| other.cell == cell && clashes(other));
    other.map_or(Ok(()), |other| Err(format!("That cell is taken by {}.", other.name)))
}

/// The stem with the first number that nothing in these places has.
pub(super) fn unused_name(tree: &Tree, stem: &str, places: &[KeyPath]) -> String {
    let is_used = |name: &String| places.iter().any(|place| tree.word(&place.key("name")) == Some(name));
    (1..).map(|number| format!("{stem} {number}")).find(|name| !is_used(name)).unwrap_or_default()
}

/// The list of units of one of a side's formations, which is raised if there is no such.
fn formation_units(tree: &mut Tree, side: Side, formation: usize) -> KeyPath {
    let list = army(side).key("formations");
    let formations = tree.entries(&list);
    let name = unused_name(tree, "Brigade", &formations);
    let fresh = || tree.push(&list, table([("name", name.into()), ("units", Array::new().into())]));
    formations.get(formation).cloned().unwrap_or_else(fresh).key("units")
}

/// A unit of a formation that arrives has no cell of its own.
fn fit_for(tree: &Tree, units: &KeyPath, mut unit: InlineTable) -> InlineTable {
    if tree.get(&units.parent().key("arrives")).is_some() {
        unit.retain(|key, _| normalise(key) != "at");
    }
    unit
}

/// A formation goes with its last unit.
fn dismiss(tree: &mut Tree, piece: &DraftPiece) {
    let is_last = piece.role == PieceKind::Unit && tree.entries(&piece.place.parent()).len() == 1;
    tree.remove(&if is_last { piece.place.parent().parent() } else { piece.place.clone() });
}

/// The `leader` keys that name this leader.
pub(super) fn mentions(tree: &Tree, leader: &DraftPiece) -> Vec<KeyPath> {
    let formations = leader.side.map(|side| tree.entries(&army(side).key("formations"))).unwrap_or_default();
    let keys = formations.into_iter().map(|formation| formation.key("leader"));
    keys.filter(|key| {
        leader.role == PieceKind::Leader && tree.word(key).map(normalise) == Some(normalise(&leader.name))
    })
    .collect()
}

impl Draft {
    pub fn pieces(&self) -> Vec<DraftPiece> {
        pieces(&self.tree)
    }

    /// The names of the side's formations.
    pub fn formations(&self, side: Side) -> Vec<String> {
        let name = |place: KeyPath| self.tree.word(&place.key("name")).unwrap_or_default().to_string();
        self.tree.entries(&army(side).key("formations")).into_iter().map(name).collect()
    }

    /// The ids of the types of unit that the side's uniform has figures for, and the file's own.
    pub fn unit_types(&self, side: Side) -> Vec<String> {
        let library = Library::built_in();
        let uniform = self.tree.word(&army(side).key("uniform")).and_then(|id| library.uniforms.get(&normalise(id)));
        let drawn =
            library.unit_types.iter().filter(|(_, kind)| uniform.is_none_or(|it| it.looks.contains_key(&kind.look)));
        let own = self.tree.get(&KeyPath::TOP.key("types")).and_then(|types| types.as_table_like());
        let own = own.into_iter().flat_map(|types| types.iter().map(|(id, _)| normalise(id)));
        let mut ids: Vec<String> = drawn.map(|(id, _)| id.clone()).chain(own).filter(|id| id != "leader").collect();
        ids.sort();
        ids.dedup();
        ids
    }

    pub fn place(&mut self, recruit: &Recruit, cell: Cell) -> Result<KeyPath, EditRefusal> {
        let (role, side, stem) = match recruit {
            Recruit::Unit { side, kind, .. } => (PieceKind::Unit, Some(*side), capitalised(&kind.replace('-', " "))),
            Recruit::Leader(side) => (PieceKind::Leader, Some(*side), "General".into()),
            Recruit::Division(side) => (PieceKind::Division, Some(*side), "Division".into()),
            Recruit::Objective => (PieceKind::Objective, None, "objective".into()),
            Recruit::Town => (PieceKind::Town, None, "Town".into()),
        };
        let regiment = side.map(|side| self.regiment(side));
        self.change(None, |tree| {
            check_room(tree, role, side, cell)?;
            let formations = Side::BOTH.into_iter().flat_map(|side| tree.entries(&army(side).key("formations")));
            let units = formations.flat_map(|formation| tree.entries(&formation.key("units")));
            let places: Vec<KeyPath> = pieces(tree).into_iter().map(|piece| piece.place).chain(units).collect();
            let name = ("name", unused_name(tree, &stem, &places).into());
            let at = ("at", at(cell));
            let (list, entry) = match recruit {
                Recruit::Unit { side, kind, formation } => {
                    (formation_units(tree, *side, *formation), table([name, ("type", kind.into()), at]))
                }
                Recruit::Leader(side) => (army(*side).key("leaders"), table([name, ("ability", 3.into()), at])),
                Recruit::Division(side) => {
                    let list = army(*side).key("divisions");
                    let badge = ("badge", (tree.entries(&list).len() + 1).to_string().into());
                    let units = ("units", Value::Array(regiment.into_iter().collect()));
                    (list, table([name, badge, ("general", "General".into()), ("ability", 3.into()), at, units]))
                }
                Recruit::Objective => (KeyPath::TOP.key("objectives"), table([name, at, ("points", 4.into())])),
                Recruit::Town => (KeyPath::TOP.key("towns"), table([name, at])),
            };
            let entry = fit_for(tree, &list, entry);
            Ok(tree.push(&list, entry))
        })
    }

    fn regiment(&self, side: Side) -> InlineTable {
        let kinds = self.unit_types(side);
        let kind = kinds.iter().find(|kind| ["infantry", "warriors"].contains(&kind.as_str())).or(kinds.first());
        table([("name", "Regiment".into()), ("type", kind.map_or("infantry", String::as_str).into())])
    }

    pub fn shift(&mut self, piece: &DraftPiece, to: Cell) -> Result<(), EditRefusal> {
        if piece.role.is_a_spot() {
            return self.shift_spot(piece, to);
        }
        self.change(None, |tree| {
            check_room(tree, piece.role, piece.side, to)?;
            tree.set(&piece.place.key("at"), at(to));
            Ok(())
        })
    }

    pub fn remove(&mut self, piece: &DraftPiece) -> Result<(), EditRefusal> {
        if piece.role.is_a_spot() {
            return self.remove_spot(piece);
        }
        self.change(None, |tree| {
            let fellows = pieces(tree).into_iter().filter(|other| (other.role, other.side) == (piece.role, piece.side));
            if piece.side.is_some() && fellows.count() == 1 {
                return Err(format!(
                    "An army keeps the last of its kind, so place another before removing {}.",
                    piece.name
                ));
            }
            mentions(tree, piece).iter().for_each(|key| tree.remove(key));
            dismiss(tree, piece);
            Ok(())
        })
    }

    /// Moves a unit to another of its side's formations, or to a new one past the end.
    pub fn transfer(&mut self, unit: &DraftPiece, formation: usize) -> Result<(), EditRefusal> {
        self.change(None, |tree| {
            let entry = tree.get(&unit.place).and_then(|item| item.clone().into_value().ok());
            let (Some(side), Some(Value::InlineTable(entry))) = (unit.side, entry) else {
                return Err("Only a unit belongs to a formation.".into());
            };
            let list = formation_units(tree, side, formation);
            if list != unit.place.parent() {
                let entry = fit_for(tree, &list, entry);
                tree.push(&list, entry);
                dismiss(tree, unit);
            }
            Ok(())
        })
    }

    /// The places of a campaign formation's units.
    pub fn regiments(&self, division: &DraftPiece) -> Vec<KeyPath> {
        self.tree.entries(&division.place.key("units"))
    }

    pub fn add_regiment(&mut self, division: &DraftPiece) -> Result<(), EditRefusal> {
        let regiment = self.regiment(division.side.unwrap_or(Side::Red));
        self.change(None, |tree| Ok(_ = tree.push(&division.place.key("units"), regiment)))
    }

    pub fn remove_regiment(&mut self, regiment: &KeyPath) -> Result<(), EditRefusal> {
        self.change(None, |tree| match tree.entries(&regiment.parent()).len() {
            1 => Err("A formation needs at least one unit.".into()),
            _ => {
                tree.remove(regiment);
                Ok(())
            }
        })
    }
}
