//! The exact odds of every gun, and of decks made at random, against the shots that the engine deals.

use std::fs;

use super::kit::{classic::hexes, *};
use crate::{
    content::{Document, Library, Source, gun_to_text},
    rules::{
        dealer::Generator,
        event::{Cause, Event},
        gun::{Circumstances, Flight, Gun, ShotOutcome},
    },
};

fn random_guns(count: usize) -> impl Iterator<Item = Gun> {
    let guns = (0..).filter_map(|seed| {
        let mut luck = Generator::new(seed, 0);
        let mut pick = |choices: &[&'static str]| choices[luck.below(choices.len())];
        let mut text = format!("name = 'Random'\nwide-after = {}\n", pick(&["1", "2", "3"]));
        text += pick(&["", "burst-draws = true\n"]);
        text += pick(&["", "", "target = { tile = 'mark', damage = 3 }\n"]);
        text += "cards = [\n";
        for tile in 0..6 {
            let effect = pick(&[
                "",
                ", damage = 1",
                ", damage = 2",
                ", deviates = 'left'",
                ", deviates = 'right', damage = 3",
                ", stops = true",
                ", bursts = true",
            ]);
            let copies = pick(&["0", "1", "2", "4"]);
            let grazes = pick(&["0", "0", "1", "2"]);
            text += &format!("{{ tile = 'tile {tile}', copies = {copies}, grazes = {grazes}{effect} }},\n");
        }
        text += "]\ncover = { add = ['tile 1'], remove = ['tile 2'] }\n";
        match Document::parse(&Source::new(format!("random-{seed}"), &text)) {
            Ok(Document::Gun(gun)) => Some(gun),
            _ => None,
        }
    });
    guns.take(count)
}

fn built_in() -> impl Iterator<Item = Gun> {
    let library = Library::built_in();
    let everything = [("full-pack".into(), "yes".into()), ("modifiers".into(), "yes".into())];
    library.guns.iter().flat_map(move |(id, gun)| [gun.clone(), library.gun_with(id, &everything).unwrap()])
}

#[test]
fn the_odds_sum_to_one_at_every_range_and_in_all_circumstances() {
    for gun in built_in().chain(random_guns(500)) {
        for (circumstances, range) in Circumstances::each().flat_map(|it| (1..=gun.range()).map(move |at| (it, at))) {
            let chances = ShotOutcome::ALL.map(|outcome| gun.odds(circumstances, range)[outcome]);
            assert!(chances.iter().all(|&chance| chance >= 0.0), "{gun:?} at {range}");
            assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-12, "{gun:?} at {range}");
        }
    }
}

#[test]
fn the_odds_at_any_point_are_the_mean_of_the_odds_after_each_next_card() {
    for gun in built_in().chain(random_guns(60)) {
        let Some(deck) = gun.deck() else { continue };
        for (range, stride) in (1..=gun.range().min(13)).flat_map(|range| (0..12).map(move |stride| (range, stride))) {
            let mut flight = Flight::new(deck, Circumstances::NONE, range);
            assert_eq!(flight.odds(), gun.odds(Circumstances::NONE, range));
            while flight.outcome().is_none() {
                let after = |face| {
                    let mut next = flight.clone();
                    next.lay(face);
                    next
                };
                let cards = flight.waiting_target().map_or(flight.unseen().to_vec(), |target| vec![target]);
                let next: Vec<Flight> = cards.iter().map(|card| after(card.face)).collect();
                let now = flight.odds();
                let then = next.iter().map(Flight::odds).collect::<Vec<_>>();
                for outcome in ShotOutcome::ALL {
                    let mean = then.iter().map(|odds| odds[outcome]).sum::<f64>() / next.len() as f64;
                    assert!((now[outcome] - mean).abs() < 1e-9, "{outcome:?} of {flight:?}");
                }
                flight = next[stride % next.len()].clone();
            }
        }
    }
}

#[test]
fn shots_dealt_by_the_engine_agree_with_the_odds_and_the_mean_losses() {
    const SHOTS: u64 = 3000;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("gun.toml");
    for (gun, number) in built_in().chain(random_guns(20)).zip(0_u64..) {
        fs::write(&path, gun_to_text(&gun)).unwrap();
        for range in [1, 3, 6].into_iter().filter(|&range| range <= gun.range() as i8) {
            // From the hill, it fires over a unit that stands in the way.
            let table = hexes().gun(path.to_str().unwrap()).height(1, &[[0, 2]]).red("gun", [0, 2]);
            let table = table.black("infantry", [range, 2]).black("infantry", if range > 2 { [2, 2] } else { [9, 0] });
            let (game, [unit, target, between]) = table.acting();
            let odds = game.position().shot_odds(unit, [0, 2].into(), target).unwrap();
            let graze = game.position().in_the_way(unit, [0, 2].into(), target).pop().map_or(0.0, |(_, it)| it.chance);
            let mut counts = [0; 5];
            let mut grazed = 0;
            let mut damage = 0;
            let mut recoil = 0;
            for seed in 0..SHOTS {
                for event in game.with_luck((number * 10 + range as u64) * SHOTS + seed).order(unit, fire(target)) {
                    match event {
                        Event::Shot(shot) => {
                            counts[shot.outcome as usize] += 1;
                            grazed += u64::from(shot.grazed.contains(&between));
                        }
                        Event::Loss { sp, cause: Cause::Burst, .. } => recoil += sp.0,
                        Event::Loss { unit, sp, .. } if unit == target => damage += sp.0,
                        _ => {}
                    }
                }
            }
            let what = format!("{} at {range}", gun.id);
            for outcome in ShotOutcome::ALL {
                assert_frequency(
                    counts[outcome as usize],
                    SHOTS,
                    odds[outcome].min(1.0),
                    &format!("{outcome:?}, {what}"),
                );
            }
            assert_frequency(grazed, SHOTS, graze, &what);
            // No loss is above 3, so its variance is at most 3 times its mean.
            for (total, mean) in [(damage, odds.mean_damage), (recoil, odds.mean_recoil)] {
                let tolerance = 4.0 * (3.0 * mean / SHOTS as f64).sqrt();
                assert!((f64::from(total) / SHOTS as f64 - mean).abs() <= tolerance, "{what}: {total} against {mean}");
            }
        }
    }
}
