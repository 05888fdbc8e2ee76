//! Beginning another draft.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use crate::{
    app::{
        base::{
            catalogue::Catalogue,
            states::{Dialog, Dialogs, Screen},
        },
        navigation::{DraftSource, GoTo},
        widgets::{self, AddDialog, Button, Modal, close_button, theme},
    },
    content::{Library, draft::Draft, shelf::Kind},
};

pub const DIALOG: Dialog = Dialog::named("new draft");

pub fn plugin(app: &mut App) {
    app.add_dialog(DIALOG, draw);
}

fn draw(mut modal: Modal, catalogue: Res<Catalogue>, mut commands: Commands) -> Result {
    modal.show(|ui, dialogs| contents(ui, &catalogue, dialogs, &mut commands))
}

fn contents(ui: &mut Ui, catalogue: &Catalogue, dialogs: &mut Dialogs, commands: &mut Commands) {
    let entry = |label| Button::new(label).fixed(220.0, 30.0);
    ui.set_width(690.0);
    widgets::heading(ui, "Begin With", 24.0, theme::GOLD);
    ui.horizontal(|ui| {
        for (label, kind) in [("A blank battle", Kind::Scenario), ("A blank campaign", Kind::Campaign)] {
            if entry(label).lit(true).show(ui) {
                commands.trigger(GoTo::editor(DraftSource::Text(Draft::blank(kind == Kind::Campaign).into(), kind)));
            }
        }
        if entry("A turn sequence").lit(true).show(ui) {
            commands.trigger(GoTo::screen(Screen::SEQUENCE).returning(super::way_back()));
        }
    });
    egui::ScrollArea::vertical().max_height(420.0).min_scrolled_height(420.0).show(ui, |ui| {
        for (title, is_own) in [("One of your own", true), ("A copy of", false)] {
            let listings = catalogue.of(Kind::Scenario).chain(catalogue.of(Kind::Campaign));
            let listings: Vec<_> = listings.filter(|listing| listing.is_file() == is_own).collect();
            if !listings.is_empty() {
                widgets::section(ui, title);
            }
            ui.horizontal_wrapped(|ui| {
                for listing in listings {
                    if Button::new(&listing.title).fixed(220.0, 30.0).named(listing.id()).tip(&listing.about).show(ui) {
                        let copy =
                            Library::text_of(&listing.key).map(|text| DraftSource::Text(text.into(), listing.kind));
                        commands.trigger(GoTo::editor(copy.unwrap_or(DraftSource::File(listing.key.clone().into()))));
                    }
                }
            });
        }
    });
    close_button(ui, dialogs);
}
