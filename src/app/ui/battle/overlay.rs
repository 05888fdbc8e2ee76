//! What is written over the board: captions, dice, and the odds of the order under the pointer.

use bevy_egui::egui::{self, Align2, Painter, Pos2, Rect, Ui, pos2, vec2};

use super::{banners, dice, guide, shot};
use crate::{
    app::{
        art::Art,
        orders::{
            Intent, Proposal,
            odds::{Forecast, forecast},
        },
        playback::Playback,
        scene::{View, layout::Layout},
        ui::{
            OnScreen,
            parts::pill,
            theme,
            widgets::{self, Button},
        },
    },
    rules::{
        board::{Cell, Terrain},
        event::Event,
    },
    words::capitalised,
};

/// A pane over the table, to write on by the board's own coordinates.
pub struct Glass<'a> {
    pub painter: Painter,
    view: &'a View,
}

impl<'a> Glass<'a> {
    pub fn over(ui: &Ui, rect: Rect, view: &'a View) -> Self {
        Self { painter: ui.painter_at(rect), view }
    }

    /// Points to a unit of the board.
    pub fn scale(&self) -> f32 {
        self.view.scale().unwrap_or(1.0) / self.painter.pixels_per_point()
    }

    pub fn point(&self, on_board: bevy::math::Vec2) -> Pos2 {
        let pixel = self.view.on_screen(on_board) / self.painter.pixels_per_point();
        pos2(pixel.x, pixel.y)
    }

    pub fn ring(&self, centre: Pos2, colour: egui::Color32) {
        for stroke in [(7.0, theme::INK), (3.5, colour)] {
            self.painter.circle_stroke(centre, 50.0 * self.scale(), stroke);
        }
    }

    /// A few words under a point of the board.
    pub fn label(&self, on_board: bevy::math::Vec2, words: &str) {
        let at = self
            .keep_inside(self.point(on_board) + vec2(0.0, 62.0 * self.scale()), vec2(3.8 * words.len() as f32, 12.0));
        pill(&self.painter, at, words, 14.0, theme::SUNKEN, theme::PAPER);
    }

    pub fn keep_inside(&self, point: Pos2, margin: egui::Vec2) -> Pos2 {
        let room = self.painter.clip_rect().shrink2(margin);
        point.max(room.min).min(room.max)
    }
}

pub fn draw(ui: &Ui, rect: Rect, view: &View, art: &mut Art, seat: &mut SeatItem) {
    let glass = Glass::over(ui, rect, view);
    commentary(&glass, art, &seat.playback);
    guide::ring(&glass, seat);
    if let Some(cell) = seat.outlook.hovered.filter(|_| {
        !matches!(seat.outlook.intent, Some(Intent::Propose(_) | Intent::Refused(_))) || seat.outlook.selected.is_none()
    }) {
        name_cell(&glass, &seat.playback, cell);
    }
    tooltip(&glass, seat);
}

/// Who is in the cell, and on what ground. Bare open ground needs no words.
pub fn name_cell(glass: &Glass, playback: &Playback, cell: Cell) {
    let position = playback.shown();
    let (here, ground) = (position.at(cell), position.board().ground(cell));
    let pieces = [here.troops, here.leader].into_iter().flatten().map(|id| position.spec(id).name.clone());
    let objective =
        position.scenario().objectives.iter().find(|objective| objective.cell == cell).map(|it| it.name.clone());
    let place = objective.or((ground.terrain != Terrain::Open).then(|| ground.terrain.name().into()));
    let words: Vec<String> =
        pieces.chain(place).chain((ground.height > 0).then(|| format!("height {}", ground.height))).collect();
    if !words.is_empty() && playback.shot().is_none() {
        glass.label(Layout(position.board()).centre(cell), &capitalised(&words.join(", ")));
    }
}

/// All that follows from playback alone.
pub fn commentary(glass: &Glass, art: &mut Art, playback: &Playback) {
    let position = playback.shown();
    for &(unit, target) in &position.aims {
        let [from, to] = [unit, target].map(|id| glass.point(Layout(position.board()).centre(position.unit(id).cell)));
        let (start, line) = (
            from + (to - from).normalized() * 30.0 * glass.scale(),
            (to - from) - (to - from).normalized() * 62.0 * glass.scale(),
        );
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
        banners::draw(glass, art, position, event, progress);
        let news = match *event {
            Event::Loss { unit, sp, .. } => Some((position.unit(unit).cell, format!("−{sp}"), theme::CRIMSON)),
            Event::Rally { unit, sp } => Some((position.unit(unit).cell, format!("+{sp}"), theme::SEPIA)),
            Event::Delegate { leader } => Some((position.unit(leader).cell, "takes the card".into(), theme::SEPIA)),
            Event::Objective { objective, .. } => {
                let objective = &position.scenario().objectives[usize::from(objective)];
                Some((objective.cell, format!("{} is taken", capitalised(&objective.name)), theme::SEPIA))
            }
            _ => None,
        };
        if let Some((cell, words, fill)) = news {
            let at = glass.point(Layout(position.board()).centre(cell)) - vec2(0.0, 26.0 + 16.0 * progress);
            pill(&glass.painter, glass.keep_inside(at, vec2(40.0, 14.0)), &words, 17.0, fill, theme::PAPER);
        }
    }
}

fn tooltip(glass: &Glass, seat: &mut SeatItem) {
    let (outlook, battle) = (seat.outlook, seat.game.battle());
    let Some((cell, unit)) = outlook.hovered.zip(outlook.selected) else { return };
    let (position, is_choosing) = (battle.position(), seat.selection.choosing.is_some());
    let forecasts: Vec<(Forecast, Option<&Proposal>)> = match (&outlook.intent, battle.allowance(unit)) {
        (Some(Intent::Propose(proposals)), Some(allowance)) => {
            proposals.iter().map(|proposal| (forecast(battle, unit, allowance, proposal), Some(proposal))).collect()
        }
        // Over an enemy, a player wants to know why not without having to click.
        (Some(Intent::Refused(refusal)), _) if position.enemy_troops_at(cell, position.unit(unit).side).is_some() => {
            vec![(Forecast { warning: Some(refusal.to_string()), ..Forecast::default() }, None)]
        }
        _ => return,
    };
    // On the far side from the unit, so that it covers neither end of the order.
    let [from, at] = [position.unit(unit).cell, cell].map(|cell| glass.point(Layout(position.board()).centre(cell)));
    let room = glass.painter.clip_rect();
    let (pivot, gap) = match at.x >= from.x {
        true if at.x < room.right() - 300.0 => (Align2::LEFT_CENTER, vec2(62.0, 0.0)),
        false if at.x > room.left() + 300.0 => (Align2::RIGHT_CENTER, vec2(-62.0, 0.0)),
        _ if at.y > room.center().y => (Align2::CENTER_BOTTOM, vec2(0.0, -64.0)),
        _ => (Align2::CENTER_TOP, vec2(0.0, 56.0)),
    };
    let area =
        egui::Area::new(egui::Id::new(("odds", is_choosing))).order(egui::Order::Foreground).interactable(is_choosing);
    let mut chosen = None;
    area.pivot(pivot).fixed_pos(at + gap * glass.scale()).constrain_to(room).show(glass.painter.ctx(), |ui| {
        theme::panel().fill(theme::SUNKEN).stroke((1.0, theme::GOLD)).inner_margin(8).show(ui, |ui| {
            ui.set_max_width(230.0);
            ui.spacing_mut().item_spacing.y = 2.0;
            for (index, (forecast, proposal)) in forecasts.iter().enumerate() {
                if index > 0 {
                    ui.add_space(8.0);
                }
                if show_forecast(ui, forecast, is_choosing) {
                    chosen = *proposal;
                }
            }
        });
    });
    if let Some(proposal) = chosen {
        seat.give(proposal);
    }
}

/// Whether it was chosen.
fn show_forecast(ui: &mut Ui, forecast: &Forecast, is_button: bool) -> bool {
    let Forecast { title, chance, details, warning } = forecast;
    OnScreen::note(ui.ctx(), |noted| {
        noted.tooltip += &format!("{title} {} {} ", chance.as_deref().unwrap_or(""), details.join(" "))
    });
    let mut is_chosen = false;
    if !title.is_empty() {
        ui.horizontal(|ui| {
            if is_button {
                is_chosen = Button::new(title).lit(true).show(ui);
            } else {
                widgets::heading(ui, title, 15.0, theme::PAPER);
            }
            if let Some(chance) = chance {
                widgets::text(ui, format!("{chance} to hit"), theme::bold(19.0), theme::GOLD);
            }
        });
    }
    for line in details {
        widgets::text(ui, line, theme::body(14.5), theme::PAPER);
    }
    if let Some(warning) = warning {
        widgets::text(ui, warning, theme::bold(14.5), theme::ALARM);
    }
    is_chosen
}
