//! A campaign's dialogs: starting one, coming into contact, and making peace.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::colours;
use crate::{
    ai::{Player, Seats},
    app::{
        art::Art,
        catalogue::Catalogue,
        replay::show_replay,
        saves,
        screens::{fight, show_game},
        ui::{
            Dialog,
            dialogs::close_button,
            game_menu::other_rules,
            pickers, show_menu, theme,
            widgets::{self, Button},
        },
    },
    content::{Choices, Document, Library, shelf::Kind},
    launch::fresh_seed,
    print,
    rules::{campaign, options::OptionKind, side::Side},
    words::{campaign_outcome, capitalised, count},
};

const FIRST_CAMPAIGN: &str = "two-duchies";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CampaignForm {
    campaign: String,
    seats: Seats,
    choices: Choices,
    seed: String,
}

impl Default for CampaignForm {
    fn default() -> Self {
        Self {
            campaign: FIRST_CAMPAIGN.into(),
            seats: Seats::new(Player::Human, Player::Regular),
            choices: default(),
            seed: fresh_seed().to_string(),
        }
    }
}

impl CampaignForm {
    pub fn of(campaign: &str) -> Self {
        Self { campaign: campaign.into(), ..default() }
    }
}

pub fn new_campaign(
    ui: &mut Ui,
    mut form: CampaignForm,
    catalogue: &Catalogue,
    dialog: &mut Dialog,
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
    let Some(document @ Document::Campaign(file)) = document else { return *dialog = Dialog::None };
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
    let mut next = None;
    ui.horizontal(|ui| {
        widgets::text(ui, "Seed", theme::bold(16.0), theme::PAPER);
        widgets::text_field(ui, "seed", &mut form.seed, "a whole number", 150.0);
        if Button::new("Back").size(120.0, 36.0).show(ui) {
            next = Some(Dialog::None);
        }
        let game = form.seed.trim().parse().ok().filter(|_| next.is_none());
        if Button::new("Begin").size(ui.available_width(), 36.0).lit(true).enabled(game.is_some()).show(ui)
            && let (Some(seed), Ok(start)) =
                (game, Library::built_in().start_from(&form.campaign, document, &form.choices))
        {
            commands.queue(show_game(start.game(form.seats.clone(), seed, true)));
        }
    });
    *dialog = next.unwrap_or(Dialog::NewCampaign(Box::new(form)));
}

pub fn contact(
    ui: &mut Ui,
    art: &mut Art,
    seat: &mut MapSeatItem,
    catalogue: &Catalogue,
    dialog: &mut Dialog,
    commands: &mut Commands,
) {
    let campaign = &seat.war.campaign;
    let Some(engagement) = campaign.battle_to_fight() else { return *dialog = Dialog::None };
    let situation = campaign.situation();
    ui.set_width(560.0);
    widgets::heading(ui, &engagement.record.battle().position().scenario().title, 24.0, theme::GOLD);
    for (id, role) in [(engagement.attacker, "attacks, and must win outright"), (engagement.defender, "defends")] {
        ui.horizontal(|ui| {
            widgets::badge(ui, art, colours(situation, situation.division(id).side), 20.0);
            widgets::text(ui, &situation.theatre.division(id).name, theme::bold(17.0), theme::PAPER);
            widgets::text(
                ui,
                format!("with {}, {role}.", count(situation.division(id).strength(), "figure")),
                theme::body(17.0),
                theme::PAPER,
            );
        });
    }
    widgets::section(ui, "Fought under");
    if let Some(rules) = other_rules(ui, catalogue, campaign.rules(), "", situation.theatre.unit_types(), commands) {
        seat.war.campaign.change_rules(rules);
    }
    ui.checkbox(&mut seat.choice.resolves_battles, "Resolve later battles at once, without asking");
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        let entry = |label| Button::new(label).size(134.0, 36.0);
        if entry("See the map").show(ui) {
            *dialog = Dialog::None;
        }
        if entry("Resolve").tip("The computer fights it for both sides, at once.").show(ui) {
            seat.war.resolve_battle();
            *dialog = Dialog::None;
        }
        if entry("Watch").show(ui) {
            commands.queue(fight(seat.war.0.clone(), seat.war.players.all_computer()));
        }
        if entry("Fight").lit(true).enabled(seat.war.players.has_human()).show(ui) {
            commands.queue(fight(seat.war.0.clone(), seat.war.players.clone()));
        }
    });
}

pub fn peace(ui: &mut Ui, art: &mut Art, seat: &MapSeatItem, dialog: &mut Dialog, commands: &mut Commands) {
    let situation = seat.playback.shown();
    let winner = situation
        .outcome
        .and_then(|outcome| outcome.winner)
        .map(|side| (side, situation.theatre.nations[side].name.as_str()));
    ui.set_width(680.0);
    ui.vertical_centered(|ui| {
        widgets::picture(ui, art, &widgets::EMBLEM, 64.0);
        widgets::heading(ui, &super::super::result::verdict(winner, &seat.war.players), 36.0, theme::GOLD);
        widgets::text(ui, campaign_outcome(situation).unwrap_or_default(), theme::body(18.0), theme::PAPER);
        ui.add_space(6.0);
        for side in Side::BOTH {
            let (name, won) =
                (capitalised(&situation.theatre.nations[side].name), count(situation.battles_won[side], "battle"));
            let towns = count(situation.towns_held(side), "town");
            widgets::text(
                ui,
                format!("{name} won {won}, lost {} and holds {towns}.", count(situation.losses[side], "figure")),
                theme::body(16.0),
                theme::MUTED,
            );
        }
    });
    ui.add_space(10.0);
    ui.horizontal(|ui| {
        let entry = |label| Button::new(label).size(164.0, 36.0);
        if entry("See the map").show(ui) {
            *dialog = Dialog::None;
        }
        if entry("Replay").show(ui) {
            commands.queue(show_replay(seat.war.save(), seat.war.save(), 0));
        }
        if entry("Export a report").show(ui) {
            let title = format!("{} report", situation.theatre.title);
            commands.insert_resource(saves::export(&title, "html", &print::campaign_report(&seat.war.campaign)));
        }
        if entry("Main menu").lit(true).show(ui) {
            commands.queue(show_menu);
        }
    });
}

pub fn help(ui: &mut Ui, dialog: &mut Dialog) {
    ui.set_width(620.0);
    widgets::heading(ui, "How to Campaign", 24.0, theme::GOLD);
    let topics = [
        (
            "Cards",
            "A card's colour says who marches. A number gives one square, a Jack two, a Queen three and a King five, shared out as you like. An Ace moves every formation one. A Joker may halt its side.",
        ),
        (
            "Marching",
            "Click a formation, then a marked square. Formations march through the edges of squares, and pass through friends. Coming beside an enemy starts a battle, and the loser retreats towards its capital.",
        ),
        (
            "Losses",
            "They come back from your pool in thirds: at once, 6 cards later and 12 cards later. When the pool is empty you must disband a formation. Hover over one to see its units.",
        ),
        ("Keys", "{NextUnit} selects the next formation, the arrows move a cursor, and {Go} clicks at it."),
        (
            "Winning",
            "Stay in the enemy's capital for a full turn, destroy all his formations, or hold more towns on the last day.",
        ),
    ];
    for (title, words) in topics {
        widgets::section(ui, title);
        widgets::text(ui, theme::with_keys(ui.ctx(), words), theme::body(16.0), theme::PAPER);
    }
    close_button(ui, dialog);
}
