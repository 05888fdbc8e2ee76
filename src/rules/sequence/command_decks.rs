//! The sides take turns, each turning a card of its own deck for the actions that all its units get.

use super::{
    Caption, CardLuck, Declared, Help, Properties, Round, Sequence, Stage, StageKind, help::cards_in, stages::stage,
};
use crate::rules::{
    cards::{Card, PackId},
    event::Event,
    ids::UnitId,
    options::{AUTO, OptionKind, OptionSpec},
    play::{Play, WITHDRAWS_ON},
    position::{Allowance, Lock, Position, Tariff},
    prose::count,
    prose::score,
    setup::Setup,
    side::{PerSide, Side},
};

/// Each deck's cards of 1, 2 and 3 actions.
const DECKS: [(&str, [u8; 3]); 4] =
    [("buffoon", [4, 4, 1]), ("plodding", [3, 4, 2]), ("efficient", [2, 4, 3]), ("brilliant", [1, 4, 4])];
const JOKER_ACTIONS: u8 = 2;

const fn deck_option(key: &'static str, name: &'static str) -> OptionSpec {
    let help = "Cards of 1, 2 and 3 actions: buffoon 4, 4, 1; plodding 3, 4, 2; efficient 2, 4, 3; brilliant 1, 4, 4. \
                Auto goes by the commander-in-chief's ability.";
    OptionSpec {
        key,
        name,
        help,
        kind: OptionKind::Choice(&[AUTO, "buffoon", "plodding", "efficient", "brilliant"]),
        formerly: None,
    }
}

const fn mix_option(key: &'static str, name: &'static str) -> OptionSpec {
    let help = "How many of this card the deck has, for a mix of your own. Auto takes the number from the deck chosen.";
    OptionSpec { key, name, help, kind: OptionKind::Derived { min: 0, max: 40 }, formerly: None }
}

const DECK: PerSide<OptionSpec> =
    PerSide([deck_option("red-deck", "Red's deck"), deck_option("black-deck", "Black's deck")]);
const MIX: PerSide<[OptionSpec; 4]> = PerSide([
    [
        mix_option("red-ones", "Red's 1-action cards"),
        mix_option("red-twos", "Red's 2-action cards"),
        mix_option("red-threes", "Red's 3-action cards"),
        mix_option("red-jokers", "Red's Jokers"),
    ],
    [
        mix_option("black-ones", "Black's 1-action cards"),
        mix_option("black-twos", "Black's 2-action cards"),
        mix_option("black-threes", "Black's 3-action cards"),
        mix_option("black-jokers", "Black's Jokers"),
    ],
]);
const FIRST: OptionSpec = OptionSpec {
    key: "first",
    name: "First to move",
    help: "Auto gives the first turn to the abler commander-in-chief, and a die settles a tie.",
    kind: OptionKind::Choice(&[AUTO, "red", "black"]),
    formerly: None,
};
const OPTIONS: &[OptionSpec] = {
    let [[a, b, c, d], [e, f, g, h]] = MIX.0;
    &[DECK.0[0], DECK.0[1], FIRST, a, b, c, d, e, f, g, h]
};

const DRAW: u8 = 0;
const ORDERS: u8 = 1;
const FIRE: u8 = 2;
const DEFEND: u8 = 3;
const MELEE: u8 = 4;
const CHECK: u8 = 5;
const STAGES: &[Stage] = &[
    stage("Draw", StageKind::Draw),
    stage("Orders", StageKind::Orders),
    stage("Fire", StageKind::Combat),
    stage("Defend", StageKind::Activate),
    stage("Melee", StageKind::Combat),
    stage("Check", StageKind::End),
];

#[derive(Clone, Debug, PartialEq)]
pub struct CommandDecks {
    pub(in crate::rules) first: Side,
    pub(in crate::rules) side: Side,
    /// This turn's charges whose defenders have yet to roll.
    pub(in crate::rules) charges: Vec<Lock>,
}

fn deck(setup: &Setup, side: Side) -> Vec<Card> {
    let options = &setup.ruleset.options;
    let by_ability = DECKS[[0, 1, 2, 2, 3][usize::from(setup.scenario.ability(side).0.clamp(1, 5) - 1)]];
    let (_, [ones, twos, threes]) =
        DECKS.into_iter().find(|(name, _)| options.is(&DECK[side], name)).unwrap_or(by_ability);
    let usual = [(Card::Actions(1), ones), (Card::Actions(2), twos), (Card::Actions(3), threes), (Card::Joker, 1)];
    let counts =
        usual.into_iter().zip(&MIX[side]).map(|((card, usual), spec)| (card, options.count(spec).unwrap_or(usual)));
    counts.flat_map(|(card, count)| vec![card; count.into()]).collect()
}

fn actions_of(card: Card) -> u8 {
    if let Card::Actions(actions) = card { actions } else { JOKER_ACTIONS }
}

fn actions_shown(position: &Position) -> u8 {
    position.card.map_or(JOKER_ACTIONS, |(_, card)| actions_of(card))
}

impl Declared for CommandDecks {
    type State = Self;

    const PROPERTIES: Properties = Properties {
        options: OPTIONS,
        acts_in_groups: true,
        fires_freely: true,
        joker_shuffles: true,
        round: Round::ItsOwnTurn,
        card_luck: CardLuck::Actions,
        ..Properties::PLAIN
    };

    fn open(play: &mut Play) -> Self {
        let setup = play.position.setup.clone();
        for side in Side::BOTH {
            let cards = deck(&setup, side);
            play.make_pack(PackId::of(side), if cards.is_empty() { vec![Card::Joker] } else { cards });
        }
        let named = Side::BOTH.into_iter().find(|side| setup.ruleset.options.is(&FIRST, side.colour()));
        let abler =
            Side::BOTH.into_iter().find(|&side| setup.scenario.ability(side) > setup.scenario.ability(side.enemy()));
        let first = named.or(abler).unwrap_or_else(|| play.toss());
        Self { first, side: first, charges: Vec::new() }
    }

    fn explain(help: &mut Help, position: &Position) {
        for side in Side::BOTH {
            let of = |wanted| cards_in(position, PackId::of(side), |card| card == wanted);
            let [ones, twos, threes] = [1, 2, 3].map(|actions| of(Card::Actions(actions)));
            let army = position.army_name(side);
            let jokers = count(of(Card::Joker), "Joker");
            help.text(format!(
                "The deck of {army} has {ones} of one action, {twos} of two, {threes} of three and {jokers}."
            ));
        }
        help.term("Draw", "The side whose turn it is turns its top card. A Joker gives two actions.");
        help.term("Orders", "Every free unit and leader has that many actions, in any order.");
        help.term("Fire", "Small arms may fire with each action, or put all that are left into one fire.");
        help.term(
            "Defend",
            format!(
                "A unit charged this turn that beats its charger's D6 may shoot once at him, or withdraw on {}.",
                score(WITHDRAWS_ON)
            ),
        );
        help.term("Melee", "Fight a round of every melee.");
        help.term("Check", "Shuffle after a Joker. A turn of each side is a round.");
    }

    fn warnings(setup: &Setup) -> Vec<String> {
        let empty = Side::BOTH.into_iter().filter(|&side| deck(setup, side).is_empty());
        empty.map(|side| format!("The {} deck has no cards, so it is given a Joker.", side.colour())).collect()
    }
}

impl Sequence for CommandDecks {
    fn stages(&self) -> &'static [Stage] {
        STAGES
    }

    fn attack_stage(&self, play: &Play) -> u8 {
        if play.stage == MELEE { MELEE } else { FIRE }
    }

    fn draw(&mut self, play: &mut Play) {
        play.turn_card(PackId::of(self.side));
        let allowance = Allowance::under(Tariff::FreeFire, actions_shown(&play.position));
        let units: Vec<_> = play.position.army(self.side).map(|unit| (unit, allowance)).collect();
        play.activate(self.side, play.position.chiefs[self.side], &units);
        play.stage = ORDERS;
    }

    fn orders(&mut self, play: &mut Play) {
        self.charges = play.position.locks.iter().copied().filter(|lock| lock.is_fresh).rev().collect();
        // A defender has one free action, however many have charged it.
        self.charges.retain(|lock| play.position.assailant(lock.defender) == Some(lock.charger));
        play.stage = DEFEND;
    }

    fn activate(&mut self, play: &mut Play) {
        let Some(lock @ Lock { charger, defender, .. }) = self.charges.pop() else {
            play.fight_melees(|_| true);
            play.stage = MELEE;
            return;
        };
        if play.position.locks.contains(&lock) {
            let scores = [play.chance.d6(), play.chance.d6()];
            play.emit(Event::Contest { charger, defender, scores });
            if scores[1] > scores[0] {
                let leader = play.position.leader_for(defender);
                play.await_orders(self.side.enemy(), leader, &[(defender, Allowance::under(Tariff::Defence, 1))]);
            }
        }
    }

    fn combat(&mut self, play: &mut Play) {
        play.stage = CHECK;
    }

    fn end(&mut self, play: &mut Play) {
        if let Some((pack, Card::Joker)) = play.position.card {
            play.shuffle(pack);
        }
        self.side = self.side.enemy();
        if self.side == self.first {
            play.next_round();
        }
        play.stage = DRAW;
    }

    fn prospects(&self, play: &Play, unit: UnitId) -> Vec<(Allowance, f32)> {
        let cards = play.position.next_cards(PackId::of(play.position.unit(unit).side));
        let share =
            |actions| cards.iter().filter(|&&card| actions_of(card) == actions).count() as f32 / cards.len() as f32;
        let prospects = (1..=3).map(|actions| (Allowance::under(Tariff::FreeFire, actions), share(actions)));
        prospects.filter(|&(_, chance)| chance > 0.0).collect()
    }

    fn chance_to_act_first(&self, play: &Play, unit: UnitId) -> f32 {
        f32::from(play.position.unit(unit).side != self.side)
    }

    fn caption(&self, play: &Play) -> Option<Caption> {
        let (pack, card) = play.position.card?;
        if play.stage == DEFEND {
            return Some(Caption::new(
                "Before the Melee",
                "A defender who rolls higher than the charger may shoot once, or try to withdraw.",
            ));
        }
        let army = play.position.army_name(pack.owner()?);
        let sentence = match (card, actions_shown(&play.position)) {
            (Card::Joker, _) => format!("Every unit of {army} has two actions, and then the deck is shuffled."),
            (_, 1) => format!("Every unit of {army} has one action."),
            (_, actions) => format!("Every unit of {army} has {actions} actions, to move or fire in any order."),
        };
        Some(Caption::new(card.name(), sentence))
    }
}
