//! What each pack is made of.

use super::options;
use crate::rules::{
    cards::{Card, Pack, PackId, Rank, Suit},
    dealer::Dealer,
    event::Cut,
    ids::FormationId,
    options::{AUTO, OptionValue},
    position::Position,
    setup::Setup,
    side::{PerSide, Side},
};

fn army(setup: &Setup, side: Side) -> String {
    let chosen = &setup.ruleset.options;
    let preset = |name| chosen.is(&options::PRESET, name);
    match chosen.get(&options::ARMY[side]) {
        OptionValue::Word(word) if word != AUTO => word,
        _ if preset("napoleonic") => ["french", "austrian"][side as usize].into(),
        _ if preset("punic") => ["carthaginian", "roman"][side as usize].into(),
        _ => "other".into(),
    }
}

/// The only card of the enemy's colour in a pack, so that it is known at sight.
pub fn steal_back_card(owner: Side) -> Card {
    Card::Playing(Rank::new(7), Suit::of(owner.enemy())[0])
}

pub fn third_pack_user(setup: &Setup) -> Option<Side> {
    let chosen = &setup.ruleset.options;
    let uses = |side: &Side| {
        chosen.is(&options::THIRD_PACK, side.colour())
            || (chosen.is(&options::THIRD_PACK, AUTO) && army(setup, *side) == "austrian")
    };
    Side::BOTH.into_iter().find(uses)
}

/// The other cards that the options ask for, before the least of one a formation is applied.
pub fn other_cards_asked(setup: &Setup, side: Side) -> usize {
    let formations = setup.scenario.formations_of(side).count();
    setup.ruleset.options.count(&options::CARDS[side]).map(usize::from).unwrap_or_else(|| match &*army(setup, side) {
        "french" => 16,
        "austrian" => 12,
        "irregular" => (3 * formations).div_ceil(2),
        _ => 2 * formations,
    })
}

/// Other cards have ranks spread evenly from 2 to King.
pub fn make_up(side: Side, others: usize, aces: u8, jokers: u8) -> Vec<Card> {
    let suit = |index: usize| Suit::of(side)[index % 2];
    let rank =
        |index: usize| Rank::new(if others > 1 { 2 + (22 * index + others - 1) / (2 * (others - 1)) } else { 8 } as u8);
    let others = (0..others).map(|index| Card::Playing(rank(index), suit(index)));
    let aces = (0..aces).map(|index| Card::Playing(Rank::ACE, suit(index.into())));
    others.chain(aces).chain(vec![Card::Joker; jokers.into()]).collect()
}

/// The side's pack as it should be now, for the formations that are on the table.
pub fn own_pack(position: &Position, side: Side) -> Vec<Card> {
    let setup = &*position.setup;
    let scenario = position.scenario();
    let chosen = &setup.ruleset.options;
    let count = |spec| chosen.count(spec).unwrap_or(0);
    let formations = scenario.formations_of(side).count();
    let is_on_the_table = |&it: &FormationId| position.troops(side).any(|id| position.spec(id).formation == Some(it));
    let standing = scenario.formation_ids().filter(is_on_the_table).count();
    let mut others = (other_cards_asked(setup, side).max(formations) * standing.min(formations)).div_ceil(formations);

    let costs =
        |what| !position.unit(scenario.armies[side].chief).is_alive() && chosen.is(&options::LOST_GENERAL, what);
    if costs("percentage") {
        others -= (others * usize::from(count(&options::LOST_PERCENT))).div_ceil(100);
    } else if costs("rating") {
        others = others.saturating_sub(scenario.ability(side).0.into());
    }
    let aces = count(&options::ACES[side]) + u8::from(costs("ace"));
    let jokers = count(&options::JOKERS[side]) + u8::from(costs("joker"));
    let mut cards = make_up(side, others.max(standing).max(1), aces, jokers);
    let armies = [army(setup, side), army(setup, side.enemy())];
    if armies[0] == "carthaginian" || (armies[0] == "roman" && armies[1] != "carthaginian") {
        cards.push(steal_back_card(side));
    }
    cards
}

pub fn third_pack(setup: &Setup, user: Side) -> Vec<Card> {
    let count = |spec| setup.ruleset.options.count(spec).unwrap_or(0);
    make_up(user, count(&options::THIRD_CARDS).into(), count(&options::THIRD_ACES), count(&options::THIRD_JOKERS))
}

pub fn command_bonus(setup: &Setup, side: Side) -> u8 {
    setup.ruleset.options.count(&options::BONUS[side]).unwrap_or(setup.scenario.ability(side).0 - 1)
}

/// Each side cuts its whole pack. A Joker is 0.
pub fn cut(packs: &[Pack], bonus: PerSide<u8>, dealer: &mut Dealer) -> Cut {
    let cards = PerSide::from_fn(|side| {
        let pack: Vec<Card> = packs.iter().filter(|pack| pack.id == PackId::of(side)).flat_map(Pack::cards).collect();
        pack[dealer.pick(pack.iter().copied())]
    });
    Cut { cards, totals: PerSide::from_fn(|side| cut_value(cards[side]) + bonus[side]) }
}

fn cut_value(card: Card) -> u8 {
    card.rank().map_or(0, Rank::number)
}

/// A tie is cut again.
pub fn chance_to_win_the_cut(position: &Position, side: Side) -> f32 {
    let [ours, theirs] = [side, side.enemy()].map(|side| {
        let bonus = command_bonus(&position.setup, side);
        own_pack(position, side).into_iter().map(|card| cut_value(card) + bonus).collect::<Vec<_>>()
    });
    let wins = |these: &[u8], those: &[u8]| {
        these.iter().map(|total| those.iter().filter(|&other| other < total).count()).sum::<usize>() as f32
    };
    match wins(&ours, &theirs) + wins(&theirs, &ours) {
        0.0 => 0.5,
        decided => wins(&ours, &theirs) / decided,
    }
}
