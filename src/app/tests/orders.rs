//! Clicks, as cells, on a table of tiny battles.

use super::{
    hands::{Hands, foot_apart},
    *,
};
use crate::{
    app::{
        base::messages::Notice,
        orders::{Outlook, Selection},
    },
    rules::{
        battle::Battle,
        command::{Command, Refusal},
        condition::Condition,
        event::Event,
        side::Side,
    },
    tests::kit::{Sketch, hexes},
};

#[test]
fn two_clicks_make_a_full_move_and_the_next_card_turns_by_itself() {
    let mut hands = Hands::new(&foot_apart(8));
    let unit = hands.troops_at([2, 2]);
    hands.click([2, 2]).click([4, 2]);
    assert_eq!((hands.troops_at([4, 2]), hands.cards_turned()), (unit, 2));
}

#[test]
fn the_pointer_picks_nothing_out_while_a_shot_is_played() {
    let mut hands = Hands::new(&hexes().red("gun", [2, 2]).black("infantry", [6, 2]).black("cavalry", [6, 4]));
    hands.act(|controls| (controls.selection.hovered, controls.playback.speed) = (Some([6, 4].into()), 1.0));
    assert_eq!(hands.get::<Outlook>().inspected, hands.troops_at([6, 4]));
    hands.click([2, 2]).click([6, 2]);
    let table = hands.table;
    run_until(&mut hands.app, |app| playback(app, table).shot().is_some());
    hands.act(|_| {});
    assert_eq!(hands.get::<Outlook>().inspected, hands.troops_at([2, 2]));
}

#[test]
fn selecting_commits_to_nothing() {
    let mut hands = Hands::new(&foot_apart(8).red("cavalry", [2, 4]));
    hands.click([2, 2]).click([2, 4]);
    assert_eq!(hands.get::<Outlook>().selected, hands.troops_at([2, 4]));
    assert_eq!(hands.count(|event| matches!(event, Event::Activate { .. })), 0);
}

#[test]
fn a_click_on_an_enemy_in_range_stands_and_fires_unless_the_move_is_kept() {
    for (keeps_move, needs) in [(false, 4), (true, 5)] {
        let mut hands = Hands::new(&foot_apart(2));
        hands.click([2, 2]).act(|controls| controls.selection.keeps_move = keeps_move).click([4, 2]);
        let volleys = hands.get::<Game>().record().events().iter();
        let needed: Vec<u8> = volleys
            .filter_map(|event| if let Event::Volley { roll, .. } = event { Some(roll.needs) } else { None })
            .collect();
        assert_eq!((needed, hands.cards_turned()), (vec![needs], if keeps_move { 1 } else { 2 }));
    }
}

#[test]
fn a_click_on_an_enemy_that_can_be_shot_or_charged_asks_which() {
    let mut hands = Hands::new(&foot_apart(1));
    hands.click([2, 2]).click([3, 2]);
    assert_eq!(hands.get::<Selection>().choosing, Some([3, 2].into()));
    assert_eq!(hands.count(|event| matches!(event, Event::Activate { .. })), 0);
}

#[test]
fn one_click_moves_cavalry_up_and_charges() {
    let mut hands = Hands::new(&hexes().red("cavalry", [2, 2]).black("infantry", [6, 2]));
    hands.click([2, 2]).click([6, 2]);
    assert_eq!(
        hands.count(|event| matches!(event, Event::Move { .. } | Event::Charge { .. } | Event::Melee { .. })),
        3
    );
}

#[test]
fn a_refused_click_says_why_and_changes_nothing() {
    let mut hands = Hands::new(&foot_apart(8).ground('~', &[[3, 2], [4, 0], [6, 0], [4, 1], [5, 1]]));
    hands.click([10, 2]);
    assert_eq!(*hands.get::<Notice>(), Notice::Trouble(Refusal::NotYours.to_string()));
    let events = hands.click([2, 2]).get::<Game>().record().events().len();
    for (at, refusal) in [
        ([3, 2], Refusal::River),
        ([5, 0], Refusal::OutOfReach),
        ([10, 2], Refusal::OutOfRange { distance: 8, range: 2 }),
    ] {
        assert_eq!(*hands.click(at).get::<Notice>(), Notice::Trouble(refusal.to_string()));
        assert_eq!(hands.get::<Game>().record().events().len(), events);
    }
}

#[test]
fn undo_takes_back_a_move_with_its_activation_but_not_a_card() {
    let mut hands = Hands::new(&foot_apart(8).red("cavalry", [2, 4]));
    let unit = hands.troops_at([2, 2]);
    hands.click([2, 2]).click([3, 2]).act(|controls| controls.undo());
    assert_eq!(hands.troops_at([2, 2]), unit);
    hands.click([2, 4]).click([6, 4]).act(|controls| controls.undo());
    assert!(hands.troops_at([6, 4]).is_some());
    assert!(matches!(hands.get::<Notice>(), Notice::Trouble(_)));
}

#[test]
fn a_held_card_waits_to_be_called_for_so_that_a_full_move_can_be_undone() {
    let mut hands = Hands::new(&foot_apart(8));
    hands.act(|controls| controls.players.confirms_cards = true).click([2, 2]).click([4, 2]);
    assert_eq!(hands.cards_turned(), 1);
    assert!(hands.act(|controls| controls.undo()).troops_at([2, 2]).is_some());
    hands.click([4, 2]).act(|controls| controls.end());
    assert_eq!((hands.troops_at([4, 2]).is_some(), hands.cards_turned()), (true, 2));
}

/// A red brigade of three, whose side moves first with one action each.
fn brigade() -> Hands {
    let sketch = hexes().red("infantry", [2, 2]).red("infantry", [1, 2]).brigaded().red("infantry", [2, 4]).brigaded();
    let sketch = sketch.black("infantry", [11, 2]).ruleset("command-decks").set("first", "red");
    Hands::dealt(&sketch, "1 1")
}

#[test]
fn a_formation_moves_as_a_body_and_one_undo_brings_it_all_back() {
    let mut hands = brigade();
    let units = [[1, 2], [2, 2], [2, 4]].map(|at| hands.troops_at(at));
    hands.act(|controls| controls.selection.as_a_body = true).click([2, 4]).click([3, 4]);
    assert_eq!([[2, 2], [3, 2], [3, 4]].map(|at| hands.troops_at(at)), units);
    hands.act(|controls| controls.undo());
    assert_eq!([[1, 2], [2, 2], [2, 4]].map(|at| hands.troops_at(at)), units);
}

#[test]
fn units_that_have_yet_to_act_stay_lit_and_the_computer_can_finish_for_them() {
    let mut hands = brigade();
    let [first, second] = [[2, 4], [2, 2]].map(|at| hands.troops_at(at).unwrap());
    hands.click([2, 4]).click([3, 4]);
    let ready = &hands.act(|controls| controls.let_go()).get::<Outlook>().ready;
    assert!(ready.contains(&second) && !ready.contains(&first));

    hands.act(|controls| controls.let_computer_finish());
    run_until(&mut hands.app, |app| app.world().get::<Outlook>(hands.table).unwrap().is_asking);
    let position = hands.get::<Playback>().shown();
    assert_ne!(position.unit(second).cell, [2, 2].into());
    assert_eq!((hands.cards_turned(), position.unit(first).cell), (2, [3, 4].into()));
    assert_eq!(hands.count(|event| matches!(event, Event::Activate { .. })), 2, "black's turn is left to its player");
}

#[test]
fn a_special_card_is_played_by_clicking_its_target_and_a_wrong_target_says_why() {
    let mut hands = Hands::new(&foot_apart(3).ruleset("restless-natives"));
    let position = hands.get::<Playback>().shown().clone();
    let Some(Command::Play { leader, special, target }) = position.special_plays(Side::Red).next() else {
        panic!("no card to play")
    };
    let wrong = position.troops(position.unit(target).side.enemy()).next().unwrap();
    hands.act(|controls| controls.selection.special = Some((leader, special))).click(position.unit(wrong).cell.into());
    assert!(matches!(hands.get::<Notice>(), Notice::Trouble(why) if why.contains("must be played on")));
    hands.click(position.unit(target).cell.into());
    assert_eq!(hands.count(|event| matches!(event, Event::Play { .. })), 1);
}

fn with_a_subordinate() -> Sketch {
    let table = hexes().subordinate(Side::Red, 2, [0, 0]).red("infantry", [2, 2]).with("leader = 0");
    table.red("infantry", [2, 4]).black("infantry", [9, 2])
}

#[test]
fn a_click_on_a_deputed_generals_unit_gives_him_the_card_and_he_says_why_he_moves() {
    let mut hands = Hands::new(&with_a_subordinate());
    hands.depute(hands.get::<Playback>().shown().at([0, 0].into()).leader.unwrap());
    assert!(hands.troops_at([2, 2]).is_some(), "the card is still the chief's to give");
    hands.click([2, 2]).await_a_person();
    assert_eq!((hands.troops_at([2, 2]), hands.count(|event| matches!(event, Event::Card { .. }))), (None, 2));
    assert!(
        hands.get::<Playback>().log().iter().any(|line| line.text.ends_with("had orders to advance on the enemy."))
    );
}

#[test]
fn where_a_whole_army_acts_a_deputed_general_moves_his_own_units_and_leaves_the_rest() {
    let mut hands = Hands::dealt(&with_a_subordinate().ruleset("command-decks").set("first", "red"), "2");
    hands.depute(hands.get::<Playback>().shown().at([0, 0].into()).leader.unwrap());
    hands.await_a_person();
    assert_eq!(hands.troops_at([2, 2]), None);
    assert!(hands.get::<Outlook>().ready.contains(&hands.troops_at([2, 4]).unwrap()));
}

#[test]
fn rally_steadies_a_shaken_unit_and_leaves_it_all_its_actions_where_a_morale_test_does_so_first() {
    for (ruleset, actions) in [("commanders-pack", 1), ("bundock", 2)] {
        let table = foot_apart(8).chief(Side::Red, 3, [1, 2]).ruleset(ruleset).set("morale", 12);
        let mut record = Record::new(table.setup(), 1);
        let unit = record.battle().position().troops(Side::Red).next().unwrap();
        record
            .with_battle(|battle| battle.impose(Event::Condition { unit, condition: Condition::Shaken, holds: true }));
        let mut hands = Hands::at(record, "KH");
        hands.click([2, 2]).act(|controls| controls.rally());
        let battle = hands.get::<Game>().view();
        assert!(!battle.position().unit(unit).is(Condition::Shaken), "{ruleset}");
        assert_eq!((battle.allowance(unit).unwrap().actions, hands.get::<Notice>()), (actions, &Notice::None));
    }
}

#[test]
fn a_click_on_a_friend_whom_the_unit_could_join_asks_and_a_second_click_selects_him() {
    let mut hands = Hands::new(&foot_apart(8).chief(Side::Red, 3, [3, 2]));
    let leader = hands.get::<Playback>().shown().at([3, 2].into()).leader;
    hands.click([2, 2]).click([3, 2]);
    assert_eq!((hands.get::<Selection>().choosing, hands.troops_at([3, 2])), (Some([3, 2].into()), None));
    hands.click([3, 2]);
    assert_eq!((hands.get::<Outlook>().selected, hands.troops_at([3, 2])), (leader, None));
}

#[test]
fn a_click_on_a_friend_who_cannot_act_says_so() {
    let mut hands = Hands::new(&foot_apart(8).red("cavalry", [2, 4]));
    hands.click([2, 2]).click([3, 2]).click([2, 4]);
    assert_eq!(*hands.get::<Notice>(), Notice::Trouble(Refusal::NotOffered.to_string()));
}

#[test]
fn a_unit_that_acts_alone_can_be_let_go_of_and_a_click_on_it_does_not_drop_it_unasked() {
    let mut hands = Hands::dealt(&foot_apart(8).ruleset("redcoats"), "KH AH KS QS");
    let unit = hands.troops_at([2, 2]);
    assert_eq!(hands.click([2, 2]).get::<Outlook>().selected, unit);
    assert_eq!(hands.act(|controls| assert!(controls.go_back())).get::<Outlook>().selected, None);
    hands.act(|controls| assert!(!controls.go_back())).click([3, 2]);
    assert_eq!((hands.troops_at([2, 2]), hands.click([2, 2]).get::<Outlook>().selected), (unit, unit));
}

#[test]
fn when_a_unit_is_done_the_nearest_that_has_yet_to_act_is_offered() {
    let mut hands = brigade();
    assert_eq!(hands.get::<Outlook>().selected, None);
    hands.click([2, 2]).click([3, 2]);
    assert_eq!(hands.get::<Outlook>().selected, hands.troops_at([1, 2]));
}

#[test]
fn whoever_has_asked_to_fire_and_move_is_not_sent_into_a_charge() {
    let mut hands = Hands::new(&foot_apart(3));
    hands.click([2, 2]).act(|controls| controls.selection.keeps_move = true).click([5, 2]);
    assert_eq!(*hands.get::<Notice>(), Notice::Trouble(Refusal::OutOfRange { distance: 3, range: 2 }.to_string()));
}

#[test]
fn the_computer_finishes_without_playing_a_card_that_it_would_play_for_itself() {
    let mut temptations = 0;
    for seed in 0..4 {
        let mut record = Record::new(setup("abu-klea", "redcoats"), seed);
        while record.with_battle(Battle::run_to_decision).is_some() {
            let command = Player::Regular.choose(record.battle()).unwrap();
            if matches!(command, Command::Play { .. }) {
                let mut hands = Hands::at(record.clone(), "");
                let plays = |hands: &Hands| hands.count(|event| matches!(event, Event::Play { .. }));
                let before = (plays(&hands), hands.get::<Game>().view().commands_given());
                hands.act(|controls| controls.let_computer_finish());
                run_until(&mut hands.app, |app| game(app, hands.table).battle().commands_given() > before.1);
                assert_eq!(plays(&hands), before.0, "seed {seed}");
                temptations += 1;
            }
            record.command(command).unwrap();
        }
    }
    assert!(temptations > 2, "{temptations}");
}
