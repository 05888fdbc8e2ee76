//! The battle that the map makes of a contact.

use super::*;
use crate::{
    ai::{Player::Regular, Seats},
    lab::{Forecast, play_on},
    rules::{
        board::Terrain,
        campaign::Encounter,
        position::Presence,
        setup::{Aim, Scenario},
    },
};

fn scenario(war: &War) -> &Scenario {
    war.0.battle().unwrap().battle().position().scenario()
}

fn apart() -> Map {
    map(&[[3, 2]], &[[5, 2]])
}

#[test]
fn a_weak_defender_fights_a_rearguard_a_river_is_a_crossing_and_a_capital_is_stormed() {
    let weak = |formation| Map { weak: Some(formation), ..apart() };
    let cases = [
        (apart(), Encounter::Pitched),
        (weak(0), Encounter::Pitched),
        (weak(1), Encounter::Rearguard),
        (apart().ground('~', &[[4, 2]]), Encounter::Crossing),
        (apart().ground('B', &[[5, 2]]), Encounter::Crossing),
        (weak(1).ground('~', &[[4, 2]]).set("battles", "pitched"), Encounter::Pitched),
    ];
    for (map, encounter) in cases {
        let war = clash(map);
        assert_eq!(war.now().meeting.unwrap().encounter, encounter);
        let mission = &scenario(&war).mission;
        let aim = mission.aims_of(Red).next();
        assert_eq!(matches!(aim, Some(Aim::Exit { .. })), encounter == Encounter::Rearguard);
        assert_eq!(matches!(aim, Some(Aim::Hold(_))), encounter == Encounter::Crossing);
        assert_eq!(mission.otherwise, (encounter != Encounter::Pitched).then_some(Black));
    }
    let mut war = Map { weak: Some(1), ..map(&[[5, 2]], &[[7, 2]]) }.start();
    war.card("2H");
    war.give(march(0, [6, 2]));
    let Scenario { title, board, .. } = scenario(&war);
    assert_eq!(title, "Storm of East");
    assert_eq!(board.grid.cells().filter(|&cell| board.terrain(cell) == Terrain::Works).count(), 4);
}

#[test]
fn a_friend_in_the_next_square_marches_to_the_guns_unless_it_is_pinned_or_halted() {
    let helpers = |war: War| war.now().meeting.unwrap().helpers.0.map(|it| it.map(|id| id.0));
    assert_eq!(helpers(clash(map(&[[3, 2], [4, 3]], &[[5, 2], [6, 2]]))), [Some(1), Some(3)]);
    assert_eq!(helpers(clash(map(&[[3, 2], [3, 3]], &[[5, 2], [6, 1]]))), [None, None], "across a corner");
    assert_eq!(helpers(clash(map(&[[3, 2], [7, 1]], &[[5, 2], [6, 2], [0, 0]]))), [None, Some(3)]);
    assert_eq!(helpers(clash(map(&[[3, 2], [6, 1]], &[[5, 2], [6, 2]]))), [None, None], "pinned");
    assert_eq!(helpers(clash(map(&[[3, 2]], &[[5, 2], [6, 2]]).set("battles", "pitched"))), [None, None]);

    let mut war = map(&[[3, 2]], &[[5, 2], [6, 2]]).start();
    war.dice(&[6, 1]).card("joker");
    war.card("2H");
    war.give(march(0, [4, 2]));
    assert_eq!(helpers(war), [None, None], "halted");
}

#[test]
fn each_formation_takes_back_all_that_it_did_not_lose_whether_it_came_late_never_came_or_marched_off() {
    let mut seen = Vec::new();
    for seed in 0..60 {
        let mut war =
            Map { weak: Some(2).filter(|_| seed % 2 == 0), ..map(&[[3, 2], [4, 3]], &[[5, 2], [6, 2]]) }.seeded(seed);
        war.card("2H");
        war.give(march(0, [4, 2]));
        let record = war.0.battle_mut().unwrap();
        record.with_battle(|battle| play_on(battle, &Seats::new(Regular, Regular), u64::MAX));
        let end = record.battle().position().clone();
        seen.extend(end.scenario().unit_ids().map(|id| end.unit(id).presence));
        war.after(|_| {});
        let battle = &war.0.battles_fought()[0];
        for side in Side::BOTH {
            let own = battle.losses.iter().filter(|(id, _)| war.now().division(*id).side == side);
            assert_eq!(own.map(|&(_, lost)| lost).sum::<Sp>(), end.losses[side].total(), "seed {seed}");
        }
        assert_eq!([war.cell(1), war.cell(3)], [[4, 3], [6, 2]], "helpers stay where they are");
    }
    assert!(seen.contains(&Presence::Awaited) && seen.contains(&Presence::Exited));
}

#[test]
fn a_town_goes_to_the_victor_but_a_capital_must_be_entered_and_the_diary_says_which() {
    let mut war = clash(apart().town([5, 2]));
    war.result(Some(Red), &[], &[]);
    assert_eq!((war.now().holders[2], war.cell(0)), (Some(Red), [4, 2]));
    assert!(diary(&war).contains("Red received the keys of Market"), "{}", diary(&war));
    assert!(diary(&war).contains("Battle of Market. Division of Red attacked and beat Division of Black"));

    let mut war = clash(apart().town([5, 2]));
    war.result(Some(Black), &[], &[]);
    assert_eq!(war.now().holders[2], Some(Black));

    let mut war = clash(apart().town([5, 2]).set("battles", "pitched"));
    war.result(Some(Red), &[], &[]);
    assert_eq!(war.now().holders[2], Some(Black));
    assert!(diary(&war).contains("retreated from Market, which the enemy must still march into"));
}

#[test]
fn the_battle_that_is_foreseen_is_the_one_that_comes_and_its_chance_follows_the_strengths() {
    let chance = |weak| {
        let mut war = Map { weak, ..map(&[[3, 2], [4, 3]], &[[5, 2]]).ground('W', &[[5, 2]]) }.start();
        war.card("2H");
        let before = war.0.clone();
        let mut forecast = Forecast::new(war.0.view().prospect(march(0, [4, 2]), DivisionId(2)).unwrap());
        assert_eq!(forecast.chance(), None);
        while forecast.advance(7) {}
        assert!(war.0 == before);
        war.give(march(0, [4, 2]));
        assert_eq!(Some(forecast.prospect.meeting), war.0.view().contact());
        forecast.chance().unwrap()
    };
    let [weaker, even, stronger] = [Some(0), None, Some(2)].map(chance);
    assert!(weaker + 0.1 < even && even + 0.1 < stronger, "{weaker} {even} {stronger}");
}
