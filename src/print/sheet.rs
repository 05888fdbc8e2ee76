//! One sheet that compares turn sequences, or whatever else the Lab has tried.

use super::{badge, crib, markup, markup::Markup, page};
use crate::{
    content::{Start, save::Saved},
    lab::{Comparison, Trial},
    rules::{event::Event, side::Side},
    words::{count, turn_steps},
};

/// Of a typical game.
const ACTIVATIONS_SHOWN: usize = 60;
/// With more, each sequence has only its summary, so that the sheet is still one.
const MOST_IN_FULL: usize = 6;

pub fn comparison_sheet(comparison: &Comparison) -> String {
    let Comparison { title, sides, trials, games, .. } = comparison;
    let is_in_full = trials.len() <= MOST_IN_FULL;
    let rules = trials.iter().filter(|_| comparison.key == "ruleset").map(|trial| sequence(trial, is_in_full));
    let body = markup!(
        r#"<main>
<header><h1><small>{}</small>Side by Side</h1><p>{}</p></header>
<table><thead><tr><th></th><th>Wins in 100</th><th>Rounds</th><th>Figures lost</th><th>Share of activations</th><th>Longest wait</th></tr></thead>
{}</table>
<p class="key">The computer played {} under each. Pairs are for &ensp;{}{} and &ensp;{}{}. The longest wait is the most enemy units
that acted in a row. Each strip is the first {} activations of a typical game.</p>
<div class="columns">
{}</div>
</main>"#,
        title,
        comparison.answer(),
        trials.iter().map(figures).collect::<Markup>(),
        count(games, "game"),
        badge(Side::Red),
        sides[Side::Red],
        badge(Side::Black),
        sides[Side::Black],
        ACTIVATIONS_SHOWN,
        rules.collect::<Markup>()
    );
    let style = Markup::fixed(concat!(include_str!("crib.css"), include_str!("sheet.css")));
    page(&format!("{title}: side by side"), style, body)
}

fn figures(trial: &Trial) -> Markup {
    let tally = &trial.tally;
    let pair = |figure: &dyn Fn(Side) -> f64| Side::BOTH.map(|side| format!("{:.0}", figure(side))).join(" : ");
    markup!(
        "<tbody><tr><th rowspan=\"2\">{}</th><td>{}</td><td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>\n\
         <tr><td colspan=\"5\" class=\"strip\">{}</td></tr></tbody>\n",
        trial.label,
        pair(&|side| 100.0 * tally.win_rate(side).rate()),
        format!("{:.1}", tally.a_game(tally.rounds)),
        pair(&|side| tally.a_game(tally.losses[side])),
        pair(&|side| 100.0 * tally.activation_share(side)),
        pair(&|side| tally.longest_wait(side)),
        rhythm(trial)
    )
}

fn rhythm(trial: &Trial) -> Markup {
    let Start::Fresh(_) = trial.batch.start else { return Markup::default() };
    let (Saved::Battle(save), _) = trial.batch.play(trial.typical_game()) else { return Markup::default() };
    let acting = save.record.events().iter().flat_map(|event| match event {
        Event::Activate { side, units } => vec![*side; units.len()],
        _ => Vec::new(),
    });
    acting.take(ACTIVATIONS_SHOWN).map(badge).collect()
}

fn sequence(trial: &Trial, is_in_full: bool) -> Markup {
    let steps = match &trial.batch.start {
        Start::Fresh(setup) if is_in_full => turn_steps(setup).entries,
        _ => Vec::new(),
    };
    markup!(
        "<section><h2>{}</h2>\n<p><i>{}</i></p>\n{}</section>\n",
        trial.label,
        trial.batch.start.rules().ruleset.summary,
        steps.iter().map(crib::entry).collect::<Markup>()
    )
}
