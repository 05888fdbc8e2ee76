//! What opens over a screen. While one is open, the battle waits.

use bevy::{input::keyboard::KeyboardInput, prelude::*};
use bevy_egui::{EguiContexts, egui};
use leafwing_input_manager::prelude::ActionState;

use super::{
    Leaving, club, editor,
    files::{self, Browser},
    game_menu, generals, help, map, packs, result, settings, show_menu, theme,
    widgets::{self, Button},
};
use crate::{
    app::{
        art::Art,
        bindings::Action,
        campaign::{MapSeat, War},
        catalogue::Catalogue,
        club::ClubNight,
        orders::Seat,
        saves,
        screens::{CameFrom, show_game},
        settings::Settings,
    },
    content::shelf::SaveFile,
    review::Review,
    words::count,
};

#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub enum Dialog {
    #[default]
    None,
    Game,
    Load {
        saves: Vec<SaveFile>,
        error: Option<String>,
    },
    Help {
        shows_rules: bool,
    },
    Packs,
    Result(Box<Review>),
    Generals,
    Rules,
    Settings {
        /// The action that waits for a key.
        binding: Option<Action>,
    },
    Open(Box<Browser>),
    Club(Box<club::Pairing>),
    NewDraft,
    /// This would lose the editor's work.
    Unsaved(Leaving),
    NewCampaign(Box<map::dialogs::CampaignForm>),
    Contact,
    Peace,
    /// The battle being left could not be kept, for this reason.
    Abandon(String),
}

impl Dialog {
    pub fn load() -> Self {
        Dialog::Load { saves: saves::list(), error: None }
    }

    pub fn name(&self) -> Option<&'static str> {
        Some(match self {
            Dialog::None => return None,
            Dialog::Game => "game",
            Dialog::Load { .. } => "load",
            Dialog::Help { .. } => "help",
            Dialog::Generals => "generals",
            Dialog::Rules => "rules",
            Dialog::Settings { .. } => "settings",
            Dialog::Open(_) => "open",
            Dialog::Club(_) => "club",
            Dialog::NewDraft => "new draft",
            Dialog::Unsaved(_) => "unsaved",
            Dialog::Packs => "packs",
            Dialog::Result(_) => "result",
            Dialog::NewCampaign(_) => "new campaign",
            Dialog::Contact => "contact",
            Dialog::Peace => "peace",
            Dialog::Abandon(_) => "abandon",
        })
    }

    /// Goes on with a saved game, or shows the saves with what is wrong with this one.
    pub fn open_save(&mut self, file: &SaveFile, commands: &mut Commands) {
        match file.load() {
            Ok(save) => commands.queue(move |world: &mut World| {
                // The save is already read, so this cannot spoil it even if it is the same file.
                if is_free_to_leave(world) {
                    show_game(save).apply(world);
                }
            }),
            Err(problems) => *self = Dialog::Load { saves: saves::list(), error: Some(problems.to_string()) },
        }
    }
}

/// Keeps the game in play, or else says why it cannot be kept.
pub fn is_free_to_leave(world: &mut World) -> bool {
    saves::keep_whatever_is_in_play(world)
        .map_err(|problems| world.insert_resource(Dialog::Abandon(problems.to_string())))
        .is_ok()
}

pub fn close_button(ui: &mut egui::Ui, dialog: &mut Dialog) {
    if Button::new("Close").size(140.0, 34.0).lit(true).show(ui) {
        *dialog = Dialog::None;
    }
}

pub fn draw(
    mut contexts: EguiContexts,
    mut dialog: ResMut<Dialog>,
    mut seat: Option<Single<Seat, Without<War>>>,
    mut map_seat: Option<Single<MapSeat>>,
    mut art: ResMut<Art>,
    keys: Single<&ActionState<Action>>,
    came_from: Option<Single<&CameFrom>>,
    catalogue: Res<Catalogue>,
    mut settings: ResMut<Settings>,
    mut club_night: ResMut<ClubNight>,
    window: Single<&Window>,
    mut presses: MessageReader<KeyboardInput>,
    mut was_open: Local<bool>,
    mut commands: Commands,
) -> Result {
    // The press of Escape that opened a dialog must not also close it.
    let may_close = std::mem::replace(&mut *was_open, *dialog != Dialog::None);
    let pressed = presses.read().filter(|key| key.state.is_pressed() && !key.repeat).last().map(|key| key.key_code);
    let came_from = came_from.map(|it| it.0);
    let Some(name) = dialog.name() else { return Ok(()) };
    let context = contexts.ctx_mut()?;
    let modal = egui::Modal::new(name.into()).frame(theme::panel().inner_margin(24).stroke((2.0, theme::GOLD)));
    let shown = modal.backdrop_color(egui::Color32::from_black_alpha(130)).show(context, |ui| {
        let (dialog, commands) = (&mut *dialog, &mut commands);
        match (dialog.clone(), seat.as_deref_mut(), map_seat.as_deref_mut()) {
            (Dialog::Load { saves, error }, ..) => load(ui, &saves, error, dialog, commands),
            (Dialog::Abandon(reason), ..) => abandon(ui, &reason, dialog, commands),
            (Dialog::NewCampaign(form), ..) => map::dialogs::new_campaign(ui, *form, &catalogue, dialog, commands),
            (Dialog::Settings { binding }, ..) => {
                settings::draw(ui, &mut settings, theme::room(&window), binding.map(|it| (it, pressed)), dialog)
            }
            (Dialog::Open(browser), ..) => files::browse(ui, *browser, dialog, commands),
            (Dialog::Club(pairing), ..) => club::choose(ui, *pairing, &catalogue, &mut club_night, dialog, commands),
            (Dialog::NewDraft, ..) => editor::dialogs::begin_with(ui, &catalogue, dialog, commands),
            (Dialog::Unsaved(leaving), ..) => editor::dialogs::unsaved(ui, leaving, dialog, commands),
            (Dialog::Generals, Some(seat), _) => generals::draw(ui, &mut art, seat, dialog),
            (Dialog::Rules, Some(seat), _) => game_menu::rules(ui, seat, &catalogue, dialog, commands),
            (Dialog::Game, Some(seat), _) => {
                game_menu::for_battle(ui, &mut art, seat, came_from, &mut club_night, dialog, commands)
            }
            (Dialog::Help { shows_rules }, Some(seat), _) => {
                help::draw(ui, &seat.playback.shown().setup, shows_rules, dialog, commands)
            }
            (Dialog::Packs, Some(seat), _) => packs::draw(ui, &mut art, seat, dialog),
            (Dialog::Result(review), Some(seat), _) => {
                result::draw(ui, &mut art, seat, &review, came_from, dialog, commands)
            }
            (Dialog::Game, _, Some(seat)) => game_menu::for_map(ui, &mut art, seat, came_from, dialog, commands),
            (Dialog::Help { .. }, _, Some(_)) => map::dialogs::help(ui, dialog),
            (Dialog::Contact, _, Some(seat)) => map::dialogs::contact(ui, &mut art, seat, &catalogue, dialog, commands),
            (Dialog::Peace, _, Some(seat)) => map::dialogs::peace(ui, &mut art, seat, dialog, commands),
            _ => *dialog = Dialog::None,
        }
    });
    if shown.backdrop_response.clicked() || (may_close && keys.just_pressed(&Action::Back)) {
        *dialog = Dialog::None;
    }
    Ok(())
}

fn load(ui: &mut egui::Ui, saves: &[SaveFile], error: Option<String>, dialog: &mut Dialog, commands: &mut Commands) {
    ui.set_width(480.0);
    widgets::heading(ui, "Saved Games", 24.0, theme::GOLD);
    if saves.is_empty() {
        widgets::text(
            ui,
            theme::with_keys(ui.ctx(), "There are none yet. {Save} saves during a battle."),
            theme::body(17.0),
            theme::PAPER,
        );
    }
    egui::ScrollArea::vertical().max_height(380.0).min_scrolled_height(380.0).show(ui, |ui| {
        for save in saves {
            ui.horizontal(|ui| {
                if Button::new("Open").named(&format!("Open {}", save.name())).show(ui) {
                    dialog.open_save(save, commands);
                }
                widgets::text(ui, save.name(), theme::body(17.0), theme::PAPER);
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    widgets::text(ui, age(save), theme::italic(15.0), theme::MUTED);
                });
            });
        }
    });
    if let Some(error) = error {
        super::OnScreen::note(ui.ctx(), |noted| noted.tooltip.clone_from(&error));
        widgets::text(ui, error, theme::body(16.0), theme::ALARM);
    }
    ui.add_space(8.0);
    close_button(ui, dialog);
}

fn age(save: &SaveFile) -> String {
    match save.written.elapsed().unwrap_or_default().as_secs() / 60 {
        0 => "just now".into(),
        minutes @ 1..60 => format!("{} ago", count(minutes, "minute")),
        minutes @ 60..1440 => format!("{} ago", count(minutes / 60, "hour")),
        minutes => format!("{} ago", count(minutes / 1440, "day")),
    }
}

fn abandon(ui: &mut egui::Ui, reason: &str, dialog: &mut Dialog, commands: &mut Commands) {
    ui.set_width(440.0);
    widgets::heading(ui, "This game cannot be kept", 22.0, theme::GOLD);
    widgets::text(ui, reason, theme::body(16.0), theme::ALARM);
    ui.horizontal(|ui| {
        if Button::new("Stay").size(140.0, 34.0).lit(true).show(ui) {
            *dialog = Dialog::None;
        }
        if Button::new("Leave and lose it").size(140.0, 34.0).show(ui) {
            commands.queue(show_menu);
        }
    });
}
