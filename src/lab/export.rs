//! A comparison for other programs.

use serde_json::{Value, json};

use super::{Comparison, spreadsheet::cell};
use crate::rules::side::Side;

pub fn to_json(comparison: &Comparison) -> Value {
    let results = comparison.trials.iter().enumerate().map(|(index, trial)| {
        let tally = &trial.tally;
        let difference = comparison.difference(index);
        json!({
            "value": trial.value,
            "games": tally.games,
            "wins": tally.wins,
            "draws": tally.draws,
            "win_rate": Side::BOTH.map(|side| tally.win_rate(side).rate()),
            "interval": Side::BOTH.map(|side| tally.win_rate(side).interval()),
            "difference": difference.map(|(change, _)| change),
            "within_chance": difference.map(|(_, is_within)| is_within),
            "rounds": tally.a_game(tally.rounds),
            "losses": Side::BOTH.map(|side| tally.a_game(tally.losses[side])),
            "activation_share": Side::BOTH.map(|side| tally.activation_share(side)),
            "longest_wait": Side::BOTH.map(|side| tally.longest_wait(side)),
            "typical_seed": trial.batch.seed(trial.typical_game()),
        })
    });
    json!({
        "title": comparison.title,
        "sides": comparison.sides,
        "players": comparison.trials[0].batch.seats.sides,
        "key": comparison.key,
        "results": results.collect::<Value>(),
    })
}

/// Each column's heading, and the place of its figure in a result of the JSON.
const COLUMNS: [(&str, &str); 20] = [
    ("games", "/games"),
    ("red_wins", "/wins/0"),
    ("black_wins", "/wins/1"),
    ("draws", "/draws"),
    ("red_win_rate", "/win_rate/0"),
    ("red_low", "/interval/0/0"),
    ("red_high", "/interval/0/1"),
    ("black_win_rate", "/win_rate/1"),
    ("black_low", "/interval/1/0"),
    ("black_high", "/interval/1/1"),
    ("difference", "/difference"),
    ("within_chance", "/within_chance"),
    ("rounds", "/rounds"),
    ("red_losses", "/losses/0"),
    ("black_losses", "/losses/1"),
    ("red_activation_share", "/activation_share/0"),
    ("black_activation_share", "/activation_share/1"),
    ("red_longest_wait", "/longest_wait/0"),
    ("black_longest_wait", "/longest_wait/1"),
    ("typical_seed", "/typical_seed"),
];

pub fn to_csv(comparison: &Comparison) -> Result<String, csv::Error> {
    let mut sheet = csv::Writer::from_writer(Vec::new());
    sheet.write_record(
        ["title", "red", "black", "key", "value"].into_iter().chain(COLUMNS.map(|(heading, _)| heading)),
    )?;
    let json = to_json(comparison);
    let [red, black] = &comparison.sides.0;
    for (index, trial) in comparison.trials.iter().enumerate() {
        let names = [&comparison.title, red, black, &comparison.key].map(|name| cell(name));
        let value = if trial.value.parse::<i16>().is_ok() { trial.value.clone() } else { cell(&trial.value) };
        let figures = COLUMNS.map(|(_, place)| match json["results"][index].pointer(place) {
            Some(Value::Number(number)) if number.is_f64() => format!("{:.4}", number.as_f64().unwrap_or(0.0)),
            Some(Value::Null) | None => String::new(),
            Some(other) => other.to_string(),
        });
        sheet.write_record(names.into_iter().chain([value]).chain(figures))?;
    }
    let bytes = sheet.into_inner().map_err(|error| error.into_error())?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
