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

#[test]
fn the_packs_are_made_up_as_the_article_s_presets_and_counts_ask() {
    let sizes = |settings: &[(&str, &str)]| {
        let war = settings
            .iter()
            .fold(apart().set("movement", "initiative-packs"), |map, (key, value)| map.set(key, value))
            .start();
        war.now()
            .packs
            .iter()
            .map(|pack| (pack.size(), pack.cards().filter(|&card| card == Card::Joker).count()))
            .collect::<Vec<_>>()
    };
    assert_eq!(sizes(&[("red-jokers", "0"), ("black-aces", "3")]), [(5, 0), (10, 1)]);
    assert_eq!(sizes(&[("preset", "napoleonic")]), [(18, 1), (14, 1), (6, 1)]);
    assert_eq!(sizes(&[("preset", "punic")]), [(7, 1), (8, 1)]);
    assert_eq!(sizes(&[("black-army", "irregular")]), [(6, 1), (7, 1)]);
    assert_eq!(sizes(&[("preset", "napoleonic"), ("map-packs", "plain")]), [(6, 1), (8, 1)]);
}

#[test]
fn a_thief_draws_from_his_third_pack_and_a_steal_back_card_returns_the_initiative() {
    let holder = |war: &War| war.now().initiative.map(|it| (it.side, it.pack));
    for (preset, pack, back) in [("napoleonic", PackId::Third, "joker"), ("punic", PackId::Red, "7S")] {
        let (mut war, _) = red_first(apart().set("preset", preset));
        war.give(march(0, [1, 0]));
        war.card("joker");
        assert_eq!(holder(&war), Some((Black, pack)));
        war.give(march(2, [6, 0]));
        war.card(back);
        assert_eq!(holder(&war), Some((Red, PackId::Red)));
    }
}

#[test]
fn a_high_card_or_the_commander_in_chief_saves_a_draw_and_a_king_reshuffles() {
    let (mut war, others) = red_first(apart().set("free-move", "8").set("king-reshuffles", "yes"));
    war.give(march(0, [1, 0]));
    assert!(
        war.card(others.iter().find(|code| code.starts_with('K')).unwrap())
            .contains(&CampaignEvent::Shuffle { pack: PackId::Red, size: 6 })
    );
    war.give(march(0, [2, 0]));
    assert_eq!((war.card(""), war.mover()), (vec![], Some(Red)));

    let (mut war, others) = red_first(apart().set("general-leads", "yes"));
    war.give(march(0, [1, 0]));
    assert_eq!(war.card(""), []);
    war.give(march(0, [2, 0]));
    assert_eq!(war.card(&others[0]).len(), 1, "only once a turn");
}

#[test]
fn losing_the_commander_in_chief_costs_what_the_option_says() {
    for (fallen, jokers) in [(0, 1), (1, 2)] {
        let (mut war, _) = red_first(map(&[[3, 2]], &[[5, 2]]).set("lost-general", "joker"));
        war.give(march(0, [4, 2]));
        war.result(Some(Red), &[], &[fallen]);
        war.card(&red_ace(&war));
        war.card("");
        war.card("");
        assert_eq!(war.now().pack(PackId::Black).unwrap().cards().filter(|&card| card == Card::Joker).count(), jokers);
    }
}

#[test]
fn a_command_bonus_is_added_to_the_cut() {
    let mut war = apart().set("movement", "initiative-packs").set("red-bonus", "0").set("black-bonus", "4").start();
    let lowest = others(&war, Red).remove(0);
    war.card(&format!("{lowest} joker"));
    assert_eq!(war.mover(), Some(Black));
}
