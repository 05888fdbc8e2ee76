//! A `Sketch` is an open table of 12×7 with a commander-in-chief in each bottom corner. Red faces
//! east and black west. Along an even row hexes and squares are alike, so most tests use row 2 and
//! run on both.

use std::sync::Arc;

use super::{At, Game};
use crate::{
    content::{Choices, Document, Library, ScenarioFile, Source},
    rules::{
        battle::Battle,
        ids::UnitId,
        setup::Setup,
        side::{PerSide, Side},
    },
};

#[derive(Clone)]
struct Piece {
    side: Side,
    kind: String,
    at: At,
    keys: String,
    /// It is in the formation of the unit before it.
    follows: bool,
    /// Keys for the formation that it begins.
    posting: String,
    arrives: bool,
}

#[derive(Clone)]
pub struct Sketch {
    pub grid: &'static str,
    terrain: Vec<Vec<char>>,
    heights: Vec<Vec<char>>,
    chiefs: PerSide<(u8, At)>,
    pieces: Vec<Piece>,
    objectives: String,
    head: String,
    army_keys: PerSide<String>,
    types: String,
    choices: Choices,
}

pub fn hexes() -> Sketch {
    Sketch::sized("hex", 12, 7)
}

pub fn squares() -> Sketch {
    Sketch::sized("square", 12, 7)
}

pub fn both_grids() -> [Sketch; 2] {
    [hexes(), squares()]
}

/// The same tables under the classic base rules.
pub mod classic {
    use super::Sketch;

    pub fn hexes() -> Sketch {
        super::hexes().classic()
    }

    pub fn squares() -> Sketch {
        super::squares().classic()
    }

    pub fn both_grids() -> [Sketch; 2] {
        [hexes(), squares()]
    }
}

impl Sketch {
    pub fn sized(grid: &'static str, columns: i8, rows: i8) -> Self {
        let blank = vec![vec!['.'; columns as usize]; rows as usize];
        Self {
            grid,
            terrain: blank.clone(),
            heights: blank,
            chiefs: PerSide([(3, [0, rows - 1]), (3, [columns - 1, rows - 1])]),
            pieces: Vec::new(),
            objectives: String::new(),
            head: String::new(),
            army_keys: PerSide::default(),
            types: String::new(),
            choices: Choices::default(),
        }
    }

    /// Terrain, by its letter in a map.
    pub fn ground(mut self, letter: char, cells: &[At]) -> Self {
        cells.iter().for_each(|&[column, row]| self.terrain[row as usize][column as usize] = letter);
        self
    }

    pub fn height(mut self, height: u8, cells: &[At]) -> Self {
        cells.iter().for_each(|&[column, row]| self.heights[row as usize][column as usize] = (b'0' + height).into());
        self
    }

    /// Row 2 from its first cell, walled in so that there is no way round.
    pub fn lane(mut self, letters: &str) -> Self {
        self.terrain[1].fill('X');
        self.terrain[3].fill('X');
        self.terrain[2].splice(..letters.len(), letters.chars());
        self
    }

    pub fn chief(mut self, side: Side, ability: u8, at: At) -> Self {
        self.chiefs[side] = (ability, at);
        self
    }

    /// A unit of a built-in type, or with `leader` a subordinate, who needs an `ability`.
    pub fn unit(mut self, side: Side, kind: &str, at: At) -> Self {
        self.pieces.push(Piece {
            side,
            kind: kind.into(),
            at,
            keys: String::new(),
            follows: false,
            posting: String::new(),
            arrives: false,
        });
        self
    }

    pub fn red(self, kind: &str, at: At) -> Self {
        self.unit(Side::Red, kind, at)
    }

    pub fn black(self, kind: &str, at: At) -> Self {
        self.unit(Side::Black, kind, at)
    }

    /// One more key for the last unit, such as `quality = 'elite'`. Each unit is a formation of
    /// its own, and `leader = 2` puts that under the third piece added.
    pub fn with(mut self, key: &str) -> Self {
        self.pieces.last_mut().unwrap().keys += &format!(", {key}");
        self
    }

    /// Puts the last unit in the same formation as its side's unit before it.
    pub fn brigaded(mut self) -> Self {
        self.pieces.last_mut().unwrap().follows = true;
        self
    }

    /// Keys for the last unit's formation, such as `hidden = true`.
    pub fn posted(mut self, keys: &str) -> Self {
        self.pieces.last_mut().unwrap().posting += &format!(", {keys}");
        self
    }

    /// The last unit's formation arrives, by these keys of `arrives`. For a subordinate they are ignored.
    pub fn arriving(mut self, keys: &str) -> Self {
        self.pieces.last_mut().unwrap().arrives = true;
        self.posted(&format!("arrives = {{ {keys} }}"))
    }

    /// Keys for the top of the file.
    pub fn head(mut self, keys: &str) -> Self {
        self.head += &format!("{keys}\n");
        self
    }

    /// Keys for a side.
    pub fn army(mut self, side: Side, keys: &str) -> Self {
        self.army_keys[side] += &format!("{keys}\n");
        self
    }

    pub fn wide_objective(mut self, at: At, also: &[At]) -> Self {
        self.objectives += &format!("{{ name = 'ground', at = {at:?}, also = {also:?}, points = 5 }},");
        self
    }

    pub fn subordinate(self, side: Side, ability: u8, at: At) -> Self {
        self.unit(side, "leader", at).with(&format!("ability = {ability}"))
    }

    pub fn piece_count(&self) -> usize {
        self.pieces.len()
    }

    pub fn objective(mut self, at: At, points: u8) -> Self {
        self.objectives += &format!("{{ name = 'goal', at = {at:?}, points = {points} }},");
        self
    }

    pub fn ruleset(mut self, id: &str) -> Self {
        self.choices.ruleset = Some(id.into());
        self
    }

    pub fn gun(mut self, id: &str) -> Self {
        self.choices.gun = Some(id.into());
        self
    }

    /// A table of the scenario's own types, such as `[types.siege]\nlike = 'gun'`.
    pub fn types(mut self, text: &str) -> Self {
        self.types += &format!("{text}\n");
        self
    }

    pub fn set(mut self, key: &str, value: impl ToString) -> Self {
        self.choices.options.push((key.into(), value.to_string()));
        self
    }

    pub fn classic(self) -> Self {
        self.set("base-rules", "classic")
    }

    fn army_text(&self, side: Side) -> String {
        let colour = side.colour();
        let (ability, at) = self.chiefs[side];
        let mut leaders = format!("{{ name = 'chief', ability = {ability}, at = {at:?} }},\n");
        let mut formations: Vec<String> = Vec::new();
        let mut formation_arrives = false;
        for (index, Piece { kind, at, keys, follows, posting, arrives, .. }) in
            self.pieces.iter().enumerate().filter(|(_, it)| it.side == side)
        {
            let (keys, leader) = keys.split_once(", leader = ").unwrap_or((keys, "chief"));
            let joins = *follows && !formations.is_empty();
            let is_off_the_table = if joins { formation_arrives } else { *arrives };
            let at = if is_off_the_table { String::new() } else { format!(", at = {at:?}") };
            let common = format!("name = '{index}'{at}{keys}");
            if kind == "leader" {
                leaders += &format!("{{ {common} }},\n");
            } else {
                formation_arrives = is_off_the_table;
                let unit = format!("{{ type = '{kind}', {common} }},");
                match formations.last_mut().filter(|_| *follows) {
                    Some(formation) => *formation += &unit,
                    None => {
                        formations.push(format!("{{ name = '{index}', leader = '{leader}'{posting}, units = [{unit}"))
                    }
                }
            }
        }
        let formations: String = formations.into_iter().map(|formation| formation + "] },\n").collect();
        let facing = PerSide(["east", "west"])[side];
        format!(
            "[{colour}]\nname = '{colour}'\nuniform = 'france-1809'\nfacing = '{facing}'\n\
             leaders = [\n{leaders}]\nformations = [\n{formations}]\n{}",
            self.army_keys[side]
        )
    }

    pub fn text(&self) -> String {
        let block = |rows: &[Vec<char>]| rows.iter().map(|row| String::from_iter(row) + "\n").collect::<String>();
        let terrain = block(&self.terrain);
        let heights = block(&self.heights);
        let [red, black] = Side::BOTH.map(|side| self.army_text(side));
        // The uniform has no figures for these.
        let types = ["warriors", "camelry", "elephants", "machine-gun"]
            .map(|kind| format!("[types.{kind}]\nlook = 'foot'\n"))
            .concat()
            + &self.types;
        format!(
            "title = 'Sketch'\nrounds = 200\n{}objectives = [{}]\n\
             [map]\ngrid = '{}'\nterrain = '''\n{terrain}'''\nheights = '''\n{heights}'''\n{types}{red}{black}",
            self.head, self.objectives, self.grid
        )
    }

    pub fn is_sound(&self) -> bool {
        Document::parse(&Source::new("sketch.toml", &self.text())).is_ok()
    }

    pub fn setup(&self) -> Arc<Setup> {
        Library::built_in().set_up(&scenario(&self.text()), &self.choices).unwrap()
    }

    /// The battle before its first card, and the first `N` pieces in the order they were added.
    pub fn start<const N: usize>(&self) -> (Game, [UnitId; N]) {
        let setup = self.setup();
        let named = |index: usize| {
            setup.scenario.unit_ids().find(|&id| setup.scenario.unit(id).name == index.to_string()).unwrap()
        };
        let pieces = std::array::from_fn(named);
        (Game { battle: Battle::reporting(setup, 1) }, pieces)
    }

    /// As `start`, with the first piece activated.
    pub fn acting<const N: usize>(&self) -> (Game, [UnitId; N]) {
        let (mut game, pieces) = self.start();
        game.activate(pieces[0]);
        (game, pieces)
    }
}

pub fn scenario(text: &str) -> ScenarioFile {
    match Document::parse(&Source::new("sketch.toml", text)) {
        Ok(Document::Scenario(file)) => *file,
        Ok(other) => panic!("this is a {}:\n{text}", other.kind()),
        Err(problems) => panic!("{problems}\n{text}"),
    }
}
