//! The campaign screen.

mod bars;
pub mod dialogs;
mod keys;
mod panel;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};
use leafwing_input_manager::prelude::ActionState;

use super::{Dialog, parts::pill, place_table, theme, window_ui};
use crate::{
    app::{
        art::{Art, Colours, map},
        bindings::Action,
        campaign::{MapIntent, MapSeat, foes_of, map_intent},
        scene::{Laid, View},
        screenshot::Posing,
    },
    rules::{
        campaign::{CampaignEvent, CampaignQuestion, Situation},
        side::Side,
    },
    words::{capitalised, count, diary_entry},
};

pub fn colours(situation: &Situation, side: Side) -> Colours {
    Colours::of_uniform(&situation.theatre.nations[side].uniform, side)
}

/// How long the history was when a dialog last opened by itself, so that each opens once.
#[derive(Component)]
pub struct AskedAt(usize);

pub fn draw(
    mut contexts: EguiContexts,
    table: Single<(MapSeat, &mut View, Has<Laid>, Option<&AskedAt>)>,
    keys: Single<&ActionState<Action>>,
    mut art: ResMut<Art>,
    mut dialog: ResMut<Dialog>,
    posing: Option<Res<Posing>>,
    mut commands: Commands,
) -> Result {
    let (mut seat, mut view, is_laid, asked_at) = table.into_inner();
    let mut ui = window_ui(contexts.ctx_mut()?);
    let bar = theme::bar();
    egui::Panel::top("top").exact_size(54.0).frame(bar).show(&mut ui, |ui| bars::top(ui, &mut art, &seat));
    egui::Panel::bottom("bottom")
        .exact_size(50.0)
        .frame(bar)
        .show(&mut ui, |ui| bars::bottom(ui, &mut seat, &mut dialog));
    let side = egui::Panel::right("side")
        .exact_size(252.0)
        .resizable(false)
        .show_separator_line(false)
        .frame(egui::Frame::NONE);
    side.show(&mut ui, |ui| panel::draw(ui, &mut art, &seat));
    let rect = place_table(&ui, &mut view, is_laid);
    if !is_laid || *dialog != Dialog::None || posing.is_some() {
        return Ok(());
    }
    headline(&ui, rect, &seat);
    point(&ui, rect, &mut view, &mut seat);
    keys.get_just_pressed().into_iter().for_each(|action| keys::obey(action, &mut seat, &mut view, &mut dialog));

    let (campaign, history) = (&seat.war.campaign, seat.war.campaign.events().len());
    let wanted = match campaign.situation().outcome {
        Some(_) => Some(Dialog::Peace),
        None => campaign.battle_to_fight().filter(|_| !seat.choice.resolves_battles).map(|_| Dialog::Contact),
    };
    if let Some(wanted) = wanted.filter(|_| seat.playback.is_caught_up() && asked_at.is_none_or(|at| at.0 != history)) {
        commands.entity(seat.table).insert(AskedAt(history));
        *dialog = wanted;
    }
    Ok(())
}

/// The mouse on the map. Clicks are read one by one, so two in a frame are two clicks.
fn point(ui: &egui::Ui, rect: egui::Rect, view: &mut View, seat: &mut MapSeatItem) {
    let response = ui.interact(rect, ui.id().with("map"), egui::Sense::CLICK | egui::Sense::DRAG);
    let pixels = |point: egui::Pos2| Vec2::new(point.x, point.y) * ui.ctx().pixels_per_point();
    let theatre = seat.playback.shown().theatre.clone();
    let is_drag = response.dragged() || response.drag_stopped();
    for event in ui.input(|input| input.events.clone()) {
        match event {
            egui::Event::PointerButton { pos, button, pressed: false, .. } if rect.contains(pos) && !is_drag => {
                match map::square_at(&theatre.map, view.on_board(pixels(pos)))
                    .filter(|_| button == egui::PointerButton::Primary)
                {
                    Some(cell) => seat.click(cell),
                    None => (seat.choice.formation, seat.choice.proposed) = (None, None),
                }
            }
            egui::Event::PointerMoved(_) => seat.choice.cursor = None,
            egui::Event::MouseWheel { unit, delta, .. } => {
                response
                    .hover_pos()
                    .into_iter()
                    .for_each(|point| view.zoom_at(pixels(point), super::parts::wheel_zoom(unit, delta)));
            }
            _ => {}
        }
    }
    view.pan(pixels(response.drag_delta().to_pos2()));
    let under_pointer =
        response.hover_pos().and_then(|point| map::square_at(&theatre.map, view.on_board(pixels(point))));
    seat.choice.hovered = seat.choice.cursor.or(under_pointer);

    let campaign = &seat.war.campaign;
    if let Some(cell) = seat.choice.hovered.filter(|_| seat.question() == Some(CampaignQuestion::WhereToMarch))
        && let MapIntent::Give(command) = map_intent(campaign, seat.choice.formation, cell)
        && let foes @ [_, ..] = &foes_of(campaign, command)[..]
    {
        let name = |&id| format!("{} ({})", theatre.division(id).name, campaign.situation().division(id).strength());
        let warning = format!("Battle with {}", foes.iter().map(name).collect::<Vec<_>>().join(" and "));
        let at = view.on_screen(map::centre(cell) - Vec2::Y * 62.0) / ui.ctx().pixels_per_point();
        let room = rect.shrink2(egui::vec2(4.0 * warning.len() as f32, 14.0));
        pill(
            &ui.painter_at(rect),
            egui::pos2(at.x, at.y).max(room.min).min(room.max),
            &warning,
            16.0,
            theme::CRIMSON,
            theme::PAPER,
        );
    }
}

/// What is happening, across the top of the map.
fn headline(ui: &egui::Ui, rect: egui::Rect, seat: &MapSeatItem) {
    let Some((event, _)) = seat.playback.current() else { return };
    let situation = seat.playback.shown();
    let name = |side: Side| capitalised(&situation.theatre.nations[side].name);
    let words = match *event {
        CampaignEvent::Joker { side, roll, halt: 0 } => {
            format!(
                "A {} Joker rolls {roll}: it counts as {}",
                side.colour(),
                if roll == 6 { "an Ace" } else { "a number" }
            )
        }
        CampaignEvent::Joker { side, roll, halt } => {
            format!("A {} Joker rolls {roll}: {} halts for {}", side.colour(), name(side), count(halt, "turn"))
        }
        CampaignEvent::Discard { side } => format!("{} is halted, and loses this card", name(side)),
        CampaignEvent::Cut(cut) => format!(
            "The cut: {} {}, {} {}",
            name(Side::Red),
            cut.totals[Side::Red],
            name(Side::Black),
            cut.totals[Side::Black]
        ),
        CampaignEvent::Initiative(now) if !now.stolen => format!("{} has the initiative", name(now.side)),
        _ => match diary_entry(event, situation).and_then(|entry| Some(entry.text.split_once(": ")?.1.to_string())) {
            Some(words) => words,
            None => return,
        },
    };
    pill(
        &ui.painter_at(rect),
        rect.center_top() + egui::vec2(0.0, 28.0),
        words.trim_end_matches('.'),
        19.0,
        theme::PANEL,
        theme::GOLD,
    );
}
