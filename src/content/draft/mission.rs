//! A draft's victory lines, and how its formations come to the battle.

use toml_edit::{Array, Value};

use super::{
    Draft, EditRefusal, Field, FieldKind, KeyPath, PieceKind,
    fields::{choice, of},
    ground::board_to_change,
    pieces::{army, at, check_room, pieces, table, unused_name},
    spots::{as_list, cell_at, cells_in},
    tree::Tree,
};
use crate::{
    content::normalise,
    rules::{
        board::{Board, Cell},
        position::DEPLOYMENT_DEPTH,
        setup::Directive,
        side::Side,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WayToWin {
    Hold,
    Exit,
    Destroy,
}

impl WayToWin {
    pub const ALL: [WayToWin; 3] = [WayToWin::Hold, WayToWin::Exit, WayToWin::Destroy];

    pub fn key(self) -> &'static str {
        ["hold", "exit", "destroy"][self as usize]
    }
}

fn victories() -> KeyPath {
    KeyPath::TOP.key("victory")
}

fn side_of(tree: &Tree, line: &KeyPath) -> Side {
    let typed = tree.word(&line.key("side")).map(normalise);
    Side::BOTH.into_iter().find(|side| typed.as_deref() == Some(side.colour())).unwrap_or(Side::Red)
}

fn names(tree: &Tree, list: &KeyPath) -> Vec<String> {
    tree.entries(list).iter().filter_map(|place| tree.word(&place.key("name"))).map(String::from).collect()
}

/// The keys of victory lines that have the name of this formation or objective.
pub(super) fn mentions_in_victories(tree: &Tree, named: &KeyPath) -> Vec<KeyPath> {
    let Some(name) = tree.word(&named.key("name")).map(normalise) else { return Vec::new() };
    let keys = tree.entries(&victories()).into_iter().flat_map(|line| {
        let side = side_of(tree, &line);
        let hold = line.key("hold");
        match named.parent() {
            list if list == KeyPath::TOP.key("objectives") => tree.entries(&hold).into_iter().chain([hold]).collect(),
            list if list == army(side).key("formations") => vec![line.key("exit").key("of")],
            list if list == army(side.enemy()).key("formations") => vec![line.key("destroy").key("of")],
            _ => Vec::new(),
        }
    });
    keys.filter(|key| tree.word(key).map(normalise).as_ref() == Some(&name)).collect()
}

/// The cell on the edge of the map that is nearest to `near`, and on a road if any is.
fn edge_near(board: &Board, near: Cell) -> Cell {
    let is_edge = |cell: Cell| board.grid.neighbours(cell).count() < board.grid.tiling.facings().len();
    let edges = board.grid.cells().filter(|&cell| is_edge(cell) && board.terrain(cell).is_passable());
    let remoteness = |&cell: &Cell| board.distance(cell, near) + if board.terrain(cell).carries_road() { 0 } else { 3 };
    edges.min_by_key(remoteness).unwrap_or(near)
}

fn home_of(tree: &Tree, side: Side) -> Cell {
    cell_at(tree, &army(side).key("leaders").index(0).key("at")).unwrap_or(Cell::new(0, 0))
}

/// Gives a piece that was off the table the nearest cell that has room for it.
fn put_down(tree: &mut Tree, piece: &KeyPath, role: PieceKind, side: Side, near: Cell) -> Result<(), EditRefusal> {
    let board = board_to_change(tree)?;
    let mut cells: Vec<Cell> = board.grid.cells().collect();
    cells.sort_by_key(|&cell| board.distance(cell, near));
    let cell = cells.into_iter().find(|&cell| check_room(tree, role, Some(side), cell).is_ok());
    tree.set(&piece.key("at"), at(cell.ok_or("There is no room for it on the map.")?));
    Ok(())
}

/// Not the commander-in-chief, who is always on the table.
fn deputy_of(tree: &Tree, side: Side, formation: &KeyPath) -> Option<KeyPath> {
    let name = normalise(tree.word(&formation.key("leader"))?);
    let mut deputies = tree.entries(&army(side).key("leaders")).into_iter().skip(1);
    deputies.find(|leader| tree.word(&leader.key("name")).map(normalise).as_ref() == Some(&name))
}

impl Draft {
    pub fn victories(&self) -> Vec<(KeyPath, Option<WayToWin>)> {
        let way = |line: &KeyPath| WayToWin::ALL.into_iter().find(|way| self.tree.get(&line.key(way.key())).is_some());
        self.tree.entries(&victories()).into_iter().map(|line| (line.clone(), way(&line))).collect()
    }

    pub fn mission_fields(&self) -> Vec<Field> {
        of(&KeyPath::TOP, [("Otherwise", "otherwise", choice(Side::BOTH.map(Side::colour), Some("points decide")))])
    }

    pub fn victory_fields(&self, line: &KeyPath, way: Option<WayToWin>) -> Vec<Field> {
        let side = side_of(&self.tree, line);
        let quota = |side| {
            [
                ("Units", "units", FieldKind::Number(1..=99, None)),
                ("of", "of", choice(self.formations(side), Some("the whole army"))),
            ]
        };
        let aim = match way {
            Some(WayToWin::Hold) => {
                of(line, [("All of", "hold", FieldKind::Several(names(&self.tree, &KeyPath::TOP.key("objectives"))))])
            }
            Some(WayToWin::Exit) => {
                of(&line.key("exit"), quota(side).into_iter().chain([("Exits", "at", FieldKind::Cells)]))
            }
            Some(WayToWin::Destroy) => of(&line.key("destroy"), quota(side.enemy())),
            None => Vec::new(),
        };
        [of(line, [("Wins for", "side", choice(Side::BOTH.map(Side::colour), None))]), aim].concat()
    }

    /// It begins as a line that could be met, so that the map stays up to date.
    pub fn add_victory(&mut self, side: Side, way: WayToWin) -> Result<(), EditRefusal> {
        self.change(None, |tree| {
            let aim: Value = match way {
                WayToWin::Hold => {
                    let first = names(tree, &KeyPath::TOP.key("objectives")).into_iter().next();
                    Array::from_iter([
                        first.ok_or("There is no ground to hold. Put an objective on the map, under Place.")?
                    ])
                    .into()
                }
                WayToWin::Exit => {
                    let exit = edge_near(&board_to_change(tree)?, home_of(tree, side.enemy()));
                    table([("units", 1.into()), ("at", as_list([exit]))]).into()
                }
                WayToWin::Destroy => table([("units", 1.into())]).into(),
            };
            tree.push(&victories(), table([("side", side.colour().into()), (way.key(), aim)]));
            Ok(())
        })
    }

    pub fn remove_victory(&mut self, line: &KeyPath) -> Result<(), EditRefusal> {
        self.change(None, |tree| {
            tree.remove(&if tree.entries(&victories()).len() == 1 { victories() } else { line.clone() });
            Ok(())
        })
    }

    pub fn formation_place(side: Side, formation: usize) -> KeyPath {
        army(side).key("formations").index(formation)
    }

    pub fn dummy_fields(&self, side: Side) -> Vec<Field> {
        of(&army(side), [("Dummies", "dummies", FieldKind::Cells)])
    }

    pub fn formation_fields(&self, side: Side, formation: &KeyPath) -> Vec<Field> {
        let leaders = names(&self.tree, &army(side).key("leaders"));
        let orders = FieldKind::Several(Directive::ALL.map(|it| it.name().into()).into());
        let fields = [
            ("Name", "name", FieldKind::Line),
            ("Led by", "leader", choice(leaders, Some("the chief"))),
            ("Hidden", "hidden", FieldKind::Flag),
            ("Orders", "orders", orders),
        ];
        let places = (!self.arrives(formation)).then_some(("Or by lot at", "places", FieldKind::Cells));
        of(formation, fields.into_iter().chain(places))
    }

    pub fn arrival_fields(&self, formation: &KeyPath) -> Vec<Field> {
        let fields = [
            ("From round", "round", FieldKind::Number(1..=200, None)),
            ("On a die of", "on", FieldKind::Number(1..=6, None)),
            ("Entries", "at", FieldKind::Cells),
        ];
        of(&formation.key("arrives"), fields)
    }

    pub fn arrives(&self, formation: &KeyPath) -> bool {
        self.tree.get(&formation.key("arrives")).is_some()
    }

    /// Takes its units off the map, or puts them back round its first entry. A leader who is with them goes too.
    pub fn set_arrives(&mut self, side: Side, formation: &KeyPath, arrives: bool) -> Result<(), EditRefusal> {
        self.change(None, |tree| {
            let units = tree.entries(&formation.key("units"));
            let deputy = deputy_of(tree, side, formation);
            if !arrives {
                let entry =
                    cells_in(tree, &formation.key("arrives").key("at")).first().copied().unwrap_or(home_of(tree, side));
                tree.remove(&formation.key("arrives"));
                let leader = deputy.filter(|leader| tree.get(&leader.key("at")).is_none());
                let absent = units
                    .into_iter()
                    .map(|unit| (unit, PieceKind::Unit))
                    .chain(leader.map(|it| (it, PieceKind::Leader)));
                return absent.into_iter().try_for_each(|(piece, role)| put_down(tree, &piece, role, side, entry));
            }
            let cells: Vec<Cell> = units.iter().filter_map(|unit| cell_at(tree, &unit.key("at"))).collect();
            let entry = edge_near(&board_to_change(tree)?, cells.first().copied().unwrap_or(home_of(tree, side)));
            let formations = tree.entries(&army(side).key("formations"));
            let comes_along = |leader: &KeyPath| {
                cell_at(tree, &leader.key("at")).is_some_and(|cell| cells.contains(&cell))
                    && formations.iter().filter(|other| deputy_of(tree, side, other).as_ref() == Some(leader)).count()
                        == 1
            };
            let leader = deputy.filter(comes_along);
            units.iter().chain(&leader).for_each(|piece| tree.remove(&piece.key("at")));
            tree.remove(&formation.key("places"));
            tree.set(
                &formation.key("arrives"),
                table([("round", 2.into()), ("on", 1.into()), ("at", as_list([entry]))]),
            );
            Ok(())
        })
    }

    pub fn members(&self, formation: &KeyPath) -> Vec<KeyPath> {
        self.tree.entries(&formation.key("units"))
    }

    /// Another like its last, for a formation that is not on the map.
    pub fn reinforce(&mut self, formation: &KeyPath) -> Result<(), EditRefusal> {
        self.change(None, |tree| {
            let units = tree.entries(&formation.key("units"));
            let kind = units.last().and_then(|unit| tree.word(&unit.key("type"))).unwrap_or("infantry").to_string();
            let others: Vec<KeyPath> = pieces(tree).into_iter().map(|piece| piece.place).chain(units).collect();
            let name = unused_name(tree, "Reinforcement", &others);
            tree.push(&formation.key("units"), table([("name", name.into()), ("type", kind.into())]));
            Ok(())
        })
    }

    pub fn deploys(&self, side: Side) -> bool {
        self.tree.get(&army(side).key("deploy")).is_some()
    }

    /// At first the zone is the end of the map that the commander-in-chief is nearer to.
    pub fn set_deploys(&mut self, side: Side, deploys: bool) -> Result<(), EditRefusal> {
        self.change(None, |tree| {
            let grid = board_to_change(tree)?.grid;
            let depth = DEPLOYMENT_DEPTH.min(grid.columns - 1) as i8;
            let bottom = grid.rows as i8 - 1;
            let last = grid.columns as i8 - 1;
            let [from, to] = match 2 * home_of(tree, side).column < last {
                true => [Cell::new(0, 0), Cell::new(depth - 1, bottom)],
                false => [Cell::new(last, 0), Cell::new(last + 1 - depth, bottom)],
            };
            match deploys {
                true => tree.set(&army(side).key("deploy"), table([("from", at(from)), ("to", at(to))])),
                false => tree.remove(&army(side).key("deploy")),
            }
            Ok(())
        })
    }
}
