//! Fighting a battle on a real table: its sheet, and the form for its result.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::contact;
use crate::{
    app::{
        art::{Art, Colours},
        base::{
            shelf,
            states::{Dialog, Dialogs},
        },
        orders::map::{MapControls, MapControlsItem},
        table::MapGame,
        widgets::{self, AddDialog, Button, Modal, OnScreen, pickers, theme},
    },
    content::ResultForm,
    print,
    rules::{ids::UnitId, setup::Setup, side::Side},
    words::capitalised,
};

const DIALOG: Dialog = Dialog::named("real table");

pub fn plugin(app: &mut App) {
    app.add_dialog(DIALOG, draw);
}

/// It outlasts the dialog, so that closing that loses no figures.
#[derive(Component)]
pub struct Entry {
    setup: Arc<Setup>,
    form: ResultForm,
    is_a_correction: bool,
    trouble: Option<String>,
}

/// For the battle at hand.
pub fn open(controls: &MapControlsItem, commands: &mut Commands) {
    let Some(setup) = controls.game.view().battle_at_hand() else { return };
    commands.entity(controls.table).queue(|mut table: EntityWorldMut| {
        if table.get::<Entry>().is_none_or(|entry| entry.is_a_correction || entry.setup.scenario != setup.scenario) {
            table.insert(Entry {
                form: ResultForm::blank(&setup.scenario),
                setup,
                is_a_correction: false,
                trouble: None,
            });
        }
    });
    commands.queue(DIALOG);
}

/// For the last result, if there is still time.
pub fn correct(table: Entity, game: &MapGame, commands: &mut Commands) {
    if let Some((setup, result)) = game.result_to_correct() {
        commands.entity(table).insert(Entry {
            setup,
            form: ResultForm::of(&result),
            is_a_correction: true,
            trouble: None,
        });
        commands.queue(DIALOG);
    }
}

fn draw(
    mut modal: Modal,
    table: Single<(MapControls, &mut Entry)>,
    mut art: ResMut<Art>,
    mut commands: Commands,
) -> Result {
    let (mut controls, mut entry) = table.into_inner();
    modal.show(|ui, dialogs| contents(ui, &mut art, &mut controls, &mut entry, dialogs, &mut commands))
}

fn contents(
    ui: &mut Ui,
    art: &mut Art,
    controls: &mut MapControlsItem,
    entry: &mut Entry,
    dialogs: &mut Dialogs,
    commands: &mut Commands,
) {
    let setup = entry.setup.clone();
    let scenario = &setup.scenario;
    ui.set_width(760.0);
    widgets::heading(ui, &format!("{}, on your table", scenario.title), 24.0, theme::GOLD);
    if entry.is_a_correction {
        widgets::text(
            ui,
            "This takes the place of the result that you entered, and undoes any march since.",
            theme::body(16.0),
            theme::PAPER,
        );
    } else {
        pickers::line(ui, 44.0, |ui| {
            if Button::new("Print the field").size(150.0, 36.0).show(ui)
                && let Some(sheet) = print::table_sheet(controls.game.view())
            {
                commands.insert_resource(shelf::export(
                    &format!("{} {}", scenario.title, scenario.subtitle),
                    "html",
                    &sheet,
                ));
            }
            let first = setup.deploys_first.map_or("", |side| &scenario.armies[side].name);
            let advice = format!(
                "The sheet has the ground and both armies; {first} must set up first. Fight it by any rules, and take as \
                 long as you like: Continue, on the main menu, comes back here."
            );
            ui.add(egui::Label::new(widgets::lettering::label(advice, theme::body(15.5), theme::PAPER)).wrap());
        });
    }
    widgets::section(ui, "Who won");
    let [red, black] = scenario.armies.0.each_ref().map(|army| capitalised(&army.name));
    let winners = [(Some(Some(Side::Red)), &*red), (Some(None), "A draw"), (Some(Some(Side::Black)), &*black)];
    pickers::row(ui, "winner", &mut entry.form.winner, &winners);
    widgets::section(ui, "Figures lost");
    egui::ScrollArea::vertical().max_height(300.0).min_scrolled_height(300.0).show(ui, |ui| {
        ui.columns_const(|columns: &mut [Ui; 2]| {
            for (ui, side) in columns.iter_mut().zip(Side::BOTH) {
                ui.spacing_mut().item_spacing.y = 1.0;
                for general in scenario.leaders_of(side) {
                    let troops = scenario.formations_under(general).flat_map(|id| scenario.members(id));
                    [general].into_iter().chain(troops).for_each(|id| row(ui, art, entry, id));
                }
            }
        });
    });
    pickers::labelled(ui, "Fought at", 80.0, |ui| {
        widgets::text_field(ui, "place", &mut entry.form.place, "for the diary, such as the club", 380.0)
    });
    if let Some(trouble) = &entry.trouble {
        OnScreen::note(ui.ctx(), |noted| noted.notes.push(trouble.clone()));
        widgets::text(ui, trouble, theme::bold(16.0), theme::ALARM);
    }
    ui.horizontal(|ui| {
        if Button::new("Back").size(150.0, 36.0).show(ui) {
            dialogs.open(if entry.is_a_correction { Dialog::NONE } else { contact::DIALOG });
        }
        if Button::new("Enter the result").size(ui.available_width(), 36.0).lit(true).show(ui) {
            let entered = entry.form.read(scenario).and_then(|result| {
                controls
                    .game
                    .enter_result(&result, entry.is_a_correction, &mut controls.playback)
                    .map_err(|it| it.to_string())
            });
            entry.trouble = entered.err();
            if entry.trouble.is_none() {
                dialogs.close();
            }
        }
    });
}

fn row(ui: &mut Ui, art: &mut Art, entry: &mut Entry, id: UnitId) {
    let scenario = &entry.setup.scenario;
    let unit = scenario.unit(id);
    let typed = &mut entry.form.losses[id.index()];
    let name = format!("lost {}", id.0);
    pickers::line(ui, 30.0, |ui| {
        widgets::badge(ui, art, Colours::of(scenario, unit.side), if unit.is_leader() { 18.0 } else { 10.0 });
        let ink = if unit.is_leader() { theme::GOLD } else { theme::PAPER };
        let room = egui::vec2(if unit.is_leader() { 222.0 } else { 230.0 }, 28.0);
        let (rect, _) = ui.allocate_exact_size(room, egui::Sense::hover());
        let label = ui.painter().layout_job(widgets::lettering::line(&unit.name, theme::body(16.0), ink));
        ui.painter_at(rect).galley(rect.left_center() - egui::vec2(0.0, label.size().y / 2.0), label, ink);
        if !unit.is_leader() {
            widgets::text_field(ui, &name, typed, "0", 44.0);
            widgets::note(ui, format!("of {}", unit.kind.strength));
        } else if Button::new(if typed.is_empty() { "Unhurt" } else { "Fallen" })
            .tip("Click if he fell, or was taken")
            .named(&name)
            .size(84.0, 26.0)
            .lit(!typed.is_empty())
            .show(ui)
        {
            *typed = if typed.is_empty() { unit.kind.strength.to_string() } else { String::new() };
        }
    });
}
