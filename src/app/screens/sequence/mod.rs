//! The editor's form for a turn sequence.

mod form;
mod preview;
mod recovery;
mod sheet;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align, Layout, Ui},
};

use sheet::Sheet;

use crate::{
    ai::{Player, Seats},
    app::{
        art::Art,
        base::{bindings::Action, catalogue::Catalogue, keyboard::Keys, messages::Toast, states::Screen},
        dialogs::add_stop::{self, AddSnapshot, Snapshot},
        navigation::{AddScreen, Arrival, GoTo, WayBack},
        widgets::{Button, parts, pickers, theme, window_ui},
    },
    content::{
        Choices, Document,
        programme::{Enclosure, Show, Stop},
        save::Save,
        shelf::Kind,
    },
    launch::fresh_seed,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(recovery::plugin)
        .add_screen(Screen::SEQUENCE, |_, _| Some(Arrival::default()), draw)
        .add_snapshot(Screen::SEQUENCE, snapshot);
}

fn snapshot(world: &mut World) -> Result<Snapshot, String> {
    let mut sheet = world.resource_mut::<Sheet>();
    let name = sheet.trial()?.ruleset.name.clone();
    let stop = Stop { show: Show::Battle { after: 0 }, battle: sheet::BATTLE.into(), ..default() };
    Ok(Snapshot {
        name,
        stop,
        enclosure: Some(Enclosure::Text { kind: Kind::Ruleset, text: sheet.text(), folder: default() }),
    })
}

fn draw(
    mut contexts: EguiContexts,
    mut sheet: ResMut<Sheet>,
    mut catalogue: ResMut<Catalogue>,
    way_back: Res<WayBack>,
    keys: Res<Keys>,
    mut art: ResMut<Art>,
    mut commands: Commands,
) -> Result {
    let mut ui = window_ui(contexts.ctx_mut()?);
    egui::Panel::top("top").exact_size(54.0).frame(theme::bar()).show(&mut ui, |ui| {
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let state = if sheet.has_unsaved_work() { "The editor, with unsaved work" } else { "The editor" };
            parts::masthead(ui, &mut art, "A Turn Sequence", state);
            begin_with(ui, &mut sheet, &mut catalogue, &mut commands);
            let save =
                Button::new("Save").lit(sheet.has_unsaved_work()).tip("Among your rulesets, for any battle ({Save})");
            if save.show(ui) || keys.just_pressed(Action::Save) {
                let saved = sheet.save(&mut catalogue);
                commands
                    .insert_resource(saved.map_or_else(Toast::trouble, |key| Toast::news(format!("Saved as {key}"))));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ways_out(ui, &mut sheet, &mut catalogue, &way_back, &mut commands)
            });
        });
    });
    egui::Panel::left("form").exact_size(760.0).resizable(false).frame(theme::column()).show(&mut ui, |ui| {
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| form::show(ui, &mut sheet));
    });
    egui::CentralPanel::default()
        .frame(theme::column().fill(theme::PAPER))
        .show(&mut ui, |ui| preview::show(ui, &mut art, &mut sheet));
    Ok(())
}

/// Work in hand is saved first, and stays if it cannot be.
fn begin_with(ui: &mut Ui, sheet: &mut Sheet, catalogue: &mut Catalogue, commands: &mut Commands) {
    let written = catalogue.usable(Kind::Ruleset).filter_map(|listing| match &listing.document {
        Ok(Document::Ruleset(file)) if file.ruleset.recipe.is_some() => Some((listing, file)),
        _ => None,
    });
    let written: Vec<_> = written.collect();
    let titles = ["A blank one"].into_iter().chain(written.iter().map(|(listing, _)| listing.title.as_str()));
    let Some(picked) = pickers::list(ui, "begin with", "Begin with…", 170.0, titles) else { return };
    let other = picked.checked_sub(1).map_or_else(Sheet::default, |at| Sheet::of(written[at].0, written[at].1));
    match sheet.has_unsaved_work().then(|| sheet.save(catalogue)) {
        Some(Err(trouble)) if !std::mem::replace(&mut sheet.was_warned, true) => {
            return commands
                .insert_resource(Toast::trouble(format!("{trouble}\nChoose again to throw this work away.")));
        }
        Some(Ok(key)) => commands.insert_resource(Toast::news(format!("Your work was saved as {key}"))),
        _ => {}
    }
    *sheet = other;
}

/// Laid from the right.
fn ways_out(ui: &mut Ui, sheet: &mut Sheet, catalogue: &mut Catalogue, way_back: &WayBack, commands: &mut Commands) {
    let (label, going) = way_back.or_menu();
    if Button::new(label).tip("The form stays as it is.").show(ui) {
        commands.trigger(going.clone());
    }
    let back = || WayBack::new("Back to the sequence", GoTo::screen(Screen::SEQUENCE).returning(way_back.clone()));
    let trial = sheet.trial().ok();
    if Button::new("Play it").lit(true).enabled(trial.is_some()).tip("Against the computer, in An Even Match.").show(ui)
        && let Some(setup) = trial.clone()
    {
        let game = Save::new(Seats::new(Player::Human, Player::Regular), setup, fresh_seed());
        commands.trigger(GoTo::game(game.into()).returning(back()));
    }
    if Button::new("To the Lab").enabled(trial.is_some()).tip("It is saved first.").show(ui)
        && let Some(setup) = trial
    {
        match sheet.save(catalogue) {
            Ok(key) => {
                commands.trigger(GoTo::what_if(&setup, &Choices { ruleset: Some(key), ..default() }).returning(back()))
            }
            Err(trouble) => commands.insert_resource(Toast::trouble(trouble)),
        }
    }
    add_stop::button(ui, commands);
}
