//! Fitting the computer's weights, in games between computers.

mod adam;
mod judgement;
mod lesson;
mod search;
mod style;

use std::sync::Arc;

pub use judgement::Schooling;
pub use search::Rehearsing;
pub use style::Tuning;

use crate::{
    content::{
        Choices, Library, Problems,
        quick::{BattleSize, MissionChoice, Period, QuickBattle},
    },
    rules::{dealer::Generator, setup::Setup},
};

/// It is kept for measuring, as are quick battles with seeds below the first here.
const HELD_OUT: &str = "even-match";
const FIRST_QUICK_SEED: u64 = 900_000;
const QUICK_BATTLES: u64 = 400;

pub trait Fit {
    /// Plays a few games, learns from them, and says how many they were. `progress` goes from 0 to 1.
    fn step(&mut self, progress: f32) -> u64;

    /// As the source has them.
    fn weights(&self) -> String;
}

/// The shipped battles, and quick ones of every period and size. A quarter are missions, and the rest go through the rulesets.
pub fn battles() -> Result<Vec<Arc<Setup>>, Problems> {
    let library = Library::built_in();
    let shipped = library.scenarios.iter().filter(|(id, _)| *id != HELD_OUT);
    let mut battles: Vec<_> = shipped.map(|(_, file)| library.set_up(file, &Choices::default())).collect();
    // Those of the articles come twice as often as the house ones.
    let shares = library.rulesets.iter().map(|(id, file)| (id, if file.ruleset.recipe.is_some() { 1 } else { 3 }));
    let rulesets: Vec<_> = shares.flat_map(|(id, share)| std::iter::repeat_n(id, share)).collect();
    for (seed, ruleset) in (FIRST_QUICK_SEED..FIRST_QUICK_SEED + QUICK_BATTLES).zip(rulesets.iter().cycle()) {
        let luck = &mut Generator::new(seed, 0);
        let period = &Period::all()[luck.below(Period::all().len())];
        let size = BattleSize::ALL[luck.below(BattleSize::ALL.len())];
        let mission = (seed % 4 == 0).then_some(MissionChoice::Any);
        let choices = Choices {
            ruleset: mission.is_none().then(|| ruleset.to_string()),
            options: if seed % 20 == 1 { vec![("base-rules".into(), "classic".into())] } else { Vec::new() },
            ..Choices::default()
        };
        battles.push(library.set_up(&QuickBattle { period, size, mission, seed }.file()?, &choices));
    }
    battles.into_iter().collect()
}
