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
        panels::options,
        widgets::{self, AddDialog, Button, Modal, pickers, theme},
    },
    content::{Choices, Document, Library, Start, parse_option, shelf::Kind},
    launch::fresh_seed,
    rules::{campaign, options::Options, side::Side},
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
        changes: default(),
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
    /// For the map alone, even where the battles have an option of the same name.
    changes: Options,
    seed: String,
}

fn contents(
    ui: &mut Ui,
    form: &mut CampaignForm,
    catalogue: &Catalogue,
    dialogs: &mut Dialogs,
    commands: &mut Commands,
) {
    ui.set_width(760.0);
    widgets::heading(ui, "A New Campaign", 24.0, theme::GOLD);
    egui::ScrollArea::vertical().max_height(100.0).min_scrolled_height(100.0).show(ui, |ui| {
        if let Some(listing) = pickers::shelf(ui, catalogue, Kind::Campaign, &form.campaign) {
            form.campaign.clone_from(&listing.key);
            form.changes = default();
        }
    });
    let document = catalogue.find(Kind::Campaign, &form.campaign).and_then(|listing| listing.document.as_ref().ok());
    let Some(Document::Campaign(file)) = document else { return dialogs.close() };
    let mut file = file.clone();
    let stated = std::mem::replace(&mut file.theatre.options, form.changes.clone());
    file.theatre.options.fall_back_on(&stated);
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
    egui::ScrollArea::vertical().id_salt("options").max_height(200.0).min_scrolled_height(200.0).show(ui, |ui| {
        let listed = campaign::all_options().filter(|spec| theatre.heeds(spec) || theatre.options.is_changed(spec));
        let change = options::each(ui, &theatre.options, None, listed);
        if let Some((spec, value)) = change
            .and_then(|(key, typed)| parse_option(&campaign::all_options().collect::<Vec<_>>(), &key, &typed).ok())
        {
            form.changes.set(spec, value);
        }
    });
    let start = Library::built_in().start_from(&form.campaign, &Document::Campaign(file.clone()), &Choices::default());
    for trouble in
        start.as_ref().map_or_else(|problems| vec![problems.to_string()], Start::warnings).into_iter().take(2)
    {
        widgets::text(ui, trouble, theme::bold(15.0), theme::ALARM);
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
            && let (Some(seed), Ok(start)) = (game, start)
        {
            let seed = if form.seats.is_honest { fresh_seed() } else { seed };
            commands.trigger(GoTo::game(start.game(form.seats.clone(), seed, true)));
        }
    });
}
