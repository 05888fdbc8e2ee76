//! Standing orders, from the click that gives them to the change that stops them.

use super::{
    hands::{Hands, foot_apart},
    *,
};
use crate::{
    app::{
        orders::{EndButton, Outlook, Posture},
        table::Duties,
    },
    content::{Source, save::Saved},
    rules::{command::Command, condition::Condition, event::Event, ids::UnitId, side::Side, standing::Task},
    tests::kit::{At, Sketch, hexes},
};

impl Hands {
    fn task(&self, unit: Option<UnitId>) -> Option<Task> {
        self.get::<Game>().standing().task(unit.unwrap())
    }

    fn shift_click(&mut self, at: At) -> &mut Self {
        self.act(|controls| {
            controls.selection.persists = true;
            controls.click(at.into());
            controls.selection.persists = false;
        })
    }

    /// Black passes, until red is asked.
    fn until_red_is_asked(&mut self) -> &mut Self {
        loop {
            self.await_a_person();
            if self.get::<Game>().view().decision().unwrap().side == Side::Red {
                return self;
            }
            self.act(|controls| controls.end());
        }
    }

    fn has_said(&self, words: &str) -> bool {
        self.get::<Playback>().log().iter().any(|line| line.text.contains(words))
    }
}

/// Red moves first, and each card of the two decks gives one action.
fn in_turns(sketch: Sketch) -> Hands {
    let mut sketch = sketch.ruleset("command-decks").set("first", "red");
    for side in ["red", "black"] {
        sketch = ["twos", "threes", "jokers"].iter().fold(sketch, |it, cards| it.set(&format!("{side}-{cards}"), 0));
    }
    Hands::dealt(&sketch, "1")
}

#[test]
fn a_far_cell_is_marched_to_on_a_second_click_a_stage_at_a_time() {
    let mut hands = in_turns(hexes().red("infantry", [2, 2]).black("infantry", [11, 4]));
    let unit = hands.troops_at([2, 2]);
    hands.click([2, 2]).click([5, 2]);
    assert_eq!((hands.troops_at([2, 2]), hands.task(unit)), (unit, None), "one click commits to nothing");
    hands.click([5, 2]);
    assert_eq!((hands.troops_at([3, 2]), hands.task(unit)), (unit, Some(Task::March([5, 2].into()))));
    for at in [[4, 2], [5, 2]] {
        hands.act(|controls| controls.end()).until_red_is_asked();
        assert_eq!(hands.troops_at(at), unit);
    }
    assert!(hands.task(unit).is_none() && hands.has_said("at the end of the march"));
}

#[test]
fn to_undo_a_step_of_a_march_cancels_it_and_to_undo_the_click_takes_both_back() {
    let mut hands = in_turns(hexes().red("infantry", [2, 2]).black("infantry", [11, 4]));
    let unit = hands.troops_at([2, 2]);
    hands.click([2, 2]).shift_click([6, 2]).act(|controls| controls.undo());
    assert_eq!((hands.troops_at([2, 2]), hands.task(unit)), (unit, None));
    hands.click([2, 2]).act(|controls| controls.select(unit)).shift_click([6, 2]);
    hands.act(|controls| controls.end()).until_red_is_asked();
    assert_eq!(hands.troops_at([4, 2]), unit);
    hands.act(|controls| controls.undo());
    assert_eq!((hands.troops_at([3, 2]), hands.task(unit)), (unit, None));
    assert!(hands.get::<Outlook>().ready.contains(&unit.unwrap()));
}

#[test]
fn a_march_stops_when_a_target_appears_and_when_the_way_is_blocked() {
    let mut hands = in_turns(hexes().red("infantry", [2, 2]).black("gun", [6, 2]));
    let unit = hands.troops_at([2, 2]);
    hands.click([2, 2]).shift_click([9, 2]);
    (0..2).for_each(|_| _ = hands.act(|controls| controls.end()).until_red_is_asked());
    assert_eq!((hands.troops_at([4, 2]), hands.task(unit)), (unit, None));
    assert!(hands.has_said("in reach"));

    let lane = hexes().lane("............").red("infantry", [2, 2]).red("infantry", [4, 2]).black("infantry", [11, 2]);
    let mut hands = in_turns(lane);
    hands.click([2, 2]).shift_click([6, 2]).act(|controls| controls.end()).until_red_is_asked();
    assert!(hands.task(hands.troops_at([3, 2])).is_none() && hands.has_said("with the way blocked"));
}

#[test]
fn a_formation_marches_as_a_body() {
    let sketch = hexes().red("infantry", [2, 2]).red("infantry", [2, 4]).brigaded().black("infantry", [11, 0]);
    let mut hands = in_turns(sketch);
    let units = [[2, 2], [2, 4]].map(|at| hands.troops_at(at));
    hands.act(|controls| controls.selection.as_a_body = true).click([2, 2]).shift_click([4, 2]);
    hands.act(|controls| controls.end()).until_red_is_asked();
    assert_eq!([[4, 2], [4, 4]].map(|at| hands.troops_at(at)), units);
}

#[test]
fn a_unit_holds_unasked_until_a_target_appears() {
    let mut hands = in_turns(hexes().red("infantry", [2, 2]).chief(Side::Red, 3, [2, 2]).black("gun", [5, 2]));
    let unit = hands.troops_at([2, 2]);
    let leader = hands.get::<Playback>().shown().at([2, 2].into()).leader;
    hands.act(|controls| controls.take_posture(Posture::Hold));
    assert_eq!([unit, leader].map(|it| hands.task(it)), [Some(Task::Hold), Some(Task::Stay)]);
    assert_eq!(hands.get::<Game>().view().decision().unwrap().side, Side::Black, "red's turn has ended by itself");
    hands.click([5, 2]).click([4, 2]).until_red_is_asked();
    assert_eq!([unit, leader].map(|it| hands.task(it)), [None, Some(Task::Stay)]);
    assert_eq!(hands.get::<Outlook>().selected, unit);
}

#[test]
fn a_unit_that_holds_asks_for_orders_when_horse_comes_near_enough_to_charge() {
    let mut hands = in_turns(hexes().red("infantry", [2, 2]).chief(Side::Red, 3, [2, 2]).black("cavalry", [7, 2]));
    hands.act(|controls| controls.take_posture(Posture::Hold)).click([7, 2]).click([5, 2]).until_red_is_asked();
    assert!(hands.task(hands.troops_at([2, 2])).is_none() && hands.has_said("near enough to charge"));
}

#[test]
fn an_army_that_holds_is_asked_again_after_a_whole_round_without_a_word() {
    let mut hands = in_turns(foot_apart(9));
    hands.act(|controls| controls.take_posture(Posture::Hold)).until_red_is_asked();
    assert!(hands.get::<Duties>().is_held_up);
    assert_eq!(hands.get::<Playback>().shown().turn, 3);
    hands.act(|controls| assert_eq!(EndButton::of(controls).unwrap().label, "Carry on"));
    hands.act(|controls| controls.end()).until_red_is_asked();
    assert_eq!(hands.get::<Playback>().shown().turn, 5);
}

#[test]
fn a_click_on_a_unit_that_cannot_act_cancels_its_orders() {
    let mut hands = Hands::dealt(&foot_apart(8).red("cavalry", [2, 4]), "KH");
    let horse = hands.troops_at([2, 4]);
    hands.click([2, 4]).act(|controls| controls.hold()).click([2, 2]).click([3, 2]);
    assert_eq!(hands.task(horse), Some(Task::Hold));
    assert_eq!(hands.click([2, 4]).task(horse), None);
}

fn battery() -> Sketch {
    let guns = hexes().red("gun", [2, 2]).red("infantry", [0, 4]).black("infantry", [9, 2]);
    guns.gun("dice").set("nerve", 0)
}

#[test]
fn where_a_card_picks_one_unit_a_gun_that_keeps_firing_takes_one_card_a_round() {
    let mut hands = Hands::dealt(&battery(), "KH QH JH 10H 9H");
    let shots = |hands: &Hands| hands.count(|event| matches!(event, Event::Shot(_)));
    hands.click([2, 2]).shift_click([9, 2]).await_a_person();
    assert_eq!((shots(&hands), hands.cards_turned()), (1, 2));
    hands.act(|controls| controls.end()).act(|controls| controls.end()).await_a_person();
    assert_eq!((shots(&hands), hands.cards_turned(), hands.get::<Playback>().shown().turn), (2, 5, 2));
}

#[test]
fn a_line_that_fires_at_will_takes_its_best_shot_when_one_comes_but_not_through_friends() {
    let line = hexes().red("infantry", [2, 2]).chief(Side::Red, 3, [2, 2]).ground('W', &[[4, 2]]);
    let mut hands = in_turns(line.black("gun", [4, 2]).black("gun", [3, 3]).set("fire", "dice"));
    let in_the_open = hands.troops_at([3, 3]).unwrap();
    let shot_at = |hands: &Hands| -> Vec<UnitId> {
        let events = hands.get::<Game>().record().events().iter();
        events.filter_map(|event| if let Event::Volley { target, .. } = *event { Some(target) } else { None }).collect()
    };
    hands.click([2, 2]).act(|controls| controls.take_posture(Posture::HoldAndFire));
    assert_eq!(shot_at(&hands), [in_the_open]);

    for (friend, shots) in [([2, 4], 1), ([3, 2], 0)] {
        let guns = hexes().red("gun", [2, 2]).height(1, &[[2, 2]]).red("cavalry", friend).black("gun", [7, 2]);
        let mut hands = in_turns(guns.gun("bouncing"));
        hands.act(|controls| controls.take_posture(Posture::HoldAndFire));
        assert_eq!(hands.count(|event| matches!(event, Event::Shot(_))), shots, "{friend:?}");
    }
}

#[test]
fn a_click_on_the_other_persons_unit_does_not_cancel_its_orders() {
    let mut hands = in_turns(foot_apart(9));
    hands.act(|controls| controls.take_posture(Posture::Hold)).click([2, 2]);
    assert_eq!(hands.task(hands.troops_at([2, 2])), Some(Task::Hold));
}

#[test]
fn a_unit_in_fresh_trouble_has_first_call_on_the_card() {
    let mut hands = Hands::dealt(&battery(), "KH QH JH 10H 9H");
    let unit = hands.troops_at([0, 4]).unwrap();
    hands.click([2, 2]).shift_click([9, 2]).act(|controls| controls.end());
    let mut record = hands.get::<Game>().record().clone();
    record.command(Command::End).unwrap();
    record.with_battle(|battle| battle.impose(Event::Condition { unit, condition: Condition::Shaken, holds: true }));
    let mut hands = Hands::at(record, "");
    hands.await_a_person();
    let shots = |hands: &Hands| hands.count(|event| matches!(event, Event::Shot(_)));
    assert!(hands.get::<Duties>().is_held_up && shots(&hands) == 1);
    assert_eq!(shots(hands.act(|controls| controls.end())), 2);
}

#[test]
fn a_unit_that_has_nothing_but_a_turn_on_the_spot_is_not_asked() {
    let mut record = Record::new(foot_apart(9).ruleset("redcoats").setup(), 1);
    record.with_battle(|battle| battle.luck().loaded_dice.extend([1, 6]));
    let hands = Hands::at(record, "2H AH KS QS");
    assert_eq!(hands.get::<Outlook>().selected, hands.get::<Playback>().shown().chiefs[Side::Red]);
}

#[test]
fn a_game_with_standing_orders_goes_on_alike_from_any_save_and_replays_to_its_end() {
    for ruleset in Library::built_in().rulesets.keys() {
        let whole = effort::with_standing_orders(Record::new(setup("even-match", ruleset), 2), usize::MAX).record;
        assert!(whole.rewound_to(whole.events().len()).unwrap().events() == whole.events(), "{ruleset}");
        let mut orders_saved = 0;
        for prompts in [4, 9, 20] {
            let record = effort::with_standing_orders(Record::new(setup("even-match", ruleset), 2), prompts).record;
            let text =
                Saved::from(Save { players: Seats::new(Player::Human, Player::Regular), record: record.clone() })
                    .to_text();
            let loaded = Save::read(&Source::new("game.drumhead", &text.unwrap())).unwrap().record;
            assert_eq!(loaded.standing, record.standing, "{ruleset}");
            orders_saved += loaded.standing.units.len();
            let [kept, reloaded] = [record, loaded].map(|it| effort::with_standing_orders(it, usize::MAX).record);
            assert!(kept.events() == reloaded.events(), "{ruleset}, after {prompts} prompts");
        }
        assert!(orders_saved > 0, "{ruleset}");
    }
}
