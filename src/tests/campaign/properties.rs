//! What holds in every campaign.

use rayon::prelude::*;

use super::*;
use crate::{
    ai::{
        Player::{Human, Random, Regular},
        Seats,
    },
    content::save::{CampaignSave, Saved},
    lab::{play_on, wage_on},
    rules::dealer::Generator,
};

fn every_set_of_rules() -> Vec<Choices> {
    let packs = ("movement", "initiative-packs");
    let variations: [&[(&str, &str)]; 5] = [
        &[("hidden-movement", "yes"), ("peace", "9")],
        &[("battles", "pitched")],
        &[("hidden-movement", "yes"), ("preset", "napoleonic"), ("free-move", "8"), ("lost-general", "joker")],
        &[("preset", "punic"), ("king-reshuffles", "yes"), ("general-leads", "yes"), ("red-aces", "0")],
        &[],
    ];
    let with = |ruleset: &String, options: &[(&str, &str)]| {
        options
            .iter()
            .fold(Choices::default().with("ruleset", ruleset), |choices, (key, value)| choices.with(key, value))
    };
    let rulesets = Library::built_in().rulesets.keys().zip(0..);
    rulesets
        .flat_map(|(id, n)| {
            [with(id, variations[[4, 0, 1][n % 3]]), with(id, &[&[packs], variations[2 + n % 3]].concat())]
        })
        .collect()
}

/// Crowded, and with mountains anywhere but on the road between the capitals.
pub(super) fn generated(choices: &Choices, seed: u64) -> Campaign {
    let mut generator = Generator::new(seed, 99);
    let mut free: Vec<At> = (0..8).flat_map(|column| (0..5).map(move |row| [column, row])).collect();
    let cells: Vec<At> = (0..40).map(|_| free.swap_remove(generator.below(free.len()))).collect();
    let reds = 1 + generator.below(4);
    let blacks = 1 + generator.below(4);
    let mut map = map(&cells[..reds], &cells[4..4 + blacks]);
    for (index, &cell) in cells.iter().enumerate().filter(|(_, cell)| cell[1] != 2) {
        let letters = if index < 11 { ".:RW~BM" } else { "..XXW~M" };
        map = map.ground(letters.as_bytes()[generator.below(7)].into(), &[cell]);
        map = if (7..11).contains(&index) { map.town(cell) } else { map };
    }
    map.units = (0..=generator.below(5)).map(|_| ["infantry", "cavalry", "gun"][generator.below(3)]).collect();
    map.start.1 = 1 + generator.below(12) as u8;
    map.turns = 17;
    campaign(&map.text(), choices, seed)
}

/// One stage or one command on the map, or up to `orders` in a battle.
pub(super) fn step(campaign: &mut Campaign, seats: &Seats, orders: u64) {
    if campaign.battle_to_fight().is_some() {
        campaign.battle_mut().unwrap().with_battle(|battle| play_on(battle, seats, orders));
    } else if let Some((side, _)) = campaign.decision() {
        assert!(campaign.legal_commands().into_iter().all(|command| campaign.check(command).is_ok()));
        campaign.command(seats.sides[side].choose_on_map(campaign.view()).unwrap()).unwrap();
    } else {
        assert!(campaign.run_stage(campaign.stage().unwrap()), "stuck with seed {}", campaign.seed());
    }
}

fn assert_sound(situation: &Situation, seed: u64) {
    let theatre = &situation.theatre;
    for side in Side::BOTH {
        let start = theatre.strength(side).0;
        let now = situation.strength(side) + situation.pools[side];
        let spent = situation.losses[side];
        let raised = situation.recruits[side];
        assert_eq!(u32::from(now.0) + spent, u32::from(start + start / 2) + raised, "seed {seed}");
        for id in situation.army(side) {
            let division = situation.division(id);
            let spec = theatre.division(id);
            let owed = situation.debts.iter().filter(|debt| debt.formation == id).map(|debt| debt.sp).sum();
            assert_eq!(division.strength() + owed, spec.strength(), "seed {seed}");
            assert!(division.units.iter().zip(&spec.units).all(|(&sp, unit)| sp <= unit.kind.strength), "seed {seed}");
            let markers = situation.pieces(side).filter(|&piece| piece != id && theatre.formation_of(piece) == id);
            assert_eq!(markers.count(), if division.is_on_map { 0 } else { 2 }, "seed {seed}");
        }
        for (piece, cell) in situation.pieces(side).map(|piece| (piece, situation.division(piece).cell)) {
            assert!(situation.at(cell) == Some(piece) && theatre.is_passable(cell), "seed {seed}");
            assert!(situation.troops_of(piece).exists(), "seed {seed}");
        }
    }
}

fn wage_soundly(mut campaign: Campaign, seats: &Seats) -> Vec<CampaignEvent> {
    for _ in 0..50_000 {
        if campaign.situation().outcome.is_some() {
            let mut replayed = Situation::opening(campaign.situation().theatre.clone());
            campaign.events().iter().for_each(|event| replayed.apply(event));
            assert!(replayed == *campaign.situation() && replayed.turn <= replayed.theatre.turns);
            return campaign.events().to_vec();
        }
        step(&mut campaign, seats, 10_000);
        assert_sound(campaign.situation(), campaign.seed());
    }
    panic!("seed {} did not end", campaign.seed());
}

#[test]
fn generated_campaigns_end_and_conserve_strength_under_every_set_of_rules() {
    let rules = every_set_of_rules();
    let wage = |game: usize| {
        let player = [Random, Regular][game / rules.len() % 2];
        wage_soundly(generated(&rules[game % rules.len()], game as u64), &Seats::new(Random, player))
    };
    let events: Vec<CampaignEvent> = (0..12 * rules.len()).into_par_iter().flat_map(wage).collect();
    let seen: std::collections::HashSet<String> =
        events.iter().map(|event| serde_json::to_value(event).unwrap()["event"].as_str().unwrap().into()).collect();
    for kind in [
        "retreat",
        "surrender",
        "wiped-out",
        "disband",
        "commander",
        "recruit",
        "discard",
        "initiative",
        "support",
        "hide",
        "reveal",
        "advantage",
    ] {
        assert!(seen.contains(kind), "no game had a {kind}");
    }
}

#[test]
fn shipped_campaigns_end_and_conserve_strength_under_every_set_of_rules() {
    for id in shipped() {
        every_set_of_rules().par_iter().enumerate().for_each(|(seed, choices)| {
            let player = [Random, Regular][seed / 2 % 2];
            wage_soundly(built_in(id, choices, seed as u64), &Seats::new(player, Random));
        });
    }
}

pub(super) fn reloaded(campaign: &Campaign, players: &Seats) -> Campaign {
    let text = Saved::Campaign(Box::new(CampaignSave::new(players.clone(), campaign.clone()))).to_text();
    let Saved::Campaign(save) = Saved::read(&Source::new("war.drumhead", text.unwrap().as_str())).unwrap() else {
        panic!("not a campaign")
    };
    save.campaign
}

#[test]
fn a_campaign_saved_anywhere_even_in_a_battle_goes_on_identically() {
    let seats = Seats::new(Regular, Random);
    let rules = every_set_of_rules();
    let play = |(seed, choices): (usize, &Choices)| {
        let mut campaign = generated(choices, seed as u64);
        let mut unbroken = campaign.clone();
        wage_on(&mut unbroken, &seats, u64::MAX);
        let mut places = Vec::new();
        for count in seed.. {
            if campaign.situation().outcome.is_some() {
                break;
            }
            step(&mut campaign, &seats, 7);
            if count % 7 == 0 {
                let loaded = reloaded(&campaign, &seats);
                assert!(loaded == campaign, "seed {seed}, step {count}");
                let deploying = loaded.battle().map(|record| record.battle().position().deploying.is_some());
                places.push((loaded.stage_index(), deploying));
                campaign = loaded;
            }
        }
        assert!(campaign == unbroken, "seed {seed}");
        places
    };
    let places: Vec<_> = rules.par_iter().enumerate().flat_map(play).collect();
    for (stage, deploying) in [(0, None), (1, None), (2, None), (2, Some(true)), (2, Some(false)), (3, None)] {
        assert!(places.contains(&(Some(stage), deploying)), "never saved at {stage}, {deploying:?}");
    }
}

#[test]
fn the_computer_stops_at_a_battle_that_a_person_must_fight() {
    let mut war = clash(map(&[[3, 2]], &[[5, 2]]));
    assert_eq!(wage_on(&mut war.0, &Seats::new(Regular, Human), u64::MAX).battles, 0);
    assert_eq!(war.0.battle().unwrap().battle().position().deploying, Some(Black));
}

#[test]
fn the_released_campaign_file_still_plays_and_is_won_as_it_was() {
    for seed in 0..10 {
        let war =
            campaign(include_str!("../../../tests/fixtures/format-1/two-duchies.toml"), &Choices::default(), seed);
        let events = wage_soundly(war, &Seats::new(Regular, Regular));
        assert!(events.iter().any(|event| matches!(event, CampaignEvent::Battle { .. })));
        assert!(!events.iter().any(|event| matches!(event, CampaignEvent::Advantage { .. })));
    }
}
