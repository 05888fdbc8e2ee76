use std::io::Write;

use clap::Args;
use serde_json::{Map, Value, json};

use super::{Failure, game_options::parse_setting};
use crate::{
    content::{Library, warnings_behind},
    rules::gun::{Circumstance, Circumstances, ShotOutcome},
    terminal,
};

#[derive(Args)]
pub struct OddsOptions {
    /// A built-in gun, or a gun file
    gun: String,
    /// Set wide-after, full-pack or modifiers; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse_setting)]
    set: Vec<(String, String)>,
    /// Use the deck's modifiers for any of cover, height and square
    #[arg(long, value_name = "WHAT,...", value_delimiter = ',', value_parser = parse_circumstance)]
    when: Vec<Circumstance>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn parse_circumstance(text: &str) -> Result<Circumstance, &'static str> {
    let found = Circumstance::ALL.into_iter().find(|it| it.key().eq_ignore_ascii_case(text.trim()));
    found.ok_or("use cover, height or square")
}

pub fn run(options: &OddsOptions, out: &mut impl Write) -> Result<(), Failure> {
    let implied = (!options.when.is_empty()).then(|| ("modifiers".into(), "yes".into()));
    let settings: Vec<_> = implied.into_iter().chain(options.set.iter().cloned()).collect();
    let gun = Library::built_in().gun_with(&options.gun, &settings)?;
    warnings_behind([&*options.gun]).iter().for_each(terminal::warn);
    let circumstances = options.when.iter().fold(Circumstances::NONE, |all, &it| all.with(it, true));
    let rows = (1..=gun.range()).map(|range| (range, gun.odds(circumstances, range)));
    if options.json {
        let rows = rows.map(|(range, odds)| {
            let mut row = Map::from_iter(ShotOutcome::ALL.map(|outcome| (outcome.name().into(), json!(odds[outcome]))));
            row.extend([("range".into(), json!(range)), ("damage".into(), json!(odds.mean_damage))]);
            Value::Object(row)
        });
        return Ok(writeln!(out, "{}", rows.collect::<Value>())?);
    }
    writeln!(out, "{}", format!("{} {}", gun.name, circumstances.words()).trim_end())?;
    writeln!(out, "range{}  mean SP", ShotOutcome::ALL.map(|outcome| format!("{:>8}", outcome.name())).concat())?;
    for (range, odds) in rows {
        let chances = ShotOutcome::ALL.map(|outcome| format!("{:>7.1}%", 100.0 * odds[outcome]));
        writeln!(out, "{range:>5}{}{:>9.2}", chances.concat(), odds.mean_damage)?;
    }
    Ok(())
}
