//! The campaign screen's top and bottom bars.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, Align, Layout, Ui, vec2};

use super::{contact, menu, peace, real_table};
use crate::{
    app::{
        art::{Art, Colours},
        base::states::Dialogs,
        orders::map::MapControlsItem,
        widgets::{
            self, Button,
            parts::{self, Prompt, say},
            theme,
        },
    },
    rules::{
        campaign::{CampaignCommand, CampaignEvent, CampaignQuestion, STAGES},
        side::Side,
    },
    words::{campaign_outcome, capitalised, count, formation_name},
};

const NATION_WIDTH: f32 = 236.0;

pub fn top(ui: &mut Ui, art: &mut Art, controls: &MapControlsItem) {
    let situation = controls.playback.shown();
    let theatre = &situation.theatre;
    let stage = match controls.playback.current() {
        Some((
            CampaignEvent::Card { .. }
            | CampaignEvent::Joker { .. }
            | CampaignEvent::Cut(_)
            | CampaignEvent::Discard { .. },
            _,
        )) => Some(0),
        Some((CampaignEvent::March { .. } | CampaignEvent::Town { .. }, _)) => Some(1),
        Some((CampaignEvent::Recover { .. } | CampaignEvent::Recruit { .. }, _)) => Some(3),
        _ => controls.game.view().stage_index(),
    };
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        parts::masthead(ui, art, &theatre.title, &theatre.subtitle);
        parts::clock(ui, "TURN", situation.turn, theatre.turns).on_hover_text("A turn is two days.");
        parts::stage_strip(ui, &STAGES, stage, ui.available_width() - 2.0 * (NATION_WIDTH + 38.0));
        ui.add_space(10.0);
        for side in Side::BOTH {
            widgets::badge(ui, art, Colours::of_nation(&situation.theatre, side), 24.0);
            ui.allocate_ui_with_layout(vec2(NATION_WIDTH - 10.0, 40.0), Layout::top_down(Align::Min), |ui| {
                ui.set_width(NATION_WIDTH - 10.0);
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                if theme::is_club(ui.ctx()) {
                    widgets::heading(ui, &capitalised(&theatre.nations[side].name), theme::BACK_ROW, theme::PAPER);
                    let holdings =
                        format!("{} figures, {}", situation.strength(side), count(situation.towns_held(side), "town"));
                    ui.add_space(-6.0);
                    widgets::text(ui, holdings, theme::body(theme::BACK_ROW), theme::GOLD);
                    return;
                }
                ui.horizontal(|ui| {
                    widgets::heading(ui, &capitalised(&theatre.nations[side].name), 15.0, theme::PAPER);
                    if situation.is_halted(side) {
                        let left = count(situation.halted_until[side] + 1 - situation.turn, "turn");
                        widgets::text(ui, format!("halted {left}"), theme::bold(14.5), theme::ALARM);
                    }
                });
                let towns = count(situation.towns_held(side), "town");
                widgets::text(
                    ui,
                    format!("{} cards, {} figures, {towns}", capitalised(side.colour()), situation.strength(side)),
                    theme::body(14.5),
                    theme::MUTED,
                );
            });
        }
    });
}

pub fn bottom(ui: &mut Ui, controls: &mut MapControlsItem, dialogs: &mut Dialogs, commands: &mut Commands) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let button = |label| Button::new(label).size(160.0, 32.0);
        let is_settled = controls.playback.is_caught_up();
        let (button, opens) = match (controls.choice.proposed, controls.question()) {
            _ if controls.playback.shown().outcome.is_some() => (button("Result").lit(true), Some(peace::DIALOG)),
            _ if is_settled && controls.game.view().contact().is_some() => {
                (button("To battle").lit(true), Some(contact::DIALOG))
            }
            _ if is_settled && controls.game.withholds_card() => (button("Next card").lit(true).tip("{End}"), None),
            (Some(CampaignCommand::Disband(_)), _) => (button("Disband it").lit(true), None),
            (Some(_), _) => (button("March and fight").lit(true), None),
            (None, question) => (
                button("Pass")
                    .enabled(question == Some(CampaignQuestion::WhereToMarch))
                    .tip("Decline the moves that are left ({End})"),
                None,
            ),
        };
        if button.show(ui) {
            opens.map_or_else(|| controls.end(), |opened| dialogs.open(opened));
        }
        let undo = Button::new("Undo").size(66.0, 32.0).enabled(controls.game.can_undo());
        if undo.tip("Take back a march, as far as the last card, die or marker ({Undo})").show(ui) {
            controls.undo();
        }
        if controls.game.has_a_result_to_correct()
            && Button::new("Correct").size(80.0, 32.0).tip("Change the result from your table").show(ui)
        {
            real_table::correct(controls.table, &controls.game, commands);
        }
        if controls.playback.shown().theatre.hides_movement() {
            let feint = Button::new("Feint").size(66.0, 32.0).enabled(controls.can_feint()).lit(controls.choice.feints);
            controls.choice.feints ^= feint.tip("Send the dummy off first, while the troops stay").show(ui);
        }
        if Button::new("Menu").size(66.0, 32.0).tip("Save, load and players ({Back})").show(ui) {
            dialogs.open(menu::DIALOG);
        }
        ui.add_space(6.0);
        parts::speed_buttons(ui, &mut controls.playback.speed);
        controls.playback.is_paused ^= parts::pause_button(ui, controls.playback.is_paused);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| parts::show_prompt(ui, &prompt(controls)));
    });
}

fn prompt(controls: &MapControlsItem) -> Prompt {
    let campaign = controls.game.view();
    let situation = controls.playback.shown();
    let name = |id| match campaign.whereabouts().is_dummy(id, &situation.theatre) {
        true => format!("The dummy of {}", situation.theatre.division(id).name),
        false => formation_name(&situation.theatre, id),
    };
    if let Some(prompt) = parts::noticed(&controls.notice) {
        return prompt;
    }
    if let Some(outcome) = campaign_outcome(situation) {
        return say("The war is over.", outcome);
    }
    if let Some(fight) = campaign.contact().filter(|_| controls.playback.is_caught_up()) {
        return say(
            format!("{} must attack {}.", name(fight.attacker), name(fight.defender)),
            if controls.game.can_undo() {
                "Fight it now, or undo the march."
            } else {
                "The battle must be fought now."
            },
        );
    }
    if let Some(side) = controls.game.curtain().filter(|_| controls.playback.is_caught_up()) {
        return say(format!("{} to decide.", capitalised(&situation.theatre.nations[side].name)), "Raise the curtain.");
    }
    if controls.game.withholds_card() && controls.playback.is_caught_up() {
        return match controls.game.has_a_result_to_correct() {
            true => say("The result is entered.", "Correct any slip before you call for the next card."),
            false => say("Is that march final?", "Undo it, or call for the next card."),
        };
    }
    let Some((question, (side, _))) = controls.question().zip(campaign.decision()) else {
        return if controls.playback.is_paused {
            say("Paused.", "{Pause} goes on.")
        } else {
            say("", format!("{}.", situation.date()))
        };
    };
    let nation = capitalised(&situation.theatre.nations[side].name);
    match (controls.choice.proposed, question, controls.choice.formation) {
        (Some(CampaignCommand::Disband(id)), ..) => {
            say(format!("Disband {}?", name(id)), "Its men go into the pool. Click again to confirm.")
        }
        (Some(command), ..) => {
            let foes: Vec<String> = campaign.foes_of(command).into_iter().map(name).collect();
            say(format!("It must give battle to {}.", foes.join(" and ")), "Click again to confirm.")
        }
        (_, CampaignQuestion::WhatToDisband, _) => {
            say(format!("The pool of {nation} is empty."), "Losses are owed, so click a formation to disband.")
        }
        (_, CampaignQuestion::WhomToFight, _) => say("It must fight them all.", "Click the enemy to fight next."),
        (_, CampaignQuestion::WhereToMarch, None) => {
            say(format!("{nation} to march."), "Click one of the lit formations.")
        }
        (_, CampaignQuestion::WhereToMarch, Some(id)) => {
            let paid_for = campaign.grant().map_or(0, |grant| grant.in_hand(id));
            match campaign.squares_for(id) {
                0 => say(format!("{} can go no further.", name(id)), "Click another formation, or pass."),
                _ if controls.choice.feints => {
                    say(format!("{} will stay.", name(id)), "Click where its dummy is to go.")
                }
                _ if paid_for > 0 => {
                    say(format!("{} may go {} free.", name(id), count(paid_for, "square")), "Its twin has paid.")
                }
                squares => say(
                    format!("{} may go {}.", name(id), count(squares, "square")),
                    "Click a marked square. A red one starts a battle.",
                ),
            }
        }
    }
}
