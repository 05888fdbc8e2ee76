//! Batches of computer games, and what they add up to.

mod answer;
mod comparison;
mod export;
pub mod fitting;
mod forecast;
mod practice;
mod spreadsheet;
mod stats;
mod tally;

use std::{ops::Range, sync::Arc};

use rayon::prelude::*;

pub use comparison::{Comparison, Trial, Variation};
pub use export::{to_csv, to_json};
pub use forecast::Forecast;
pub use practice::{Practice, Scoresheet, Staging};
pub use stats::Proportion;
pub use tally::Tally;

use crate::{
    ai::{Effort, Notes, Player, Seats},
    content::{
        Start,
        save::{Save, Saved},
    },
    rules::{battle::Battle, campaign::Campaign, command::Command, setup::Setup, side::PerSide},
};

const USUAL: PerSide<Effort> = PerSide([Effort::USUAL; 2]);

/// Plays on until the battle ends, a person must decide, or `most` orders have been chosen, and
/// counts those orders.
pub fn play_on(battle: &mut Battle, seats: &Seats, most: u64) -> u64 {
    play_with(battle, seats, USUAL, most)
}

fn play_with(battle: &mut Battle, seats: &Seats, efforts: PerSide<Effort>, most: u64) -> u64 {
    let mut decisions = 0;
    let mut notes = Notes::default();
    while let Some(decision) = battle.run_to_decision()
        && decisions < most
        && let Some(command) =
            seats.choose_with(&mut notes, battle, efforts[decision.side]).map(|choice| choice.command)
    {
        // Picking who acts is a selection, and passing one over is no order. An activation with no order left ends
        // without asking, so no choice here is forced.
        decisions += u64::from(!matches!(command, Command::Activate(_) | Command::Delegate(_) | Command::Stand(_)));
        obey(battle, command);
    }
    decisions
}

/// For a computer player's command, which is always legal.
fn obey(battle: &mut Battle, command: Command) {
    if let Err(refusal) = battle.command(command) {
        unreachable!("a computer player chose {command:?} with seed {}: {refusal}", battle.seed());
    }
}

/// A battle between regulars, after they have given this many orders.
pub fn under_way(setup: Arc<Setup>, seed: u64, orders: u64) -> Save {
    let mut save = Save::new(Seats::new(Player::Regular, Player::Regular), setup, seed);
    save.record.with_battle(|battle| play_on(battle, &save.players, orders));
    save
}

/// Wages a campaign between computers, until it ends, a person must decide, or they have given
/// `most` orders on the map.
pub fn wage_on(campaign: &mut Campaign, seats: &Seats, most: u64) -> Tally {
    wage_with(campaign, seats, seats, USUAL, most)
}

/// The same, with other players for its battles.
fn wage_with(campaign: &mut Campaign, seats: &Seats, in_battle: &Seats, efforts: PerSide<Effort>, most: u64) -> Tally {
    let mut battles = Tally::default();
    let mut orders = 0;
    loop {
        campaign.run_on();
        if let Some(record) = campaign.battle_mut().filter(|_| orders < most) {
            let decisions = record.with_battle(|battle| play_with(battle, in_battle, efforts, u64::MAX));
            if record.battle().outcome().is_some() {
                battles = battles.merged(Tally::of(record.battle().position(), decisions));
                continue;
            }
        }
        let command = campaign
            .decision()
            .filter(|_| orders < most)
            .and_then(|(side, _)| seats.sides[side].choose_on_map(campaign.view()));
        let Some(command) = command else { return Tally::of_campaign(campaign.situation(), battles, orders) };
        orders += 1;
        if let Err(refusal) = campaign.command(command) {
            unreachable!("a computer player chose {command:?} with seed {}: {refusal}", campaign.seed());
        }
    }
}

/// Games from one start. Each has the seed after the last, so none depends on the threads.
#[derive(Clone)]
pub struct Batch {
    pub start: Start,
    pub seats: Seats,
    pub first_seed: u64,
    /// The first game from a save goes on with the cards and dice that were saved.
    pub keeps_saved_luck: bool,
    /// `regular` fights a campaign's battles for both sides, whoever marches.
    pub resolves_battles: bool,
    /// Of a veteran in battle.
    pub efforts: PerSide<Effort>,
}

impl Batch {
    pub fn new(start: Start, seats: Seats, first_seed: u64) -> Self {
        Self { start, seats, first_seed, keeps_saved_luck: false, resolves_battles: false, efforts: USUAL }
    }

    /// Games to play between two looks at the progress: enough to keep every thread busy.
    pub fn stride(&self) -> u64 {
        let each = if self.seats.has(Player::Veteran) {
            4
        } else if self.start.is_a_campaign() {
            16
        } else {
            128
        };
        each * rayon::current_num_threads() as u64
    }

    pub fn seed(&self, game: u64) -> u64 {
        self.first_seed.wrapping_add(game)
    }

    /// One game, played to its end, with all its events.
    pub fn play(&self, game: u64) -> (Saved, Tally) {
        let mut saved = self.start.game(self.seats.clone(), self.seed(game), game == 0 && self.keeps_saved_luck);
        let tally = match &mut saved {
            Saved::Battle(save) => save.record.with_battle(|battle| self.finish(battle)),
            Saved::Campaign(save) => {
                let regulars = Seats::new(Player::Regular, Player::Regular);
                let in_battle = if self.resolves_battles { &regulars } else { &self.seats };
                wage_with(&mut save.campaign, &self.seats, in_battle, self.efforts, u64::MAX)
            }
        };
        (saved, tally)
    }

    #[cfg(test)]
    pub fn record(&self, game: u64) -> (crate::rules::record::Record, Tally) {
        let (Saved::Battle(save), tally) = self.play(game) else { panic!("not a battle") };
        (save.record, tally)
    }

    pub fn tally(&self, games: Range<u64>) -> Tally {
        self.tallies(games).into_iter().fold(Tally::default(), Tally::merged)
    }

    /// One for each game, in order.
    pub fn tallies(&self, games: Range<u64>) -> Vec<Tally> {
        let play = |game: usize| match (&self.start, games.start + game as u64) {
            (Start::Fresh(setup), game) => self.finish(&mut Battle::new(setup.clone(), self.seed(game))),
            (_, game) => self.play(game).1,
        };
        // Singly, so that no thread is left idle while another works through a run of games.
        (0..(games.end - games.start) as usize).into_par_iter().with_max_len(1).map(play).collect()
    }

    fn finish(&self, battle: &mut Battle) -> Tally {
        let decisions = play_with(battle, &self.seats, self.efforts, u64::MAX);
        Tally::of(battle.position(), decisions)
    }
}
