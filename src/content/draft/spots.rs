//! Cells that a draft lists for something: dummies, entries, places, exits, an objective's ground and a zone's corners.

use toml_edit::Value;

use super::{
    Draft, DraftPiece, EditRefusal, KeyPath, PieceKind,
    ground::board_to_change,
    pieces::{army, at},
    tree::Tree,
};
use crate::rules::{board::Cell, side::Side};

pub(super) fn cell_at(tree: &Tree, place: &KeyPath) -> Option<Cell> {
    let [column, row] = [0, 1].map(|index| i8::try_from(tree.number(&place.index(index))?).ok());
    Some(Cell::new(column?, row?))
}

/// Each with its place. One cell may stand for a list of one.
fn listed(tree: &Tree, list: &KeyPath) -> Vec<(KeyPath, Cell)> {
    let places = if cell_at(tree, list).is_some() { vec![list.clone()] } else { tree.entries(list) };
    places.into_iter().filter_map(|place| cell_at(tree, &place).map(|cell| (place, cell))).collect()
}

pub(super) fn cells_in(tree: &Tree, list: &KeyPath) -> Vec<Cell> {
    listed(tree, list).into_iter().map(|(_, cell)| cell).collect()
}

pub(super) fn as_list(cells: impl IntoIterator<Item = Cell>) -> Value {
    Value::Array(cells.into_iter().map(at).collect())
}

/// Every list of cells, with what each of its cells is called.
fn lists(tree: &Tree) -> Vec<(PieceKind, String, KeyPath)> {
    let name = |place: &KeyPath| tree.word(&place.key("name")).unwrap_or_default().to_string();
    let objectives = tree.entries(&KeyPath::TOP.key("objectives")).into_iter();
    let mut lists: Vec<_> =
        objectives.map(|it| (PieceKind::Ground, format!("part of {}", name(&it)), it.key("also"))).collect();
    for line in tree.entries(&KeyPath::TOP.key("victory")) {
        let side = tree.word(&line.key("side")).unwrap_or_default();
        lists.push((PieceKind::Exit, format!("an exit for {side}"), line.key("exit").key("at")));
    }
    for side in Side::BOTH {
        let colour = side.colour();
        lists.push((PieceKind::Dummy, format!("a dummy of {colour}"), army(side).key("dummies")));
        for corner in ["from", "to"] {
            lists.push((
                PieceKind::Corner,
                format!("a corner of {colour}'s zone"),
                army(side).key("deploy").key(corner),
            ));
        }
        for formation in tree.entries(&army(side).key("formations")) {
            let name = name(&formation);
            lists.push((PieceKind::Entry, format!("an entry for {name}"), formation.key("arrives").key("at")));
            lists.push((PieceKind::Place, format!("a place for {name}"), formation.key("places")));
        }
    }
    lists
}

pub(super) fn spots(tree: &Tree) -> Vec<DraftPiece> {
    let each = |(role, name, list): (PieceKind, String, KeyPath)| {
        listed(tree, &list).into_iter().map(move |(place, cell)| DraftPiece {
            role,
            side: None,
            name: name.clone(),
            cell,
            place,
        })
    };
    lists(tree).into_iter().flat_map(each).collect()
}

/// An entry, an exit and a zone cannot do without their last cell.
fn take_out(tree: &mut Tree, list: &KeyPath, cell: Cell) -> Result<(), EditRefusal> {
    let rest: Vec<Cell> = cells_in(tree, list).into_iter().filter(|&other| other != cell).collect();
    let role = lists(tree).into_iter().find(|(.., other)| other == list).map(|(role, ..)| role);
    match role {
        Some(PieceKind::Corner) => {
            return Err("A zone needs both its corners. Drag this one, or untick the zone under Troops.".into());
        }
        Some(PieceKind::Entry | PieceKind::Exit) if rest.is_empty() => {
            return Err("That is the last of them. Mark another first, or drag this one.".into());
        }
        _ if rest.is_empty() => tree.remove(list),
        _ => tree.set(list, as_list(rest)),
    }
    Ok(())
}

pub(super) fn check_ground(tree: &Tree, cell: Cell) -> Result<(), EditRefusal> {
    let board = board_to_change(tree)?;
    match board.grid.contains(cell).then(|| board.terrain(cell)) {
        None => Err("That is off the map.".into()),
        Some(terrain) if !terrain.is_passable() => Err(format!("Nobody can stand there: it is {}.", terrain.name())),
        Some(_) => Ok(()),
    }
}

impl Draft {
    pub fn cells(&self, list: &KeyPath) -> Vec<Cell> {
        cells_in(&self.tree, list)
    }

    /// Adds the cell to a list, or takes it out if it is there.
    pub fn mark(&mut self, list: &KeyPath, cell: Cell) -> Result<(), EditRefusal> {
        self.change(None, |tree| {
            let cells = cells_in(tree, list);
            if cells.contains(&cell) {
                return take_out(tree, list, cell);
            }
            check_ground(tree, cell)?;
            tree.set(list, as_list(cells.into_iter().chain([cell])));
            Ok(())
        })
    }

    pub(super) fn shift_spot(&mut self, spot: &DraftPiece, to: Cell) -> Result<(), EditRefusal> {
        self.change(None, |tree| {
            check_ground(tree, to)?;
            tree.set(&spot.place, at(to));
            Ok(())
        })
    }

    pub(super) fn remove_spot(&mut self, spot: &DraftPiece) -> Result<(), EditRefusal> {
        self.change(None, |tree| {
            let is_the_list = lists(tree).iter().any(|(.., list)| *list == spot.place);
            take_out(tree, &if is_the_list { spot.place.clone() } else { spot.place.parent() }, spot.cell)
        })
    }
}
