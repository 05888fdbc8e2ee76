//! What `regular` does with a card on the map. Each situation is tried with many seeds, which break its ties.

use super::*;
use crate::ai::Player;

const WEST: At = [0, 2];
const EAST: At = [7, 2];

/// The war once `regular` has spent the card, or has brought on a battle.
fn after_spending(map: &Map, card: &str) -> Vec<War> {
    let spend = |seed| {
        let mut war = map.seeded(seed);
        war.card(card);
        while let Some(command) = Player::Regular.choose_on_map(war.0.view()) {
            war.give(command);
        }
        war
    };
    (0..20).map(spend).collect()
}

fn steps([column, row]: At, to: At) -> u8 {
    column.abs_diff(to[0]) + row.abs_diff(to[1])
}

#[test]
fn it_marches_on_the_enemy_s_capital() {
    for war in after_spending(&map(&[[2, 2]], &[[7, 0]]), "QH") {
        assert_eq!(steps(war.cell(0), EAST), 2);
    }
}

#[test]
fn it_walks_into_a_capital_that_is_left_open() {
    for war in after_spending(&map(&[[4, 2]], &[[7, 0]]), "KH") {
        assert_eq!(war.cell(0), EAST);
    }
    for war in after_spending(&map(&[[0, 0]], &[[3, 2]]), "KS") {
        assert_eq!(war.cell(1), WEST);
    }
}

#[test]
fn it_turns_back_to_its_capital_only_when_an_enemy_is_near_that() {
    for war in after_spending(&map(&[[1, 0]], &[[2, 4]]), "QH") {
        assert_eq!(war.cell(0), WEST);
    }
    for war in after_spending(&map(&[[1, 0]], &[[7, 4]]), "QH") {
        assert!(steps(war.cell(0), EAST) < steps([1, 0], EAST), "{:?}", war.cell(0));
    }
}

#[test]
fn the_guard_stays_in_a_threatened_capital_while_another_formation_advances() {
    for war in after_spending(&map(&[WEST, [4, 0]], &[[3, 4]]), "AH") {
        assert_eq!((war.cell(0), steps(war.cell(1), EAST)), (WEST, 4));
    }
}

#[test]
fn a_lone_formation_is_not_kept_at_home_by_an_enemy_who_is_at_home_too() {
    let manual = include_str!("../../../docs/files.md");
    let border = manual.split("```toml").find(|text| text.contains("The Border")).unwrap().split("```").next().unwrap();
    let mut war = campaign(border, &Choices::default(), 1);
    crate::lab::wage_on(&mut war, &crate::ai::Seats::new(Player::Regular, Player::Regular), u64::MAX);
    assert!(war.events().iter().any(|event| matches!(event, CampaignEvent::Battle { .. })));
}

#[test]
fn it_attacks_an_enemy_who_is_in_its_capital() {
    for war in after_spending(&map(&[[3, 2]], &[WEST]), "JH") {
        assert_eq!(war.fighters(), Some((0, 1)));
    }
}

#[test]
fn it_avoids_a_hopeless_battle_but_takes_an_easy_one_for_a_town() {
    for card in ["2H", "JH", "KH"] {
        let facing = |weak| Map { weak: Some(weak), ..map(&[[4, 2]], &[[6, 2]]).town([6, 2]) };
        for war in after_spending(&facing(0), card) {
            assert_eq!(war.fighters(), None, "{card}");
        }
        for war in after_spending(&facing(1), card).iter().filter(|war| war.cell(0) != EAST) {
            assert_eq!(war.fighters(), Some((0, 1)), "{card}");
        }
    }
}

#[test]
fn it_does_not_throw_a_weak_formation_at_a_garrisoned_capital() {
    for war in after_spending(&Map { weak: Some(0), ..map(&[[5, 2]], &[EAST]) }, "KH") {
        assert_eq!(war.fighters(), None);
    }
}

#[test]
fn it_spends_a_king_on_one_stroke_where_there_is_one() {
    for war in after_spending(&map(&[WEST, [1, 4], [1, 0]], &[EAST]).town([6, 4]).town([3, 4]), "KH") {
        assert_eq!((war.cell(1), war.now().towns_held(Red)), ([6, 4], 3));
    }
}

#[test]
fn of_two_squares_as_near_to_a_town_it_takes_the_one_that_threatens_another() {
    for (second, wanted) in [([2, 4], [3, 3]), ([5, 0], [4, 2])] {
        for war in after_spending(&map(&[WEST, [3, 2]], &[EAST]).town([4, 3]).town(second), "2H") {
            assert_eq!(war.cell(1), wanted);
        }
    }
}

#[test]
fn it_rests_a_formation_that_has_men_to_come_back_where_a_whole_one_would_attack() {
    let field = Map { weak: Some(3), ..map(&[[3, 2], WEST], &[[5, 2], [4, 4], EAST]).town([4, 4]) };
    let attacks = |mut war: War| {
        war.card("2D");
        while let Some(command) = Player::Regular.choose_on_map(war.0.view()) {
            war.give(command);
        }
        war.fighters() == Some((0, 3))
    };
    let after_losing = |losses: &[u16]| {
        let mut war = clash(field.clone());
        war.result(Some(Red), losses, &[]);
        war
    };
    assert!(attacks(after_losing(&[])) && !attacks(after_losing(&[0, 2, 2, 2])));
}

#[test]
fn two_lone_formations_do_not_settle_for_a_draw_while_a_town_is_free() {
    let is_contested = |&seed: &u64| {
        let mut war = Map { turns: 12, ..map(&[WEST], &[EAST]).town([3, 0]).town([4, 4]) }.seeded(seed);
        crate::lab::wage_on(&mut war.0, &crate::ai::Seats::new(Player::Regular, Player::Regular), u64::MAX);
        let is_all_taken = war.now().holders.iter().all(Option::is_some);
        war.now().outcome.unwrap().winner.is_some() || war.now().meeting.is_some() || is_all_taken
    };
    assert_eq!((0..30).filter(is_contested).count(), 30);
}
