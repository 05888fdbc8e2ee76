//! Each commander puts cards in one pack by his ability, and each card activates one unit.

use super::{Declared, Help, Properties, house::House};
use crate::rules::{
    cards::{Card, Rank, Suit},
    options::{OptionKind, OptionSpec},
    play::Play,
    position::Position,
    setup::{Entry, Recipe, Setup, Shuffle, TurnLength},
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

/// It is played as a recipe, which its options and the commanders' abilities fill in.
pub struct CommandersPack;

fn card_count(setup: &Setup, side: Side) -> usize {
    let options = &setup.ruleset.options;
    let base = if options.is(&OWNERSHIP, "suit") { 8 } else { 20 };
    options.number(&CARDS[side]).map_or(base + usize::from(setup.scenario.ability(side).0), |count| count as usize)
}

pub(super) fn automatic(setup: &Setup, spec: &OptionSpec) -> Option<i16> {
    Side::BOTH.into_iter().find(|&side| CARDS[side] == *spec).map(|side| card_count(setup, side) as i16)
}

/// From the Kings down. A count that one pack cannot supply takes cards from more.
fn allocation(setup: &Setup, side: Side) -> impl Iterator<Item = Card> {
    let suits = if setup.ruleset.options.is(&OWNERSHIP, "suit") { 1 } else { 2 };
    let of_rank = move |rank| Suit::of(side).into_iter().take(suits).map(move |suit| Card::Playing(rank, suit));
    Rank::all().rev().flat_map(of_rank).cycle().take(card_count(setup, side))
}

pub(super) fn recipe(setup: &Setup) -> Recipe {
    let entry = |side: Side| Entry {
        faces: allocation(setup, side).collect(),
        ..Entry::named(&format!("A {} card", side.colour()))
    };
    let mut recipe = Recipe::of(Side::BOTH.map(entry).into());
    recipe.length = Some(TurnLength::ACardForEachUnit);
    recipe.shuffle = Shuffle::WhenEmpty;
    recipe
}

impl Declared for CommandersPack {
    type State = House;

    const PROPERTIES: Properties = Properties { options: &[OWNERSHIP, CARDS.0[0], CARDS.0[1]], ..Properties::PLAIN };

    fn open(play: &mut Play) -> House {
        House::open(play)
    }

    fn explain(help: &mut Help, position: &Position) {
        House::explain(help, position);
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
