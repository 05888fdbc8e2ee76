//! The ground of a quick mission: a road from west to east, and whatever the kind lays along it.

use crate::{
    content::quick::{BattleSize, one_of},
    rules::{
        board::{Board, Cell, Facing, Grid, Ground, Terrain, Tiling},
        dealer::Generator,
    },
};

pub struct Country {
    pub grid: Grid,
    ground: Vec<Ground>,
    /// One cell in each column, or nearly, from the west.
    pub road: Vec<Cell>,
    /// Cells that no more cover is scattered on.
    kept: Vec<Cell>,
}

impl Country {
    pub fn new(size: BattleSize, is_a_long_march: bool, luck: &mut Generator) -> Self {
        let (columns, rows) = size.of([(13, 7), (14, 9), (16, 11)]);
        let columns = columns + 2 * u8::from(is_a_long_march);
        let grid = Grid { tiling: Tiling::Hex, columns, rows, short_odd_rows: true };
        let middle = rows as i8 / 2;
        let onward = |&cell: &Cell| {
            let ways = match cell.row - middle {
                _ if cell.column < 2 || cell.column + 3 > columns as i8 => [Facing::East; 2],
                ..=-1 => [Facing::SouthEast; 2],
                0 => [Facing::NorthEast, Facing::SouthEast],
                1.. => [Facing::NorthEast; 2],
            };
            let way = if luck.below(4) == 0 { *one_of(&ways, luck) } else { Facing::East };
            Some(Tiling::Hex.step(cell, way)).filter(|&next| grid.contains(next))
        };
        let road: Vec<Cell> = std::iter::successors(Some(Cell::new(0, middle)), onward).collect();
        let mut country =
            Self { grid, ground: vec![Ground::default(); grid.area()], road: road.clone(), kept: Vec::new() };
        road.into_iter().for_each(|cell| country.paint(cell, Terrain::Road));
        country
    }

    pub fn board(&self) -> Board {
        Board::new(self.grid, |cell| self.ground[self.grid.index(cell)])
    }

    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.ground[self.grid.index(cell)].terrain
    }

    pub fn paint(&mut self, cell: Cell, terrain: Terrain) {
        self.ground[self.grid.index(cell)].terrain = terrain;
    }

    pub fn keep(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.kept.extend(cells);
    }

    /// So many hundredths of the way along the road.
    pub fn milestone(&self, percent: usize) -> Cell {
        self.road[(self.road.len() - 1) * percent / 100]
    }

    pub fn distance(&self, a: Cell, b: Cell) -> u8 {
        self.grid.tiling.distance(a, b)
    }

    /// On the north edge, and on the south.
    pub fn flanks_of(&self, cell: Cell) -> [Cell; 2] {
        [0, self.grid.rows as i8 - 1].map(|row| Cell::new(cell.column, row))
    }

    /// The end of the road, and two cells on each side of it.
    pub fn eastern_gap(&self) -> Vec<Cell> {
        let end = self.milestone(100);
        (end.row - 2..=end.row + 2).map(|row| Cell::new(self.grid.row_length(row) as i8 - 1, row)).collect()
    }

    /// Cover that is apart from all the rest, within a shot of the road between these milestones.
    pub fn plant_coverts(&mut self, wanted: usize, [from, to]: [usize; 2], luck: &mut Generator) -> Vec<Cell> {
        let columns = self.milestone(from).column..=self.milestone(to).column;
        let from_road = |cell| self.road.iter().map(|&road| self.distance(road, cell)).min().unwrap_or(0);
        let is_apt =
            |&cell: &Cell| columns.contains(&cell.column) && (1..=2).contains(&from_road(cell)) && self.is_free(cell);
        let mut sites: Vec<Cell> = self.grid.cells().filter(is_apt).collect();
        let mut coverts: Vec<Cell> = Vec::new();
        while coverts.len() < wanted && !sites.is_empty() {
            let is_apart = |&index: &usize| coverts.iter().all(|&other| self.distance(other, sites[index]) > 1);
            let apart: Vec<usize> = (0..sites.len()).filter(is_apart).collect();
            let index = if apart.is_empty() { luck.below(sites.len()) } else { *one_of(&apart, luck) };
            coverts.push(sites.swap_remove(index));
        }
        for &cell in &coverts {
            self.paint(cell, if luck.below(5) == 0 { Terrain::Village } else { Terrain::Wood });
        }
        coverts
    }

    /// From edge to edge through this cell of the road, with a ford on each side of the bridge.
    pub fn lay_river(&mut self, bridge: Cell, luck: &mut Generator) {
        self.paint(bridge, Terrain::Bridge);
        for ways in [[Facing::NorthEast, Facing::NorthWest], [Facing::SouthEast, Facing::SouthWest]] {
            let onward = |&cell: &Cell| {
                let steps = ways.map(|way| Tiling::Hex.step(cell, way));
                let near: Vec<Cell> =
                    steps.into_iter().filter(|next| next.column.abs_diff(bridge.column) <= 1).collect();
                let dry: Vec<Cell> = near.iter().copied().filter(|next| !self.road.contains(next)).collect();
                Some(*one_of(if dry.is_empty() { &near } else { &dry }, luck)).filter(|&next| self.grid.contains(next))
            };
            let course: Vec<Cell> = std::iter::successors(Some(bridge), onward).skip(1).collect();
            let ford = course.len().min(2 + luck.below(2)) - 1;
            for (index, cell) in course.into_iter().enumerate() {
                let is_crossed = index == ford || self.road.contains(&cell);
                self.paint(cell, if is_crossed { Terrain::Ford } else { Terrain::River });
            }
        }
    }

    /// A cell and two of its neighbours, the most easterly that are free.
    pub fn build(&mut self, centre: Cell, terrain: Terrain) -> Vec<Cell> {
        let mut around: Vec<Cell> = self.grid.neighbours(centre).filter(|&cell| self.is_free(cell)).collect();
        around.sort_by_key(|&cell| -self.grid.tiling.vector(centre, cell).0);
        let cells: Vec<Cell> = [centre].into_iter().chain(around.into_iter().take(2)).collect();
        cells.iter().for_each(|&cell| self.paint(cell, terrain));
        cells
    }

    /// As near to one end of the road as to the other.
    pub fn build_midway(&mut self, terrain: Terrain) -> Vec<Cell> {
        let [west, east] = [self.road.len() - 1, self.road.len()].map(|twice| self.road[twice / 2]);
        let beside = |cell: Cell, way| Some(Tiling::Hex.step(cell, way)).filter(|&next| self.is_free(next));
        let wings =
            [beside(west, Facing::NorthEast), beside(east, Facing::SouthWest), Some(east).filter(|&it| it != west)];
        let cells: Vec<Cell> = [west].into_iter().chain(wings.into_iter().flatten()).collect();
        cells.iter().for_each(|&cell| self.paint(cell, terrain));
        cells
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.terrain(cell) == Terrain::Open && !self.kept.contains(&cell)
    }

    /// Hills, woods and fields on whatever is still open.
    pub fn dress(&mut self, size: BattleSize, luck: &mut Generator) {
        let scale = size.of([2, 3, 4]);
        let patches = [
            (None, scale),
            (Some(Terrain::Wood), scale),
            (Some(Terrain::Marsh), luck.below(2)),
            (Some(Terrain::Field), scale + 2),
        ];
        for (terrain, count) in patches {
            for _ in 0..count {
                let free: Vec<Cell> = self.grid.cells().filter(|&cell| self.is_free(cell)).collect();
                let centre = *one_of(&free, luck);
                let around = self.grid.neighbours(centre).filter(|&cell| self.is_free(cell));
                for cell in around.filter(|_| luck.below(3) == 0).chain([centre]).collect::<Vec<_>>() {
                    match terrain {
                        Some(terrain) => self.paint(cell, terrain),
                        None => self.ground[self.grid.index(cell)].height = 1,
                    }
                }
            }
        }
    }
}
