//! Each commander puts cards in one pack by his ability, and each card activates one unit.

use super::{
    Caption, CardClock, Declared, Help, Properties, Sequence, Stage, StageKind, help::cards_in, stages::stage,
};
use crate::rules::{
    cards::{Card, PackId, Rank, Suit},
    options::{OptionKind, OptionSpec},
    play::Play,
    position::Position,
    prose::{count, listed},
    setup::Setup,
    side::{PerSide, Side},
};

const OWNERSHIP: OptionSpec = OptionSpec {
    key: "ownership",
    name: "Each commander has a",
    help: "A colour gives a commander 20 cards plus his ability. A suit gives him 8 plus his ability, \
           so the pack is short and ability counts for more.",
    kind: OptionKind::Choice(&["colour", "suit"]),
    formerly: None,
};
const CARDS: PerSide<OptionSpec> = PerSide([
    OptionSpec {
        key: "red-cards",
        name: "Red cards",
        help: "The first side's cards in the pack. Auto takes the number from its commander's ability.",
        kind: OptionKind::Derived { min: 1, max: 250 },
        formerly: None,
    },
    OptionSpec {
        key: "black-cards",
        name: "Black cards",
        help: "The second side's cards in the pack. Auto takes the number from its commander's ability.",
        kind: OptionKind::Derived { min: 1, max: 250 },
        formerly: None,
    },
]);

const DRAW: u8 = 0;
const CHOOSE: u8 = 1;
const STAGES: &[Stage] = &[
    stage("Draw", StageKind::Draw),
    stage("Choose", StageKind::Activate),
    stage("Orders", StageKind::Orders),
    stage("Combat", StageKind::Combat),
    stage("Check", StageKind::End),
];

#[derive(Clone, Debug, PartialEq)]
pub struct CommandersPack {
    pub(in crate::rules) clock: CardClock,
}

fn card_count(setup: &Setup, side: Side) -> usize {
    let options = &setup.ruleset.options;
    let base = if options.is(&OWNERSHIP, "suit") { 8 } else { 20 };
    options.number(&CARDS[side]).map_or(base + usize::from(setup.scenario.ability(side).0), |count| count as usize)
}

/// From the Kings down. A count that one pack cannot supply takes cards from more.
fn allocation(setup: &Setup, side: Side) -> impl Iterator<Item = Card> {
    let suits = if setup.ruleset.options.is(&OWNERSHIP, "suit") { 1 } else { 2 };
    let of_rank = move |rank| Suit::of(side).into_iter().take(suits).map(move |suit| Card::Playing(rank, suit));
    Rank::all().rev().flat_map(of_rank).cycle().take(card_count(setup, side))
}

impl Declared for CommandersPack {
    const PROPERTIES: Properties = Properties { options: &[OWNERSHIP, CARDS.0[0], CARDS.0[1]], ..Properties::PLAIN };

    fn open(play: &mut Play) -> Self {
        let cards = Side::BOTH.into_iter().flat_map(|side| allocation(&play.position.setup, side)).collect();
        play.make_pack(PackId::Main, cards);
        Self { clock: CardClock::default() }
    }

    fn explain(help: &mut Help, position: &Position) {
        let shares = Side::BOTH.map(|side| {
            let cards = cards_in(position, PackId::Main, |card| card.suit().is_some_and(|suit| suit.side() == side));
            format!("{} for {}", count(cards, &format!("{} card", side.colour())), position.army_name(side))
        });
        help.text(format!("The pack has {}.", listed(shares, "and")));
        help.term("Draw", "Turn the top card. Shuffle when the pack runs out.");
        help.term("Choose", "Its owner picks any one unit or leader, or passes.");
        help.repeats(position);
        help.orders_and_check(position, "The unit");
    }

    fn warnings(setup: &Setup) -> Vec<String> {
        let lopsided = |side: Side| {
            let more = card_count(setup, side);
            let fewer = card_count(setup, side.enemy());
            let weaker = &setup.scenario.armies[side.enemy()].name;
            (more * 5 >= fewer * 6).then(|| {
                format!("With {fewer} cards against {more}, {weaker} will struggle to answer the enemy's moves.")
            })
        };
        Side::BOTH.into_iter().filter_map(lopsided).collect()
    }
}

impl Sequence for CommandersPack {
    fn stages(&self) -> &'static [Stage] {
        STAGES
    }

    fn draw(&mut self, play: &mut Play) {
        if let Some(side) = play.turn_card(PackId::Main).and_then(Card::suit).map(Suit::side) {
            play.offer_the_army(side);
        }
        play.stage = CHOOSE;
    }

    fn end(&mut self, play: &mut Play) {
        self.clock.count_card(play);
        play.stage = DRAW;
    }

    fn caption(&self, play: &Play) -> Option<Caption> {
        let (_, card) = play.position.card?;
        let side = card.suit()?.side();
        let army = play.position.army_name(side);
        Some(Caption::new(card.name(), format!("A {} card lets {army} activate any one unit.", side.colour())))
    }
}
