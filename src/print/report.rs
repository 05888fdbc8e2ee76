//! The story of a battle.

use super::{
    badge,
    chart::Chart,
    figure,
    map::{self, Annotations},
    markup,
    markup::Markup,
    report_page, tables,
};
use crate::{
    review::{Review, TurningPoint},
    rules::{
        board::Cell,
        event::Event,
        ids::UnitId,
        position::Position,
        record::Record,
        side::{PerSide, Side},
    },
    words::{self, capitalised, count},
};

/// The battle need not be over.
pub fn battle_report(record: &Record) -> String {
    let review = Review::of(record);
    let end = after(record, record.events().len());
    let setup = &end.setup;
    let scenario = end.scenario();
    let result = words::outcome(&end)
        .unwrap_or_else(|| format!("The battle is still being fought, in round {} of {}.", end.turn, scenario.rounds));
    let points = review.turning_points.iter().zip(1..);
    report_page(
        [&scenario.title, &scenario.subtitle, &result],
        markup!("{}{}", map::stock(&scenario.board, scenario.landscape), tables::scores(&end)),
        [
            ("Strength", strength(&review, &end)),
            ("The Field", markup!("{}{}", opening(record), map::legend())),
            ("Turning Points", points.map(|(point, number)| turning_point(record, point, number)).collect()),
            (if end.outcome.is_some() { "The End" } else { "As It Stands" }, closing(&end, &result)),
            ("Order of Battle", tables::orders_of_battle(&end)),
            ("Cards and Dice", tables::luck(&review.luck, scenario)),
            ("Dispatches", dispatches(record)),
        ],
        (&setup.ruleset, record.battle().seed()),
    )
}

fn strength(review: &Review, end: &Position) -> Markup {
    let chart = Chart {
        moments: &review.strength,
        periods: end.turn,
        marks: review.turning_points.iter().map(|point| point.end).collect(),
        limits: Some(PerSide::from_fn(|side| end.starting_strength[side] - end.breaking_losses(side))),
    };
    let [red, black] = Side::BOTH.map(|side| markup!("{}{}", badge(side), end.scenario().armies[side].name));
    markup!(
        "{}<p class=\"note\">Figures left to {} and {}, round by round. Each army breaks at its dotted line, \
         and the numbers are the turning points.</p>",
        chart.draw(),
        red,
        black
    )
}

/// The position once this many events have happened.
fn after(record: &Record, events: usize) -> Position {
    let mut position = record.opening();
    record.events()[..events].iter().for_each(|event| position.apply(event));
    position
}

/// A map, with a letter on it for each entry of its key.
fn lettered(
    position: &Position,
    title: Markup,
    text: &str,
    key: Vec<(Cell, String)>,
    mut notes: Annotations,
) -> Markup {
    let mut entries = Markup::default();
    for ((cell, meaning), letter) in key.into_iter().zip('A'..='Z') {
        notes.letters.push((cell, letter));
        entries += markup!("<li><b>{}</b>{}</li>", letter, meaning);
    }
    figure(map::draw(position, &notes, text), title, text, entries)
}

fn objectives(position: &Position) -> Vec<(Cell, String)> {
    let scenario = position.scenario();
    let entries = scenario.objectives.iter().zip(&position.holders).map(|(objective, holder)| {
        let held = holder.map(|side| format!(", held by {}", scenario.armies[side].name)).unwrap_or_default();
        (objective.cell, format!("{}: {}{held}", capitalised(&objective.name), count(objective.points, "point")))
    });
    entries.collect()
}

fn opening(record: &Record) -> Markup {
    let deployed = record.events().iter().position(|event| *event == Event::Deploy { side: None });
    let position = after(record, deployed.unwrap_or(0));
    lettered(
        &position,
        markup!("The Opening"),
        "The armies as they were drawn up.",
        objectives(&position),
        Annotations::default(),
    )
}

fn closing(end: &Position, result: &str) -> Markup {
    let fallen = end.scenario().unit_ids().filter(|&id| !end.unit(id).is_alive()).collect();
    lettered(
        end,
        markup!("Round {}", end.turn),
        result,
        objectives(end),
        Annotations { fallen, ..Annotations::default() },
    )
}

fn turning_point(record: &Record, point: &TurningPoint, number: usize) -> Markup {
    let before = after(record, point.event);
    let position = after(record, point.end);
    let has_fallen = |&id: &UnitId| before.unit(id).is_alive() && !position.unit(id).is_alive();
    let state = |&id: &UnitId| {
        let was = before.unit(id).strength;
        let is = position.unit(id).strength;
        let spec = position.spec(id);
        let fate = match (spec.is_leader(), position.unit(id).is_alive()) {
            (true, true) => String::new(),
            (true, false) => ": lost".into(),
            (false, false) => ": destroyed".into(),
            (false, true) if was == is => format!(": {}", count(is, "figure")),
            (false, true) => format!(": from {} to {is}", count(was, "figure")),
        };
        (position.unit(id).cell, format!("{}{fate}", spec.name))
    };
    let mut notes =
        Annotations { fallen: position.scenario().unit_ids().filter(has_fallen).collect(), ..Annotations::default() };
    let mut now = before.clone();
    for event in &record.events()[point.event..point.end] {
        notes.trace(event, &now, &point.units);
        now.apply(event);
    }
    let title = markup!("{}{}. Round {}", badge(point.side), number, point.round);
    lettered(&position, title, &point.text, point.units.iter().map(state).collect(), notes)
}

fn dispatches(record: &Record) -> Markup {
    let rounds = words::rounds(record).into_iter();
    let rounds =
        rounds.map(|round| markup!("<h3>{}</h3>{}", round[0].text.trim_end_matches('.'), tables::log(&round[1..])));
    markup!("<div class=\"dispatches\">{}</div>", rounds.collect::<Markup>())
}
