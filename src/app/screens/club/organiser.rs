//! Choosing what club mode is to show, and putting a programme in order.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::{Evening, pairing::Pairing};
use crate::{
    app::{
        base::{
            catalogue::Catalogue,
            markers::ClubNight,
            states::{Dialog, Dialogs, Screen},
        },
        dialogs::{
            add_stop::{self, ProgrammeInHand, Proposal, programmes},
            game_menu::club_label,
        },
        navigation::GoTo,
        widgets::{self, AddDialog, Button, Modal, OnScreen, close_button, pickers, theme},
    },
    content::{
        Library, Problems,
        programme::{Programme, ProgrammeFile, RemovedStop, Stop},
        shelf::Shelf,
    },
    platform::{self, files, folder_of},
};

pub const DIALOG: Dialog = Dialog::named("club");

pub fn plugin(app: &mut App) {
    app.init_resource::<Desk>().add_systems(OnEnter(DIALOG), lay_out_the_desk).add_dialog(DIALOG, draw);
}

#[derive(Resource, Default)]
struct Desk {
    pairing: Pairing,
    programmes: Vec<(String, ProgrammeFile)>,
    /// Of the programme in hand, each with its heading.
    stops: Vec<(String, Stop)>,
    /// The stop whose words are being changed.
    selected: Option<usize>,
    /// The latest last.
    removed: Vec<RemovedStop>,
    trouble: String,
}

impl Desk {
    /// After something was done to the programme in hand, with what came of that.
    fn reread(&mut self, in_hand: &mut Option<ProgrammeFile>, result: Result<(), Problems>) {
        self.programmes = programmes();
        *in_hand = in_hand
            .take()
            .filter(|file| files::is_file(&file.0))
            .or(self.programmes.last().map(|(_, file)| file.clone()));
        let read = in_hand.as_ref().map(ProgrammeFile::read).transpose();
        self.trouble = result.err().or(read.as_ref().err().cloned()).map(|it| it.to_string()).unwrap_or_default();
        let stops = read.ok().flatten().into_iter().flat_map(|programme| programme.stops);
        self.stops = stops.map(|stop| (stop.heading(Library::built_in()), stop)).collect();
        self.selected = self.selected.filter(|&place| place < self.stops.len());
    }
}

fn lay_out_the_desk(mut desk: ResMut<Desk>, mut in_hand: ResMut<ProgrammeInHand>) {
    desk.selected = None;
    desk.reread(&mut in_hand.0, Ok(()));
}

fn draw(
    mut modal: Modal,
    mut desk: ResMut<Desk>,
    mut in_hand: ResMut<ProgrammeInHand>,
    evening: Option<Res<Evening>>,
    catalogue: Res<Catalogue>,
    mut club_night: ResMut<ClubNight>,
    mut commands: Commands,
) -> Result {
    modal.show(|ui, dialogs: &mut Dialogs| {
        ui.set_width(1040.0);
        widgets::heading(ui, "Club Mode", 24.0, theme::GOLD);
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(egui::vec2(400.0, 520.0), egui::Layout::top_down(egui::Align::Min), |ui| {
                ui.set_width(400.0);
                the_tour(ui, evening.as_deref(), &mut commands);
                widgets::section(ui, "Side by side");
                desk.pairing.show(ui, &catalogue, &mut commands);
                widgets::section(ui, "Any other game");
                pickers::tick(ui, &mut club_night.0, club_label());
                close_button(ui, dialogs);
            });
            ui.add_space(24.0);
            ui.vertical(|ui| own_programmes(ui, &mut desk, &mut in_hand.0, &mut commands));
        });
    })
}

fn the_tour(ui: &mut Ui, evening: Option<&Evening>, commands: &mut Commands) {
    widgets::section(ui, "The tour");
    widgets::note(ui, "Every ruleset and gun in turn, explained. Page Down goes on, and Page Up goes back.");
    if Button::new("Start the tour").size(ui.available_width(), 34.0).lit(evening.is_none()).show(ui) {
        commands.trigger(GoTo::programme(Programme::tour()));
    }
    if let Some(evening) = evening {
        let label = format!("Go on: {}. {}", evening.at + 1, evening.headings[evening.at]);
        if Button::new(&label).named("Go on").fixed(ui.available_width(), 34.0).lit(true).show(ui) {
            commands.trigger(GoTo::screen(Screen::CLUB));
        }
    }
}

fn own_programmes(ui: &mut Ui, desk: &mut Desk, in_hand: &mut Option<ProgrammeFile>, commands: &mut Commands) {
    let mut result = None;
    widgets::section(ui, "Your programmes");
    widgets::note(
        ui,
        theme::with_keys(
            ui.ctx(),
            "On any screen, {AddStop} adds what you see to a programme, as it is at that moment.",
        ),
    );
    pickers::line(ui, 30.0, |ui| {
        let now = desk
            .programmes
            .iter()
            .find(|(_, file)| Some(file) == in_hand.as_ref())
            .map_or("None yet", |(title, _)| title);
        if let Some(picked) = pickers::list(ui, "programme", now, 290.0, desk.programmes.iter().map(|(title, _)| title))
        {
            *in_hand = Some(desk.programmes[picked].1.clone());
            result = Some(Ok(()));
        }
        if Button::new("Add a page of text").show(ui) {
            commands.insert_resource(Proposal(default()));
            commands.queue(add_stop::DIALOG);
        }
        if Button::new("Copy the tour").tip("As a programme of your own, to cut down.").show(ui) {
            let copy = Shelf::usual().and_then(|shelf| ProgrammeFile::create(&shelf, "My tour", true));
            result = Some(copy.map(|file| *in_hand = Some(file)));
        }
    });
    if let Some(file) = in_hand.clone() {
        let list = egui::ScrollArea::vertical()
            .id_salt("stops")
            .max_height(220.0)
            .min_scrolled_height(220.0)
            .auto_shrink(false);
        result = result.or(list.show(ui, |ui| stops(ui, desk, &file)).inner);
        if let Some(latest) = desk.removed.iter().rposition(|stop| stop.is_from(&file))
            && Button::new("Put back the stop that was removed").named("Put back").show(ui)
        {
            desk.selected = None;
            result = Some(desk.removed[latest].put_back().map(|()| _ = desk.removed.remove(latest)));
        }
        if let Some(place) = desk.selected {
            let (heading, stop) = &mut desk.stops[place];
            let before = stop.clone();
            widgets::text_field(ui, "stop title", &mut stop.title, heading, ui.available_width());
            widgets::text_box(
                ui,
                "stop caption",
                &mut stop.caption,
                "Your caption. Without one, the summary of what is shown.",
                3,
            );
            if *stop != before {
                stop.title = stop.title.chars().take(80).collect();
                desk.trouble =
                    file.reword(place, &stop.title, &stop.caption).err().map(|it| it.to_string()).unwrap_or_default();
            }
        }
        let how = if platform::page().is_some() { "download all that is in" } else { "copy" };
        widgets::note(ui, format!("To give it elsewhere, {how} this folder: {}", folder_of(&file.0).display()));
        if Button::new("Give this programme")
            .size(ui.available_width(), 34.0)
            .lit(true)
            .enabled(!desk.stops.is_empty())
            .show(ui)
        {
            result = Some(Programme::open(&file.0).map(|programme| commands.trigger(GoTo::programme(programme))));
        }
    }
    if let Some(result) = result {
        desk.reread(in_hand, result);
    }
    OnScreen::note(ui.ctx(), |noted| noted.tooltip += &desk.trouble);
    widgets::text(ui, desk.trouble.lines().take(3).collect::<Vec<_>>().join("\n"), theme::body(15.0), theme::ALARM);
}

/// What came of any change.
fn stops(ui: &mut Ui, desk: &mut Desk, file: &ProgrammeFile) -> Option<Result<(), Problems>> {
    let mut result = None;
    ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
    for (place, (heading, stop)) in desk.stops.iter().enumerate() {
        let number = place + 1;
        let label =
            format!("{number}. {} ({})", if stop.title.is_empty() { heading } else { &stop.title }, stop.show.name());
        OnScreen::note(ui.ctx(), |noted| noted.notes.push(label.clone()));
        ui.horizontal(|ui| {
            let row = Button::new(&label).fixed(ui.available_width() - 190.0, 26.0).lit(desk.selected == Some(place));
            if row.named(&format!("stop {number}")).tip("Change its title or its caption.").show(ui) {
                desk.selected = Some(place);
            }
            let mut press = |label, width, is_enabled| {
                Button::new(label).named(&format!("{label} {number}")).fixed(width, 26.0).enabled(is_enabled).show(ui)
            };
            let change = match [
                press("Up", 44.0, place > 0),
                press("Down", 58.0, number < desk.stops.len()),
                press("Remove", 74.0, true),
            ] {
                [true, ..] => file.move_down(place - 1),
                [_, true, _] => file.move_down(place),
                [.., true] => file.remove(place).map(|stop| desk.removed.extend(stop)),
                _ => return,
            };
            desk.selected = None;
            result = Some(change);
        });
    }
    result
}
