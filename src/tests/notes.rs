//! What the computer keeps between decisions changes none of them, and agrees with the rules.

use crate::{
    ai::{Appraisal, Brief, Effort, Mood, Notes, Player},
    content::{Choices, Library},
    rules::{battle::Battle, side::Side, viewer::Viewer},
};

/// `even-match` under each ruleset, and each shipped battle under its own.
fn battles() -> Vec<Battle> {
    let library = Library::built_in();
    let under = |ruleset: &String| (&library.scenarios["even-match"], Some(ruleset.clone()));
    let pairs = library.rulesets.keys().map(under).chain(library.scenarios.values().map(|file| (file, None)));
    let setups = pairs.map(|(file, ruleset)| library.set_up(file, &Choices { ruleset, ..Choices::default() }).unwrap());
    setups.zip(1..).map(|(setup, seed)| Battle::new(setup, seed)).collect()
}

#[test]
fn notes_that_have_followed_any_games_give_the_same_choices_as_new_ones() {
    let brief = Brief { effort: Effort(20), ..Brief::PLAIN };
    let mut notes = Notes::default();
    for (mut battle, red) in battles().into_iter().zip([Player::Veteran, Player::Recruit].into_iter().cycle()) {
        while let Some(decision) = battle.run_to_decision() {
            let player = [red, Player::Regular][decision.side as usize];
            let view = battle.seen_by(Viewer::Side(decision.side));
            let choice = player.consider_with(&mut notes, &view, brief).unwrap();
            assert_eq!(Some(choice), player.consider(&view, brief), "{player:?} with seed {}", battle.seed());
            battle.command(choice.command).unwrap();
        }
    }
}

#[test]
fn the_chart_gives_each_unit_the_backing_that_the_rules_do() {
    for mut battle in battles() {
        let mut notes = Notes::default();
        while battle.run_to_decision().is_some() {
            let position = battle.position();
            let appraisal = Appraisal::new(position, &mut notes.chart, Side::Red, Brief::PLAIN, Mood::default());
            for unit in Side::BOTH.into_iter().flat_map(|side| position.troops(side)) {
                let backing = position.backing(unit, position.unit(unit).cell);
                assert_eq!(appraisal.backing(unit), backing, "{unit:?} with seed {}", battle.seed());
            }
            battle.command(Player::Regular.choose(&battle).unwrap()).unwrap();
        }
    }
}
