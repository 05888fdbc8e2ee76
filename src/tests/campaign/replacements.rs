use super::*;

fn two_each() -> Map {
    map(&[[3, 2], [0, 0]], &[[5, 2], [7, 0]])
}

#[test]
fn a_pool_starts_at_half_the_side_s_strength_rounded_down() {
    let war = Map { units: vec!["infantry"; 2], ..map(&[[0, 0]], &[[7, 0], [7, 4]]) }.start();
    assert_eq!((war.pool(Red), war.pool(Black)), (3, 7));
}

#[test]
fn losses_come_back_in_thirds_at_once_and_after_six_and_twelve_cards() {
    let thirds = [[1, 0, 0], [1, 1, 0], [1, 1, 1], [2, 1, 1], [2, 2, 1], [2, 2, 2], [3, 2, 2], [3, 3, 2]];
    for (lost, thirds) in (1u16..).zip(thirds) {
        let mut war = clash(two_each());
        let losses = [0, lost.min(3), lost.saturating_sub(3).min(3), lost.saturating_sub(6)];
        let third =
            |number: u8| Vec::from_iter(Some((0, thirds[usize::from(number) - 1], number)).filter(|it| it.1 > 0));
        assert_eq!(recoveries(&war.result(Some(Red), &losses, &[])), third(1));
        for number in [2, 3] {
            assert_eq!(recoveries(&war.idle(5)), []);
            assert_eq!(recoveries(&war.idle(1)), third(number));
        }
        assert_eq!((war.units(0), war.pool(Red)), (vec![1, 3, 3, 3], 10 - lost));
    }
}

#[test]
fn each_figure_goes_to_the_unit_that_lacks_most() {
    let mut war = clash(two_each());
    war.result(Some(Red), &[0, 1, 3, 0], &[]);
    assert_eq!(war.units(0), [1, 2, 2, 3]);
}

#[test]
fn discarded_cards_count_towards_recovery() {
    let mut war = clash(two_each());
    war.result(Some(Red), &[0, 3], &[]);
    war.dice(&[1, 1]).card("joker");
    for code in ["AH", "JH", "QH", "KH"] {
        assert_eq!(recoveries(&war.card(code)), []);
    }
    let events = war.card("KD");
    assert!(events.contains(&CampaignEvent::Discard { side: Red }));
    assert_eq!(recoveries(&events), [(0, 1, 2)]);
}

#[test]
fn a_second_battle_keeps_its_own_count_of_cards() {
    let mut war = clash(two_each());
    war.result(Some(Red), &[0, 3, 3], &[]);
    war.idle(1);
    war.card("2D");
    war.give(march(0, [5, 2]));
    assert_eq!(recoveries(&war.result(Some(Red), &[0, 0, 0, 3], &[])), [(0, 1, 1)]);
    let later =
        (4..=16).flat_map(|card| recoveries(&war.idle(1)).into_iter().map(move |(_, sp, third)| (card, sp, third)));
    assert_eq!(later.collect::<Vec<_>>(), [(7, 2, 2), (9, 1, 2), (13, 2, 3), (15, 1, 3)]);
    assert_eq!((war.units(0), war.pool(Red)), (vec![1, 3, 3, 3], 1));
}

#[test]
fn a_third_comes_after_its_card_s_battles_however_they_begin() {
    let mut war = clash(map(&[[3, 2], [6, 1]], &[[5, 2], [7, 4]]));
    war.result(Some(Red), &[], &[0, 3]);
    war.idle(5);
    war.card("2D");
    for command in [march(0, [5, 2]), attack(1, 2)] {
        let mut war = war.clone();
        war.give(command);
        assert_eq!(war.0.battle().unwrap().battle().position().strength(Black), Sp(8), "{command:?}");
        assert_eq!(recoveries(&war.result(Some(Black), &[], &[])), [(2, 1, 2)]);
    }
}

#[test]
fn a_fallen_general_is_replaced_at_once_and_first() {
    let mut war = clash(two_each());
    let events = war.result(Some(Red), &[1, 3], &[]);
    let formation = DivisionId(0);
    assert!(events.ends_with(&[
        CampaignEvent::Commander { formation },
        CampaignEvent::Recover { formation, sp: Sp(1), instalment: 1 }
    ]));
    assert_eq!((war.units(0), war.pool(Red)), (vec![1, 1, 3, 3], 8));
}

#[test]
fn a_general_who_is_not_paid_for_leads_but_is_not_counted() {
    let mut war = clash(map(&[[3, 2]], &[[5, 2]]));
    war.0.set_pool(Red, Sp::NONE);
    war.result(Some(Red), &[1], &[]);
    war.card("2D");
    war.give(march(0, [5, 2]));
    assert_eq!(war.0.battle().unwrap().battle().position().leaders(Red).count(), 1);
    for losses in [[0], [1]] {
        let mut war = war.clone();
        war.result(Some(Red), &losses, &[]);
        assert_eq!((war.units(0), war.now().losses[Red], war.now().debts.len()), (vec![0, 3, 3, 3], 1, 1));
    }
}

#[test]
fn a_pool_pays_what_it_has_and_then_its_owner_disbands_a_formation() {
    let mut war = clash(two_each());
    war.0.set_pool(Black, Sp(1));
    assert_eq!(recoveries(&war.result(Some(Red), &[], &[0, 3, 3, 1])), [(2, 1, 1)]);
    assert_eq!(war.0.decision(), Some((Black, CampaignQuestion::WhatToDisband)));
    assert_eq!(war.0.legal_commands(), [disband(2), disband(3)]);
    war.refuses(CampaignCommand::End, CampaignRefusal::MustDisband);
    war.refuses(disband(0), CampaignRefusal::NotYours);

    let mut other = war.clone();
    assert_eq!(recoveries(&other.give(disband(3))), [(2, 2, 1)]);
    assert_eq!((other.units(3), other.pool(Black)), (vec![], 8));

    // Nothing more is owed to a formation that is itself disbanded.
    war.give(disband(2));
    assert_eq!((war.pool(Black), war.now().debts.len(), war.0.stage()), (4, 0, Some(StageKind::Draw)));
}

#[test]
fn an_empty_pool_asks_for_nothing_until_a_third_is_due() {
    let mut war = clash(two_each());
    war.0.set_pool(Red, Sp(1));
    war.result(Some(Red), &[0, 3], &[]);
    war.idle(5);
    assert_eq!((war.pool(Red), war.0.decision()), (0, None));
    war.idle(1);
    assert_eq!(war.0.decision(), Some((Red, CampaignQuestion::WhatToDisband)));
}

#[test]
fn an_attacker_that_is_disbanded_between_two_battles_fights_no_more() {
    let mut war = clash(map(&[[3, 2], [0, 0]], &[[5, 2], [4, 1]]));
    war.0.set_pool(Red, Sp::NONE);
    war.give(attack(0, 2));
    war.result(Some(Red), &[0, 1], &[]);
    war.give(disband(0));
    assert_eq!((war.fighters(), war.0.stage()), (None, Some(StageKind::Draw)));
}

#[test]
fn the_last_formation_is_never_disbanded_but_waits_for_the_recruits_of_turn_fifteen() {
    let mut war = clash(map(&[[3, 2]], &[[5, 2]]).in_short_turns());
    war.0.set_pool(Red, Sp::NONE);
    war.result(Some(Red), &[0, 3, 3], &[]);
    assert_eq!(recoveries(&war.idle(28)), []);
    assert_eq!((war.now().turn, war.now().recruits.0), (15, [0, 0]));
    let events = war.dice(&[2, 3, 6, 5]).idle(1);
    assert!(events.contains(&CampaignEvent::Recruit { side: Black, dice: [6, 5] }));
    assert_eq!(recoveries(&events), [(0, 2, 1), (0, 2, 2), (0, 1, 3)]);
    assert_eq!((war.pool(Red), war.pool(Black), war.now().turn), (0, 5 + 11, 16));
}

#[test]
fn recruits_come_every_fifteenth_turn() {
    let mut war = map(&[[0, 0]], &[[7, 0]]).in_short_turns().start();
    let mut turns = Vec::new();
    while war.now().outcome.is_none() {
        let turn = war.now().turn;
        let events = [war.card(""), war.decline()].concat();
        turns.extend(events.iter().filter(|event| matches!(event, CampaignEvent::Recruit { .. })).map(|_| turn));
    }
    assert_eq!(turns, [15, 15, 30, 30]);
}
