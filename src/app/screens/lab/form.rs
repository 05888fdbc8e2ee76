//! The question that is put to the Lab.

use bevy_egui::egui::{self, Ui};

use crate::{
    ai::{Player, Seats},
    app::{
        art::Colours,
        base::catalogue::{Catalogue, Listing},
        widgets::{self, Button, charts, pickers, theme},
    },
    content::{Choices, Document, Library, shelf::Kind},
    lab::{Comparison, Variation},
    rules::{
        campaign,
        options::{OptionKind, OptionSpec},
        side::Side,
    },
    words::capitalised,
};

const ITS_OWN: &str = "The battle's own";

pub struct Inquiry {
    /// The key of a battle or a campaign.
    pub battle: String,
    seats: Seats,
    choices: Choices,
    key: String,
    /// For a number they are typed, and for anything else ticked.
    ticked: Vec<String>,
    typed: String,
    games: u64,
}

impl Default for Inquiry {
    fn default() -> Self {
        Self {
            battle: "even-match".into(),
            seats: Seats::new(Player::Regular, Player::Regular),
            choices: Choices::default(),
            key: "black-cards".into(),
            ticked: Vec::new(),
            typed: "23, 24, 26, 30".into(),
            games: 1000,
        }
    }
}

fn battles(catalogue: &Catalogue) -> impl Iterator<Item = &Listing> {
    catalogue.sound(Kind::Scenario).chain(catalogue.sound(Kind::Campaign))
}

impl Inquiry {
    fn document<'a>(&self, catalogue: &'a Catalogue) -> Option<&'a Document> {
        battles(catalogue).find(|listing| listing.key == self.battle)?.document.as_ref().ok()
    }

    /// A draft from the editor is only lent, and a file may have been removed.
    pub fn reset_if_gone(&mut self, catalogue: &Catalogue) {
        if self.document(catalogue).is_none() {
            *self = Self::default();
        }
    }

    fn options(&self, catalogue: &Catalogue) -> Vec<&'static OptionSpec> {
        let (usual, of_campaign): (&str, &'static [OptionSpec]) = match self.document(catalogue) {
            Some(Document::Scenario(file)) => (&file.ruleset, &[]),
            Some(Document::Campaign(file)) => (&file.ruleset, &campaign::OPTIONS),
            _ => return Vec::new(),
        };
        let key = self.choices.ruleset.as_deref().unwrap_or(usual);
        let listed = catalogue
            .find(Kind::Ruleset, key)
            .and_then(|it| if let Ok(Document::Ruleset(file)) = &it.document { Some(file.clone()) } else { None });
        let ruleset = listed.or_else(|| Library::built_in().ruleset(key).ok());
        of_campaign.iter().chain(ruleset.into_iter().flat_map(|file| file.ruleset.sequence.all_options())).collect()
    }

    pub fn comparison(&self, catalogue: &Catalogue) -> Result<Comparison, String> {
        let document = self.document(catalogue).ok_or("That battle is no longer there.")?;
        let typed = self.typed.split([',', ' ']).filter(|word| !word.is_empty()).map(String::from);
        let variation = Variation { key: self.key.clone(), values: self.ticked.iter().cloned().chain(typed).collect() };
        let Choices { ruleset, gun, .. } = self.choices.clone();
        let choices = Choices {
            ruleset: ruleset.filter(|_| self.key != "ruleset"),
            gun: gun.filter(|_| self.key != "gun"),
            ..Choices::default()
        };
        let start = |choices: &Choices| Library::built_in().start_from(&self.battle, document, choices);
        let comparison = Comparison::new(start, &choices, &variation, &self.seats, 1, self.games);
        comparison.map_err(|problems| problems.0.first().map(|it| capitalised(&it.cause) + ".").unwrap_or_default())
    }

    fn vary(&mut self, key: &str, spec: Option<&OptionSpec>) {
        self.key = key.into();
        self.ticked = Vec::new();
        self.typed = String::new();
        match (key, spec.map(|spec| spec.kind)) {
            (_, Some(OptionKind::Choice(words))) => self.ticked = words.iter().map(|&word| word.into()).collect(),
            (
                _,
                Some(OptionKind::Number { min, max, default } | OptionKind::Based { min, max, standard: default, .. }),
            ) => {
                let values =
                    [default, default - 1, default + 1].into_iter().filter(|value| (min..=max).contains(value));
                self.typed = values.map(|value| value.to_string()).collect::<Vec<_>>().join(", ");
            }
            (_, Some(OptionKind::Derived { min, max })) => self.typed = format!("auto, {}", (max / 2).min(10).max(min)),
            ("gun", _) => self.ticked = ["path", "bouncing", "dice"].map(String::from).into(),
            _ => self.ticked = ["commanders-pack", "bundock", "solferino"].map(String::from).into(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, catalogue: &Catalogue) {
        let title = battles(catalogue).find(|listing| listing.key == self.battle).map_or("", |listing| &listing.title);
        let titles = battles(catalogue).map(|listing| &listing.title);
        if let Some(picked) =
            pickers::labelled(ui, "Battle", 64.0, |ui| pickers::list(ui, "battle", title, ui.available_width(), titles))
        {
            self.battle = battles(catalogue).nth(picked).map(|listing| listing.key.clone()).unwrap_or_default();
        }
        for (label, kind, chosen) in
            [("Ruleset", Kind::Ruleset, &mut self.choices.ruleset), ("Gun", Kind::Gun, &mut self.choices.gun)]
        {
            let now = chosen.as_deref().map_or(ITS_OWN, |key| catalogue.title(kind, key));
            let titles = [ITS_OWN].into_iter().chain(catalogue.usable(kind).map(|listing| listing.title.as_str()));
            let pick = |ui: &mut Ui| {
                pickers::labelled(ui, label, 64.0, |ui| {
                    pickers::list(ui, kind.name(), now, ui.available_width(), titles)
                })
            };
            if let Some(picked) = ui.add_enabled_ui(self.key != kind.name(), pick).inner {
                *chosen =
                    picked.checked_sub(1).and_then(|index| catalogue.usable(kind).nth(index)).map(|it| it.key.clone());
            }
        }
        for side in Side::BOTH {
            let (name, uniform) = match self.document(catalogue) {
                Some(Document::Scenario(file)) => {
                    (&file.scenario.armies[side].name, &file.scenario.armies[side].uniform)
                }
                Some(Document::Campaign(file)) => {
                    (&file.theatre.nations[side].name, &file.theatre.nations[side].uniform)
                }
                _ => continue,
            };
            ui.horizontal(|ui| {
                ui.allocate_ui(egui::vec2(100.0, 28.0), |ui| {
                    ui.set_width(100.0);
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                    let ink = charts::ink(Colours::of_uniform(uniform, side));
                    widgets::text(ui, capitalised(name), theme::bold(16.0), ink);
                });
                pickers::players(ui, side, &mut self.seats.sides[side], &Player::ALL[1..])
            });
        }
        let games = [(100, "100"), (1000, "1,000"), (10_000, "10,000")];
        pickers::labelled(ui, "Games", 64.0, |ui| pickers::row(ui, "games", &mut self.games, &games));
        if self.seats.has(Player::Veteran) {
            widgets::note(ui, "A veteran takes a second or two over each game.");
        }
        widgets::section(ui, "Vary");
        self.variation(ui, catalogue);
    }

    fn variation(&mut self, ui: &mut Ui, catalogue: &Catalogue) {
        let options = self.options(catalogue).into_iter().map(|spec| (spec.key, spec.name, Some(spec)));
        let keys: Vec<_> =
            [("ruleset", "The ruleset", None), ("gun", "The gun", None)].into_iter().chain(options).collect();
        let now = keys.iter().position(|(key, ..)| *key == self.key);
        let picked = pickers::list(
            ui,
            "vary",
            keys[now.unwrap_or(0)].1,
            ui.available_width(),
            keys.iter().map(|(_, name, _)| name),
        );
        let (key, _, spec) = keys[picked.or(now).unwrap_or(0)];
        if key != self.key {
            self.vary(key, spec);
        }
        let values: Vec<(String, String)> = match spec.map(|spec| spec.kind) {
            Some(OptionKind::Choice(words)) => words.iter().map(|&word| (word.into(), word.into())).collect(),
            Some(_) => Vec::new(),
            None => catalogue
                .usable(if key == "gun" { Kind::Gun } else { Kind::Ruleset })
                .map(|it| (it.key.clone(), it.title.clone()))
                .collect(),
        };
        if values.is_empty() {
            widgets::text_field(ui, "values", &mut self.typed, "Values, with commas between", ui.available_width());
        }
        let width = (ui.available_width() - 6.0) / 2.0;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
            for (value, label) in values {
                let place = self.ticked.iter().position(|ticked| *ticked == value);
                match (
                    Button::new(&label)
                        .named(&format!("value {value}"))
                        .fixed(width, 26.0)
                        .lit(place.is_some())
                        .show(ui),
                    place,
                ) {
                    (true, Some(place)) => _ = self.ticked.remove(place),
                    (true, None) => self.ticked.push(value),
                    _ => {}
                }
            }
        });
        widgets::note(
            ui,
            format!("{} The rest are compared with the first.", spec.map_or("", |spec| spec.help)).trim(),
        );
    }
}
