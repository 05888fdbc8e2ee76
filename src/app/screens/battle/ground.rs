//! In the inspector, with no unit to show: the ground under the pointer, or else what is at stake.

use bevy_egui::egui::Ui;

use crate::{
    app::widgets::{self, Badged, theme},
    rules::{board::Cell, position::Position, setup::Objective, side::Side},
    words::{Phrase, capitalised, count, mission},
};

pub fn draw(ui: &mut Ui, position: &Position, cell: Option<Cell>) {
    let scenario = position.scenario();
    ui.spacing_mut().item_spacing.y = 4.0;
    let stakes = |(objective, holder): (&Objective, &Option<Side>)| {
        let words = format!("{}: {}", capitalised(&objective.name), count(objective.points, "point"));
        holder.map_or_else(|| format!("{words}, not held").into(), |side| Phrase::badged(side, &words))
    };
    let objectives = scenario.objectives.iter().zip(&position.holders);
    let (title, lines): (String, Vec<Phrase>) = match cell {
        None if !position.setup.is_pitched => {
            let known = Side::BOTH.into_iter().flat_map(|side| {
                let arrivals = mission::awaited(position).filter(move |&(id, _)| scenario.formation(id).side == side);
                let arrivals =
                    arrivals.map(|(id, it)| format!("{}: {}", scenario.formation(id).name, mission::when(it)));
                arrivals.chain(mission::hidden(position, side)).map(move |line| Phrase::badged(side, line))
            });
            let mut lines: Vec<Phrase> = objectives.map(stakes).chain(known).collect();
            if lines.is_empty() {
                lines.push("Nobody is hidden, and nobody is still to come.".to_string().into());
            }
            ("What is known".into(), lines)
        }
        None => ("Who holds what".into(), objectives.map(stakes).collect()),
        Some(cell) => {
            let terrain = position.board().terrain(cell);
            let height = position.board().height(cell);
            let traits = [
                (!terrain.is_passable(), "Nobody can enter it."),
                (terrain.gives_cover(), "Gives cover from fire and in melee."),
                (terrain.gives_cover() && position.tests_nerve(), "Adds 1 to nerve."),
                (terrain.blocks_sight(), "Blocks line of sight."),
                (terrain.ends_move(), "Entering it ends an action's move."),
                (terrain.carries_road(), "Moves along a road go further."),
                (
                    height > 0,
                    "Climbing ends an action's move. High ground helps in melee, and guns fire from it over troops below.",
                ),
                (terrain.is_open() && height == 0, "No cover, and room for cavalry to charge."),
            ];
            let traits = traits.into_iter().filter(|(applies, _)| *applies).map(|(_, words)| words.into());
            let title =
                capitalised(terrain.name()) + &if height > 0 { format!(", height {height}") } else { String::new() };
            (title, objectives.filter(|(objective, _)| objective.covers(cell)).map(stakes).chain(traits).collect())
        }
    };
    widgets::heading(ui, &title, 16.0, theme::CRIMSON);
    for line in lines {
        Badged::of(&line, theme::body(15.0), theme::INK).show(ui, usize::MAX);
    }
}
