use std::{io::Write, path::PathBuf};

use clap::Args;

use super::Failure;
use crate::{
    content::{
        Problems,
        quick::{BattleSize, MissionChoice, Period, QuickBattle},
        write_whole,
    },
    launch::fresh_seed,
};

#[derive(Args)]
pub struct QuickOptions {
    #[arg(help = format!("{}; napoleonic if left out", periods()))]
    period: Option<String>,
    /// small, medium or large; medium if left out
    #[arg(value_name = "SIZE", value_parser = BattleSize::named)]
    scale: Option<BattleSize>,
    /// convoy, ambush, rearguard, relief, crossing, meeting or any; a pitched battle if left out
    #[arg(long, value_name = "KIND", value_parser = MissionChoice::named)]
    mission: Option<MissionChoice>,
    /// Fixes the ground and the armies
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the scenario to this new file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

fn periods() -> String {
    Period::all().iter().map(|period| period.id.as_str()).collect::<Vec<_>>().join(", ")
}

pub fn run(options: &QuickOptions, out: &mut impl Write) -> Result<(), Failure> {
    let seed = options.seed.unwrap_or_else(fresh_seed);
    let (period, size) = match (options.period.as_deref(), options.scale) {
        (Some(word), None) if let Ok(size) = BattleSize::named(word) => (None, Some(size)),
        given => given,
    };
    let period = Period::named(period.unwrap_or("napoleonic")).map_err(Failure::Other)?;
    let text = QuickBattle { period, size: size.unwrap_or(BattleSize::Medium), mission: options.mission, seed }.text();
    match &options.out {
        // It may be a battle that somebody has worked on since.
        Some(path) if path.is_file() => Err(Problems::one(path.display(), "is there already; give a new name").into()),
        Some(path) => Ok(write_whole(path, &text)?),
        None => Ok(out.write_all(text.as_bytes())?),
    }
}
