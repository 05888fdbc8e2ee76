//! Painting and reshaping a draft's map.

use toml_edit::Value;

use super::{Draft, EditRefusal, KeyPath, pieces::pieces, tree::Tree};
use crate::{
    content::{limits, map, normalise},
    rules::board::{Board, Cell, Facing, Grid, Ground, Terrain, Tiling},
};

pub const TERRAINS: [(char, Terrain); 11] = map::LEGEND;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    Terrain(Terrain),
    Height(u8),
}

pub(super) fn board(tree: &Tree) -> Option<Board> {
    let word = |key| tree.word(&KeyPath::TOP.key("map").key(key));
    let tiling = map::TILINGS.into_iter().find(|(name, _)| word("grid").is_some_and(|it| normalise(it) == *name))?.1;
    map::read_blocks(tiling, word("terrain")?, word("heights"))
}

pub(super) fn board_to_change(tree: &Tree) -> Result<Board, EditRefusal> {
    board(tree).ok_or("The map cannot be read. Mend it in the text.".into())
}

pub(super) fn bars(tree: &Tree, terrain: Terrain) -> bool {
    let is_campaign = tree.get(&KeyPath::TOP.key("towns")).is_some();
    terrain == Terrain::Impassable || (!is_campaign && !terrain.is_passable())
}

fn write(tree: &mut Tree, old: &Board, new: &Board) {
    let changes = map::blocks(old).into_iter().zip(map::blocks(new));
    for (key, (old, new)) in ["terrain", "heights"].into_iter().zip(changes) {
        if let Some(block) = new.parse::<Value>().ok().filter(|_| old != new) {
            tree.set(&KeyPath::TOP.key("map").key(key), block);
        }
    }
}

impl Draft {
    pub fn board(&self) -> Option<Board> {
        board(&self.tree)
    }

    /// Cells where somebody stands are left out of a stroke that would drown him.
    pub fn paint(&mut self, cells: &[Cell], brush: Brush) -> Result<(), EditRefusal> {
        let spared = self.change(None, |tree| {
            let old = board_to_change(tree)?;
            let mut spared = pieces(tree);
            spared.retain(|it| cells.contains(&it.cell) && matches!(brush, Brush::Terrain(new) if bars(tree, new)));
            let new = Board::new(old.grid, |cell| match brush {
                _ if !cells.contains(&cell) || spared.iter().any(|piece| piece.cell == cell) => old.ground(cell),
                Brush::Terrain(terrain) => Ground { terrain, ..old.ground(cell) },
                Brush::Height(height) => Ground { height, ..old.ground(cell) },
            });
            write(tree, &old, &new);
            Ok(spared)
        })?;
        spared
            .first()
            .map_or(Ok(()), |piece| Err(format!("{} could not stand there, so that cell is left.", piece.name)))
    }

    /// Ground is added or cut on the right and at the bottom.
    pub fn reshape(&mut self, tiling: Tiling, columns: u8, rows: u8) -> Result<(), EditRefusal> {
        self.change(None, |tree| {
            let old = board_to_change(tree)?;
            if [columns, rows].iter().any(|&side| !(3..=limits::BOARD_SIDE).contains(&side.into())) {
                return Err(format!("A map has from 3 to {} cells a side.", limits::BOARD_SIDE));
            }
            let grid = Grid { tiling, columns, rows, short_odd_rows: old.grid.short_odd_rows && tiling == Tiling::Hex };
            let pieces = pieces(tree);
            if let Some(piece) = pieces.iter().find(|piece| !grid.contains(piece.cell)) {
                return Err(format!("{} would be off the map. Move it first.", piece.name));
            }
            let new =
                Board::new(grid, |cell| if old.grid.contains(cell) { old.ground(cell) } else { Ground::default() });
            write(tree, &old, &new);
            if tiling != old.grid.tiling {
                tree.set(&KeyPath::TOP.key("map").key("grid"), map::name_of(tiling));
                let armies = ["red", "black"].map(|side| KeyPath::TOP.key(side));
                for place in pieces.into_iter().map(|piece| piece.place).chain(armies) {
                    refit_facing(tree, &place.key("facing"), old.grid.tiling, tiling);
                }
            }
            Ok(())
        })
    }
}

fn refit_facing(tree: &mut Tree, place: &KeyPath, old: Tiling, new: Tiling) {
    let typed = tree.word(place).map(normalise);
    if let Some(&facing) = old.facings().iter().find(|facing| Some(facing.name()) == typed.as_deref()) {
        let nearest = match facing {
            _ if new.facings().contains(&facing) => facing,
            Facing::North => Facing::NorthEast,
            Facing::South => Facing::SouthWest,
            Facing::NorthEast | Facing::NorthWest => Facing::North,
            _ => Facing::South,
        };
        tree.set(place, nearest.name());
    }
}
