//! The odds of the order under the pointer, and the chances written over units.

use bevy_egui::egui::{self, Rect, Ui, Vec2, vec2};

use crate::{
    app::{
        orders::{ControlsItem, Intent, odds::Forecast},
        panels::glass::Glass,
        scene::resting_centre,
        widgets::{self, Badged, Button, LaidOut, OnScreen, parts::pill, theme},
    },
    rules::{board::Cell, ids::UnitId},
    words::{Phrase, percent},
};

const WIDTH: f32 = 250.0;
const MARGIN: f32 = 8.0;
const BUTTON: f32 = 27.0;
const SPACING: f32 = 2.0;

enum Row<'a> {
    Words(LaidOut),
    /// A way of meaning the click, by its place among the intent's. With none, it selects the friend.
    Button(&'a str, Option<usize>),
    Gap,
}

impl Row<'_> {
    fn size(&self) -> Vec2 {
        match self {
            Row::Words(words) => words.size(),
            Row::Button(..) => vec2(190.0, BUTTON),
            Row::Gap => vec2(0.0, 5.0),
        }
    }
}

pub fn chances(glass: &Glass, controls: &ControlsItem) {
    let position = controls.playback.shown();
    let foresight = controls.foresight;
    for (chances, fill, ink) in
        [(&foresight.targets, theme::SUNKEN, theme::GOLD), (&foresight.victims, theme::CRIMSON, theme::PAPER)]
    {
        for &(unit, chance) in chances {
            let over_it = glass.point(resting_centre(position, unit) - bevy::math::Vec2::Y * 48.0);
            pill(&glass.painter, glass.keep_inside(over_it, vec2(20.0, 9.0)), &percent(chance), 13.0, fill, ink);
        }
    }
    if foresight.menace != Default::default() {
        let whose = if foresight.is_about_an_enemy() { "he" } else { "the enemy" };
        let key = format!("Where {whose} could attack next: red stripes for a charge, violet for fire");
        pill(
            &glass.painter,
            glass.painter.clip_rect().center_bottom() - vec2(0.0, 10.0),
            &key,
            14.0,
            theme::SUNKEN,
            theme::PAPER,
        );
    }
}

/// Whether there was anything to show.
pub fn draw(glass: &Glass, controls: &mut ControlsItem) -> bool {
    let outlook = controls.outlook;
    let Some(((cell, unit), intent)) = outlook.hovered.zip(outlook.selected).zip(outlook.intent.as_ref()) else {
        return false;
    };
    let position = controls.game.view().position();
    let is_choosing = controls.selection.choosing.is_some();
    let refused;
    let forecasts = match intent {
        // Over an enemy, a player wants to know why not without having to click.
        Intent::Refused(refusal) if position.enemy_troops_at(cell, position.unit(unit).side).is_some() => {
            refused = [Forecast { warning: Some(refusal.to_string().into()), ..Forecast::default() }];
            &refused[..]
        }
        _ => &controls.foresight.forecasts[..],
    };
    if forecasts.is_empty() {
        return false;
    }
    let mut rows: Vec<Row> = Vec::new();
    for (index, forecast) in forecasts.iter().enumerate() {
        rows.extend((index > 0).then_some(Row::Gap));
        rows.extend(is_choosing.then_some(Row::Button(&forecast.title, Some(index))));
        rows.extend(lines(glass, forecast, !is_choosing).into_iter().map(Row::Words));
    }
    let friend = if let Intent::Ask { or_select, .. } = *intent { or_select } else { None };
    if is_choosing && friend.is_some() {
        rows.extend([Row::Gap, Row::Button("Select it instead", None)]);
    } else if matches!(intent, Intent::Ask { .. }) && !is_choosing {
        let words = if forecasts.len() > 1 || friend.is_some() { "Click to choose." } else { "Click twice." };
        rows.push(Row::Words(
            Badged::of(&widgets::for_the_hand(glass.painter.ctx(), words.into()), theme::italic(14.0), theme::MUTED)
                .lay_out(&glass.painter, WIDTH, 1),
        ));
    }
    let stacked = |size: Vec2, row: &Row| vec2(size.x.max(row.size().x), size.y + row.size().y + SPACING);
    let size = rows.iter().fold(vec2(0.0, -SPACING), stacked) + Vec2::splat(2.0 * MARGIN);
    let rect = glass.place(size, position, cell, &described(controls, unit, cell));
    glass.name_box("odds", rect);
    let area =
        egui::Area::new(egui::Id::new(("odds", is_choosing))).order(egui::Order::Foreground).interactable(is_choosing);
    let shown = area.fixed_pos(rect.min).constrain(false).show(glass.painter.ctx(), |ui| show(ui, rect, rows));
    match shown.inner {
        Some(Some(way)) => controls.give(&intent.proposals()[way]),
        Some(None) => controls.select(friend),
        None => {}
    }
    true
}

/// The cells that it tells of, and so must not cover.
fn described(controls: &ControlsItem, unit: UnitId, cell: Cell) -> Vec<Cell> {
    let foresight = controls.foresight;
    let cell_of = |unit| controls.playback.shown().unit(unit).cell;
    let routes = foresight.forecasts.iter().flat_map(|forecast| forecast.route.iter().chain(&forecast.onward)).copied();
    let is_move = foresight.forecasts.iter().any(|forecast| forecast.strikes_there.is_some());
    let targets = foresight.targets.iter().filter(|_| is_move).map(|&(target, _)| cell_of(target));
    // A gun threatens so much that there would be nowhere else to go.
    let menace = &foresight.menace;
    let threatened =
        menace.charged.union(&menace.shot).filter(|_| foresight.forecasts.is_empty() && menace.shot.len() < 40);
    [cell, cell_of(unit)]
        .into_iter()
        .chain(routes)
        .chain(threatened.copied())
        .chain(targets)
        .chain(controls.outlook.following.iter().copied())
        .collect()
}

fn lines(glass: &Glass, forecast: &Forecast, has_title: bool) -> Vec<LaidOut> {
    let Forecast { title, chance, details, warning, .. } = forecast;
    let headline = chance.map(|chance| format!("{} to cause a loss", percent(chance)));
    OnScreen::note(glass.painter.ctx(), |noted| {
        let lines = details.iter().chain(warning).map(|line| &line.text);
        noted.tooltip +=
            &[title].into_iter().chain(&headline).chain(lines).map(|line| format!("{line} ")).collect::<String>();
    });
    let title = Some(title).filter(|title| has_title && !title.is_empty());
    let heads = [(title.cloned(), 16.0, theme::PAPER), (headline, 19.0, theme::GOLD)];
    let heads = heads
        .into_iter()
        .filter_map(|(words, size, ink)| Some(Badged::of(&Phrase::from(words?), theme::bold(size), ink)));
    let details = details.iter().map(|line| Badged::of(line, theme::body(14.5), theme::PAPER));
    let warning = warning.iter().map(|line| Badged::of(line, theme::bold(14.5), theme::ALARM));
    heads.chain(details).chain(warning).map(|line| line.lay_out(&glass.painter, WIDTH, usize::MAX)).collect()
}

/// The button that was pressed.
fn show(ui: &mut Ui, rect: Rect, rows: Vec<Row>) -> Option<Option<usize>> {
    ui.set_clip_rect(rect);
    ui.allocate_rect(rect, egui::Sense::hover());
    ui.painter().rect(rect, 4.0, theme::SUNKEN, (1.0, theme::GOLD), egui::StrokeKind::Inside);
    let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(rect.shrink(MARGIN)));
    inside.spacing_mut().item_spacing.y = SPACING;
    let mut pressed = None;
    for row in rows {
        match row {
            Row::Words(words) => _ = words.show(&mut inside),
            Row::Button(label, way) => {
                if Button::new(label).fixed(inside.available_width(), BUTTON).lit(way.is_some()).show(&mut inside) {
                    pressed = Some(way);
                }
            }
            Row::Gap => _ = inside.allocate_space(row.size()),
        }
    }
    pressed
}
