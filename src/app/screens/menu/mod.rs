//! The main menu, in front of a battle in full swing.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};

use crate::{
    app::{
        art::Art,
        base::{
            catalogue::Catalogue,
            markers::{Backdrop, Laid},
            states::Screen,
        },
        dialogs::{files, help, load, settings},
        navigation::{AddScreen, Arrival, GoTo, Luggage, MenuEntries, MenuEntry, MenuPlace, Quit},
        orders::advice::guided_game,
        scene::Lens,
        table::table,
        widgets::{self, Button, place_table, theme, window_ui},
    },
    content::{
        Choices, Library,
        shelf::{SaveFile, Shelf},
    },
    lab::under_way,
    launch::fresh_seed,
    platform,
};

pub fn plugin(app: &mut App) {
    app.add_screen(Screen::MENU, open, draw)
        .add_menu_entry(MenuEntry {
            place: MenuPlace::Narrow(50),
            label: "Load",
            tip: None,
            choose: |world| load::DIALOG.apply(world),
        })
        .add_menu_entry(MenuEntry {
            place: MenuPlace::Narrow(60),
            label: if platform::page().is_some() { "Your files" } else { "Open a file" },
            tip: Some("A scenario, campaign, ruleset, gun, programme or save from anywhere."),
            choose: |world| files::DIALOG.apply(world),
        })
        .add_menu_entry(MenuEntry {
            place: MenuPlace::Narrow(70),
            label: "How to play",
            tip: None,
            choose: |world| help::DIALOG.apply(world),
        })
        .add_menu_entry(MenuEntry {
            place: MenuPlace::Narrow(80),
            label: "Settings",
            tip: None,
            choose: |world| settings::DIALOG.apply(world),
        });
}

/// The newest save that would load when the menu opened.
#[derive(Resource)]
struct LatestSave(Option<SaveFile>);

fn open(world: &mut World, _: Luggage) -> Option<Arrival> {
    world.insert_resource(LatestSave(Shelf::usual().ok().and_then(|shelf| shelf.latest()).map(|(file, _)| file)));
    world.resource_mut::<Catalogue>().refresh();
    let library = Library::built_in();
    let setup = library.set_up(library.scenarios.get("even-match")?, &Choices::default()).ok()?;
    Some(Arrival::with((table(under_way(setup, 1, 70)), Backdrop)))
}

fn draw(
    mut contexts: EguiContexts,
    table: Single<(&mut Lens, Has<Laid>)>,
    mut art: ResMut<Art>,
    entries: Res<MenuEntries>,
    latest: Res<LatestSave>,
    mut commands: Commands,
) -> Result {
    let mut ui = window_ui(contexts.ctx_mut()?);
    let frame = egui::Frame::new().fill(theme::PANEL).inner_margin(28);
    egui::Panel::left("menu").exact_size(330.0).resizable(false).frame(frame).show(&mut ui, |ui| {
        ui.vertical_centered(|ui| {
            ui.add_space(((ui.available_height() - 664.0) / 2.0).max(0.0));
            widgets::picture(ui, &mut art, &widgets::EMBLEM, 104.0);
            widgets::heading(ui, "Drumhead", 46.0, theme::GOLD);
            widgets::text(ui, "Toy soldiers, playing cards and cannon", theme::italic(17.0), theme::PAPER);
            ui.add_space(14.0);
            ui.spacing_mut().item_spacing.y = 8.0;
            let entry = |label| Button::new(label).size(274.0, 36.0);
            match &latest.0 {
                Some(save) if entry("Continue").lit(true).tip(&save.name()).show(ui) => {
                    commands.queue(load::open_save(save))
                }
                _ => {}
            }
            if entry("First shots").lit(latest.0.is_none()).tip("A short battle, with a guide at your elbow.").show(ui)
                && let Ok(game) = guided_game(fresh_seed())
            {
                commands.trigger(GoTo::game(game));
            }
            let (wide, narrow) = entries.split_at(entries.partition_point(|it| matches!(it.place, MenuPlace::Wide(_))));
            for offer in wide {
                show_entry(ui, entry(offer.label), offer, &mut commands);
            }
            ui.add_space(6.0);
            ui.horizontal_wrapped(|ui| {
                for offer in narrow {
                    show_entry(ui, Button::new(offer.label).fixed(132.0, 30.0), offer, &mut commands);
                }
            });
            if platform::page().is_none() && Button::new("Quit").size(274.0, 30.0).show(ui) {
                commands.trigger(Quit);
            }
        });
    });
    let (mut lens, is_laid) = table.into_inner();
    place_table(&ui, &mut lens, is_laid);
    Ok(())
}

fn show_entry(ui: &mut egui::Ui, button: Button, entry: &MenuEntry, commands: &mut Commands) {
    if entry.tip.into_iter().fold(button, Button::tip).show(ui) {
        commands.queue(entry.choose);
    }
}
