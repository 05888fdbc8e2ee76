//! Fits the weights of `regular`, by moving them all a little at random and keeping to the direction that wins more.

use std::sync::Arc;

use rayon::prelude::*;

use super::Fit;
use crate::{
    ai::{Brief, Notes, Player, Seats, Style, Temperament},
    content::Problems,
    lab::obey,
    rules::{battle::Battle, dealer::Generator, setup::Setup, side::Side, viewer::Viewer},
};

/// Each weight is tried this much higher and lower, as a part of itself.
const NUDGE: f32 = 0.3;
/// How far a weight moves for a game's whole worth, were a step only one pair of games.
const RATE: f32 = 0.0012;
const PAIRS_A_STEP: u64 = 64;

pub struct Tuning {
    battles: Vec<Arc<Setup>>,
    style: Style,
    next_seed: u64,
}

impl Tuning {
    /// From the weights as they are.
    pub fn new(first_seed: u64) -> Result<Self, Problems> {
        Ok(Self { battles: super::battles()?, style: Style::REGULAR, next_seed: first_seed })
    }
}

impl Fit for Tuning {
    fn step(&mut self, progress: f32) -> u64 {
        let slopes: Vec<Vec<f32>> =
            (0..PAIRS_A_STEP).into_par_iter().map(|pair| self.slope(self.next_seed.wrapping_add(pair))).collect();
        for (place, (_, weight)) in self.style.weights().into_iter().enumerate() {
            *weight *= 1.0 + RATE * (1.0 - progress) * slopes.iter().map(|slope| slope[place]).sum::<f32>();
        }
        self.next_seed = self.next_seed.wrapping_add(PAIRS_A_STEP);
        2 * PAIRS_A_STEP
    }

    /// A line for each.
    fn weights(&self) -> String {
        self.style.clone().weights().into_iter().map(|(name, weight)| format!("{name}: {weight:.3},\n")).collect()
    }
}

impl Tuning {
    /// For each weight, how much better it was to raise it than to lower it, in one pair of games with the same cards.
    fn slope(&self, seed: u64) -> Vec<f32> {
        let luck = &mut Generator::new(seed, u64::MAX >> 2);
        let setup = &self.battles[luck.below(self.battles.len())];
        let side = Side::BOTH[luck.below(2)];
        let mut styles = [self.style; 2];
        let signs: Vec<f32> = styles[0].weights().iter().map(|_| [-1.0, 1.0][luck.below(2)]).collect();
        for (style, nudge) in styles.iter_mut().zip([NUDGE, -NUDGE]) {
            style.weights().into_iter().zip(&signs).for_each(|((_, weight), sign)| *weight *= 1.0 + sign * nudge);
        }
        let (rival, temperament) = [
            (&self.style, Temperament::Steady),
            (&Style::REGULAR, Temperament::Steady),
            (&Style::REGULAR, Temperament::Cautious),
            (&Style::REGULAR, Temperament::Rash),
            (&Style::RECRUIT, Temperament::Steady),
        ][luck.below(5)];
        let mut seats = Seats::new(Player::Regular, Player::Regular);
        seats.temperaments = setup.scenario.leaders_of(side.enemy()).map(|leader| (leader, temperament)).collect();
        let [higher, lower] =
            styles.map(|style| result(Battle::new(setup.clone(), seed), &seats, side, [&style, rival]));
        signs.into_iter().map(|sign| sign * (higher - lower)).collect()
    }
}

/// From about −1 to 1: half for the victory, and half for its margin, which has less luck in it.
fn result(mut battle: Battle, seats: &Seats, side: Side, [own, rival]: [&Style; 2]) -> f32 {
    let mut notes = Notes::default();
    while let Some(decision) = battle.run_to_decision() {
        let brief = Brief { style: if decision.side == side { own } else { rival }, ..seats.brief() };
        let view = battle.seen_by(Viewer::Side(decision.side));
        let choice = Player::Regular.consider_with(&mut notes, &view, brief).expect("a computer player chooses");
        obey(&mut battle, choice.command);
    }
    let position = battle.position();
    let won = battle.outcome().and_then(|it| it.winner).map_or(0.0, |winner| if winner == side { 1.0 } else { -1.0 });
    let lead = position.score(side) as f32 - position.score(side.enemy()) as f32;
    let margin = (2.0 * lead / f32::from(position.starting_strength[side])).clamp(-1.0, 1.0);
    if position.scenario().mission.is_set() { won } else { (won + margin) / 2.0 }
}
