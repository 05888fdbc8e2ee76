//! What a presenter shows and hands out: staged shots, the Lab's answer, and the sheets.

use super::kit::{assert_frequency, faces, shipped};
use crate::{
    ai::{Player, Seats},
    content::{Choices, Library, programme::Question},
    lab::{Comparison, Practice, Staging},
    print,
    rules::{
        dealer::Generator,
        event::Event,
        gun::{Circumstances, Flight, ShotOutcome},
    },
    words::why_it_ended,
};

#[test]
fn any_outcome_that_a_gun_can_have_is_staged_and_any_other_is_refused() {
    for (id, gun) in &Library::built_in().guns {
        for (range, outcome) in (1..=gun.range().min(10)).flat_map(|range| ShotOutcome::ALL.map(|it| (range, it))) {
            let mut practice = Practice::new(gun.clone(), range.into()).unwrap().at_range(range);
            let events = practice.stage(&practice.position(), &Staging::Outcome(outcome)).unwrap_or_default();
            let staged = events
                .iter()
                .find_map(|it| if let Event::Shot(shot) = it { Some((shot.range, shot.outcome)) } else { None });
            let is_possible = gun.odds(Circumstances::NONE, range)[outcome] > 0.0;
            assert_eq!(staged, is_possible.then_some((range, outcome)), "{id}");
        }
    }
}

#[test]
fn a_staged_shot_has_each_card_as_often_as_a_real_one_that_ends_so() {
    let deck = Library::built_in().guns["path"].deck().unwrap();
    let luck = &mut Generator::new(1, 0);
    let shots = (0..2000).filter_map(|_| deck.shot_that_ends(ShotOutcome::Short, 4, luck));
    // The Joker is as likely to be second as third or fourth.
    assert_frequency(shots.filter(|cards| cards.len() == 2).count() as u64, 2000, 1.0 / 3.0, "the Joker second");
}

#[test]
fn a_shot_says_why_it_ended_and_which_card_decided_it() {
    for (gun, codes, deciding, reason) in [
        ("path", "3S 5S 7S 6S", 3, "The 6 fell on the target, and any 2, 4, 6, 8 or 10 there is a hit."),
        (
            "path",
            "10S 5S 7S 2S",
            3,
            "It veered too little to go wide. The 2 came last, and any 2, 4, 6, 8 or 10 then hits.",
        ),
        ("path", "3S 5S 7S 9S", 3, "The 9 fell on the target, but a hit needs 2, 4, 6, 8 or 10."),
        ("path", "10S 2S 7S 6S", 1, "The 10 and the 2 turned the ball aside."),
        ("path", "3S joker", 1, "The Joker stopped the ball 2 cells short."),
        ("path", "joker", 0, "The Joker came first, and that bursts the gun."),
        (
            "bouncing",
            "explosion flying",
            1,
            "The explosion tile came first, so the flying tile was drawn against the gun.",
        ),
    ] {
        let deck = Library::built_in().guns[gun].deck().unwrap();
        let mut flight = Flight::new(deck, Circumstances::NONE, 4);
        let cards: Vec<_> = faces(codes).into_iter().map(|face| flight.lay(face).unwrap()).collect();
        let outcome = flight.outcome().unwrap();
        assert_eq!((deck.deciding_card(&cards, outcome), &*why_it_ended(deck, &cards, outcome, 4)), (deciding, reason));
    }
}

#[test]
fn the_crib_says_what_the_deck_holds_and_draws_each_way_that_a_shot_can_end() {
    let crib = print::crib(&shipped("even-match ruleset=redcoats gun=bouncing")).replace('\u{a0}', " ");
    assert!(crib.contains("Flying ×4, Bouncing ×3 and Explosion ×2") && crib.contains("The ball flies on."), "{crib}");
    let drawn = |crib: &str| {
        ["Hit", "Miss", "Wide", "Short", "Burst"].map(|outcome| crib.contains(&format!(">{outcome}</text>")))
    };
    assert_eq!(drawn(&crib), [true, false, false, true, true]);
    assert_eq!(drawn(&print::crib(&shipped("even-match"))), [true; 5]);
}

fn answered(question: Question, games: u64) -> Comparison {
    let start = |choices: &_| Library::built_in().start("even-match", choices);
    let seats = Seats::new(Player::Regular, Player::Regular);
    let mut comparison = Comparison::of(question, start, &Choices::default(), &seats, 1, games).unwrap();
    assert_eq!(comparison.answer(), "");
    while comparison.advance() {}
    comparison
}

#[test]
fn the_answer_to_what_if_is_a_sentence_with_the_figures_in_it() {
    let what_if = |key: &str, value: &str| answered(Question::WhatIf(vec![(key.into(), value.into())]), 50);
    let comparison = what_if("black-cards", "8");
    let [before, after] = [0, 1].map(|trial| 2 * comparison.trials[trial].tally.wins.0[0]);
    let sentence = format!(
        "With “Black cards = 8”, France won {after} games in 100, against {before} as it is. That is more than luck."
    );
    assert!(comparison.answer().starts_with(&sentence), "{}", comparison.answer());
    assert_eq!(comparison.verdict(1), format!("{} more in 100, not by chance", after - before));
    assert!(what_if("black-cards", "23").answer().ends_with("Luck alone could do that."));
    assert!(what_if("rounds", "2").answer().contains("A game lasted 2.0 rounds instead of"));
}

#[test]
fn the_sheet_has_the_rules_and_the_rhythm_of_each_sequence() {
    let sheet = print::comparison_sheet(&answered(
        Question::Vary("ruleset".into(), vec!["alternate-turns".into(), "bundock".into()]),
        4,
    ));
    assert!(
        ["<h2>Alternate Turns</h2>", "There are no cards.", "tests its morale"]
            .iter()
            .all(|words| sheet.contains(words)),
        "{sheet}"
    );
    let a_whole_army = r#"<i class="badge red"></i>"#.repeat(15);
    let strips: Vec<bool> = sheet
        .lines()
        .filter(|line| line.contains("class=\"strip\""))
        .map(|line| line.contains(&a_whole_army))
        .collect();
    assert_eq!(strips, [true, false]);
}
