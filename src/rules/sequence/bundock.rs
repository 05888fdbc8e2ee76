//! An ordinary pack. Each card lets its owner activate one unit, which tests its morale first.

use super::{
    Caption, CardClock, Declared, Help, Properties, Sequence, Stage, StageKind, race::wins_the_race, stages::stage,
};
use crate::rules::{
    cards::{Card, PackId, Suit},
    condition::Condition,
    ids::UnitId,
    options::{OFF_BY_DEFAULT, OptionKind, OptionSpec},
    play::Play,
    position::{Allowance, Position},
    setup::Setup,
    side::Side,
};

const OWNERSHIP: OptionSpec = OptionSpec {
    key: "ownership",
    name: "Cards belong by",
    help: "Colour: any red card is red's. Suit: each suit belongs to a leader and his units, and further leaders \
           share. Red-three or black-three: that side has three suits to the other's one.",
    kind: OptionKind::Choice(&["colour", "suit", "red-three", "black-three"]),
    formerly: None,
};
const COURT_PAIR: OptionSpec = OptionSpec {
    key: "court-pair",
    name: "A court card activates two",
    help: "A King, Queen or Jack activates two different units, one after the other.",
    kind: OFF_BY_DEFAULT,
    formerly: None,
};

const DRAW: u8 = 0;
const CHOOSE: u8 = 1;
const MORALE: u8 = 2;
const ORDERS: u8 = 3;
const CHECK: u8 = 5;
const STAGES: &[Stage] = &[
    stage("Draw", StageKind::Draw),
    stage("Choose", StageKind::Activate),
    stage("Morale", StageKind::Activate),
    stage("Orders", StageKind::Orders),
    stage("Combat", StageKind::Combat),
    stage("Check", StageKind::End),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bundock {
    pub(in crate::rules) clock: CardClock,
    /// The units picked with this card.
    pub(in crate::rules) picked: Vec<UnitId>,
}

fn owner_of_suit(setup: &Setup, suit: Suit) -> Side {
    let options = &setup.ruleset.options;
    match suit {
        Suit::Clubs if options.is(&OWNERSHIP, "red-three") => Side::Red,
        Suit::Diamonds if options.is(&OWNERSHIP, "black-three") => Side::Black,
        _ => suit.side(),
    }
}

/// The leaders who hold a suit, where suits belong to leaders. A side's two suits go to its
/// leaders in turn, and a fallen leader's goes to those who now command his units.
fn holders(position: &Position, suit: Suit) -> Option<Vec<Option<UnitId>>> {
    let scenario = position.scenario();
    let side = suit.side();
    let leaders: Vec<UnitId> = scenario.leaders_of(side).collect();
    if !position.setup.ruleset.options.is(&OWNERSHIP, "suit") || leaders.len() < 2 {
        return None;
    }
    let originals = leaders.into_iter().skip(usize::from(Suit::of(side)[1] == suit)).step_by(2);
    let mut holders: Vec<_> = originals.map(|leader| position.successor(leader)).collect();
    holders.sort();
    holders.dedup();
    Some(holders)
}

impl Bundock {
    fn offer(&self, play: &mut Play) {
        let position = &play.position;
        if let Some(suit) = position.card.and_then(|(_, card)| card.suit()) {
            let side = owner_of_suit(&position.setup, suit);
            let holders = holders(position, suit);
            let is_held = |id| holders.as_ref().is_none_or(|holders| holders.contains(&position.leader_for(id)));
            // Troops that were under the marker picked first have taken its place among the active.
            let is_fresh = |id: &UnitId| !self.picked.contains(id) && !position.active.contains(id);
            let units: Vec<UnitId> = position.army(side).filter(|id| is_fresh(id) && is_held(*id)).collect();
            let leader = holders.and_then(|holders| holders.first().copied()).unwrap_or(position.chiefs[side]);
            play.offer(side, leader, units);
        }
        play.stage = CHOOSE;
    }

    fn units_a_card(position: &Position) -> usize {
        let is_court = position.card.is_some_and(|(_, card)| card.is_court());
        1 + usize::from(is_court && position.setup.ruleset.options.is_on(&COURT_PAIR))
    }
}

impl Declared for Bundock {
    type State = Self;

    const PROPERTIES: Properties = Properties {
        options: &[OWNERSHIP, COURT_PAIR],
        tests_morale_first: true,
        shaken_for: Some("for that activation"),
        ..Properties::PLAIN
    };

    fn open(play: &mut Play) -> Self {
        play.make_pack(PackId::Main, Card::full_pack().collect());
        Self::default()
    }

    fn explain(help: &mut Help, position: &Position) {
        let [red, black] = Side::BOTH.map(|side| position.army_name(side));
        let shares = match &*position.setup.ruleset.options.get(&OWNERSHIP).to_string() {
            "red-three" => format!("Spades are for {black}, and the other suits for {red}."),
            "black-three" => format!("Hearts are for {red}, and the other suits for {black}."),
            "suit" => format!(
                "The leaders of {red} take hearts and diamonds in turn, and those of {black} spades and clubs. \
                 A card is only for its leaders and their units."
            ),
            _ => format!("Red cards are for {red}, and black for {black}."),
        };
        help.text(format!("The pack has 52 cards. {shares}"));
        help.term("Draw", "Turn the top card. Shuffle when the pack runs out.");
        let pair =
            if position.setup.ruleset.options.is_on(&COURT_PAIR) { " A court card activates two in turn." } else { "" };
        help.term("Choose", format!("Its owner picks one unit or leader, or passes.{pair}"));
        help.repeats(position);
        help.term("Morale", "The unit tests its morale. A leader does not.");
        help.orders_and_check(position, "The unit");
    }

    fn owner(setup: &Setup, card: Card) -> Option<Side> {
        card.suit().map(|suit| owner_of_suit(setup, suit))
    }
}

impl Sequence for Bundock {
    fn stages(&self) -> &'static [Stage] {
        STAGES
    }

    fn draw(&mut self, play: &mut Play) {
        self.picked.clear();
        play.turn_card(PackId::Main);
        self.offer(play);
    }

    fn picked(&mut self, play: &mut Play, unit: UnitId) {
        self.picked.push(unit);
        play.announce(play.position.unit(unit).side, [unit]);
        play.stage = MORALE;
    }

    fn activate(&mut self, play: &mut Play) {
        match self.picked.last().filter(|_| play.stage == MORALE) {
            Some(&unit) => {
                play.test_morale(unit);
                let side = play.position.unit(unit).side;
                let leader = play.position.leader_for(unit);
                play.await_orders(side, leader, &[(unit, self.allowance(play, unit))]);
                play.stage = ORDERS;
            }
            None => play.stage = CHECK,
        }
    }

    fn orders(&mut self, play: &mut Play) {
        if let Some(&unit) = self.picked.last().filter(|_| !play.position.tests_nerve()) {
            play.set_condition(unit, Condition::Shaken, false);
        }
        play.tire_those_who_acted();
        if self.picked.len() < Self::units_a_card(&play.position) { self.offer(play) } else { play.stage = CHECK }
    }

    fn end(&mut self, play: &mut Play) {
        self.clock.count_card(play);
        play.stage = DRAW;
    }

    fn prospects(&self, play: &Play, unit: UnitId) -> Vec<(Allowance, f32)> {
        vec![(self.allowance(play, unit), play.position.morale_chance(unit))]
    }

    fn chance_to_act_first(&self, play: &Play, unit: UnitId) -> f32 {
        let position = &play.position;
        if self.picked.len() + usize::from(play.stage == CHOOSE) < Self::units_a_card(position) {
            return 0.0;
        }
        let is_for_it = |suit| {
            owner_of_suit(&position.setup, suit) == position.unit(unit).side
                && holders(position, suit).is_none_or(|holders| holders.contains(&position.leader_for(unit)))
        };
        wins_the_race(position, unit, |card| card.suit().is_some_and(is_for_it))
    }

    fn caption(&self, play: &Play) -> Option<Caption> {
        let position = &play.position;
        let (_, card) = position.card?;
        let suit = card.suit()?;
        let names = |holders: Vec<Option<UnitId>>| {
            holders.into_iter().flatten().map(|id| &*position.spec(id).name).collect::<Vec<_>>().join(" or ")
        };
        let who = holders(position, suit).map(names).filter(|names| !names.is_empty());
        let who = who.unwrap_or_else(|| position.army_name(owner_of_suit(&position.setup, suit)).into());
        let what = if Self::units_a_card(position) == 2 { "two units, each testing" } else { "one unit, which tests" };
        Some(Caption::new(card.name(), format!("{} let {who} activate {what} morale first.", suit.name())))
    }
}
