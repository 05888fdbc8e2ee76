//! The ground of a quick battle. Whatever is put in a cell is put in its opposite too.

use super::{BattleSize, one_of};
use crate::rules::{
    board::{Board, Cell, Facing, Grid, Ground, Terrain, Tiling},
    dealer::Generator,
};

/// Columns at each end that are kept for the armies.
pub const CAMP: i8 = 3;

pub struct Battlefield {
    pub grid: Grid,
    ground: Vec<Ground>,
    /// With their points, the one in the middle first.
    pub objectives: Vec<(String, Cell, u8)>,
}

/// Where half a turn of the table takes a cell.
pub fn opposite(grid: Grid, cell: Cell) -> Cell {
    Cell::new(grid.row_length(cell.row) as i8 - 1 - cell.column, grid.rows as i8 - 1 - cell.row)
}

impl Battlefield {
    pub fn new(size: BattleSize, luck: &mut Generator) -> Self {
        // The middle row must have a middle cell, and the odd rows of hexes are one short.
        let (columns, rows) = size.of([(12, 7), (13, 9), (16, 11)]);
        let grid = Grid { tiling: Tiling::Hex, columns, rows, short_odd_rows: true };
        let mut field = Self { grid, ground: vec![Ground::default(); grid.area()], objectives: Vec::new() };
        let has_stream = luck.below(3) == 0;
        if has_stream {
            field.lay_stream(luck);
        }
        field.lay_road(luck);
        field.choose_objectives(has_stream, luck);
        let scale = size.of([1, 2, 3]);
        for _ in 0..scale + luck.below(2) {
            for cell in field.patch(2 + luck.below(3), 1, luck) {
                field.change(cell, |ground| ground.height = 1);
            }
        }
        // How many patches, the most cells in one, and how near the ends they may come.
        let cover = [
            (Terrain::Wood, scale + luck.below(2), 3, CAMP),
            (Terrain::Village, luck.below(2), 1, CAMP),
            (Terrain::Marsh, luck.below(2), 2, CAMP),
            (Terrain::Field, scale + 1, 3, 0),
        ];
        for (terrain, patches, most, margin) in cover {
            for _ in 0..patches {
                field.patch(1 + luck.below(most), margin, luck).into_iter().for_each(|cell| field.paint(cell, terrain));
            }
        }
        field.paint_corner(luck);
        field
    }

    pub fn board(&self) -> Board {
        Board::new(self.grid, |cell| self.ground[self.grid.index(cell)])
    }

    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.ground[self.grid.index(cell)].terrain
    }

    fn middle(&self) -> Cell {
        let row = self.grid.rows as i8 / 2;
        Cell::new(self.grid.row_length(row) as i8 / 2, row)
    }

    fn change(&mut self, cell: Cell, change: impl Fn(&mut Ground)) {
        for cell in [cell, opposite(self.grid, cell)] {
            change(&mut self.ground[self.grid.index(cell)]);
        }
    }

    fn paint(&mut self, cell: Cell, terrain: Terrain) {
        self.change(cell, |ground| ground.terrain = terrain);
    }

    /// From the middle to the edge of the table.
    fn walk(&self, mut turn: impl FnMut(Cell) -> Facing) -> Vec<Cell> {
        let step = |&cell: &Cell| Some(Tiling::Hex.step(cell, turn(cell))).filter(|&next| self.grid.contains(next));
        std::iter::successors(Some(self.middle()), step).collect()
    }

    /// Every other cell of it can be crossed, so that it shapes the battle and does not stop it.
    fn lay_stream(&mut self, luck: &mut Generator) {
        let middle = self.middle().column;
        let course = self.walk(|cell| match cell.column - middle {
            ..=-1 => Facing::NorthEast,
            0 => *one_of(&[Facing::NorthEast, Facing::NorthWest], luck),
            1.. => Facing::NorthWest,
        });
        for (index, cell) in course.into_iter().enumerate() {
            self.paint(cell, if index % 2 == 0 { Terrain::Ford } else { Terrain::River });
        }
    }

    fn lay_road(&mut self, luck: &mut Generator) {
        let middle = self.middle();
        let bend = *one_of(&[Facing::NorthWest, Facing::SouthWest], luck);
        let course = self.walk(|cell| {
            let may_bend = (1..middle.column - 1).contains(&cell.column) && cell.row.abs_diff(middle.row) < 2;
            if may_bend && luck.below(3) == 0 { bend } else { Facing::West }
        });
        for cell in course {
            let is_wet = matches!(self.terrain(cell), Terrain::River | Terrain::Ford);
            self.paint(cell, if is_wet { Terrain::Bridge } else { Terrain::Road });
        }
    }

    fn choose_objectives(&mut self, has_stream: bool, luck: &mut Generator) {
        let middle = self.middle();
        if !has_stream {
            self.paint(middle, Terrain::Village);
        }
        self.objectives.push((if has_stream { "the bridge" } else { "the village" }.into(), middle, 8));
        // As near to one army as to the other, or nearly, so that both have to be fought for.
        let is_between = |cell: &Cell| cell.column.abs_diff(opposite(self.grid, *cell).column) <= 2;
        let sites = self.grid.cells().filter(|cell| cell.row < middle.row - 1).filter(is_between);
        let sites: Vec<Cell> = sites.filter(|&cell| self.terrain(cell) == Terrain::Open).collect();
        let site = *one_of(&sites, luck);
        let name = *one_of(&["hill", "hill", "farm", "redoubt"], luck);
        match name {
            "farm" => self.paint(site, Terrain::Village),
            "redoubt" => self.paint(site, Terrain::Works),
            _ => {
                let slopes = self.grid.neighbours(site).filter(|&cell| self.terrain(cell) == Terrain::Open);
                let hill: Vec<Cell> = slopes.filter(|_| luck.below(2) == 0).chain([site]).collect();
                hill.into_iter().for_each(|cell| self.change(cell, |ground| ground.height = 1));
            }
        }
        for (end, cell) in [("north", site), ("south", opposite(self.grid, site))] {
            self.objectives.push((format!("the {end} {name}"), cell, 4));
        }
    }

    /// Up to `size` open cells together, `margin` columns or more from the ends, and none an objective.
    fn patch(&self, size: usize, margin: i8, luck: &mut Generator) -> Vec<Cell> {
        let is_free = |&cell: &Cell| {
            cell.column.min(opposite(self.grid, cell).column) >= margin
                && self.terrain(cell) == Terrain::Open
                && self.objectives.iter().all(|(_, site, _)| *site != cell)
        };
        let mut patch = Vec::new();
        let mut choices = self.grid.cells().filter(is_free).collect::<Vec<_>>();
        while patch.len() < size && !choices.is_empty() {
            patch.push(*one_of(&choices, luck));
            let around = patch.iter().flat_map(|&cell| self.grid.neighbours(cell));
            choices = around.filter(is_free).filter(|cell| !patch.contains(cell)).collect();
        }
        patch
    }

    /// Trees where nobody needs to stand, to frame the table.
    fn paint_corner(&mut self, luck: &mut Generator) {
        let row = *one_of(&[0, self.grid.rows as i8 - 1], luck);
        (0..=luck.below(2) as i8).for_each(|column| self.paint(Cell::new(column, row), Terrain::Wood));
    }
}
