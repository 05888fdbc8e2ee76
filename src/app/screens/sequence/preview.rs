//! The sequence as the help would tell it, and its cards as they would lie. Or else what is wrong with it.

use bevy_egui::egui::{self, Color32, Sense, Ui, vec2};

use super::sheet::Sheet;
use crate::{
    app::{
        art::{Art, Picture},
        widgets::{self, Badged, OnScreen, theme},
    },
    rules::cards::Card,
};

const MOST_CARDS_SHOWN: usize = 56;

pub fn show(ui: &mut Ui, art: &mut Art, sheet: &mut Sheet) {
    let position = match sheet.opening() {
        Ok(position) => position,
        Err(trouble) => {
            OnScreen::note(ui.ctx(), |noted| noted.prompt.clone_from(&trouble));
            widgets::heading(ui, "It cannot be played yet", 22.0, theme::CRIMSON);
            widgets::text(ui, trouble.replace('`', ""), theme::body(18.0), theme::INK);
            return;
        }
    };
    widgets::heading(ui, &format!("In {}", position.scenario().title), 22.0, theme::CRIMSON);
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for warning in position.setup.warnings() {
            widgets::text(ui, warning, theme::bold(16.0), theme::CRIMSON);
        }
        for (step, text) in position.help().0 {
            OnScreen::note(ui.ctx(), |noted| noted.notes.push(text.clone()));
            let step = step.map(|step| step + ": ").unwrap_or_default();
            Badged::of(&step.into(), theme::bold(16.0), theme::INK)
                .and(&text.into(), theme::body(16.0), theme::INK)
                .show(ui, usize::MAX);
        }
        let mut cards: Vec<Card> = position.packs.iter().flat_map(|pack| pack.cards()).collect();
        cards.sort_by_key(|&card| (position.setup.owner_of(card), card));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            for alike in cards.chunk_by(|a, b| a == b).take(MOST_CARDS_SHOWN) {
                let (rect, _) = ui.allocate_exact_size(vec2(75.0, 105.0), Sense::hover());
                widgets::paint_picture(
                    ui.painter(),
                    art,
                    &Picture::of_card(alike[0], &position.setup),
                    rect,
                    0.0,
                    Color32::WHITE,
                );
                if alike.len() > 1 {
                    let at = rect.right_top() + vec2(-16.0, 12.0);
                    widgets::parts::pill(
                        ui.painter(),
                        at,
                        &format!("×{}", alike.len()),
                        15.0,
                        theme::SUNKEN,
                        theme::PAPER,
                    );
                }
            }
        });
    });
}
