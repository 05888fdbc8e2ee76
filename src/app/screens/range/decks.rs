//! The decks that are being compared, and the chart of their odds.

use bevy_egui::egui::{self, Color32, Ui};
use egui_plot::{Line, LineStyle, Points};

use super::Gunnery;
use crate::{
    app::{
        base::catalogue::Catalogue,
        playback::Playback,
        widgets::{self, Button, charts, pickers, theme},
    },
    content::{Document, shelf::Kind},
    rules::gun::{Circumstances, Gun, ShotOutcome},
    words::{capitalised, count},
};

/// The deck in the gun is gold. These are for the others, in the order of the list.
const COLOURS: [Color32; 5] = [
    Color32::from_rgb(0x8f, 0xc7, 0xf0),
    Color32::from_rgb(0xf0, 0x86, 0x78),
    Color32::from_rgb(0x9a, 0xd8, 0x94),
    Color32::from_rgb(0xd0, 0xa8, 0xf0),
    Color32::from_rgb(0xf2, 0xf2, 0xf2),
];
/// As far as the range's table goes.
const FURTHEST: u8 = 12;

pub struct OddsChart {
    outcome: ShotOutcome,
    /// The keys of the decks that are drawn beside the one in the gun.
    pub compared: Vec<String>,
}

impl Default for OddsChart {
    fn default() -> Self {
        Self { outcome: ShotOutcome::Hit, compared: vec!["bouncing".into()] }
    }
}

fn gun_of<'a>(catalogue: &'a Catalogue, key: &str) -> Option<&'a Gun> {
    if let Ok(Document::Gun(gun)) = &catalogue.find(Kind::Gun, key)?.document { Some(gun) } else { None }
}

fn plot(ui: &mut Ui, height: f32, outcome: ShotOutcome, gunnery: &Gunnery, others: Vec<(&str, &Gun, Color32)>) {
    let decks: Vec<_> = others.into_iter().chain([(&*gunnery.loaded, &gunnery.practice.gun, theme::GOLD)]).collect();
    let exact = |gun: &Gun| -> Vec<[f64; 2]> {
        (1..=gun.range().min(FURTHEST))
            .map(|range| [range.into(), 100.0 * gun.odds(Circumstances::NONE, range)[outcome]])
            .collect()
    };
    let furthest = decks.iter().map(|(_, gun, _)| gun.range().min(FURTHEST)).max().unwrap_or(1);
    charts::chart(
        ui,
        height,
        [0.5..=f64::from(furthest) + 0.5, -4.0..=104.0],
        "%",
        |range| range.to_string(),
        move |plot| {
            for (key, gun, colour) in decks {
                let style = if key == gunnery.loaded { LineStyle::Solid } else { LineStyle::Dashed { length: 8.0 } };
                plot.line(Line::new("", exact(gun)).color(colour).width(2.2).style(style));
                for (range, seen) in gunnery.sheets.get(key).into_iter().flat_map(|sheet| sheet.by_range(outcome)) {
                    charts::whisker(
                        plot,
                        range.into(),
                        seen.interval().map(|bound| 100.0 * bound),
                        colour.gamma_multiply(0.7),
                    );
                    plot.points(Points::new("", vec![[range.into(), 100.0 * seen.rate()]]).radius(4.5).color(colour));
                }
            }
        },
    );
}

impl OddsChart {
    fn colour(&self, key: &str, gunnery: &Gunnery) -> Option<Color32> {
        let place = self.compared.iter().position(|other| other == key);
        if key == gunnery.loaded { Some(theme::GOLD) } else { place.map(|place| COLOURS[place % COLOURS.len()]) }
    }

    pub fn show(&mut self, ui: &mut Ui, gunnery: &Gunnery, catalogue: &Catalogue) {
        let outcomes = ShotOutcome::ALL.map(|outcome| (outcome, capitalised(outcome.name())));
        pickers::row(
            ui,
            "chart",
            &mut self.outcome,
            &outcomes.each_ref().map(|(outcome, label)| (*outcome, label.as_str())),
        );
        let others = self.compared.iter().filter(|key| **key != gunnery.loaded);
        let others = others.filter_map(|key| Some((key.as_str(), gun_of(catalogue, key)?, self.colour(key, gunnery)?)));
        plot(ui, 176.0, self.outcome, gunnery, others.collect());
        widgets::note(ui, "By range: exact odds, and shots so far with 95% intervals.");
    }

    pub fn decks(&mut self, ui: &mut Ui, gunnery: &mut Gunnery, playback: &mut Playback, catalogue: &Catalogue) {
        ui.spacing_mut().item_spacing.y = 2.0;
        for listing in catalogue.sound(Kind::Gun) {
            ui.horizontal(|ui| {
                let key = &listing.key;
                let name = format!("gun {}", listing.id());
                let button = Button::new(&listing.title).named(&name).fixed(180.0, 23.0).lit(*key == gunnery.loaded);
                if let (true, Some(gun)) = (button.tip(&listing.about).show(ui), gun_of(catalogue, key)) {
                    gunnery.change(playback, |it| (it.loaded, it.practice.gun) = (key.clone(), gun.clone()));
                }
                let colour = self.colour(key, gunnery);
                let shots = gunnery.sheets.get(key).map(|sheet| format!(", {}", count(sheet.shots(), "shot")));
                let label = egui::RichText::new(format!("Chart{}", shots.unwrap_or_default()))
                    .color(colour.unwrap_or(theme::MUTED));
                let tick = ui.add_enabled(*key != gunnery.loaded, egui::Checkbox::new(&mut colour.is_some(), label));
                widgets::name_widget(ui, &format!("chart {}", listing.id()), tick.rect);
                match (tick.clicked(), colour) {
                    (true, Some(_)) => self.compared.retain(|other| other != key),
                    (true, None) => self.compared.push(key.clone()),
                    _ => {}
                }
            });
        }
        pickers::broken_files(ui, catalogue, Kind::Gun);
    }
}
