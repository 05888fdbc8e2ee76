//! The rules in use, as a page to print.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{Failure, game_options::GameOptions, outputs};
use crate::{
    content::{Problems, Start, write_whole},
    print,
};

#[derive(Args)]
pub struct CribOptions {
    #[command(flatten)]
    game: GameOptions,
    /// Where to write the page
    #[arg(long, value_name = "FILE.html", value_parser = html_path)]
    out: PathBuf,
}

/// A browser goes by the ending, and asking for it keeps a slip from overwriting a game's file.
pub fn html_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let is_page =
        path.extension().is_some_and(|ending| ["html", "htm"].iter().any(|it| ending.eq_ignore_ascii_case(it)));
    is_page.then_some(path).ok_or("it must end in .html")
}

pub fn run(options: &CribOptions) -> Result<(), Failure> {
    let start = options.game.start()?;
    outputs::check(Path::new(&options.game.what), &[("--out", Some(&options.out))])?;
    let setup = match &start {
        Start::Fresh(setup) => Some(setup),
        Start::Saved(save) => Some(&save.record.battle().position().setup),
        Start::SavedCampaign(save) => save.campaign.battle().map(|record| &record.battle().position().setup),
        Start::FreshCampaign(..) => None,
    };
    let cause =
        "a crib is for a battle, and this campaign has none on the table; name a battle, or a save made during one";
    Ok(write_whole(&options.out, print::crib(setup.ok_or(Problems::one("crib", cause))?))?)
}
