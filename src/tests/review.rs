//! Looking back on a battle: strength, turning points and luck.

use std::{collections::BTreeMap, sync::Arc};

use rayon::prelude::*;

use super::kit::{Sketch, aim, cards, classic, faces, fire, hexes, played, shipped};
use crate::{
    ai::{Player, Seats},
    content::{Choices, Library},
    lab::wage_on,
    review::{Luck, Review, strength_in_campaign},
    rules::{
        campaign::Campaign,
        command::{Command, Order},
        event::Event,
        ids::UnitId,
        record::Record,
        setup::Setup,
        side::Side::{self, Black, Red},
        view::Witness,
        viewer::Viewer,
    },
};

/// Red's first unit attacks black's last on each of some red cards.
fn attacks(sketch: Sketch, order: fn(UnitId) -> Order, times: usize, gun_cards: &str, dice: &[u8]) -> Record {
    let mut record = Record::new(sketch.setup(), 1);
    record.with_battle(|battle| {
        let troops = |side| battle.position().troops(side).collect::<Vec<_>>();
        let unit = troops(Red)[0];
        let target = *troops(Black).last().unwrap();
        battle.luck().turn_cards.stack(cards("KH QH JH KS"));
        battle.luck().gun_cards.stack(faces(gun_cards));
        battle.luck().loaded_dice.extend(dice);
        for _ in 0..times {
            battle.run_to_decision();
            battle.command(Command::Activate(unit)).unwrap();
            battle.run_to_decision();
            battle.command(Command::Order(unit, order(target))).unwrap();
        }
        battle.run_to_decision();
    });
    record
}

fn luck(review: &Review, label: &str, side: Side) -> Luck {
    review.luck.iter().find(|line| line.label == label).expect(label).by_side[side]
}

/// Every shipped battle, every ruleset, every gun, and the options that change whose a card is or how troops fire.
fn variety() -> Vec<Arc<Setup>> {
    let library = Library::built_in();
    let mut choices: Vec<String> = library.scenarios.keys().cloned().collect();
    choices.extend(library.rulesets.keys().map(|id| format!("even-match ruleset={id}")));
    choices.extend(library.guns.keys().map(|id| format!("malvern-hill gun={id} modifiers=yes")));
    let options = [
        "even-match fire=cards",
        "even-match ruleset=initiative-packs fire=cards full-pack=yes",
        "shabkadar ownership=red-three",
        "shabkadar ownership=black-three",
        "trebia king-reshuffles=yes free-move=8",
    ];
    choices.iter().map(String::as_str).chain(options).map(shipped).collect()
}

#[test]
fn two_hits_that_destroy_a_unit_are_one_turning_point() {
    let sketch = classic::hexes().red("gun", [2, 2]).black("infantry", [9, 4]).black("light-foot", [4, 2]);
    let record = attacks(sketch, fire, 2, "3S 4S 5S 6S", &[]);
    let Review { turning_points, strength, .. } = Review::of(&record);
    let [point] = &turning_points[..] else { panic!("{turning_points:?}") };
    assert_eq!((point.side, point.round, &*point.text), (Red, 1, "0 shattered 2."));
    let shown = &record.events()[point.event..point.end];
    assert!(matches!(shown, [Event::Shot(_), .., Event::Loss { .. }]), "{shown:?}");
    assert_eq!(shown.iter().filter(|event| matches!(event, Event::Shot(_))).count(), 2);

    let mut lost: Vec<u16> = strength.iter().map(|it| (strength[0].strength[Black] - it.strength[Black]).0).collect();
    lost.dedup();
    assert_eq!(lost, [0, 2, 4]);
}

#[test]
fn a_loss_to_a_bouncing_ball_is_put_down_to_the_gun() {
    let sketch = hexes().gun("bouncing").red("gun", [2, 2]).black("infantry", [4, 2]).black("infantry", [6, 2]);
    let review = Review::of(&attacks(sketch, fire, 1, "flying explosion", &[]));
    assert_eq!(review.turning_points[0].text, "1 lost 2 figures to roundshot from 0.");
}

#[test]
fn luck_is_measured_against_the_odds_of_each_try() {
    let guns =
        Review::of(&attacks(classic::hexes().red("gun", [2, 2]).black("infantry", [3, 2]), fire, 3, "4S 6S 8S", &[]));
    let Luck { trials, actual, expected, variance } = luck(&guns, "Cannon hits", Red);
    assert_eq!((trials, actual), (3, 3.0));
    assert!((expected - 1.5).abs() < 1e-9 && (variance - 0.75).abs() < 1e-9, "{expected} {variance}");
    assert_eq!(luck(&guns, "Cannon hits", Red).verdict(), "lucky");
    assert_eq!(luck(&guns, "Cannon hits", Black), Luck::default());
    let cards = luck(&guns, "Cards won", Red);
    assert_eq!(cards.actual, 3.0);
    assert!((cards.expected - (23.0 / 46.0 + 22.0 / 45.0 + 21.0 / 44.0)).abs() < 1e-9, "{cards:?}");

    let line = || classic::hexes().red("infantry", [2, 2]).black("infantry", [4, 2]);
    let muskets = luck(&Review::of(&attacks(line(), aim, 3, "", &[1, 2, 3])), "Small-arms hits", Red);
    assert_eq!((muskets.actual, muskets.expected, muskets.verdict()), (0.0, 1.5, "unlucky"));
    let by_cards = Review::of(&attacks(line().set("fire", "cards"), fire, 1, "3S 4S", &[]));
    assert_eq!(luck(&by_cards, "Small-arms hits", Red).actual, 1.0);
}

/// The first sum fails if an expectation is wrong, and the second if a variance is.
#[test]
fn over_many_games_luck_averages_to_nothing_and_spreads_as_it_should() {
    let mut squares = BTreeMap::<&str, (f64, f64)>::new();
    for (setup, first_seed) in variety().into_iter().zip((0..).step_by(1000)) {
        let reviews: Vec<_> =
            (0..100).into_par_iter().map(|game| Review::of(&played(&setup, first_seed + game))).collect();
        let mut totals = BTreeMap::<(&str, Side), Luck>::new();
        for (line, side) in reviews.iter().flat_map(|it| &it.luck).flat_map(|line| Side::BOTH.map(|side| (line, side)))
        {
            let luck = line.by_side[side];
            *totals.entry((line.label, side)).or_default() += luck;
            let (seen, due) = squares.entry(line.label).or_default();
            *seen += (luck.actual - luck.expected).powi(2);
            *due += luck.variance;
        }
        for (matter, total) in totals {
            let title = &setup.scenario.title;
            let rules = &setup.ruleset.name;
            assert!(total.deviations().abs() < 4.0, "{title}, {rules}, {}: {matter:?} {total:?}", setup.guns.usual.id);
        }
    }
    assert_eq!(squares.len(), 12, "a matter never came up: {squares:?}");
    for (label, (seen, due)) in squares {
        assert!((0.7..1.3).contains(&(seen / due)), "{label}: {seen} against {due}");
    }
}

#[test]
fn the_chart_and_the_turning_points_agree_with_the_record() {
    for (setup, seed) in variety().iter().flat_map(|setup| (0..3).map(move |seed| (setup, seed))) {
        let record = played(setup, seed);
        let review = Review::of(&record);
        let events = record.events();
        let end = record.battle().position();
        let last = review.strength.last().unwrap();
        assert_eq!((review.strength[0].round, review.strength[0].strength), (0.0, end.starting_strength));
        assert_eq!((last.event, last.round), (events.len(), end.turn.into()));
        assert_eq!(last.strength.0, Side::BOTH.map(|side| end.strength(side)));
        assert!(review.strength.is_sorted_by_key(|moment| (moment.round, moment.event)));

        assert!(review.turning_points.len() <= 5);
        assert!(review.turning_points.is_sorted_by(|a, b| a.end <= b.event));
        assert!(!review.turning_points.is_empty() || end.score(Red) + end.score(Black) < 10);
        for point in &review.turning_points {
            let is_a_gain = |event: &Event| match *event {
                Event::Loss { unit, .. } => end.unit(unit).side != point.side,
                Event::Rally { unit, .. } => end.unit(unit).side == point.side,
                Event::Objective { side, .. } => side == point.side,
                _ => false,
            };
            assert!(events[point.event..point.end].iter().any(is_a_gain), "{point:?}");
            let rounds = events[..point.end].iter().filter(|event| matches!(event, Event::Turn { .. }));
            assert_eq!(rounds.count(), usize::from(point.round), "{point:?}");
        }
    }
}

#[test]
fn a_review_of_what_an_onlooker_saw_points_to_the_same_events() {
    let changes = |review: &Review| {
        let steps = review.strength.windows(2).filter(|pair| pair[0].strength != pair[1].strength);
        steps.map(|pair| (pair[0].event, pair[1].event, pair[1].strength)).collect::<Vec<_>>()
    };
    for setup in variety() {
        let record = played(&setup, 1);
        let events = record.events();
        let seen = Witness::new(record.opening(), Viewer::Onlooker).follow(events);
        assert!(seen.len() < events.len());
        let review = Review::as_seen(&record.opening(), &seen, events.len());
        let whole = Review::of(&record);
        assert_eq!(review.turning_points, whole.turning_points);
        if setup.scenario.has_markers() {
            assert_eq!(review.strength[0].strength, record.opening().starting_strength, "he can only guess");
            continue;
        }
        assert_eq!(changes(&review), changes(&whole));
        assert_eq!((review.strength.first(), review.strength.last()), (whole.strength.first(), whole.strength.last()));
    }
}

#[test]
fn a_battle_that_has_not_begun_has_nothing_to_tell() {
    let review = Review::of(&Record::new(shipped("even-match"), 1));
    assert_eq!((review.turning_points, review.luck), (vec![], vec![]));
    assert!(review.strength.iter().all(|moment| moment.round.is_finite()));
}

#[test]
fn a_campaign_s_strength_runs_from_its_opening_to_its_end_in_steps() {
    let library = Library::built_in();
    let (theatre, rules) = library.set_up_campaign(&library.campaigns["two-duchies"], &Choices::default()).unwrap();
    let mut campaign = Campaign::new(theatre.clone(), rules, 1);
    wage_on(&mut campaign, &Seats::new(Player::Regular, Player::Regular), u64::MAX);
    let moments = strength_in_campaign(&campaign);
    let end = campaign.situation();
    let [first, .., last] = moments[..] else { panic!("{moments:?}") };
    assert_eq!((first.round, first.strength.0), (0.0, Side::BOTH.map(|side| theatre.strength(side))));
    assert_eq!((last.round, last.strength.0), (end.turn.into(), Side::BOTH.map(|side| end.strength(side))));
    assert!(moments.is_sorted_by(|a, b| a.round <= b.round && (a.strength == b.strength || b.event == a.event + 1)));
}
