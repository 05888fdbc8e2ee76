//! A map typed as rows of letters.

use serde::Deserialize;

use super::{
    checker::{Checker, Word},
    limits,
    problem::{is_invisible, plain},
};
use crate::rules::board::{Board, Cell, Grid, Ground, Terrain, Tiling};

pub const TILINGS: [(&str, Tiling); 2] = [("hex", Tiling::Hex), ("square", Tiling::Square)];

pub const LEGEND: [(char, Terrain); 11] = [
    ('.', Terrain::Open),
    (':', Terrain::Field),
    ('R', Terrain::Road),
    ('W', Terrain::Wood),
    ('V', Terrain::Village),
    ('E', Terrain::Works),
    ('~', Terrain::River),
    ('B', Terrain::Bridge),
    ('F', Terrain::Ford),
    ('M', Terrain::Marsh),
    ('X', Terrain::Impassable),
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MapText {
    pub grid: Word,
    terrain: Word,
    heights: Option<Word>,
}

struct Row {
    /// Its place among the lines of the block.
    line: usize,
    letters: Vec<char>,
}

fn is_letter(letter: char) -> bool {
    !letter.is_whitespace() && !is_invisible(letter)
}

/// Spaces and blank lines are only for the eye.
fn rows(block: &str) -> Vec<Row> {
    let letters = |text: &str| {
        // Word processors make one character of three full stops.
        text.replace('…', "...").chars().filter(|&c| is_letter(c)).map(|c| plain(c).to_ascii_uppercase()).collect()
    };
    let rows = block.split('\n').enumerate().map(|(line, text)| Row { line, letters: letters(text) });
    rows.filter(|row| !row.letters.is_empty()).collect()
}

/// The length that suits most rows, given that the odd rows of hexes may be one short. Of lengths
/// that suit as many, the first.
fn usual_length(rows: &[Row], tiling: Tiling) -> usize {
    let lengths: Vec<usize> = rows.iter().map(|row| row.letters.len()).take(limits::BOARD_SIDE).collect();
    let may_be_short = |index: usize| tiling == Tiling::Hex && index % 2 == 1;
    let suited = |&usual: &usize| {
        let fits =
            |&(index, &length): &(usize, &usize)| length == usual || (may_be_short(index) && length + 1 == usual);
        lengths.iter().enumerate().filter(fits).count()
    };
    let full_rows = (0..lengths.len()).filter(|&index| !may_be_short(index));
    full_rows.map(|index| lengths[index]).rev().max_by_key(suited).unwrap_or(0)
}

/// The nearest grid within the limits.
fn grid_of(terrain: &[Row], tiling: Tiling) -> Grid {
    let columns = usual_length(terrain, tiling);
    // Judged by most of the odd rows, so that one mistyped row is the one that is blamed.
    let short_rows = terrain.iter().skip(1).step_by(2).filter(|row| row.letters.len() + 1 == columns).count();
    let short_odd_rows = tiling == Tiling::Hex && short_rows * 2 > terrain.len() / 2;
    let [columns, rows] = [columns, terrain.len()].map(|side| side.clamp(2, limits::BOARD_SIDE) as u8);
    Grid { tiling, columns, rows, short_odd_rows }
}

fn terrain_of(letter: char) -> Option<Terrain> {
    LEGEND.iter().find(|(known, _)| *known == letter).map(|&(_, terrain)| terrain)
}

fn height_of(letter: char) -> Option<u8> {
    if letter == '.' { Some(0) } else { letter.to_digit(u32::from(Board::MAX_HEIGHT) + 1).map(|height| height as u8) }
}

/// A cell that cannot be read is flat and open, so that the rest of the file can still be checked.
fn board_of(grid: Grid, terrain: &[Row], heights: &[Row]) -> Board {
    Board::new(grid, |cell| {
        let letter = |rows: &[Row]| {
            let row =
                rows.get(cell.row as usize).filter(|row| row.letters.len() == usize::from(grid.row_length(cell.row)));
            row.map(|row| row.letters[cell.column as usize])
        };
        let terrain = letter(terrain).and_then(terrain_of).unwrap_or_default();
        Ground { terrain, height: letter(heights).and_then(height_of).unwrap_or(0) }
    })
}

/// The board, if writing it back would lose nothing that was typed.
pub fn read_blocks(tiling: Tiling, terrain: &str, heights: Option<&str>) -> Option<Board> {
    let terrain = rows(terrain);
    let heights = heights.map(rows);
    let grid = grid_of(&terrain, tiling);
    let is_sound = |rows: &[Row], is_known: fn(&char) -> bool| {
        let fits = |(index, row): (i8, &Row)| {
            row.letters.len() == usize::from(grid.row_length(index)) && row.letters.iter().all(is_known)
        };
        rows.len() == usize::from(grid.rows) && (0..).zip(rows).all(fits)
    };
    let has_heights = heights.as_ref().is_none_or(|rows| is_sound(rows, |&letter| height_of(letter).is_some()));
    (has_heights && is_sound(&terrain, |&letter| terrain_of(letter).is_some()))
        .then(|| board_of(grid, &terrain, &heights.unwrap_or_default()))
}

/// The `terrain` and `heights` blocks, each with its quotes.
pub fn blocks(board: &Board) -> [String; 2] {
    let block = |letter: &dyn Fn(Ground) -> char| {
        let row = |row: i8| {
            let cells = (0..board.grid.row_length(row) as i8).map(|column| Cell::new(column, row));
            let letters: Vec<String> = cells.map(|cell| letter(board.ground(cell)).into()).collect();
            let indent = if board.grid.tiling == Tiling::Hex && row & 1 == 1 { " " } else { "" };
            format!("{indent}{}\n", letters.join(" "))
        };
        format!("\"\"\"\n{}\"\"\"", (0..board.grid.rows as i8).map(row).collect::<String>())
    };
    [
        block(&|ground| LEGEND.iter().find(|(_, terrain)| *terrain == ground.terrain).map_or('.', |it| it.0)),
        block(&|ground| char::from_digit(ground.height.into(), 10).filter(|&digit| digit != '0').unwrap_or('.')),
    ]
}

pub fn name_of(tiling: Tiling) -> &'static str {
    TILINGS[tiling as usize].0
}

pub fn to_text(board: &Board) -> String {
    let [terrain, heights] = blocks(board);
    format!("[map]\ngrid = \"{}\"\nterrain = {terrain}\nheights = {heights}\n", name_of(board.grid.tiling))
}

impl MapText {
    pub fn check(&self, checker: &mut Checker) -> Option<Board> {
        let tiling = checker.guess("grid", &self.grid, &TILINGS)?;
        let terrain = rows(self.terrain.get_ref());
        let grid = grid_of(&terrain, tiling);
        let columns = usual_length(&terrain, tiling);
        let depth = terrain.len();
        if (columns, depth) != (grid.columns.into(), grid.rows.into()) {
            let most = limits::BOARD_SIDE;
            let cause = format!("the map is {columns}×{depth}, but must be from 2×2 to the limit of {most}×{most}");
            checker.report(self.terrain.span(), cause);
            return None;
        }
        let legend = LEGEND.map(|(letter, terrain)| format!("{letter} {}", terrain.name())).join(", ");
        check_rows(checker, grid, &self.terrain, &format!("terrain; use {legend}"), terrain_of);
        let heights = self.heights.as_ref().map_or_else(Vec::new, |block| rows(block.get_ref()));
        match &self.heights {
            Some(block) if heights.len() != depth => {
                checker.report(block.span(), format!("`heights` has {} rows, but `terrain` has {depth}", heights.len()))
            }
            Some(block) => check_rows(checker, grid, block, "a height; use . or 0 to 3", height_of),
            None => {}
        }
        Some(board_of(grid, &terrain, &heights))
    }
}

fn check_rows<T>(checker: &mut Checker, grid: Grid, block: &Word, expected: &str, meaning: fn(char) -> Option<T>) {
    // Counted back from the end, because TOML drops a line break after the opening quotes.
    let first = (checker.source.line_at(block.span().end) + 1).saturating_sub(block.get_ref().split('\n').count());
    for (index, row) in rows(block.get_ref()).iter().enumerate() {
        let line = first.max(1) + row.line;
        let length = usize::from(grid.row_length(index as i8));
        if let Some(letter) = row.letters.iter().find(|&&letter| meaning(letter).is_none()) {
            checker.report_line(line, format!("`{letter}` is not {expected}"));
        } else if row.letters.len() != length {
            checker.report_line(line, format!("row {index} has {} cells, but should have {length}", row.letters.len()));
        }
    }
}
