//! What is written over the board: names, captions, dice and banners.

use bevy::utils::default;
use bevy_egui::egui::{self, vec2};

use super::{back_row, banners, dice, glass::Glass, shot, wings};
use crate::{
    app::{
        art::Art,
        base::layout::BoardLayout,
        playback::Playback,
        table::Spread,
        widgets::{Badged, parts::pill, theme},
    },
    rules::{
        board::{Cell, Terrain},
        event::Event,
        ids::UnitId,
    },
    words::{Phrase, capitalised, mission},
};

/// Who is in the cell and on what ground, and then `more`. Bare open ground needs no words.
pub fn name_cell(glass: &Glass, playback: &Playback, cell: Cell, more: &str) {
    let position = playback.shown();
    let here = position.at(cell);
    let ground = position.board().ground(cell);
    let is_fallen_here =
        |&id: &UnitId| position.unit(id).has_fallen() && position.unit(id).cell == cell && here == default();
    let fallen = position.scenario().unit_ids().filter(is_fallen_here);
    let on_table = [here.troops, here.leader]
        .into_iter()
        .flatten()
        .filter(|&id| !position.waits_to_deploy(position.unit(id).side));
    let units: Vec<UnitId> = on_table.chain(fallen).collect();
    let name = |&id: &UnitId| match position.troops_under(id) {
        Some(unit) => format!("{} over {}", position.spec(id).name, position.spec(unit).name),
        None => position.spec(id).name.clone() + if position.unit(id).is_alive() { "" } else { " fell here" },
    };
    let objective =
        position.scenario().objectives.iter().find(|objective| objective.covers(cell)).map(|it| it.name.clone());
    let place = objective.or((ground.terrain != Terrain::Open).then(|| ground.terrain.name().into()));
    let height = (ground.height > 0).then(|| format!("height {}", ground.height));
    let words = units
        .iter()
        .map(name)
        .chain(place)
        .chain(height)
        .chain(mission::landmarks(position, cell))
        .collect::<Vec<_>>()
        .join(", ");
    if !words.is_empty() && playback.shot().is_none() {
        let words = Phrase::naming(if units.is_empty() { capitalised(&words) } else { words }, &units, position);
        let label =
            Badged::of(&words, theme::bold(14.0), theme::PAPER).and(&more.into(), theme::italic(14.0), theme::GOLD);
        let label = label.lay_out(&glass.painter, 260.0, 3);
        let rect = glass.place(label.size() + vec2(12.0, 4.0), position, cell, &[cell]);
        glass.painter.rect(rect, 9.0, theme::SUNKEN, (1.0, theme::GOLD), egui::StrokeKind::Inside);
        glass.name_box("name", rect);
        label.paint(&glass.painter, rect.min + vec2(6.0, 2.0));
    }
}

/// All that follows from playback alone.
pub fn commentary(glass: &Glass, art: &mut Art, playback: &Playback, cards: &Spread) {
    let position = playback.shown();
    wings::draw(glass, position);
    if theme::is_club(glass.painter.ctx()) {
        back_row::strengths(glass, playback);
    }
    for &(unit, target) in &position.aims {
        let [from, to] =
            [unit, target].map(|id| glass.point(BoardLayout(position.board()).centre(position.unit(id).cell)));
        let start = from + (to - from).normalized() * 30.0 * glass.scale();
        let line = (to - from) - (to - from).normalized() * 62.0 * glass.scale();
        for stroke in [(4.5, theme::INK), (2.0, theme::ALARM)] {
            let barbs = [-2.7, 2.7].map(|turn| {
                [start + line, start + line + egui::emath::Rot2::from_angle(turn) * line.normalized() * 11.0]
            });
            glass.painter.extend(
                [[start, start + line]].into_iter().chain(barbs).map(|ends| egui::Shape::line_segment(ends, stroke)),
            );
        }
    }
    shot::captions(glass, playback);
    if let Some((event, progress)) = playback.current_event() {
        dice::draw(glass, position, event, progress);
        banners::draw(glass, art, position, cards, event, progress);
        let news = match *event {
            Event::Loss { unit, sp, .. } => Some((position.unit(unit).cell, format!("−{sp}"), theme::CRIMSON)),
            Event::Rally { unit, sp } => Some((position.unit(unit).cell, format!("+{sp}"), theme::SEPIA)),
            Event::Reveal { at, unit: Some(unit), .. } => {
                Some((at, format!("{}!", position.spec(unit).name), theme::CRIMSON))
            }
            Event::Reveal { at, unit: None, .. } => Some((at, "A dummy".into(), theme::SEPIA)),
            Event::Exit { unit } => Some((position.unit(unit).cell, "Away!".into(), theme::SEPIA)),
            Event::Rout { unit } => Some((position.unit(unit).cell, "Rout!".into(), theme::CRIMSON)),
            Event::Steady { unit, .. } => Some((position.unit(unit).cell, "Rallied".into(), theme::SEPIA)),
            Event::Retire { unit } => Some((position.unit(unit).cell, "breaks off".into(), theme::SEPIA)),
            Event::Delegate { leader } => Some((position.unit(leader).cell, "takes the card".into(), theme::SEPIA)),
            Event::Objective { objective, .. } => {
                let objective = &position.scenario().objectives[usize::from(objective)];
                Some((objective.cell, format!("{} taken", capitalised(&objective.name)), theme::SEPIA))
            }
            _ => None,
        };
        if let Some((cell, words, fill)) = news {
            let at = glass.point(BoardLayout(position.board()).centre(cell)) - vec2(0.0, 26.0 + 16.0 * progress);
            pill(
                &glass.painter,
                glass.keep_inside(at, vec2(40.0, 14.0)),
                &words,
                theme::sized(glass.painter.ctx(), 17.0, 28.0),
                fill,
                theme::PAPER,
            );
        }
    }
}
