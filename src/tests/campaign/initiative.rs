//! Moving on the map by initiative packs.

use super::*;
use crate::rules::cards::{Card, Rank};

/// The cards of the side's pack that are neither its Ace nor its Joker, lowest first.
fn others(war: &War, side: Side) -> Vec<String> {
    let mut cards: Vec<Card> = war.now().pack(PackId::of(side)).unwrap().cards().collect();
    cards.retain(|card| card.rank().is_some_and(|rank| rank != Rank::ACE));
    cards.sort();
    cards.iter().map(Card::to_string).collect()
}

fn red_ace(war: &War) -> String {
    war.now().pack(PackId::Red).unwrap().cards().find(|card| card.rank() == Some(Rank::ACE)).unwrap().to_string()
}

/// Red has won the cut, against black's Joker.
fn red_first(map: Map) -> (War, Vec<String>) {
    let mut war = map.set("movement", "initiative-packs").start();
    let others = others(&war, Red);
    war.card(&format!("{} joker", others[0]));
    assert_eq!(war.mover(), Some(Red));
    (war, others)
}

fn apart() -> Map {
    map(&[[0, 0], [0, 4]], &[[7, 0], [7, 4], [7, 2]])
}

#[test]
fn each_pack_is_an_ace_a_joker_and_two_cards_a_formation() {
    let (war, _) = red_first(apart());
    for (side, count) in [(Red, 4), (Black, 6)] {
        let pack = war.now().pack(PackId::of(side)).unwrap();
        let jokers = pack.cards().filter(|&card| card == Card::Joker).count();
        assert_eq!((others(&war, side).len(), jokers, pack.size()), (count, 1, count + 2));
    }
}

#[test]
fn a_side_moves_a_square_and_then_draws_and_never_goes_back_to_a_formation() {
    let (mut war, others) = red_first(apart());
    war.refuses(march(0, [2, 0]), CampaignRefusal::TooFar);
    war.give(march(0, [1, 0]));
    assert_eq!((war.mover(), war.now().cards_turned), (None, 0));
    war.card(&others[0]);
    war.give(march(0, [2, 0]));
    war.card(&others[1]);
    war.give(march(1, [1, 4]));
    war.card(&others[2]);
    war.refuses(march(0, [3, 0]), CampaignRefusal::HasMoved);
    assert_eq!(war.0.check(march(1, [2, 4])), Ok(()));
}

#[test]
fn an_ace_ends_the_phase_and_the_second_phase_ends_the_turn() {
    let (mut war, _) = red_first(apart());
    war.give(march(0, [1, 0]));
    war.card(&red_ace(&war));
    assert_eq!(war.mover(), None);
    war.card("");
    assert_eq!((war.mover(), war.now().turn), (Some(Black), 1));
    assert_eq!(war.decline(), [CampaignEvent::Turn { turn: 2, month: 5 }]);
}

#[test]
fn on_a_joker_the_enemy_takes_over_the_pack_and_still_has_his_own_phase() {
    let (mut war, others) = red_first(apart());
    war.give(march(0, [1, 0]));
    war.card("joker");
    war.give(march(2, [6, 0]));
    assert!(matches!(war.card(&others[0])[..], [CampaignEvent::Card { pack: PackId::Red, .. }]));
    war.give(march(3, [6, 4]));
    war.card(&red_ace(&war));
    war.card("");
    let initiative = war.now().initiative.unwrap();
    assert_eq!((initiative.side, initiative.pack, initiative.stolen), (Black, PackId::Black, false));
    assert_eq!(war.0.check(march(2, [5, 0])), Ok(()));
}

#[test]
fn contact_ends_a_formation_s_phase_and_every_card_drawn_counts_towards_recovery() {
    let (mut war, others) = red_first(map(&[[3, 2], [0, 0], [0, 4]], &[[5, 2]]));
    war.give(march(0, [4, 2]));
    war.result(Some(Red), &[0, 3], &[]);
    for (code, column) in others[..5].iter().zip(1..) {
        war.card(code);
        assert_eq!(war.0.grant().unwrap().done, [DivisionId(0)]);
        assert_eq!(recoveries(&war.give(march(1, [column, 0]))), []);
    }
    war.card(&others[5]);
    assert_eq!(recoveries(&war.decline()), [(0, 1, 2)]);
}

#[test]
fn a_lost_formation_s_cards_leave_the_pack_before_the_next_cut() {
    let (mut war, _) = red_first(map(&[[3, 2]], &[[5, 2], [7, 0]]));
    war.give(march(0, [4, 2]));
    war.result(Some(Red), &[], &[0, 3, 3, 3]);
    war.card(&red_ace(&war));
    war.card("");
    assert_eq!(others(&war, Black).len(), 4);
    war.card("");
    assert_eq!((war.now().turn, others(&war, Black).len()), (2, 2));
}
