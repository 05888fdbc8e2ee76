//! The veteran's judgement, and the fitting of weights.

use super::kit::*;
use crate::{
    ai::{Brief, Judgement, Ledger, Notes, Player, Reading, Row, Seats},
    lab::{
        fitting::{self, Fit, Schooling},
        play_on,
    },
    rules::{battle::Battle, dealer::Generator, side::Side::*},
};

fn under_way(seed: u64, orders: u64) -> Battle {
    let mut battle = Battle::new(shipped("even-match"), seed);
    play_on(&mut battle, &Seats::new(Player::Regular, Player::Regular), orders);
    battle
}

fn reading(battle: &Battle) -> Reading {
    let mut reading = Reading::default();
    reading.take(battle, &mut Notes::default().chart);
    reading
}

/// The squares of how far a judgement's lead in the middle of a battle is from the lead at its end.
fn error(lead: impl Fn(&Reading) -> f32) -> f32 {
    let miss = |seed| lead(&reading(&under_way(seed, 110))) - reading(&under_way(seed, u64::MAX)).sure_lead(Red);
    (1..=150).map(|seed| miss(seed).powi(2)).sum()
}

#[test]
fn the_shipped_judgement_foresees_the_end_of_an_even_match_better_than_the_losses_do() {
    let judgement = Brief::PLAIN.judgement();
    assert_eq!(judgement.rows.len(), Judgement::ROWS);
    let [judged, counted] = [error(|it| judgement.lead_of(Red, it)), error(|it| it.sure_lead(Red))];
    assert!(judged < 0.85 * counted, "{judged} against {counted}");
}

#[test]
fn the_slopes_say_how_a_lead_changes_with_each_weight() {
    let judgement = Judgement::unfitted(&mut Generator::new(1, 0));
    let reading = reading(&under_way(1, 60));
    let mut verdicts = Vec::new();
    judgement.reds_lead(&reading, |verdict| verdicts.push(verdict));
    let mut slopes = vec![Row::default(); Judgement::ROWS];
    judgement.add_slopes(&reading, &verdicts, |_| 1.0, &mut slopes);
    let nudged = |row: usize, by: f32| {
        let mut judgement = judgement.clone();
        judgement.rows[row].iter_mut().for_each(|weight| *weight += by);
        judgement.lead_of(Red, &reading)
    };
    let pairs = (0..Judgement::ROWS)
        .map(|row| (slopes[row].iter().sum::<f32>(), (nudged(row, 1e-3) - nudged(row, -1e-3)) / 2e-3));
    let (size, miss) =
        pairs.fold((0.0, 0.0), |(size, miss), (slope, found)| (size + found.abs(), miss + (slope - found).abs()));
    assert!(size > 10.0 && miss < 0.02 * size, "{miss} of {size}");
}

#[test]
fn a_loss_is_shared_between_the_accounts_of_the_victim_and_of_whoever_caused_it() {
    let (mut game, [firer, bystander, target]) =
        hexes().red("infantry", [3, 3]).red("infantry", [1, 1]).black("infantry", [5, 3]).acting();
    let mut ledger = Ledger::default();
    assert!(ledger.follow(&game.battle).iter().all(|&balance| balance == 0.0));
    game.battle.command(crate::rules::command::Command::Order(firer, aim(target))).unwrap();
    let ordered = ledger.follow(&game.battle);
    assert!(0.0 < ordered[firer.index()] && ordered[firer.index()] < 0.5);
    game.dice(&[6, 6]).advance();
    let balances = ledger.follow(&game.battle);
    assert_eq!([firer, target, bystander].map(|unit| (100.0 * balances[unit.index()]).round()), [50.0, 50.0, 0.0]);
}

#[test]
fn schooling_learns_something_and_prints_weights_that_read_back() {
    let mut schooling = Schooling::new(1).unwrap();
    let before = error(|it| schooling.judgement.lead_of(Red, it));
    (0..40).for_each(|step| _ = schooling.step(step as f32 / 400.0));
    let printed: Judgement = serde_json::from_str(&schooling.weights()).unwrap();
    let after = error(|it| printed.lead_of(Red, it));
    assert!(after < before, "{after} against {before}");
}

#[test]
fn fitting_meets_every_ruleset_and_some_missions_but_never_the_even_match() {
    let battles = fitting::battles().unwrap();
    assert!(battles.iter().all(|setup| setup.scenario.id != "even-match"));
    assert!(battles.iter().filter(|setup| setup.scenario.mission.is_set()).count() >= 100);
    for ruleset in crate::content::Library::built_in().rulesets.keys() {
        assert!(battles.iter().any(|setup| setup.ruleset.id == *ruleset), "{ruleset}");
    }
}
