use std::{
    collections::BTreeSet,
    io::{self, Write},
    path::{Path, PathBuf},
};

use clap::{Args, value_parser};

use super::{
    Failure,
    batches::{self, MOST_GAMES, Threads},
    crib::html_path,
    game_options::GameOptions,
    outputs,
};
use crate::{
    content::{Library, Problems, write_whole},
    lab::{self, Comparison, Variation},
    print,
    rules::side::Side,
    terminal,
    words::count,
};

#[derive(Args)]
pub struct CompareOptions {
    #[command(flatten)]
    game: GameOptions,
    /// `ruleset`, `gun` or an option, and its values; the rest are compared with the first
    #[arg(long, value_name = "KEY=A,B,...")]
    vary: Variation,
    /// How many games to play under each value
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    games: u64,
    #[command(flatten)]
    threads: Threads,
    /// Print JSON
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print CSV
    #[arg(long)]
    csv: bool,
    /// Write the comparison as a sheet to print, too
    #[arg(long, value_name = "FILE.html", value_parser = html_path)]
    sheet: Option<PathBuf>,
}

pub fn run(options: &CompareOptions, out: &mut impl Write) -> Result<(), Failure> {
    let game = &options.game;
    let seats = batches::computers(&options.game)?;
    let start = |choices: &_| Library::built_in().start(&game.what, choices);
    if start(&Default::default()).is_ok_and(|start| start.saved_players().is_some()) {
        return Err(Problems::one(&game.what, "a save keeps its own rules; compare a scenario or a campaign").into());
    }
    let mut comparison =
        Comparison::new(start, &game.choices(), &options.vary, &seats, game.seed.unwrap_or(1), options.games)?;
    game.warn_of_files(&options.vary.values);
    let warnings: BTreeSet<String> = comparison.trials.iter().flat_map(|trial| trial.batch.start.warnings()).collect();
    warnings.iter().for_each(terminal::warn);
    outputs::check(Path::new(&game.what), &[("--sheet", options.sheet.as_deref())])?;
    let bar = batches::progress(comparison.progress().1);
    options.threads.run(|| {
        while comparison.advance() {
            bar.set_position(comparison.progress().0);
        }
    })?;
    bar.finish_and_clear();
    if let Some(path) = &options.sheet {
        write_whole(path, print::comparison_sheet(&comparison))?;
    }
    Ok(match (options.json, options.csv) {
        (true, _) => writeln!(out, "{}", lab::to_json(&comparison)),
        (_, true) => write!(out, "{}", lab::to_csv(&comparison).map_err(io::Error::from)?),
        _ => table(&comparison, out),
    }?)
}

fn table(comparison: &Comparison, out: &mut impl Write) -> io::Result<()> {
    let Comparison { title, key, games, trials, .. } = comparison;
    let [red, black] = &comparison.sides.0;
    writeln!(out, "{title}: {} each. Pairs are for {red} (red) and {black} (black).\n", count(games, "game"))?;
    let heads = [
        key,
        "red wins, 95%",
        "black wins",
        "drawn",
        "rounds",
        "SP lost",
        "activations",
        "longest wait",
        "red's change",
    ];
    let mut rows = vec![heads.map(String::from)];
    for (index, trial) in trials.iter().enumerate() {
        let tally = &trial.tally;
        let wins = trial.tally.win_rate(Side::Red);
        let pair = |figure: &dyn Fn(Side) -> String| Side::BOTH.map(figure).join(" : ");
        let [low, high] = wins.interval().map(|bound| 100.0 * bound);
        rows.push([
            trial.value.clone(),
            format!("{:.1}% ({low:.1}-{high:.1})", 100.0 * wins.rate()),
            format!("{:.1}%", 100.0 * tally.win_rate(Side::Black).rate()),
            tally.draws.to_string(),
            format!("{:.1}", tally.a_game(tally.rounds)),
            pair(&|side| format!("{:.1}", tally.a_game(tally.losses[side]))),
            pair(&|side| format!("{:.0}%", 100.0 * tally.activation_share(side))),
            pair(&|side| format!("{:.1}", tally.longest_wait(side))),
            comparison.verdict(index),
        ]);
    }
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    rows.iter().try_for_each(|row| {
        let cells = row.iter().enumerate().map(|(column, cell)| format!("{cell:0$}  ", width(column)));
        writeln!(out, "{}", cells.collect::<String>().trim_end())
    })?;
    writeln!(out, "\n{}", comparison.answer())
}
