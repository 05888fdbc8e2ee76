use super::*;

#[test]
fn a_number_moves_one_formation_one_square_through_an_edge() {
    let mut war = map(&[[2, 2], [0, 0]], &[[7, 4]]).start();
    war.refuses(march(0, [3, 2]), CampaignRefusal::NothingToDecide);
    war.card("7H");
    war.refuses(march(0, [3, 3]), CampaignRefusal::TooFar);
    war.refuses(march(0, [4, 2]), CampaignRefusal::TooFar);
    war.refuses(march(2, [6, 4]), CampaignRefusal::NotYours);
    war.refuses(march(99, [6, 4]), CampaignRefusal::NotYours);
    war.refuses(disband(0), CampaignRefusal::PoolNotEmpty);
    let step = CampaignEvent::March { side: Red, formation: DivisionId(0), from: [2, 2].into(), to: [3, 2].into() };
    assert_eq!(war.give(march(0, [3, 2])), [step]);
    assert_eq!(war.mover(), None);
}

#[test]
fn an_ace_moves_each_formation_one_square() {
    let mut war = map(&[[2, 2], [0, 0]], &[[7, 4]]).start();
    war.card("AH");
    war.refuses(march(0, [4, 2]), CampaignRefusal::TooFar);
    war.give(march(0, [3, 2]));
    war.refuses(march(0, [4, 2]), CampaignRefusal::HasMoved);
    war.give(march(1, [1, 0]));
    assert_eq!((war.cell(0), war.cell(1), war.mover()), ([3, 2], [1, 0], None));
}

#[test]
fn a_king_s_five_squares_are_shared_out_at_will() {
    let mut war = map(&[[2, 2], [0, 0]], &[[7, 4]]).start();
    war.card("KH");
    assert_eq!(war.give(march(0, [3, 1])).len(), 2);
    war.give(march(1, [1, 0]));
    war.refuses(march(0, [6, 1]), CampaignRefusal::TooFar);
    war.give(march(0, [5, 1]));
    assert_eq!((war.cell(0), war.mover()), ([5, 1], None));
}

#[test]
fn only_mountains_block_the_map() {
    for letter in ".:RWVE~BFM".chars() {
        let mut war = map(&[[0, 0]], &[[7, 4]]).ground(letter, &[[1, 0]]).ground('X', &[[0, 1]]).start();
        war.card("JH");
        war.refuses(march(0, [0, 1]), CampaignRefusal::Impassable);
        war.refuses(march(0, [-1, 0]), CampaignRefusal::Impassable);
        war.refuses(march(0, [0, 2]), CampaignRefusal::TooFar);
        war.give(march(0, [2, 0]));
        assert_eq!(war.cell(0), [2, 0], "{letter}");
    }
}

#[test]
fn a_formation_passes_through_a_friend_but_does_not_stop_on_him() {
    let mut war = map(&[[0, 0], [1, 0]], &[[7, 4]]).start();
    war.card("JH");
    war.refuses(march(0, [1, 0]), CampaignRefusal::Occupied);
    war.give(march(0, [2, 0]));
    assert_eq!((war.cell(0), war.cell(1)), ([2, 0], [1, 0]));
}

#[test]
fn no_march_goes_into_through_or_past_an_enemy() {
    let mut war = map(&[[1, 0]], &[[3, 1]]).start();
    war.card("QH");
    war.refuses(march(0, [3, 1]), CampaignRefusal::Occupied);
    war.refuses(march(0, [4, 0]), CampaignRefusal::TooFar);
    war.give(march(0, [2, 0]));
    assert_eq!(war.fighters(), None);
    war.refuses(attack(0, 1), CampaignRefusal::NotAdjacent);
    war.give(march(0, [3, 0]));
    assert_eq!(war.fighters(), Some((0, 1)));
}

#[test]
fn contact_ends_that_formation_s_move_and_leaves_the_rest_to_others() {
    let mut war = map(&[[3, 2], [0, 0]], &[[5, 2]]).start();
    war.card("KH");
    war.give(march(0, [4, 2]));
    war.refuses(march(1, [1, 0]), CampaignRefusal::NothingToDecide);
    war.result(Some(Red), &[], &[]);
    war.refuses(march(0, [5, 2]), CampaignRefusal::HasMoved);
    war.refuses(march(1, [5, 0]), CampaignRefusal::TooFar);
    war.give(march(1, [4, 0]));
    assert_eq!(war.cell(1), [4, 0]);
}

#[test]
fn one_already_beside_an_enemy_may_spend_a_square_to_attack_or_march_away() {
    let mut war = map(&[[4, 2], [0, 0]], &[[5, 2]]).start();
    war.card("QH");
    let mut away = war.clone();
    away.give(march(0, [3, 2]));
    assert_eq!((away.cell(0), away.fighters()), ([3, 2], None));
    war.give(attack(0, 2));
    assert_eq!((war.fighters(), war.0.grant().unwrap().squares), (Some((0, 2)), Some(2)));
}

#[test]
fn a_town_is_held_by_whoever_starts_in_it_or_last_passed_through() {
    let mut war = map(&[[0, 0]], &[[7, 0]]).town([2, 0]).town([7, 0]).town([4, 4]).start();
    assert_eq!(war.now().holders[2..], [None, Some(Black), None]);
    war.card("JH");
    war.give(march(0, [2, 0]));
    war.card("KH");
    war.give(march(0, [0, 3]));
    assert_eq!(war.now().holders[2], Some(Red));
    war.card("KS");
    war.give(march(1, [3, 0]));
    war.card("JS");
    assert!(war.give(march(1, [1, 0])).contains(&CampaignEvent::Town { town: 2, side: Black }));
    assert_eq!(war.now().holders[2..], [Some(Black), Some(Black), None]);
}
