use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use clap::{Args, value_parser};
use rayon::prelude::*;

use super::{
    Failure,
    batches::{self, MOST_GAMES, Threads},
    game_options::GameOptions,
    outputs,
    viewpoint::Viewpoint,
};
use crate::{
    ai::{Effort, Player},
    content::{Problems, save::Saved},
    lab::{Batch, Tally},
    platform::files,
    rules::{
        position::LostTo,
        setup::Setup,
        side::{PerSide, Side},
    },
    terminal, words,
};

const MOST_WORK: u32 = 100_000;

#[derive(Args)]
pub struct SimOptions {
    #[command(flatten)]
    game: GameOptions,
    /// How many games to play; each has the seed after the last
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    games: u64,
    #[command(flatten)]
    threads: Threads,
    #[arg(long, value_name = "N[,N]", value_parser = parse_budgets, help = format!(
        "The work that a veteran may do for a decision in battle, for both sides or for each [default: {}]",
        Effort::USUAL.0
    ))]
    budget: Option<PerSide<Effort>>,
    /// In a campaign, have regular fight the battles for both sides
    #[arg(long)]
    resolve: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Write every event, a JSON object a line
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    #[command(flatten)]
    viewpoint: Viewpoint,
    /// Save the last game
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

fn parse_budgets(text: &str) -> Result<PerSide<Effort>, String> {
    let budget = |word: &str| match word.trim().parse() {
        Ok(work @ 1..=MOST_WORK) => Ok(Effort(work)),
        _ => Err(format!("`{word}` is not a whole number from 1 to {MOST_WORK}")),
    };
    match text.split(',').collect::<Vec<_>>()[..] {
        [both] => Ok(PerSide([budget(both)?; 2])),
        [red, black] => Ok(PerSide([budget(red)?, budget(black)?])),
        _ => Err("give one number, or red's and black's, such as 4800,1200".into()),
    }
}

pub fn run(options: &SimOptions, out: &mut impl Write) -> Result<(), Failure> {
    let seats = batches::computers(&options.game)?;
    let seed = options.game.seed;
    let usual = Batch::new(options.game.start()?, seats, seed.unwrap_or(1));
    let efforts = options.budget.unwrap_or(usual.efforts);
    let batch = Batch { keeps_saved_luck: seed.is_none(), resolves_battles: options.resolve, efforts, ..usual };
    if options.budget.is_some() && (options.resolve && batch.start.is_a_campaign() || !batch.seats.has(Player::Veteran))
    {
        terminal::warn("No veteran fights a battle here, so --budget has no effect.");
    }
    if options.resolve && !batch.start.is_a_campaign() {
        terminal::warn("This is not a campaign, so --resolve has no effect.");
    }
    outputs::check(
        Path::new(&options.game.what),
        &[("--events", options.events.as_deref()), ("--save", options.save.as_deref())],
    )?;
    let tally = options.threads.run(|| play(&batch, options))??;
    // Each of the save and the totals is written even if the other cannot be.
    let saved = options.save.as_ref().map_or(Ok(()), |path| batch.play(options.games - 1).0.write(path));
    let told = if options.json {
        serde_json::to_string(&tally).map_err(io::Error::from).and_then(|json| writeln!(out, "{json}"))
    } else {
        report(&batch, &tally, out)
    };
    saved?;
    Ok(told?)
}

fn play(batch: &Batch, options: &SimOptions) -> Result<Tally, Problems> {
    let mut log = options.events.as_deref().map(EventLog::create).transpose()?;
    let bar = batches::progress(options.games);
    let mut total = Tally::default();
    while total.games < options.games {
        let games = total.games..options.games.min(total.games + batch.stride());
        total = total.merged(match &mut log {
            Some(log) => log.play(batch, games, options.viewpoint)?,
            None => batch.tally(games),
        });
        bar.set_position(total.games);
    }
    bar.finish_and_clear();
    Ok(total)
}

struct EventLog<'a> {
    path: &'a Path,
    file: BufWriter<File>,
}

impl<'a> EventLog<'a> {
    fn create(path: &'a Path) -> Result<Self, Problems> {
        Ok(Self {
            path,
            file: BufWriter::new(files::create(path).map_err(|error| Problems::unwritable(path, &error))?),
        })
    }

    fn play(&mut self, batch: &Batch, games: std::ops::Range<u64>, viewpoint: Viewpoint) -> Result<Tally, Problems> {
        let played: Vec<_> = games.into_par_iter().map(|game| batch.play(game)).collect();
        let mut write = || {
            for (game, _) in &played {
                let lines = match game {
                    Saved::Battle(save) => viewpoint.battle_log(&save.record)?,
                    Saved::Campaign(save) => viewpoint.campaign_log(&save.campaign)?,
                };
                self.file.write_all(lines.as_bytes())?;
            }
            self.file.flush()
        };
        write().map_err(|error| Problems::unwritable(self.path, &error))?;
        Ok(played.into_iter().map(|(_, tally)| tally).fold(Tally::default(), Tally::merged))
    }
}

fn report(batch: &Batch, tally: &Tally, out: &mut impl Write) -> io::Result<()> {
    let opening = batch.start.game(batch.seats.clone(), 0, true);
    let was_over = opening.is_over();
    let (title, names, ruleset, gun) = match opening {
        Saved::Battle(save) => {
            let Setup { scenario, ruleset, guns, .. } = (*save.record.battle().position().setup).clone();
            (scenario.title, scenario.armies.0.map(|army| army.name), ruleset.id, guns.usual.id)
        }
        Saved::Campaign(save) => {
            let theatre = (*save.campaign.situation().theatre).clone();
            let rules = save.campaign.rules().clone();
            (theatre.title, theatre.nations.0.map(|nation| nation.name), rules.ruleset.id, rules.guns.usual.id)
        }
    };
    let mean = |total| tally.a_game(total);
    let games = words::count(tally.games, "game");
    writeln!(out, "{title}: {games} under {ruleset} with the {gun} gun")?;
    if was_over {
        writeln!(out, "  the saved game was over already, so this is only its result")?;
    }
    for side in Side::BOTH {
        let army = &names[side as usize];
        let player = batch.seats.sides[side].name();
        let wins = tally.wins[side];
        writeln!(
            out,
            "  {army} ({player}) won {wins} ({:.1}%), losing {:.1} SP a game",
            100.0 * mean(wins),
            mean(tally.losses[side])
        )?;
    }
    writeln!(
        out,
        "  {} drawn; {} of {} ended with an army broken",
        tally.draws,
        tally.broken,
        words::count(tally.battles, "battle")
    )?;
    if tally.missions > 0 {
        writeln!(out, "  the mission decided {}", tally.missions)?;
    }
    let rounds = mean(tally.rounds);
    let decisions = mean(tally.decisions);
    let shots = mean(tally.shots);
    writeln!(out, "  a game has {rounds:.1} rounds, {decisions:.0} decisions and {shots:.1} cannon shots")?;
    let shares = LostTo::ALL.map(|cause| format!("{} {}", cause.name(), words::percent(tally.share(cause))));
    writeln!(out, "  losses: {}", shares.join(", "))
}
