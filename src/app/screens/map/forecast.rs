//! Before a battle: both strengths, the ground, and the likely result.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Ui};

use crate::{
    app::{
        art::{Art, Colours, map},
        base::{awake::Awake, frame::Frame},
        orders::map::{MapChoice, MapIntent, map_intent},
        playback::MapPlayback,
        scene::Lens,
        table::MapGame,
        widgets::{self, OnScreen, theme},
    },
    lab::Forecast,
    rules::campaign::{CampaignCommand, Prospect},
    words::war,
};

/// Few enough that the window goes on drawing.
const TRIALS_A_FRAME: u64 = 4;

pub fn plugin(app: &mut App) {
    app.register_required_components::<MapGame, Foreseen>().add_systems(Update, foresee.after(Frame::Stages));
}

/// The battle at hand, or each that the march under the pointer would bring on.
#[derive(Component, Default)]
pub struct Foreseen(pub Vec<Forecast>);

fn prospects(game: &MapGame, choice: &MapChoice) -> Vec<Prospect> {
    let campaign = game.view();
    let pointed_at = || match map_intent(campaign, choice, choice.hovered?) {
        MapIntent::Give(command) => Some(command),
        _ => None,
    };
    let Some(command) = game.question().and_then(|_| choice.proposed.or_else(pointed_at)) else {
        return Vec::from_iter(campaign.prospect_at_hand().filter(|_| !game.resolves_battles));
    };
    let mut foes = campaign.foes_of(command);
    foes.sort_by_key(|&foe| !matches!(command, CampaignCommand::Attack { enemy, .. } if enemy == foe));
    foes.into_iter().filter_map(|foe| campaign.prospect(command, foe)).collect()
}

fn foresee(mut tables: Query<(&MapGame, &MapChoice, &MapPlayback, &mut Foreseen)>, mut awake: ResMut<Awake>) {
    for (game, choice, playback, mut foreseen) in &mut tables {
        let wanted = if playback.is_caught_up() { prospects(game, choice) } else { Vec::new() };
        if !foreseen.0.iter().map(|forecast| &forecast.prospect).eq(&wanted) {
            foreseen.0 = wanted.into_iter().map(Forecast::new).collect();
        }
        if let Some(unfinished) = foreseen.0.iter_mut().find(|forecast| forecast.chance().is_none()) {
            unfinished.advance(TRIALS_A_FRAME);
            awake.keep();
        }
    }
}

pub fn particulars(ui: &mut Ui, art: &mut Art, forecast: &Forecast, size: f32) {
    let Prospect { situation, meeting, is_in_doubt, .. } = &forecast.prospect;
    let line = |ui: &mut Ui, words: String, font, colour| {
        OnScreen::note(ui.ctx(), |noted| noted.notes.push(words.clone()));
        ui.add(egui::Label::new(widgets::lettering::label(words, font, colour)).wrap());
    };
    for (side, role) in [(meeting.attacking_side, "Attacking"), (meeting.defending_side(), "Defending")] {
        ui.horizontal_top(|ui| {
            widgets::badge(ui, art, Colours::of_nation(&situation.theatre, side), size + 2.0);
            line(ui, format!("{role}: {}", war::force(situation, meeting, side)), theme::bold(size), theme::PAPER);
        });
    }
    let doubt = if *is_in_doubt { " It may be only a dummy." } else { "" };
    let ground = war::ground(&situation.theatre, meeting);
    line(ui, format!("{ground} {}{doubt}", war::task(meeting)), theme::body(size), theme::PAPER);
    let [verdict, figures] = forecast.in_words().unwrap_or(["Weighing the chances.".into(), " ".into()]);
    line(ui, verdict, theme::bold(size), theme::GOLD);
    line(ui, figures, theme::body(size - 1.5), theme::MUTED);
}

/// On the side of the map that is away from the battle.
pub fn card(ui: &Ui, rect: egui::Rect, lens: &Lens, art: &mut Art, forecasts: &[Forecast]) {
    let Some(first) = forecasts.first() else { return };
    let field = lens.on_screen(map::centre(first.prospect.meeting.field())) / ui.ctx().pixels_per_point();
    let corner = if field.x > rect.center().x { Align2::LEFT_BOTTOM } else { Align2::RIGHT_BOTTOM };
    let area = egui::Area::new("forecast".into()).interactable(false).fade_in(false).pivot(corner);
    area.fixed_pos(corner.pos_in_rect(&rect.shrink(10.0))).show(ui.ctx(), |ui| {
        for forecast in forecasts {
            theme::panel().inner_margin(12).stroke((2.0, theme::GOLD)).show(ui, |ui| {
                ui.set_width(theme::sized(ui.ctx(), 350.0, 430.0));
                ui.spacing_mut().item_spacing.y = 3.0;
                let Prospect { situation, meeting, .. } = &forecast.prospect;
                widgets::heading(ui, &meeting.title(&situation.theatre), 18.0, theme::GOLD);
                particulars(ui, art, forecast, theme::sized(ui.ctx(), 15.5, 19.0));
            });
        }
    });
}
