use super::*;
use crate::rules::campaign::CampaignEnding;

fn outcome(war: &War) -> Option<(Option<Side>, CampaignEnding)> {
    war.now().outcome.map(|outcome| (outcome.winner, outcome.reason))
}

/// Red entered black's capital on the first card, and the second turn is about to begin.
fn in_the_capital() -> War {
    let mut war = map(&[[6, 2]], &[[7, 0]]).start();
    war.card("2H");
    war.give(march(0, [7, 2]));
    war.idle(5);
    war
}

#[test]
fn holding_the_enemy_s_capital_from_a_turn_s_start_to_its_end_wins() {
    let mut war = in_the_capital();
    war.idle(5);
    assert_eq!(outcome(&war), None);
    war.idle(1);
    assert_eq!((outcome(&war), war.now().turn), (Some((Some(Red), CampaignEnding::Capital)), 2));
    assert_eq!((war.0.stage(), war.0.decision()), (None, None));
}

#[test]
fn stepping_out_of_the_capital_and_back_starts_the_count_again() {
    let mut war = in_the_capital();
    war.card("JH");
    war.give(march(0, [6, 2]));
    war.give(march(0, [7, 2]));
    war.idle(10);
    assert_eq!(outcome(&war), None);
    war.idle(1);
    assert_eq!(outcome(&war), Some((Some(Red), CampaignEnding::Capital)));
}

#[test]
fn a_battle_for_the_capital_saves_it_only_if_the_occupier_loses() {
    for (winner, expected) in [(Black, None), (Red, Some((Some(Red), CampaignEnding::Capital)))] {
        let mut war = in_the_capital();
        war.card("2S");
        war.give(march(1, [7, 1]));
        war.result(Some(winner), &[], &[]);
        war.idle(5);
        assert_eq!(outcome(&war), expected);
    }
}

#[test]
fn towns_decide_when_each_side_holds_the_other_s_capital() {
    let mut war = map(&[[7, 2]], &[[0, 2], [3, 0]]).town([3, 0]).start();
    war.idle(6);
    assert_eq!(outcome(&war), Some((Some(Black), CampaignEnding::Towns)));
}

#[test]
fn destroying_the_last_enemy_formation_wins_at_once() {
    let mut war = clash(map(&[[3, 2]], &[[5, 2]]).ground('X', &[[5, 1], [5, 3], [6, 2]]));
    let mut other = war.clone();
    war.result(Some(Red), &[], &[]);
    assert_eq!(outcome(&war), Some((Some(Red), CampaignEnding::Destroyed)));
    other.result(Some(Black), &[0, 3, 3, 3], &[]);
    assert_eq!(outcome(&other), Some((Some(Black), CampaignEnding::Destroyed)));
}

#[test]
fn towns_decide_after_the_last_turn() {
    for (town, winner) in [([0, 0], Some(Red)), ([7, 0], Some(Black)), ([3, 3], None)] {
        let mut war = Map { turns: 2, ..map(&[[0, 0]], &[[7, 0]]) }.town(town).start();
        war.idle(11);
        assert_eq!(outcome(&war), None);
        war.idle(1);
        assert_eq!(outcome(&war), Some((winner, CampaignEnding::Towns)));
    }
}

/// Red starts in the only free town. A turn has two cards.
fn a_town_ahead(peace: &str, turns: u16) -> War {
    Map { turns, ..map(&[[3, 0]], &[[5, 4]]) }
        .town([3, 0])
        .town([4, 4])
        .town([3, 4])
        .in_short_turns()
        .set("peace", peace)
        .start()
}

#[test]
fn each_turn_s_lead_in_towns_adds_up_until_the_enemy_sues_for_peace() {
    let mut war = a_town_ahead("3", 40);
    war.idle(5);
    assert_eq!((war.now().advantage.0, outcome(&war)), ([2, 0], None));
    war.idle(1);
    assert_eq!(outcome(&war), Some((Some(Red), CampaignEnding::Peace)));
    assert!(diary(&war).ends_with("an advantage of 3, and Black sued for peace.\n"));
}

#[test]
fn points_cancel_the_enemy_s_first_and_after_the_last_turn_any_advantage_beats_more_towns() {
    let ends = [
        (3, [1, 0], Red, CampaignEnding::Peace),
        (4, [0, 0], Black, CampaignEnding::Towns),
        (5, [0, 1], Black, CampaignEnding::Peace),
    ];
    for (turns, advantage, winner, reason) in ends {
        let mut war = a_town_ahead("9", turns);
        war.idle(4);
        war.card("JS");
        war.give(march(1, [3, 4]));
        war.idle(2 * usize::from(turns) - 5);
        assert_eq!((war.now().advantage.0, outcome(&war)), (advantage, Some((Some(winner), reason))));
    }
}
