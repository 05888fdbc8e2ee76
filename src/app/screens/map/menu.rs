//! The menu in the middle of a campaign.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::help;
use crate::{
    app::{
        art::{Art, Colours},
        base::states::{Dialog, Dialogs},
        dialogs::game_menu::{common_entries, half, heading, player, ways_out},
        navigation::{GoTo, WayBack},
        orders::map::{MapControls, MapControlsItem},
        widgets::{AddDialog, Modal, pickers},
    },
    rules::side::Side,
};

pub const DIALOG: Dialog = Dialog::named("campaign");

pub fn plugin(app: &mut App) {
    app.add_dialog(DIALOG, draw);
}

fn draw(
    mut modal: Modal,
    mut controls: Single<MapControls>,
    mut art: ResMut<Art>,
    way_back: Res<WayBack>,
    mut commands: Commands,
) -> Result {
    modal.show(|ui, dialogs| contents(ui, &mut art, &mut controls, &way_back, dialogs, &mut commands))
}

fn contents(
    ui: &mut Ui,
    art: &mut Art,
    controls: &mut MapControlsItem,
    way_back: &WayBack,
    dialogs: &mut Dialogs,
    commands: &mut Commands,
) {
    let theatre = controls.playback.shown().theatre.clone();
    heading(ui, &theatre.title, controls.game.seed(), &controls.game.seats, dialogs);
    ui.horizontal_wrapped(|ui| {
        common_entries(ui, || controls.game.save(), &mut controls.notice, help::DIALOG, dialogs, commands);
        if half("Replay so far").show(ui) {
            commands.trigger(GoTo::replay(controls.game.save(), 0, controls.game.save()).keeping_the_game());
        }
    });
    ways_out(ui, way_back, commands);
    for side in Side::BOTH {
        let nation = &theatre.nations[side];
        player(ui, art, &nation.name, Colours::of_uniform(&nation.uniform, side), &mut controls.game.seats);
    }
    ui.add_space(6.0);
    pickers::tick(ui, &mut controls.game.resolves_battles, "Resolve battles at once, without asking");
    pickers::tick(ui, &mut controls.game.confirms_cards, "Hold the next card while I can undo");
}
