//! Fits what the veteran makes of a plan's looks and of its short futures, to how much longer futures turn out.

use std::{array, sync::Arc};

use rayon::prelude::*;

use super::Fit;
use crate::{
    ai::{Brief, Effort, Entry, Future, Notes, Player, Shortlist},
    content::Problems,
    lab::obey,
    rules::{battle::Battle, dealer::Generator, setup::Setup, side::Side, view::BattleView, viewer::Viewer},
};

const GAMES_A_STEP: usize = 8;
/// One decision in so many is studied, in games between a hasty veteran and a regular.
const SAMPLE: usize = 8;
const HASTY: Brief = Brief { effort: Effort(16), ..Brief::PLAIN };
const BREADTH: usize = 6;
const DEALS: usize = 5;
/// The horizons of the two futures.
const SHORT: u32 = 3;
const LONG: u32 = 14;
/// The weights are for a search of about this many deals.
const USUAL_DEALS: f64 = 24.0;

/// A plan's four looks, the four signs of its short future, and the lead after its long one.
type Record = [f64; 9];
const LOOKS: usize = 4;
const LEAD: usize = 8;

/// For each two places in a record, the sum of their products.
type Products = [Record; 9];

/// Within each decision, how the plans differ from one another.
#[derive(Clone, Copy, Default)]
struct Differences {
    /// In the same deal, where luck is in both, and in two deals, where only their merit is.
    with_luck: Products,
    without: Products,
}

pub struct Rehearsing {
    battles: Vec<Arc<Setup>>,
    differences: Differences,
    next_seed: u64,
}

impl Rehearsing {
    pub fn new(first_seed: u64) -> Result<Self, Problems> {
        let mut battles = super::battles()?;
        // A mission's verdict is worth so many figures that its last few decisions would outweigh all others.
        battles.retain(|setup| !setup.scenario.mission.is_set());
        Ok(Self { battles, differences: Differences::default(), next_seed: first_seed })
    }

    fn play(&self, seed: u64) -> Vec<Vec<[Record; DEALS]>> {
        let luck = &mut Generator::new(seed, u64::MAX >> 2);
        let mut battle = Battle::new(self.battles[luck.below(self.battles.len())].clone(), seed);
        let pupil = Side::BOTH[luck.below(2)];
        let mut notes = Notes::default();
        let mut studies = Vec::new();
        while let Some(decision) = battle.run_to_decision() {
            let view = &battle.seen_by(Viewer::Side(decision.side));
            if luck.below(SAMPLE) == 0 && decision.side == pupil && view.position().deploying.is_none() {
                let entries = Shortlist::new(&mut notes, view, decision, HASTY, BREADTH).entries;
                let seeds: [u64; DEALS] = array::from_fn(|_| luck.bits().into());
                let sure = entries.iter().filter(|entry| entry.candidate.chance == 1.0);
                studies.push(sure.filter_map(|entry| rehearse(entry, view, &mut notes, seeds)).collect());
            }
            let player = if decision.side == pupil { Player::Veteran } else { Player::Regular };
            let choice = player.consider_with(&mut notes, view, HASTY).expect("a computer player chooses");
            obey(&mut battle, choice.command);
        }
        studies
    }
}

fn rehearse(entry: &Entry, battle: &BattleView, notes: &mut Notes, seeds: [u64; DEALS]) -> Option<[Record; DEALS]> {
    let mut records = [Record::default(); DEALS];
    for (record, seed) in records.iter_mut().zip(seeds) {
        let mut future = Future::after(&entry.candidate, battle, seed, notes, HASTY)?;
        let sequel = future.play_on(notes, HASTY, SHORT);
        let [sure, judged, ..] = future.play_on(notes, HASTY, LONG);
        let figures = entry.looks.into_iter().chain(sequel).chain([sure + judged]);
        record.iter_mut().zip(figures).for_each(|(place, figure)| *place = figure.into());
    }
    Some(records)
}

impl Differences {
    fn add(&mut self, plans: &[[Record; DEALS]]) {
        let mean = |deal: usize, place: usize| plans.iter().map(|it| it[deal][place]).sum::<f64>() / plans.len() as f64;
        for plan in plans {
            let deals: [Record; DEALS] = array::from_fn(|deal| array::from_fn(|at| plan[deal][at] - mean(deal, at)));
            for (first, second) in (0..DEALS).flat_map(|first| (0..DEALS).map(move |second| (first, second))) {
                let (products, share) = match first == second {
                    true => (&mut self.with_luck, 1.0),
                    false => (&mut self.without, 1.0 / (DEALS - 1) as f64),
                };
                for (row, figure) in products.iter_mut().zip(deals[first]) {
                    row.iter_mut().zip(deals[second]).for_each(|(sum, other)| *sum += share * figure * other);
                }
            }
        }
    }

    /// Of the first `N` places, by least squares.
    fn best_weights<const N: usize>(&self) -> [f64; N] {
        let spread = |row: usize, column: usize| {
            let merit = self.without[row][column];
            merit + (self.with_luck[row][column] - merit) / USUAL_DEALS
        };
        let mut weights = [0.0; N];
        for row in (0..N).cycle().take(1000 * N).filter(|&row| spread(row, row) > 0.0) {
            let foreseen: f64 = (0..N).map(|column| spread(row, column) * weights[column]).sum();
            weights[row] += (self.without[row][LEAD] - foreseen) / spread(row, row);
        }
        weights
    }
}

impl Fit for Rehearsing {
    fn step(&mut self, _: f32) -> u64 {
        let play = |game: usize| self.play(self.next_seed.wrapping_add(game as u64));
        let games: Vec<_> = (0..GAMES_A_STEP).into_par_iter().with_max_len(1).map(play).collect();
        games.iter().flatten().for_each(|plans| self.differences.add(plans));
        self.next_seed = self.next_seed.wrapping_add(GAMES_A_STEP as u64);
        GAMES_A_STEP as u64
    }

    fn weights(&self) -> String {
        let at_once = self.differences.best_weights::<LOOKS>();
        let with_futures = self.differences.best_weights::<LEAD>();
        let (looks, sequel) = with_futures.split_at(LOOKS);
        format!(
            "const AT_ONCE: Looks = {at_once:.2?};\nconst WITH_FUTURES: (Looks, Sequel) = ({looks:.2?}, {sequel:.2?});\n"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_weights_that_made_the_leads_whatever_the_luck_of_each_deal() {
        let wanted = [0.5, -0.2, 0.0, 1.0, 0.3, 0.7, 0.1, -0.4];
        let luck = &mut Generator::new(1, 0);
        let mut differences = Differences::default();
        for _ in 0..50 {
            let windfalls: [f64; DEALS] = array::from_fn(|_| (20.0 * luck.fraction()).into());
            let plans = [(); 3].map(|()| {
                let signs: [f64; LEAD] = array::from_fn(|_| luck.fraction().into());
                let merit: f64 = signs.iter().zip(wanted).map(|(sign, weight)| sign * weight).sum();
                windfalls.map(|windfall| array::from_fn(|place| *signs.get(place).unwrap_or(&(merit + windfall))))
            });
            differences.add(&plans);
        }
        let found = differences.best_weights::<LEAD>();
        assert!(found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() < 1e-6), "{found:?}");
    }
}
