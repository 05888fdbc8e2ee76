//! Battles as the map sees them, and retreats.

use super::*;

#[test]
fn the_loser_retreats_towards_its_capital_and_the_winner_stays() {
    for (winner, cells) in [(Red, [[4, 2], [6, 2]]), (Black, [[3, 2], [5, 2]])] {
        let mut war = clash(map(&[[3, 2]], &[[5, 2]]));
        war.result(Some(winner), &[], &[]);
        assert_eq!([war.cell(0), war.cell(1)], cells);
        assert_eq!((war.now().battles_won[winner], war.now().battles_won[winner.enemy()]), (1, 0));
    }
}

#[test]
fn a_drawn_battle_is_the_attacker_s_loss() {
    let mut war = clash(map(&[[3, 2]], &[[5, 2]]));
    war.result(None, &[], &[]);
    assert_eq!((war.cell(0), war.cell(1), war.now().battles_won.0), ([3, 2], [5, 2], [0, 1]));
}

#[test]
fn a_retreat_takes_the_shortest_way_round_mountains() {
    for (mountain, to) in [([6, 1], [5, 3]), ([6, 3], [5, 1])] {
        let mut war = clash(map(&[[3, 2]], &[[5, 2]]).ground('X', &[[6, 2], mountain]));
        war.result(Some(Red), &[], &[]);
        assert_eq!(war.cell(1), to);
    }
}

#[test]
fn a_blocked_retreat_takes_the_next_best_square() {
    let mut war = clash(map(&[[3, 2]], &[[5, 2], [6, 2]]).ground('X', &[[6, 1]]));
    let retreat =
        CampaignEvent::Retreat { side: Black, formation: DivisionId(1), from: [5, 2].into(), to: [5, 3].into() };
    assert!(war.result(Some(Red), &[], &[]).contains(&retreat));
}

#[test]
fn a_retreat_beside_another_enemy_starts_no_battle() {
    let mut war = clash(map(&[[3, 2], [6, 1]], &[[5, 2]]));
    war.result(Some(Red), &[], &[]);
    assert_eq!((war.cell(2), war.0.stage()), ([6, 2], Some(StageKind::Draw)));
}

#[test]
fn with_no_free_square_the_loser_surrenders_and_nothing_comes_back() {
    let mut war = clash(map(&[[3, 2], [5, 1]], &[[5, 2], [6, 2]]).ground('X', &[[5, 3]]));
    assert!(war.result(Some(Red), &[], &[0, 2]).contains(&CampaignEvent::Surrender { formation: DivisionId(2) }));
    assert_eq!((war.units(2), war.now().losses[Black], war.pool(Black)), (vec![], 10, 10));
    assert_eq!((war.now().debts.len(), war.now().at([5, 2].into())), (0, None));
}

#[test]
fn a_formation_with_only_its_general_left_is_gone() {
    let mut war = clash(map(&[[3, 2]], &[[5, 2], [7, 0]]));
    assert!(war.result(Some(Red), &[], &[0, 3, 3, 3]).contains(&CampaignEvent::WipedOut { formation: DivisionId(1) }));
    assert_eq!((war.units(1), war.now().losses[Black], war.pool(Black)), (vec![], 10, 10));
}

#[test]
fn a_winner_that_is_wiped_out_blocks_no_retreat() {
    let mut war = map(&[[0, 0], [0, 4]], &[[1, 0], [7, 0]]).ground('X', &[[0, 1]]).start();
    war.card("2H");
    war.give(attack(0, 2));
    war.result(Some(Black), &[], &[0, 3, 3, 3]);
    assert_eq!((war.cell(0), war.units(0)), ([1, 0], vec![1, 3, 3, 3]));
}

#[test]
fn a_loser_in_its_own_capital_leaves_it_open() {
    let mut war = map(&[[5, 2]], &[[7, 2]]).ground('X', &[[7, 1]]).start();
    war.card("2H");
    war.give(march(0, [6, 2]));
    war.result(Some(Red), &[], &[]);
    assert_eq!((war.cell(0), war.cell(1), war.now().holders[1]), ([6, 2], [7, 3], Some(Black)));
    war.card("2D");
    war.give(march(0, [7, 2]));
    assert_eq!((war.now().holders[1], war.fighters()), (Some(Red), Some((0, 1))));
}

#[test]
fn two_enemies_are_fought_in_the_attacker_s_order_while_he_wins() {
    let mut war = clash(map(&[[3, 2]], &[[5, 2], [4, 1], [7, 4]]));
    assert_eq!(war.0.decision(), Some((Red, CampaignQuestion::WhomToFight)));
    assert_eq!(war.0.legal_commands(), [attack(0, 1), attack(0, 2)]);
    for command in [CampaignCommand::End, attack(0, 3), march(0, [3, 2])] {
        war.refuses(command, CampaignRefusal::MustFight);
    }
    war.give(attack(0, 2));
    assert_eq!(war.fighters(), Some((0, 2)));

    let mut beaten = war.clone();
    beaten.result(Some(Black), &[], &[]);
    assert_eq!((beaten.cell(0), beaten.0.stage()), ([3, 2], Some(StageKind::Draw)));

    // The first third is back in time for the second battle.
    war.result(Some(Red), &[0, 3], &[]);
    assert_eq!(war.fighters(), Some((0, 1)));
    assert_eq!(war.0.battle().unwrap().battle().position().strength(Red), Sp(8));
    war.result(Some(Red), &[], &[]);
    assert_eq!((war.now().battles_won.0, war.0.stage()), ([2, 0], Some(StageKind::Draw)));
}

#[test]
fn losses_go_back_to_the_map_and_on_to_the_next_table_unit_by_unit() {
    // The table lists these in another order: foot, then guns, then horse.
    let mut war = clash(Map { units: vec!["cavalry", "gun", "infantry", "infantry"], ..map(&[[3, 2]], &[[5, 2]]) });
    Side::BOTH.into_iter().for_each(|side| war.0.set_pool(side, Sp::NONE));
    let events = war.result(Some(Red), &[0, 2, 0, 3, 1], &[0, 0, 1]);
    let CampaignEvent::Battle { losses, winner: Red, .. } = &events[0] else { panic!("{events:?}") };
    assert_eq!(*losses, [("0".into(), Sp(6)), ("1".into(), Sp(1))].into());
    assert_eq!((war.units(0), war.units(1)), (vec![1, 1, 2, 0, 2], vec![1, 3, 1, 3, 3]));

    war.card("2S");
    war.give(march(1, [5, 2]));
    let units = war.0.battle().unwrap().battle().position().scenario().units.iter().filter(|unit| unit.side == Red);
    let strengths: Vec<_> = units.map(|unit| (unit.name.as_str(), unit.kind.strength.0)).collect();
    assert_eq!(strengths, [("0", 1), ("4", 2), ("2", 2), ("1", 1)]);
    war.result(Some(Red), &[0, 0, 1], &[]);
    assert_eq!(war.units(0), [1, 1, 1, 0, 2]);
}
