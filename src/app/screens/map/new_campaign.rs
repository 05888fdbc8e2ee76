//! Choosing a campaign, and who plays it.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use crate::{
    ai::{Player, Seats},
    app::{
        base::{
            catalogue::Catalogue,
            states::{Dialog, Dialogs},
        },
        navigation::{AddScreen, GoTo, MenuEntry, MenuPlace},
        widgets::{self, AddDialog, Button, Modal, pickers, theme},
    },
    content::{Choices, Document, Library, shelf::Kind},
    launch::fresh_seed,
    rules::{campaign, options::OptionKind, side::Side},
    words::capitalised,
};

pub const DIALOG: Dialog = Dialog::named("new campaign");

pub fn plugin(app: &mut App) {
    app.add_menu_entry(MenuEntry {
        place: MenuPlace::Wide(40),
        label: "New campaign",
        tip: None,
        choose: |world| offer(world, FIRST_CAMPAIGN),
    })
    .add_dialog(DIALOG, draw);
}

/// Opens the dialog on the campaign with this key.
pub fn offer(world: &mut World, campaign: &str) {
    world.insert_resource(CampaignForm {
        campaign: campaign.into(),
        seats: Seats::new(Player::Human, Player::Regular),
        choices: default(),
        seed: fresh_seed().to_string(),
    });
    DIALOG.apply(world);
}

fn draw(mut modal: Modal, mut form: ResMut<CampaignForm>, catalogue: Res<Catalogue>, mut commands: Commands) -> Result {
    modal.show(|ui, dialogs| contents(ui, &mut form, &catalogue, dialogs, &mut commands))
}

const FIRST_CAMPAIGN: &str = "two-duchies";

#[derive(Resource)]
struct CampaignForm {
    campaign: String,
    seats: Seats,
    choices: Choices,
    seed: String,
}

fn contents(
    ui: &mut Ui,
    form: &mut CampaignForm,
    catalogue: &Catalogue,
    dialogs: &mut Dialogs,
    commands: &mut Commands,
) {
    ui.set_width(620.0);
    widgets::heading(ui, "A New Campaign", 24.0, theme::GOLD);
    egui::ScrollArea::vertical().max_height(130.0).min_scrolled_height(130.0).show(ui, |ui| {
        if let Some(listing) = pickers::shelf(ui, catalogue, Kind::Campaign, &form.campaign) {
            form.campaign.clone_from(&listing.key);
        }
    });
    let document = catalogue.find(Kind::Campaign, &form.campaign).and_then(|listing| listing.document.as_ref().ok());
    let Some(document @ Document::Campaign(file)) = document else { return dialogs.close() };
    let theatre = &file.theatre;
    widgets::text(ui, theatre.briefing.replace("\n\n", " "), theme::body(16.0), theme::PAPER);
    for side in Side::BOTH {
        ui.horizontal(|ui| {
            ui.add_sized(
                [150.0, 30.0],
                egui::Label::new(theme::capitals(&capitalised(&theatre.nations[side].name), 16.0, theme::GOLD)),
            );
            pickers::players(ui, side, &mut form.seats.sides[side], &Player::ALL);
        });
    }
    for spec in campaign::OPTIONS {
        let OptionKind::Choice(words) = spec.kind else { continue };
        let now = form
            .choices
            .options
            .iter()
            .rfind(|(key, _)| key == spec.key)
            .map_or(theatre.options.get(&spec).to_string(), |(_, word)| word.clone());
        ui.horizontal(|ui| {
            widgets::text(ui, spec.name, theme::bold(16.0), theme::PAPER);
            for &word in words {
                if Button::new(&capitalised(word)).size(0.0, 26.0).lit(now == word).show(ui) {
                    form.choices.options.push((spec.key.into(), word.into()));
                }
            }
        });
        widgets::text(ui, spec.help, theme::body(14.5), theme::MUTED);
    }
    pickers::honesty(ui, &mut form.seats);
    ui.horizontal(|ui| {
        widgets::text(ui, "Seed", theme::bold(16.0), theme::PAPER);
        widgets::text_field(ui, "seed", &mut form.seed, "a whole number", 150.0);
        if Button::new("Back").size(120.0, 36.0).show(ui) {
            dialogs.close();
        }
        let game = form.seed.trim().parse().ok();
        if Button::new("Begin").size(ui.available_width(), 36.0).lit(true).enabled(game.is_some()).show(ui)
            && let (Some(seed), Ok(start)) =
                (game, Library::built_in().start_from(&form.campaign, document, &form.choices))
        {
            let seed = if form.seats.is_honest { fresh_seed() } else { seed };
            commands.trigger(GoTo::game(start.game(form.seats.clone(), seed, true)));
        }
    });
}
