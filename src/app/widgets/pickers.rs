//! Ways of choosing one thing from several.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, Ui};

use super::{Button, OnScreen, theme};
use crate::{
    ai::{Player, Seats},
    app::{
        base::catalogue::{Catalogue, Listing},
        widgets,
    },
    content::shelf::Kind,
    rules::side::Side,
};

/// Buttons that share a row equally. For the probe, each is named by `name` and its label.
pub fn row<T: PartialEq + Clone>(ui: &mut Ui, name: &str, value: &mut T, choices: &[(T, &str)]) -> bool {
    let width = (ui.available_width() + 4.0) / choices.len() as f32 - 4.0;
    let before = value.clone();
    line(ui, 30.0, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (choice, label) in choices {
            if Button::new(label)
                .named(format!("{name} {label}").trim())
                .fixed(width, 30.0)
                .lit(value == choice)
                .show(ui)
            {
                *value = choice.clone();
            }
        }
    });
    *value != before
}

/// A list that drops down. The place of the label that was picked.
pub fn list<S: AsRef<str>>(
    ui: &mut Ui,
    name: &str,
    now: &str,
    width: f32,
    labels: impl IntoIterator<Item = S>,
) -> Option<usize> {
    let mut picked = None;
    let list = egui::ComboBox::from_id_salt(name).selected_text(now).width(width).truncate();
    let shown = ui.allocate_ui(egui::vec2(width, 26.0), |ui| {
        list.show_ui(ui, |ui| {
            for (index, label) in labels.into_iter().enumerate() {
                let response = ui.selectable_label(label.as_ref() == now, label.as_ref());
                widgets::name_widget(ui, &format!("{name}: {}", label.as_ref()), response.rect);
                picked = picked.or(response.clicked().then_some(index));
            }
        })
    });
    widgets::name_widget(ui, name, shown.inner.response.rect);
    picked
}

/// The key of the ruleset, gun or battle that was picked.
pub fn listed(ui: &mut Ui, name: &str, now: &str, width: f32, catalogue: &Catalogue, kind: Kind) -> Option<String> {
    let picked = list(ui, name, now, width, catalogue.usable(kind).map(|listing| &listing.title))?;
    catalogue.usable(kind).nth(picked).map(|listing| listing.key.clone())
}

/// The same, where the battle's own will do.
pub fn own_or_listed(ui: &mut Ui, chosen: &mut Option<String>, catalogue: &Catalogue, kind: Kind) {
    const ITS_OWN: &str = "The battle's own";
    let now = chosen.as_deref().map_or(ITS_OWN, |key| catalogue.title(kind, key));
    let titles = [ITS_OWN].into_iter().chain(catalogue.usable(kind).map(|listing| listing.title.as_str()));
    if let Some(picked) = list(ui, kind.name(), now, ui.available_width(), titles) {
        *chosen = picked.checked_sub(1).and_then(|index| catalogue.usable(kind).nth(index)).map(|it| it.key.clone());
    }
}

pub fn labelled<T>(ui: &mut Ui, label: &str, width: f32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    line(ui, 30.0, |ui| {
        let (rect, _) = ui.allocate_exact_size(egui::vec2(width, 26.0), egui::Sense::hover());
        ui.painter_at(rect).text(rect.left_center(), egui::Align2::LEFT_CENTER, label, theme::bold(15.5), theme::PAPER);
        contents(ui)
    })
}

/// A row whose height is known from the start, so that all that is in it lines up.
pub fn line<T>(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let size = egui::vec2(ui.available_size_before_wrap().x, height);
    ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), contents).inner
}

/// Whether it was moved. egui's own misses a click that begins and ends within one frame.
pub fn slider(ui: &mut Ui, name: &str, value: &mut usize, most: usize, width: f32) -> bool {
    let before = *value;
    ui.spacing_mut().slider_width = width;
    let response = ui.add(egui::Slider::new(value, 0..=most).show_value(false).trailing_fill(true));
    widgets::name_widget(ui, name, response.rect);
    let is_nudged =
        ui.input(|input| input.key_pressed(egui::Key::ArrowLeft) || input.key_pressed(egui::Key::ArrowRight));
    if is_nudged && response.has_focus() {
        // In its first frame with the keyboard, egui would also take the arrow as leading to the next widget.
        ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    }
    let click = ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.primary_clicked()));
    if let Some(point) = click.filter(|_| response.contains_pointer() && !response.changed()) {
        *value =
            (egui::remap_clamp(point.x, response.rect.x_range().shrink(7.0), 0.0..=1.0) * most as f32).round() as usize;
    }
    *value != before
}

pub fn stepper(ui: &mut Ui, name: &str, number: &mut i64, allowed: RangeInclusive<i64>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let step = |ui: &mut Ui, label, to: i64| {
            let is_pressed = Button::new(label)
                .named(&format!("{name} {label}"))
                .fixed(20.0, 22.0)
                .enabled(allowed.contains(&to))
                .show(ui);
            is_pressed.then_some(to)
        };
        let less = step(ui, "−", *number - 1);
        ui.add_sized([20.0, 22.0], egui::Label::new(number.to_string()).extend());
        *number = step(ui, "+", *number + 1).or(less).unwrap_or(*number);
    });
}

pub fn tick(ui: &mut Ui, is_on: &mut bool, label: &str) {
    let response = ui.checkbox(is_on, label);
    widgets::name_widget(ui, label, response.rect);
}

/// Whether the game is to be an honest one, which takes a seed that nobody has seen.
pub fn honesty(ui: &mut Ui, seats: &mut Seats) {
    let tip = "One save, kept up as you play, so that reloading shows no card in advance. The seed is secret, \
               and the packs cannot be stacked.";
    ui.scope(|ui| tick(ui, &mut seats.is_honest, "An honest game")).response.on_hover_text(tip);
}

/// Buttons two abreast for the files that can be used, and the errors of those that cannot.
pub fn shelf<'a>(ui: &mut Ui, catalogue: &'a Catalogue, kind: Kind, now: &str) -> Option<&'a Listing> {
    let mut picked = None;
    let width = (ui.available_width() - 8.0) / 2.0;
    for pair in catalogue.usable(kind).collect::<Vec<_>>().chunks(2) {
        ui.horizontal(|ui| {
            for &listing in pair {
                let tip =
                    format!("{}\n{}", listing.title, if listing.is_file() { &listing.key } else { &listing.about });
                if Button::new(&listing.title)
                    .named(listing.id())
                    .fixed(width, 28.0)
                    .tip(&tip)
                    .lit(listing.key == now)
                    .show(ui)
                {
                    picked = Some(listing);
                }
            }
        });
    }
    broken_files(ui, catalogue, kind);
    picked
}

pub fn broken_files(ui: &mut Ui, catalogue: &Catalogue, kind: Kind) {
    for (listing, problems) in catalogue.of(kind).filter_map(|it| Some((it, it.document.as_ref().err()?))) {
        let Some(first) = problems.0.first() else { continue };
        let line = first.line.map(|line| format!(", line {line}")).unwrap_or_default();
        let more = if problems.0.len() > 1 { format!(" (and {} more)", problems.0.len() - 1) } else { String::new() };
        let words = format!("{}{line}: {}{more}", listing.title, first.cause);
        OnScreen::note(ui.ctx(), |noted| noted.tooltip += &words);
        widgets::text(ui, words, theme::body(14.5), theme::ALARM).on_hover_text(&listing.about);
    }
}

/// A button for each of these kinds of player.
pub fn players(ui: &mut Ui, side: Side, player: &mut Player, choices: &[Player]) {
    let width = (ui.available_width() + 4.0) / choices.len() as f32 - 4.0;
    line(ui, 30.0, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for &choice in choices {
            let (label, tip) = match choice {
                Player::Human => ("Human", "Played at this screen. Two humans take turns at the mouse."),
                Player::Recruit => {
                    ("Recruit", "The computer, with a beginner's faults: it forgets units, and lets its horse run on.")
                }
                Player::Regular => {
                    ("Regular", "The computer. It goes for objectives, uses its guns and keeps its army together.")
                }
                Player::Veteran => {
                    ("Veteran", "The computer, trying each plan against the cards that may come. Hard to beat.")
                }
                Player::Random => ("Random", "The computer, giving any legal order. Easy to beat."),
            };
            let name = format!("{} {}", side.colour(), choice.name());
            if Button::new(label).named(&name).fixed(width, 30.0).lit(*player == choice).tip(tip).show(ui) {
                *player = choice;
            }
        }
    });
}
