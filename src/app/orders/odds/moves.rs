//! What a move costs, and what it leads to.

use super::{Forecast, funds, needs};
use crate::{
    app::orders::foresight::{gravest, gravity},
    rules::{
        board::Cell,
        ids::UnitId,
        position::{Allowance, Means, Position, Strike, Tariff},
        view::BattleView,
    },
    words::{Phrase, count, percent},
};

/// The board shows the rest.
const TARGETS_LISTED: usize = 2;

/// From the unit's own cell.
pub(super) fn route(battle: &BattleView, unit: UnitId, to: Cell) -> Vec<Cell> {
    let position = battle.position();
    let path = battle.allowance(unit).and_then(|allowance| position.route(unit, allowance, to));
    [position.unit(unit).cell].into_iter().chain(path.into_iter().flat_map(|(_, path)| path)).collect()
}

fn verb(means: Means) -> &'static str {
    match means {
        Means::Fire => "fire on",
        Means::Charge => "charge",
        Means::Melee => "strike",
    }
}

/// As its victim sees it, or else as a threat from the unit that would give it. The chance comes first, to outlast a cut.
pub fn blow_in_words(position: &Position, strike: Strike, is_of_victim: bool) -> Phrase {
    let risk = format!("{} risk of a loss", percent(strike.chance));
    let verb = verb(strike.means);
    let (words, named) = match is_of_victim {
        true => (format!("{} could {verb} it.", position.spec(strike.unit).name), strike.unit),
        false => (format!("it could {verb} {}.", position.spec(strike.target).name), strike.target),
    };
    Phrase::from(format!("{risk}: ")).then(Phrase::naming(words, &[named], position))
}

pub(super) fn one_move(battle: &BattleView, unit: UnitId, to: Cell) -> Forecast {
    let position = battle.position();
    let Some((allowance, preview)) = battle.allowance(unit).zip(battle.preview(unit, to)) else {
        return Forecast::default();
    };
    if allowance.tariff == Tariff::Deployment {
        return Forecast { title: title(battle, unit, to).unwrap_or("Place here".into()), ..Forecast::default() };
    }
    let there = &preview.there;
    let cost = funds(Allowance { actions: allowance.actions - preview.left.actions, ..allowance });
    let mut details: Vec<Phrase> = vec![match preview.left.actions {
        0 => format!("Takes {cost}, and leaves none.").into(),
        _ => format!("Takes {cost}, and leaves {}.", preview.left.actions).into(),
    }];
    let (when, mut strikes) = match &preview.strikes[..] {
        [] => ("Next time", battle.threat_of(there, unit).strikes_standing()),
        now => ("Then", now.to_vec()),
    };
    strikes.sort_by(|&a, &b| gravity(there, b).total_cmp(&gravity(there, a)));
    details.extend(strikes.iter().take(TARGETS_LISTED).map(|strike| {
        let words =
            format!("{when} {} {}: {}.", verb(strike.means), there.spec(strike.target).name, percent(strike.chance));
        Phrase::naming(words, &[strike.target], there)
    }));
    let terrain = position.board().terrain(to);
    details.extend(terrain.gives_cover().then(|| format!("Cover in the {}.", terrain.name()).into()));
    let mut warning = None;
    if !position.spec(unit).is_leader() {
        details
            .extend(position.tests_nerve().then(|| format!("Nerve there: {}.", needs(&there.nerve(unit, to))).into()));
        let dangers = battle.dangers_to(there, &[unit]);
        warning = gravest(there, dangers.iter().copied()).map(|worst| {
            let mut others: Vec<UnitId> = dangers.iter().map(|it| it.unit).filter(|&it| it != worst.unit).collect();
            others.dedup();
            let more = if others.is_empty() { String::new() } else { format!(" {} more could attack.", others.len()) };
            blow_in_words(there, worst, true).then(more)
        });
    }
    Forecast {
        title: title(battle, unit, to).unwrap_or("Move".into()),
        details,
        warning,
        route: [&[position.unit(unit).cell], &preview.path[..]].concat(),
        strikes_there: Some(strikes),
        ..Forecast::default()
    }
}

/// Where the move parts a leader from troops, or brings them together.
fn title(battle: &BattleView, unit: UnitId, to: Cell) -> Option<String> {
    let position = battle.position();
    let is_leader = position.spec(unit).is_leader();
    let companion = |cell| {
        let here = position.at(cell);
        (if is_leader { here.troops } else { here.leader })
            .filter(|&it| position.unit(it).side == position.unit(unit).side)
    };
    Some(match (companion(position.unit(unit).cell), companion(to)) {
        (_, Some(_)) => if is_leader { "Join this unit" } else { "Join this leader" }.into(),
        (Some(_), _) if is_leader => "Ride alone".into(),
        (Some(leader), _) if battle.is_acting(leader) && !battle.is_acting(unit) => "Take the unit along".into(),
        _ => return None,
    })
}

pub(super) fn march(battle: &BattleView, unit: UnitId, to: Cell, goal: Cell) -> Forecast {
    let board = battle.position().board();
    let steps = |cell| board.steps_to(goal)[board.grid.index(cell)];
    let nearer = |&cell: &Cell| {
        let onward =
            board.grid.neighbours(cell).filter(|&next| steps(next) < steps(cell) && board.can_step(cell, next));
        let tiling = board.grid.tiling;
        onward.min_by_key(|&next| tiling.dot(tiling.vector(next, goal), tiling.vector(next, goal)))
    };
    let onward: Vec<Cell> = std::iter::successors(Some(to), nearer).collect();
    let words = format!("{} beyond this move. It stops if something changes.", count(onward.len() - 1, "cell"));
    Forecast {
        title: title(battle, unit, goal).unwrap_or("March here".into()),
        details: vec![words.into()],
        route: route(battle, unit, to),
        onward,
        ..Forecast::default()
    }
}
