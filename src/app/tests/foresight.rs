//! What the table says of an order before it is given, and of the enemy's turn after it.

use super::{
    hands::{Hands, foot_apart},
    *,
};
use crate::{
    app::{
        orders::{Foresight, odds::Forecast},
        playback::{Happening, Pace},
    },
    rules::{board::Cell, event::Event, side::Side, strength::Sp},
    tests::kit::{At, hexes},
};

impl Hands {
    fn point_at(&mut self, at: At) -> &Foresight {
        self.act(|controls| controls.selection.hovered = Some(at.into())).get()
    }
}

fn words(forecast: &Forecast) -> Vec<&str> {
    forecast.details.iter().chain(&forecast.warning).map(|line| &*line.text).collect()
}

fn cells<const N: usize>(cells: [At; N]) -> Vec<Cell> {
    cells.map(Cell::from).into()
}

#[test]
fn a_destination_shows_its_route_its_cost_the_targets_from_it_and_the_danger_in_it() {
    let mut hands = Hands::new(&foot_apart(3));
    let enemy = hands.troops_at([5, 2]).unwrap();
    let name = hands.get::<Playback>().shown().spec(enemy).name.clone();
    let foresight = hands.click([2, 2]).point_at([3, 2]);
    let forecast = &foresight.forecasts[0];
    assert_eq!(forecast.route, cells([[2, 2], [3, 2]]));
    assert!(
        matches!(foresight.targets[..], [(target, chance)] if target == enemy && (chance - 1.0 / 3.0).abs() < 1e-6)
    );
    assert_eq!(words(forecast)[..2], ["Takes 1 action, and leaves 1.", &format!("Then fire on {name}: 33%.")]);
    assert!(
        forecast
            .warning
            .as_ref()
            .is_some_and(|it| it.text.contains(&name) && matches!(it.badges[..], [(_, Side::Black)]))
    );
}

#[test]
fn a_gun_that_would_move_is_shown_its_targets_for_next_time() {
    let mut hands = Hands::new(&hexes().red("gun", [2, 2]).black("infantry", [8, 2]));
    assert!(words(&hands.click([2, 2]).point_at([3, 2]).forecasts[0])[1].starts_with("Next time fire on"));
}

#[test]
fn a_charge_shows_its_route_and_ends_where_it_said() {
    let mut hands = Hands::new(&hexes().red("cavalry", [2, 2]).black("infantry", [6, 2]));
    let route = hands.click([2, 2]).point_at([6, 2]).forecasts[0].route.clone();
    let events = hands.click([6, 2]).get::<Game>().record().events();
    assert!(
        route.len() > 3 && events.iter().any(|it| matches!(it, Event::Move { path, .. } if path[..] == route[1..]))
    );
}

#[test]
fn the_headline_counts_the_save_that_cover_gives() {
    let chance = |ground| {
        let mut hands = Hands::new(&hexes().red("gun", [2, 2]).black("infantry", [6, 2]).ground(ground, &[[6, 2]]));
        let enemy = hands.troops_at([6, 2]).unwrap();
        let position = hands.get::<Playback>().shown().clone();
        let gun = position.gun(hands.troops_at([2, 2]).unwrap()).unwrap();
        (hands.click([2, 2]).point_at([6, 2]).forecasts[0].chance.unwrap(), position.cover_save(gun, enemy))
    };
    let [(in_the_open, None), (in_a_wood, Some(saves_on))] = ['.', 'W'].map(chance) else { panic!("no save") };
    assert!((in_a_wood - in_the_open * f32::from(saves_on - 1) / 6.0).abs() < 1e-6);
}

#[test]
fn one_enemy_shows_his_own_threat_and_the_key_shows_the_armys() {
    let mut hands = Hands::new(&hexes().red("infantry", [2, 2]).black("cavalry", [7, 2]).black("infantry", [11, 4]));
    let foot = hands.troops_at([2, 2]).unwrap();
    assert_eq!(hands.get::<Foresight>().endangered, [foot]);
    let of_the_horse = hands.point_at([7, 2]);
    assert!(of_the_horse.menace.charged.contains(&[2, 2].into()) && of_the_horse.menace.shot.is_empty());
    assert!(of_the_horse.acts_first.is_some_and(|chance| chance > 0.5), "a red card has gone from the pack");
    assert_eq!(hands.point_at([0, 0]).menace, default());
    let of_all = &hands.act(|controls| controls.selection.shows_threat = true).get::<Foresight>().menace;
    assert!(of_all.charged.contains(&[2, 2].into()) && of_all.shot.contains(&[9, 4].into()));
}

#[test]
fn the_enemys_turn_stays_marked_through_the_players_own_orders_and_their_undoing() {
    let mut record = Record::new(foot_apart(3).set("nerve", 0).setup(), 1);
    record.with_battle(|battle| battle.luck().loaded_dice.push_back(6));
    let mut hands = Hands::at(record, "KS KH QH");
    let foot = hands.troops_at([2, 2]).unwrap();
    hands.click([5, 2]).click([4, 2]).click([2, 2]).await_a_person();
    let marked = |hands: &Hands| hands.get::<Playback>().recent.enemys_turn().cloned().collect::<Vec<_>>();
    let turn = [
        Happening::Turn,
        Happening::Went(cells([[5, 2], [4, 2]])),
        Happening::Attacked { from: [4, 2].into(), to: [2, 2].into() },
        Happening::Lost(foot, Sp::ONE),
    ];
    assert_eq!(marked(&hands), turn);
    assert_eq!(marked(hands.click([2, 2]).click([1, 2])), turn);
    assert_eq!(marked(hands.act(|controls| controls.undo())), turn);
    assert_eq!(marked(&Hands::at(hands.get::<Game>().record().clone(), "")), turn, "in a game that is opened again");
}

#[test]
fn a_unit_that_is_driven_back_is_not_one_of_the_enemys_moves() {
    let mut record = Record::new(foot_apart(2).setup(), 1);
    record.with_battle(|battle| battle.luck().loaded_dice.extend([6, 1]));
    let mut hands = Hands::at(record, "KS KH QH");
    hands.click([4, 2]).click([2, 2]).await_a_person();
    let marked: Vec<_> = hands.get::<Playback>().recent.enemys_turn().collect();
    assert!(marked.iter().any(|it| matches!(it, Happening::Fled([from, _]) if *from == [2, 2].into())), "{marked:?}");
    assert!(!marked.iter().any(|it| matches!(it, Happening::Went(_))));
}

#[test]
fn one_skip_shows_all_that_the_computer_does_and_no_more() {
    let mut hands = Hands::dealt(&foot_apart(8), "KH KS QS JS QH 10S");
    hands.act(|controls| {
        controls.players.seats.sides[Side::Black] = Player::Regular;
        controls.playback.speed = 0.0;
        controls.end();
        controls.playback.skip_until_asked();
    });
    hands.await_a_person();
    assert_eq!(hands.cards_turned(), 5);
    hands.act(|controls| controls.end());
    assert!(!hands.get::<Playback>().is_caught_up());
}

#[test]
fn an_armys_first_shot_is_shown_in_full_and_a_routine_miss_takes_a_moment() {
    let mut record = Record::new(hexes().red("gun", [2, 2]).black("infantry", [9, 2]).setup(), 1);
    let misses = crate::tests::kit::faces("3S 4S 5S 6S 7S 8S 9S").repeat(2);
    record.with_battle(|battle| battle.luck().gun_cards.stack(misses));
    let mut hands = Hands::at(record, "KH QH JH");
    let seconds_of_a_shot = |_| {
        hands.act(|controls| (controls.playback.speed, controls.playback.pace) = (1.0, Pace::Brisk));
        hands.click([2, 2]).click([9, 2]);
        let mut frames = 0;
        run_until(&mut hands.app, |app| {
            frames += usize::from(playback(app, hands.table).shot().is_some());
            frames > 0 && playback(app, hands.table).shot().is_none()
        });
        hands.await_a_person();
        0.02 * frames as f32
    };
    let [first, second] = [0, 1].map(seconds_of_a_shot);
    assert!(first > 8.0 && second < 2.5, "{first} and {second} seconds of the table's time");
}

#[test]
fn the_players_own_moves_are_never_marked_as_the_enemys() {
    let mut hands = Hands::dealt(&foot_apart(8), "KS KH QH");
    hands.click([10, 2]).click([8, 2]).click([2, 2]).click([4, 2]);
    let opened = Hands::at(hands.get::<Game>().record().clone(), "");
    let marked: Vec<_> = opened.get::<Playback>().recent.enemys_turn().collect();
    assert_eq!(marked, [&Happening::Turn, &Happening::Went(cells([[10, 2], [9, 2], [8, 2]]))]);
}
