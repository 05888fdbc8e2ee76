//! A battle that a test plays step by step.

use super::{At, cards, faces, go, loss, sorted};
use crate::rules::{
    battle::Battle,
    cards::{Card, PackId},
    command::{Command, Decision, Order, Refusal},
    condition::Condition,
    event::{Cause, Event},
    ids::UnitId,
    position::Position,
    sequence::StageKind,
    side::Side,
};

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

    pub fn afflict(&mut self, unit: UnitId, condition: Condition) {
        self.battle.impose(Event::Condition { unit, condition, holds: true });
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
