//! The pack, the Jokers and the calendar.

use super::*;
use crate::{
    rules::cards::Card,
    tests::kit::{cards, sorted},
};

fn apart() -> Map {
    map(&[[0, 0], [0, 4]], &[[7, 0], [7, 4]])
}

fn granted(war: &War) -> Option<(Side, Option<u8>)> {
    war.0.grant().map(|grant| (grant.side, grant.squares))
}

#[test]
fn the_colour_says_who_moves_and_the_rank_how_far() {
    let ranks = [("A", None), ("2", Some(1)), ("10", Some(1)), ("J", Some(2)), ("Q", Some(3)), ("K", Some(5))];
    for (rank, squares) in ranks {
        for (suit, side) in [("H", Red), ("D", Red), ("S", Black), ("C", Black)] {
            let mut war = apart().start();
            war.card(&format!("{rank}{suit}"));
            assert_eq!((granted(&war), war.mover()), (Some((side, squares)), Some(side)), "{rank}{suit}");
        }
    }
}

#[test]
fn all_fifty_four_cards_are_turned_before_each_shuffle() {
    let mut war = apart().start();
    for _ in 0..109 {
        war.card("");
    }
    let is_shuffle = |event: &CampaignEvent| *event == CampaignEvent::Shuffle { pack: PackId::Main, size: 54 };
    let card = |event: &CampaignEvent| if let CampaignEvent::Card { card, .. } = *event { Some(card) } else { None };
    let passes: Vec<Vec<Card>> =
        war.0.events().split(is_shuffle).map(|pass| sorted(pass.iter().filter_map(card).collect())).collect();
    let whole = sorted(Card::full_pack().chain(cards("joker joker")).collect());
    assert_eq!(passes.iter().map(Vec::len).collect::<Vec<_>>(), [0, 54, 54, 1]);
    assert_eq!([&passes[1], &passes[2]], [&whole; 2]);
}

#[test]
fn a_die_gives_the_first_joker_its_colour_and_the_second_has_the_other() {
    for (score, side) in [(1, Red), (3, Red), (4, Black), (6, Black)] {
        let mut war = apart().start();
        war.dice(&[score, 5]).card("joker");
        assert_eq!(granted(&war), Some((side, Some(1))));
        war.dice(&[6]).card("joker");
        assert_eq!(granted(&war), Some((side.enemy(), None)));
    }
}

#[test]
fn a_joker_s_one_to_four_halt_its_side_for_six_four_two_or_one_turns() {
    for (roll, halt) in [(1, 6), (2, 4), (3, 2), (4, 1)] {
        let mut war = apart().in_short_turns().start();
        assert!(war.dice(&[1, roll]).card("joker").contains(&CampaignEvent::Joker { side: Red, roll, halt }));
        assert_eq!(granted(&war), None);
        war.idle(2 * usize::from(halt) - 2);
        assert_eq!(war.now().turn, u16::from(halt));

        let mut other = war.clone();
        other.card("KS");
        assert_eq!(other.mover(), Some(Black));

        assert!(war.card("KH").contains(&CampaignEvent::Discard { side: Red }));
        assert_eq!((war.mover(), war.now().turn), (None, u16::from(halt) + 1));
        war.card("KD");
        assert_eq!(war.mover(), Some(Red));
    }
}

#[test]
fn a_halted_side_s_own_joker_is_discarded_without_a_roll() {
    let mut war = apart().start();
    war.dice(&[6, 5]).card("joker");
    // The second Joker, red's, is the last card before the shuffle.
    for card in Card::full_pack() {
        war.card(&card.to_string());
    }
    war.dice(&[1]).card("joker");
    assert_eq!(war.now().halted_until.0, [14, 0]);
    let events = war.dice(&[2, 6]).card("joker");
    assert_eq!(events.last(), Some(&CampaignEvent::Discard { side: Red }));
    assert_eq!((war.now().halted_until.0, war.mover()), ([14, 0], None));
    assert_eq!(war.0.rig().loaded_dice, [6]);
}

#[test]
fn the_enemy_s_joker_acts_during_a_halt() {
    let mut war = apart().start();
    war.dice(&[1, 1]).card("joker");
    war.dice(&[3]).card("joker");
    assert_eq!(war.now().halted_until.0, [6, 2]);
}

fn cards_in_first_turn(map: Map) -> usize {
    let mut war = map.start();
    (1..20).find(|_| war.idle(1).iter().any(|event| matches!(event, CampaignEvent::Turn { turn: 2, .. }))).unwrap()
}

#[test]
fn the_season_sets_the_cards_for_each_day_or_by_option_each_turn() {
    for (month, cards) in (1..).zip([2, 2, 3, 3, 3, 4, 4, 4, 3, 3, 3, 2]) {
        let map = Map { start: (1, month), ..apart() };
        assert_eq!(cards_in_first_turn(map.clone()), 2 * cards, "month {month}");
        assert_eq!(cards_in_first_turn(map.set("season-cards", "turn")), cards, "month {month}");
    }
}

#[test]
fn a_turn_across_two_seasons_takes_each_day_s_own_cards() {
    assert_eq!(cards_in_first_turn(Map { start: (30, 5), ..apart() }), 3 + 4);
    assert_eq!(cards_in_first_turn(Map { start: (30, 11), ..apart() }), 3 + 2);
}

#[test]
fn months_have_thirty_days_and_the_year_turns() {
    let mut war = Map { start: (29, 12), ..apart() }.start();
    assert_eq!(war.idle(4).last(), Some(&CampaignEvent::Turn { turn: 2, month: 1 }));
    assert_eq!((war.now().date().to_string().as_str(), war.now().date().year), ("1 January", 1801));
}

#[test]
fn years_before_christ_count_down_and_there_is_no_year_nought() {
    let next_year = |year| crate::rules::campaign::Date { day: 30, month: 12, year }.after(1).year_name();
    assert_eq!([-218, -1, 1, 1809].map(next_year), ["217 BC", "1", "2", "1810"]);
}
