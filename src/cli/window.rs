//! The commands that need a window.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{Failure, game_options::GameOptions, outputs};
use crate::{
    ai::{Player, Seats},
    content::{Problems, programme::Programme, save::Saved},
    lab,
    launch::{Launch, WindowSize, fresh_seed},
};

#[derive(Args)]
pub struct WindowOptions {
    /// The size of the window or picture, in pixels
    #[arg(long, global = true, value_name = "WxH", value_parser = parse_size)]
    size: Option<WindowSize>,
    /// Keep writing what the window shows to this JSON file, for tests that drive it
    #[arg(long, global = true, value_name = "FILE", hide_short_help = true)]
    probe: Option<PathBuf>,
}

#[derive(Args)]
pub struct PlayOptions {
    #[command(flatten)]
    game: GameOptions,
    /// Keep one save, written before each card is shown, and allow no second try
    #[arg(long)]
    honest: bool,
}

#[derive(Args)]
pub struct TourOptions {
    /// A programme's file or folder
    file: Option<PathBuf>,
    /// Go from stop to stop without waiting for a presenter
    #[arg(long)]
    auto: bool,
}

#[derive(Args)]
pub struct ScreenshotOptions {
    #[command(flatten)]
    game: GameOptions,
    /// Where to write the picture
    #[arg(long, value_name = "FILE.png")]
    out: PathBuf,
    /// Let the computer make this many decisions first, for human sides too
    #[arg(long, value_name = "DECISIONS", default_value_t = 0)]
    after: u64,
}

fn parse_size(text: &str) -> Result<WindowSize, String> {
    let pair = text.split_once(['x', 'X', '×']);
    let pair = pair.and_then(|(width, height)| width.trim().parse().ok().zip(height.trim().parse().ok()));
    match pair.ok_or("write it as WIDTHxHEIGHT, such as 1280x720")? {
        (width @ 640..=7680, height @ 360..=4320) => Ok(WindowSize { width, height }),
        _ => Err("it must be from 640x360 to 7680x4320".into()),
    }
}

fn opening_game(options: &GameOptions, default_seed: u64, is_honest: bool) -> Result<Saved, Problems> {
    let start = options.start()?;
    let mut players = options
        .players
        .as_ref()
        .or(start.saved_players())
        .cloned()
        .unwrap_or(Seats::new(Player::Human, Player::Regular));
    players.is_honest = is_honest || start.saved_players().is_some_and(|saved| saved.is_honest);
    Ok(start.game(players, options.seed.unwrap_or(default_seed), options.seed.is_none()))
}

pub fn menu(window: WindowOptions) -> Result<(), Failure> {
    open(None, None, window)
}

pub fn tour(options: &TourOptions, window: WindowOptions) -> Result<(), Failure> {
    let mut programme = options.file.as_deref().map_or_else(|| Ok(Programme::tour()), Programme::open)?;
    programme.runs_itself |= options.auto;
    run(Launch { game: None, programme: Some(programme), screenshot: None, size: window.size, probe: window.probe })
}

pub fn play(options: &PlayOptions, window: WindowOptions) -> Result<(), Failure> {
    open(Some(opening_game(&options.game, fresh_seed(), options.honest)?), None, window)
}

pub fn screenshot(options: &ScreenshotOptions, window: WindowOptions) -> Result<(), Failure> {
    if !options.out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png")) {
        return Err(Problems::one("--out", format!("{} does not end in .png", options.out.display())).into());
    }
    let mut game = opening_game(&options.game, 1, false)?;
    outputs::check(Path::new(&options.game.what), &[("--out", Some(&options.out))])?;
    match &mut game {
        Saved::Battle(save) => {
            _ = save.record.with_battle(|battle| lab::play_on(battle, &save.players.all_computer(), options.after))
        }
        Saved::Campaign(save) => _ = lab::wage_on(&mut save.campaign, &save.players.all_computer(), options.after),
    }
    open(Some(game), Some(options.out.clone()), window)
}

fn open(game: Option<Saved>, screenshot: Option<PathBuf>, window: WindowOptions) -> Result<(), Failure> {
    run(Launch { game, programme: None, screenshot, size: window.size, probe: window.probe })
}

#[cfg(feature = "gui")]
fn run(launch: Launch) -> Result<(), Failure> {
    use crate::app::Stop;

    if let Some(probe) = &launch.probe {
        outputs::check(Path::new(""), &[("--probe", Some(probe))])?;
    }
    crate::app::run(launch).map_err(|stop| match stop {
        Stop::Interrupted => Failure::Interrupted,
        Stop::Failed(cause) => Failure::Other(cause),
    })
}

#[cfg(not(feature = "gui"))]
fn run(_: Launch) -> Result<(), Failure> {
    Err(Failure::Other(
        "this build has no window; build with the `gui` feature, or use `sim`, `check` or `list`".into(),
    ))
}
