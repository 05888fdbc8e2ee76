//! Hidden movement. With two formations, red's markers are 2 and 3, and black's 4 and 5.

use super::{properties::step, *};
use crate::{
    ai::{
        Player::{Random, Regular, Veteran},
        Seats,
    },
    rules::viewer::Viewer,
};

fn hidden(reds: &[At], blacks: &[At]) -> Map {
    map(reds, blacks).set("hidden-movement", "yes")
}

fn pieces(war: &War, side: Side) -> Vec<(u8, At)> {
    war.now().pieces(side).map(|id| (id.0, war.cell(id.0))).collect()
}

#[test]
fn a_march_leaves_two_markers_and_the_second_goes_as_far_for_nothing() {
    let mut war = hidden(&[[1, 2]], &[[7, 0]]).start();
    war.card("QH");
    war.give(march(0, [3, 2]));
    assert_eq!(pieces(&war, Red), [(2, [3, 2]), (3, [1, 2])]);
    war.refuses(march(0, [1, 1]), CampaignRefusal::NotYours);
    war.refuses(march(2, [5, 2]), CampaignRefusal::TooFar);
    war.give(march(3, [1, 0]));
    assert_eq!(war.0.grant().unwrap().squares, Some(1));
    war.give(march(3, [2, 0]));
    war.refuses(march(3, [3, 0]), CampaignRefusal::HasMoved);
    war.give(march(2, [4, 2]));
    assert_eq!(war.0.stage(), Some(StageKind::Draw), "neither went further than the Queen allows");
}

#[test]
fn under_an_ace_each_marker_has_one_square() {
    let mut war = hidden(&[[1, 2]], &[[7, 0]]).start();
    war.card("AH");
    war.give(feint(0, [2, 2]));
    war.refuses(march(2, [3, 2]), CampaignRefusal::HasMoved);
    war.refuses(march(3, [1, 0]), CampaignRefusal::TooFar);
    war.give(march(3, [1, 1]));
    assert_eq!(war.0.stage(), Some(StageKind::Draw));
}

#[test]
fn only_troops_take_a_town_and_either_marker_is_turned_over_there() {
    for (first, holder, cell) in [(march(0, [2, 2]), Some(Red), [4, 2]), (feint(0, [2, 2]), None, [1, 2])] {
        let mut war = hidden(&[[1, 2]], &[[7, 0]]).town([3, 2]).start();
        war.card("KH");
        war.refuses(feint(0, [3, 2]), CampaignRefusal::NoFeint);
        war.give(first);
        war.give(march(2, [4, 2]));
        assert_eq!((war.now().holders[2], pieces(&war, Red)), (holder, vec![(0, cell)]));
    }
}

#[test]
fn coming_beside_a_dummy_finds_it_out_and_the_march_may_go_on() {
    for (first, fighters) in [(march(1, [5, 2]), Some((0, 1))), (feint(1, [5, 2]), None)] {
        let mut war = hidden(&[[2, 2]], &[[7, 2]]).start();
        war.card("JS");
        war.give(first);
        war.card("KH");
        war.give(march(0, [4, 2]));
        assert_eq!(war.fighters(), fighters);
        assert_eq!(pieces(&war, Black), [(1, if fighters.is_some() { [5, 2] } else { [7, 2] })]);
        assert_eq!(war.0.check(march(0, [5, 2])).is_ok(), fighters.is_none());
    }
}

#[test]
fn a_dummy_scouts_nothing() {
    let mut war = hidden(&[[1, 2]], &[[7, 2]]).start();
    war.card("JS");
    war.give(march(1, [5, 2]));
    war.card("KH");
    war.give(feint(0, [2, 2]));
    war.give(march(2, [4, 2]));
    assert_eq!((pieces(&war, Red), pieces(&war, Black).len(), war.fighters()), (vec![(0, [1, 2])], 2, None));
}

#[test]
fn without_the_option_nothing_hides_and_there_is_no_feint() {
    let mut war = map(&[[1, 2]], &[[7, 0]]).start();
    war.card("QH");
    war.refuses(feint(0, [2, 2]), CampaignRefusal::NoFeint);
    war.give(march(0, [2, 2]));
    assert_eq!(pieces(&war, Red), [(0, [2, 2])]);
}

/// Two wars differ only in whether black's first march to hide was a feint, and go on alike until that is found out.
#[test]
fn nothing_that_a_side_is_given_depends_on_which_of_the_enemy_s_markers_is_the_dummy() {
    let choices = Choices::default().with("hidden-movement", "yes");
    let seen = |war: &Campaign| {
        let view = war.seen_by(Viewer::Side(Red));
        let commands = view.legal_commands();
        let foes =
            |&command: &CampaignCommand| view.foes_of(command).into_iter().map(move |foe| view.prospect(command, foe));
        let prospects: Vec<_> = commands.iter().flat_map(foes).collect();
        let events: Vec<_> = war.events_seen_by(Viewer::Side(Red)).map(|event| event.into_owned()).collect();
        let orders = [Regular, Veteran].map(|player| player.choose_on_map(view));
        let page = crate::print::campaign_report(war, Viewer::Side(Red));
        (view.situation().clone(), view.whereabouts(), view.grant().cloned(), commands, prospects, events, orders, page)
    };
    let mut compared = 0;
    for seed in 0..30 {
        let mut one = built_in("valley-1862", &choices, seed);
        let mut other = one.clone();
        let is_found_out = |war: &Campaign, formation| war.situation().division(formation).is_on_map;
        let mut hidden = None;
        while one.situation().outcome.is_none()
            && hidden.is_none_or(|it| !is_found_out(&one, it) && !is_found_out(&other, it))
        {
            let Some((side, _)) = one.decision() else {
                [&mut one, &mut other].into_iter().for_each(|war| step(war, &Seats::new(Random, Random), u64::MAX));
                continue;
            };
            if side == Red && hidden.is_some() {
                assert!(seen(&one) == seen(&other), "seed {seed}");
                compared += 1;
            }
            let command = Random.choose_on_map(one.view()).unwrap();
            one.command(command).unwrap();
            match command {
                CampaignCommand::Feint { formation, to } if side == Black && hidden.is_none() => {
                    other.command(CampaignCommand::March { formation, to }).unwrap();
                    assert!(one.events() != other.events());
                    hidden = Some(formation);
                }
                _ => other.command(command).unwrap(),
            }
        }
    }
    assert!(compared > 150, "{compared}");
}

#[test]
fn the_computer_s_first_marker_to_march_is_as_often_the_dummy_as_not() {
    let choices = Choices::default().with("hidden-movement", "yes");
    let mut counts = [0; 2];
    for seed in 0..25 {
        let mut war = built_in("two-duchies", &choices, seed);
        crate::lab::wage_on(&mut war, &Seats::new(Regular, Regular), u64::MAX);
        for event in war.events() {
            if let &CampaignEvent::Hide { formation, marker } = event {
                counts[usize::from(marker == Some(war.situation().theatre.markers_of(formation)[0]))] += 1;
            }
        }
    }
    let [feints, marches] = counts;
    assert!(feints > 100 && 3 * feints > 2 * marches && 3 * marches > 2 * feints, "{counts:?}");
}
