//! The odds of the order under the pointer.

use bevy_egui::egui::{self, Align2, Ui, vec2};

use crate::app::{
    base::layout::BoardLayout,
    orders::{
        ControlsItem, Intent, Proposal,
        odds::{Forecast, forecast},
    },
    panels::glass::Glass,
    widgets::{self, Button, OnScreen, theme},
};

pub fn draw(glass: &Glass, controls: &mut ControlsItem) {
    let outlook = controls.outlook;
    let battle = controls.game.view();
    let Some((cell, unit)) = outlook.hovered.zip(outlook.selected) else { return };
    let position = battle.position();
    let is_choosing = controls.selection.choosing.is_some();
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
    let [from, at] =
        [position.unit(unit).cell, cell].map(|cell| glass.point(BoardLayout(position.board()).centre(cell)));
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
        controls.give(proposal);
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
