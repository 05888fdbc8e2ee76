//! The battle's name, the round, the ruleset's stages and each army's strength.

use bevy_egui::egui::{self, Align, Align2, Color32, Layout, Rect, Sense, Stroke, Ui, pos2, vec2};

use super::back_row;
use crate::{
    app::{
        art::{Art, Colours, Picture},
        playback::Playback,
        widgets::{self, parts, theme},
    },
    rules::{position::Position, side::Side, view::BattleView},
    words::{capitalised, count, stakes},
};

const ARMY_WIDTH: f32 = 208.0;

pub fn draw(ui: &mut Ui, art: &mut Art, playback: &Playback, battle: Option<&BattleView>) {
    let position = playback.shown();
    let scenario = position.scenario();
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        let ruleset = &position.setup.ruleset;
        parts::masthead(ui, art, &scenario.title, &ruleset.name).on_hover_text(&ruleset.summary);
        let nightfall = stakes::nightfall(position).in_full;
        parts::clock(ui, "ROUND", position.turn, scenario.rounds).on_hover_text(nightfall);
        if let Some(cards) = position.cards_a_round().filter(|_| battle.is_some()) {
            let tired = if position.setup.units_tire() { " Then tired units are fresh again." } else { "" };
            parts::clock(ui, "CARD", position.cards_this_round as u16, cards as u16)
                .on_hover_text(format!("The round ends after {}.{tired}", count(cards, "card")));
        }
        if let Some(battle) = battle {
            let now = playback.current().map(|(step, _)| step.stage).or(battle.stage_index());
            let room = ui.available_width() - 2.0 * (ARMY_WIDTH + 10.0);
            parts::stage_strip(ui, battle.stages(), now.filter(|_| position.deploying.is_none()), room);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            army(ui, art, position, Side::Black);
            army(ui, art, position, Side::Red);
        });
    });
}

/// For the back row: its figures, its name and its points.
fn army_in_large(ui: &mut Ui, position: &Position, side: Side) {
    let (rect, _) = ui.allocate_exact_size(vec2(ARMY_WIDTH, 44.0), Sense::hover());
    let painter = ui.painter();
    back_row::plate(painter, rect.left_center() + vec2(26.0, 0.0), side, &position.strength(side).to_string(), 30.0);
    let words = rect.with_min_x(rect.left() + 56.0);
    let mut name = theme::capitals(
        &capitalised(position.army_name(side).trim_start_matches("the ")),
        theme::BACK_ROW,
        theme::PAPER,
    );
    name.wrap = egui::text::TextWrapping::truncate_at_width(words.width());
    painter.galley(words.min - vec2(0.0, 3.0), painter.layout_job(name), theme::PAPER);
    let points = position.scenario().mission.otherwise.is_none().then(|| count(position.score(side), "pt"));
    let state: Vec<String> = points.into_iter().chain(position.spent[side].then(|| "spent".into())).collect();
    painter.text(
        words.left_bottom() + vec2(0.0, 3.0),
        Align2::LEFT_BOTTOM,
        state.join(", "),
        theme::body(theme::BACK_ROW),
        theme::GOLD,
    );
}

pub fn army(ui: &mut Ui, art: &mut Art, position: &Position, side: Side) {
    if theme::is_club(ui.ctx()) {
        return army_in_large(ui, position, side);
    }
    let (rect, response) = ui.allocate_exact_size(vec2(ARMY_WIDTH, 40.0), Sense::hover());
    let painter = ui.painter();
    let colours = Colours::of(position.scenario(), side);
    let left = position.strength(side);
    let full = position.starting_strength[side];
    let breaks_at = full - position.breaking_losses(side);
    let badge = Rect::from_center_size(rect.left_center() + vec2(18.0, 0.0), vec2(24.0, 24.0));
    widgets::paint_picture(painter, art, &Picture::Badge(colours), badge, 0.0, Color32::WHITE);

    let bar = Rect::from_min_max(rect.min + vec2(35.0, 23.0), rect.max - vec2(0.0, 5.0));
    let score = painter.text(
        pos2(bar.right(), rect.top() + 2.0),
        Align2::RIGHT_TOP,
        if position.scenario().mission.otherwise.is_some() { String::new() } else { count(position.score(side), "pt") },
        theme::body(15.0),
        theme::GOLD,
    );
    let name = capitalised(&position.scenario().armies[side].name);
    let room = score.left() - 6.0 - bar.left();
    let set_in = |size| {
        let job = theme::capitals(&name, size, theme::PAPER);
        painter.layout_job(egui::text::LayoutJob { wrap: egui::text::TextWrapping::truncate_at_width(room), ..job })
    };
    let name = [15.0, 13.5].map(set_in).into_iter().find(|name| !name.elided).unwrap_or_else(|| set_in(12.0));
    painter.galley(pos2(bar.left(), score.bottom() - name.size().y), name, theme::PAPER);
    let at = |sp| bar.left() + bar.width() * f32::from(sp) / f32::from(full);
    let paint = widgets::side_colour(colours);
    painter.rect_filled(bar, 1.0, theme::SUNKEN);
    widgets::gradient(painter, bar.with_max_x(at(left)), paint.lerp_to_gamma(Color32::WHITE, 0.3), paint);
    painter.rect_stroke(bar, 1.0, Stroke::new(1.0, theme::BRASS), egui::StrokeKind::Outside);
    let spent_at = position.spending_losses(side).map(|losses| full - losses);
    let still_to_come = spent_at.filter(|_| !position.spent[side]).map(|sp| (sp, theme::GOLD));
    for (sp, colour) in still_to_come.into_iter().chain([(breaks_at, theme::ALARM)]) {
        painter.vline(at(sp), bar.y_range().expand(3.0), Stroke::new(5.0, theme::SUNKEN));
        painter.vline(at(sp), bar.y_range().expand(3.0), Stroke::new(2.5, colour));
    }
    if position.spent[side] {
        let (word, ink) =
            if position.is_giving_way(side) { ("giving way", theme::ALARM) } else { ("spent", theme::GOLD) };
        painter.text(bar.right_center() - vec2(3.0, 1.0), Align2::RIGHT_CENTER, word, theme::bold(13.5), ink);
    }
    let spending = spent_at.map_or(String::new(), |sp| {
        let when = if position.spent[side] { "It is spent".into() } else { format!("At {sp} it is spent") };
        let effect = if position.scenario().mission.is_set() {
            "its nerve is worse"
        } else {
            "gives way if it ends a round behind on points"
        };
        format!("\n{when}, and {effect}.")
    });
    let (about, guess) = match position.guesses_strength(side) {
        true => ("about ", " That counts a guess for the troops under its markers."),
        false => ("", ""),
    };
    let ink = if colours.is_pale() { theme::INK } else { Color32::WHITE };
    painter.text(
        bar.left_center() + vec2(4.0, 0.0),
        Align2::LEFT_CENTER,
        format!("{about}{left}"),
        theme::bold(12.5),
        ink,
    );
    response.on_hover_text(format!(
        "{left} of {} left. The army breaks at {breaks_at}.{guess}{spending}\n{} for objectives, and {} for the enemy's losses.\nIt plays the {} cards.",
        count(full, "figure"),
        count(position.objective_points(side), "point"),
        position.losses[side.enemy()].total(),
        side.colour(),
    ));
}
