//! Tiny battles with stacked cards and loaded dice.
//!
//! A `Sketch` is an open table of 12×7 with a commander-in-chief in each bottom corner. Red faces
//! east and black west. Along an even row hexes and squares are alike, so most tests use row 2 and
//! run on both.

use std::sync::Arc;

pub use super::built_in::{played, shipped};

use crate::{
    content::{Choices, Document, Library, ScenarioFile, Source},
    rules::{
        battle::Battle,
        board::{Cell, Facing},
        cards::{Card, PackId},
        command::{Command, Decision, Order, Refusal},
        condition::Condition,
        event::{Cause, Event, Test},
        gun::Face,
        ids::UnitId,
        position::Position,
        sequence::StageKind,
        setup::Setup,
        side::{PerSide, Side},
        strength::Sp,
        throw::Roll,
    },
};

pub type At = [i8; 2];

#[derive(Clone)]
struct Piece {
    side: Side,
    kind: String,
    at: At,
    keys: String,
    /// It is in the formation of the unit before it.
    follows: bool,
}

#[derive(Clone)]
pub struct Sketch {
    pub grid: &'static str,
    terrain: Vec<Vec<char>>,
    heights: Vec<Vec<char>>,
    chiefs: PerSide<(u8, At)>,
    pieces: Vec<Piece>,
    objectives: String,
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
        self.pieces.push(Piece { side, kind: kind.into(), at, keys: String::new(), follows: false });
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

    fn army(&self, side: Side) -> String {
        let colour = side.colour();
        let (ability, at) = self.chiefs[side];
        let mut leaders = format!("{{ name = 'chief', ability = {ability}, at = {at:?} }},\n");
        let mut formations: Vec<String> = Vec::new();
        for (index, Piece { kind, at, keys, follows, .. }) in
            self.pieces.iter().enumerate().filter(|(_, it)| it.side == side)
        {
            let (keys, leader) = keys.split_once(", leader = ").unwrap_or((keys, "chief"));
            let common = format!("name = '{index}', at = {at:?}{keys}");
            if kind == "leader" {
                leaders += &format!("{{ {common} }},\n");
            } else {
                let unit = format!("{{ type = '{kind}', {common} }},");
                match formations.last_mut().filter(|_| *follows) {
                    Some(formation) => *formation += &unit,
                    None => formations.push(format!("{{ name = '{index}', leader = '{leader}', units = [{unit}")),
                }
            }
        }
        let formations: String = formations.into_iter().map(|formation| formation + "] },\n").collect();
        let facing = PerSide(["east", "west"])[side];
        format!(
            "[{colour}]\nname = '{colour}'\nuniform = 'france-1809'\nfacing = '{facing}'\n\
             leaders = [\n{leaders}]\nformations = [\n{formations}]\n"
        )
    }

    pub fn text(&self) -> String {
        let block = |rows: &[Vec<char>]| rows.iter().map(|row| String::from_iter(row) + "\n").collect::<String>();
        let terrain = block(&self.terrain);
        let heights = block(&self.heights);
        let [red, black] = Side::BOTH.map(|side| self.army(side));
        // The uniform has no figures for these.
        let types = ["warriors", "camelry", "elephants", "machine-gun"]
            .map(|kind| format!("[types.{kind}]\nlook = 'foot'\n"))
            .concat()
            + &self.types;
        format!(
            "title = 'Sketch'\nrounds = 200\nobjectives = [{}]\n\
             [map]\ngrid = '{}'\nterrain = '''\n{terrain}'''\nheights = '''\n{heights}'''\n{types}{red}{black}",
            self.objectives, self.grid
        )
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

/// Cards by their codes: `"2S 10S joker"`.
pub fn cards(codes: &str) -> Vec<Card> {
    codes.split_whitespace().map(|code| code.parse().unwrap()).collect()
}

pub fn faces(codes: &str) -> Vec<Face> {
    codes.split_whitespace().map(|code| code.parse().unwrap()).collect()
}

pub fn sorted(mut cards: Vec<Card>) -> Vec<Card> {
    cards.sort();
    cards
}

#[derive(Clone)]
pub struct Game {
    pub battle: Battle,
}

impl Game {
    pub fn position(&self) -> &Position {
        self.battle.position()
    }

    pub fn cell(&self, unit: UnitId) -> At {
        self.position().unit(unit).cell.into()
    }

    pub fn dice(&mut self, scores: &[u8]) -> &mut Self {
        self.battle.luck().loaded_dice.extend(scores);
        self
    }

    pub fn turn_cards(&mut self, codes: &str) -> &mut Self {
        self.battle.luck().turn_cards.stack(cards(codes));
        self
    }

    pub fn gun_cards(&mut self, codes: &str) -> &mut Self {
        self.battle.luck().gun_cards.stack(faces(codes));
        self
    }

    /// A copy with fair cards and dice of its own.
    pub fn with_luck(&self, seed: u64) -> Self {
        let mut battle = self.battle.with_other_luck(seed);
        battle.start_reporting();
        Self { battle }
    }

    /// Runs on to the next decision, and gives the events not yet seen.
    pub fn run(&mut self) -> (Option<Decision>, Vec<Event>) {
        (self.battle.run_to_decision(), self.battle.take_events())
    }

    /// Gives a command and fights what it starts, but turns no further card. Every loaded die
    /// must get rolled.
    #[track_caller]
    pub fn command(&mut self, command: Command) -> Vec<Event> {
        self.battle.take_events();
        assert_eq!(self.battle.command(command), Ok(()), "{command:?}");
        while self.battle.run_stage(StageKind::Combat) {}
        assert_eq!(self.battle.luck().loaded_dice, [0_u8; 0], "these dice were not rolled");
        self.battle.take_events()
    }

    #[track_caller]
    pub fn order(&mut self, unit: UnitId, order: Order) -> Vec<Event> {
        self.command(Command::Order(unit, order))
    }

    /// As `run`, but every loaded die must get rolled.
    #[track_caller]
    pub fn advance(&mut self) -> Vec<Event> {
        let (_, events) = self.run();
        assert_eq!(self.battle.luck().loaded_dice, [0_u8; 0], "these dice were not rolled: {events:?}");
        events
    }

    /// Gives a command, and runs on to the next decision.
    #[track_caller]
    pub fn answer(&mut self, command: Command) -> Vec<Event> {
        self.battle.take_events();
        assert_eq!(self.battle.command(command), Ok(()), "{command:?}");
        self.advance()
    }

    /// Leaves everything unused until the battle is over.
    pub fn idle(&mut self) -> Vec<Event> {
        while self.battle.run_to_decision().is_some() {
            self.battle.command(Command::End).unwrap();
        }
        self.battle.take_events()
    }

    pub fn to_act(&self) -> Vec<UnitId> {
        self.battle.units_to_act().collect()
    }

    pub fn chief(&self, side: Side) -> UnitId {
        self.position().scenario().armies[side].chief
    }

    pub fn is(&self, unit: UnitId, condition: Condition) -> bool {
        self.position().unit(unit).is(condition)
    }

    pub fn strength(&self, unit: UnitId) -> u16 {
        self.position().unit(unit).strength.0
    }

    /// Actions, or action points.
    #[track_caller]
    pub fn actions(&self, unit: UnitId) -> u8 {
        self.battle.allowance(unit).expect("it can act").actions
    }

    /// All the pack's cards, sorted.
    pub fn pack(&self, pack: PackId) -> Vec<Card> {
        sorted(self.position().pack(pack).into_iter().flat_map(|pack| pack.cards()).collect())
    }

    pub fn wound(&mut self, unit: UnitId, sp: u16) {
        self.battle.impose(loss(unit, sp, Cause::Melee));
    }

    pub fn fell(&mut self, fallen: UnitId, heir: Option<UnitId>) {
        self.wound(fallen, 1);
        self.battle.impose(Event::Succeed { fallen, heir });
    }

    pub fn check(&self, unit: UnitId, order: Order) -> Result<(), Refusal> {
        self.battle.check(Command::Order(unit, order))
    }

    /// Ends any activation, and turns a card of the side's colour from a shared pack.
    pub fn deal_to(&mut self, side: Side) {
        if self.battle.decision().is_some() {
            self.battle.command(Command::End).unwrap();
        }
        let unseen = &self.position().pack(PackId::Main).unwrap().unseen;
        let card = unseen.iter().copied().find(|card| card.suit().is_some_and(|suit| suit.side() == side));
        self.battle.luck().turn_cards.stack([card.expect("the side has a card left")]);
        self.battle.run_to_decision();
    }

    /// Deals the unit's side a card and spends it on the unit. Gives the events after `Activate`.
    #[track_caller]
    pub fn activate(&mut self, unit: UnitId) -> Vec<Event> {
        let side = self.position().unit(unit).side;
        self.deal_to(side);
        let mut events = self.command(Command::Activate(unit));
        assert_eq!(events.remove(0), Event::Activate { side, units: [unit].into_iter().collect() });
        events
    }

    /// The last column of its own row that the acting unit can move to.
    pub fn furthest_east(&self, unit: UnitId) -> i8 {
        let [here, row] = self.cell(unit);
        (here..64).rfind(|&column| self.check(unit, go([column, row])).is_ok()).unwrap_or(here)
    }
}

pub fn go(to: At) -> Order {
    Order::Move { to: to.into(), facing: None }
}

pub fn fire(target: UnitId) -> Order {
    Order::Fire { target, aimed: false }
}

pub fn aim(target: UnitId) -> Order {
    Order::Fire { target, aimed: true }
}

pub fn moved(unit: UnitId, path: &[At], facing: Facing) -> Event {
    Event::Move { unit, path: path.iter().copied().map(Cell::from).collect(), facing }
}

pub fn volley(unit: UnitId, target: UnitId, score: u8, needs: u8) -> Event {
    Event::Volley { unit, target, roll: Roll { score, needs } }
}

/// Each roll is a score and what it needs, the charger's first.
pub fn melee(charger: UnitId, defender: UnitId, rolls: [(u8, u8); 2]) -> Event {
    Event::Melee { charger, defender, rolls: rolls.map(|(score, needs)| Roll { score, needs }) }
}

pub fn tested(unit: UnitId, test: Test, score: u8, needs: u8) -> Event {
    Event::Test { unit, test, roll: Roll { score, needs } }
}

pub fn loss(unit: UnitId, sp: u16, cause: Cause) -> Event {
    Event::Loss { unit, sp: Sp(sp), cause }
}

pub fn fell_back(unit: UnitId, to: At) -> Event {
    Event::FallBack { unit, to: to.into() }
}

pub fn became(unit: UnitId, condition: Condition, holds: bool) -> Event {
    Event::Condition { unit, condition, holds }
}

/// Allows four standard errors, which a true chance exceeds once in 16,000 samples. What cannot
/// happen must never happen.
#[track_caller]
pub fn assert_frequency(count: u64, trials: u64, chance: f64, what: &str) {
    let seen = count as f64 / trials as f64;
    let tolerance = 4.0 * (chance * (1.0 - chance) / trials as f64).sqrt();
    assert!((seen - chance).abs() <= tolerance, "{what}: {seen} is not within {tolerance} of {chance}");
}
