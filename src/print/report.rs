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
        position::{Position, Presence},
        side::{PerSide, Side},
        view::Account,
    },
    words::{self, capitalised, count},
};

/// The battle need not be over.
pub fn battle_report(account: &Account) -> String {
    let review = Review::of_account(account);
    let end = account.end();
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
            ("The Field", markup!("{}{}", opening(account), map::legend())),
            ("Turning Points", points.map(|(point, number)| turning_point(account, point, number)).collect()),
            (if end.outcome.is_some() { "The End" } else { "As It Stands" }, closing(&end, &result)),
            ("Order of Battle", tables::orders_of_battle(&end)),
            ("Cards and Dice", tables::luck(&review.luck, scenario)),
            ("Dispatches", dispatches(account)),
        ],
        (&setup.ruleset, account.seed),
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

/// A map, with a letter on it for each entry of its key.
pub(super) fn lettered(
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

pub(super) fn landmarks(position: &Position) -> Vec<(Cell, String)> {
    let scenario = position.scenario();
    let entries = scenario.objectives.iter().zip(&position.holders).map(|(objective, holder)| {
        let held = holder.map(|side| format!(", held by {}", scenario.armies[side].name)).unwrap_or_default();
        (objective.cell, format!("{}: {}{held}", capitalised(&objective.name), count(objective.points, "point")))
    });
    let exits = Side::BOTH.into_iter().flat_map(|side| {
        let cells = scenario.mission.exits_of(side).flat_map(|(_, cells)| cells);
        cells.map(move |&cell| (cell, format!("An exit for {}", scenario.armies[side].name)))
    });
    let arrivals = words::mission::awaited(position).flat_map(|(id, arrival)| {
        let line = format!("An entry for {}, {}", scenario.formation(id).name, words::mission::when(arrival));
        arrival.entries.iter().map(move |&cell| (cell, line.clone()))
    });
    entries.chain(exits).chain(arrivals).collect()
}

fn opening(account: &Account) -> Markup {
    let is_setting_up = |event: &&Event| {
        matches!(
            event,
            Event::Start { .. } | Event::Turn { .. } | Event::Orders { .. } | Event::Hide { .. } | Event::Place { .. }
        )
    };
    let deployed = account.events.iter().position(|event| *event == Event::Deploy { side: None });
    let position = account.after(deployed.unwrap_or(account.events.iter().take_while(is_setting_up).count()));
    let scenario = position.scenario();
    let tasks =
        Side::BOTH.into_iter().filter(|_| scenario.mission.is_set()).map(|side| words::mission::task(scenario, side));
    lettered(
        &position,
        markup!("The Opening"),
        &["The armies as they were drawn up.".into()].into_iter().chain(tasks).collect::<Vec<String>>().join(" "),
        landmarks(&position),
        Annotations::default(),
    )
}

fn closing(end: &Position, result: &str) -> Markup {
    let fallen = end.scenario().unit_ids().filter(|&id| end.unit(id).has_fallen()).collect();
    lettered(
        end,
        markup!("Round {}", end.turn),
        result,
        landmarks(end),
        Annotations { fallen, ..Annotations::default() },
    )
}

fn turning_point(account: &Account, point: &TurningPoint, number: usize) -> Markup {
    let before = account.after(point.event);
    let position = account.after(point.end);
    let has_fallen = |&id: &UnitId| !before.unit(id).has_fallen() && position.unit(id).has_fallen();
    let state = |&id: &UnitId| {
        let was = before.unit(id).strength;
        let is = position.unit(id).strength;
        let spec = position.spec(id);
        let fate = match (spec.is_leader(), position.unit(id).is_alive()) {
            _ if position.unit(id).presence == Presence::Exited => ": got away".into(),
            (true, true) => String::new(),
            (true, false) => ": lost".into(),
            (false, false) => ": destroyed".into(),
            (false, true) if was == is || !before.unit(id).is_alive() => format!(": {}", count(is, "figure")),
            (false, true) => format!(": from {} to {is}", count(was, "figure")),
        };
        (position.unit(id).cell, format!("{}{fate}", spec.name))
    };
    let mut notes =
        Annotations { fallen: position.scenario().unit_ids().filter(has_fallen).collect(), ..Annotations::default() };
    let mut now = before.clone();
    for event in &account.events[point.event..point.end] {
        notes.trace(event, &now, &point.units);
        now.apply(event);
    }
    let title = markup!("{}{}. Round {}", badge(point.side), number, point.round);
    lettered(&position, title, &point.text, point.units.iter().map(state).collect(), notes)
}

fn dispatches(account: &Account) -> Markup {
    let rounds = words::rounds(account).into_iter();
    let rounds =
        rounds.map(|round| markup!("<h3>{}</h3>{}", round[0].text.trim_end_matches('.'), tables::log(&round[1..])));
    markup!("<div class=\"dispatches\">{}</div>", rounds.collect::<Markup>())
}
