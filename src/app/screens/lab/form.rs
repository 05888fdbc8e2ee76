//! The question that is put to the Lab.

use bevy_egui::egui::{self, Ui};

use crate::{
    ai::{Player, Seats},
    app::{
        art::Colours,
        base::catalogue::{Catalogue, Listing},
        dialogs::add_stop::Snapshot,
        panels::options::{self, Change},
        widgets::{self, Button, charts, pickers, theme},
    },
    content::{
        Choices, Document, Library, Problems, Start,
        programme::{Question, Show, Stop},
        recipe,
        shelf::Kind,
    },
    lab::Comparison,
    rules::{
        campaign,
        options::{OptionKind, OptionSpec},
        setup::Ruleset,
        side::Side,
    },
    words::capitalised,
};

pub struct Inquiry {
    /// The key of a battle or a campaign.
    pub battle: String,
    seats: Seats,
    choices: Choices,
    /// Otherwise one thing is varied.
    is_a_what_if: bool,
    changes: Vec<Change>,
    /// The choices that were last worked out, and the game that they gave.
    worked_out: Option<(String, Choices, Option<Start>)>,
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
            is_a_what_if: true,
            changes: Vec::new(),
            worked_out: None,
            key: "black-cards".into(),
            ticked: Vec::new(),
            typed: "23, 24, 26, 30".into(),
            games: 400,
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

    pub fn turn_to(&mut self, battle: String, choices: Choices) {
        self.battle = battle;
        self.choices = choices;
        self.changes.clear();
        self.worked_out = None;
    }

    pub fn has_changes(&self) -> bool {
        self.is_a_what_if && !self.changes.is_empty()
    }

    pub fn invitation(&self) -> &'static str {
        match self.is_a_what_if {
            true => {
                "Change any number or option on the left.\nThe computer plays the battle both ways, and says what it was worth."
            }
            false => "Choose one thing to vary, and press Run.\nThe computer plays the same deals under each value.",
        }
    }

    fn start(&self, catalogue: &Catalogue, choices: &Choices) -> Result<Start, Problems> {
        let document =
            self.document(catalogue).ok_or_else(|| Problems::one("the Lab", "that battle is no longer there"))?;
        Library::built_in().start_from(&self.battle, document, choices)
    }

    /// With the changes so far, unless they are unsound.
    fn as_changed(&mut self, catalogue: &Catalogue) -> Option<Start> {
        let changed = self.choices.clone().with_all(if self.is_a_what_if { &self.changes } else { &[] });
        if self.worked_out.as_ref().is_none_or(|(battle, choices, _)| (battle, choices) != (&self.battle, &changed)) {
            let start = self.start(catalogue, &changed).or_else(|_| self.start(catalogue, &self.choices));
            self.worked_out = Some((self.battle.clone(), changed, start.ok()));
        }
        self.worked_out.as_ref()?.2.clone()
    }

    fn of_the_map(&self, catalogue: &Catalogue) -> &'static [OptionSpec] {
        if matches!(self.document(catalogue), Some(Document::Campaign(_))) { &campaign::OPTIONS } else { &[] }
    }

    /// The choices that all the games share, and what is asked.
    fn question(&self) -> Result<(Choices, Question), String> {
        if self.is_a_what_if {
            let question = self.has_changes().then(|| (self.choices.clone(), Question::WhatIf(self.changes.clone())));
            return question.ok_or("Change something first.".into());
        }
        let typed = self.typed.split([',', ' ']).filter(|word| !word.is_empty()).map(String::from);
        let mut choices = self.choices.clone();
        choices.gun.take_if(|_| self.key == "gun");
        choices.ruleset.take_if(|_| self.key == "ruleset");
        choices.options.retain(|(key, _)| *key != self.key && self.key != "ruleset");
        Ok((choices, Question::Vary(self.key.clone(), self.ticked.iter().cloned().chain(typed).collect())))
    }

    pub fn comparison(&self, catalogue: &Catalogue) -> Result<Comparison, String> {
        let (choices, question) = self.question()?;
        let comparison =
            Comparison::of(question, |choices| self.start(catalogue, choices), &choices, &self.seats, 1, self.games);
        comparison.map_err(|problems| problems.0.first().map(|it| capitalised(&it.cause) + ".").unwrap_or_default())
    }

    pub fn snapshot(&self, catalogue: &Catalogue) -> Result<Snapshot, String> {
        let name = format!("What if? {}", self.comparison(catalogue)?.title);
        let (choices, question) = self.question()?;
        let stop = Stop {
            show: Show::Lab { question, games: self.games as u32 },
            battle: self.battle.clone(),
            choices,
            ..Stop::default()
        };
        Ok(Snapshot { name, stop, enclosure: None })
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

    /// Whether a "what if" was changed, so that its answer no longer holds.
    pub fn show(&mut self, ui: &mut Ui, catalogue: &Catalogue) -> bool {
        let asked = |it: &Self| (it.battle.clone(), it.choices.clone(), it.changes.clone(), it.seats.clone(), it.games);
        let before = asked(self);
        pickers::row(ui, "", &mut self.is_a_what_if, &[(true, "What if?"), (false, "Compare")]);
        let put_back = Button::new("Put everything back").size(ui.available_width(), 28.0).enabled(self.has_changes());
        if self.is_a_what_if && put_back.show(ui) {
            self.changes.clear();
        }
        egui::ScrollArea::vertical().id_salt(self.is_a_what_if).auto_shrink(false).show(ui, |ui| {
            self.battle_and_rules(ui, catalogue);
            self.players_and_games(ui, catalogue);
            let Some(start) = self.as_changed(catalogue) else { return };
            let ruleset = start.rules().ruleset;
            if !self.is_a_what_if {
                widgets::section(ui, "Vary");
                return self.variation(ui, catalogue, &ruleset);
            }
            let change = options::of_the_sequence(ui, &ruleset, start.setup(), self.of_the_map(catalogue));
            if let Some(change) = change.or(options::of_guns_and_base_rules(ui, &ruleset, start.setup())) {
                self.change(change, catalogue);
            }
        });
        self.is_a_what_if && asked(self) != before
    }

    /// One that puts a value back as it was is no change.
    fn change(&mut self, (key, value): Change, catalogue: &Catalogue) {
        self.changes.retain(|(other, _)| *other != key);
        let was = self.as_changed(catalogue).and_then(|start| {
            let ruleset = start.rules().ruleset;
            let mut specs = self.of_the_map(catalogue).iter().chain(ruleset.sequence.all_options());
            let Some(spec) = specs.find(|spec| spec.key == key) else {
                return recipe::figures(&ruleset).into_iter().find(|it| it.key == key).map(|it| it.value.to_string());
            };
            let automatic = start.setup().and_then(|setup| setup.automatic(spec)).map(|number| number.to_string());
            Some(automatic.filter(|number| *number == value).unwrap_or(ruleset.options.get(spec).to_string()))
        });
        self.changes.extend((was.as_ref() != Some(&value)).then_some((key, value)));
    }

    fn battle_and_rules(&mut self, ui: &mut Ui, catalogue: &Catalogue) {
        let title = battles(catalogue).find(|listing| listing.key == self.battle).map_or("", |listing| &listing.title);
        let titles = battles(catalogue).map(|listing| &listing.title);
        let picked = pickers::labelled(ui, "Battle", 64.0, |ui| {
            pickers::list(ui, "battle", title, ui.available_width(), titles)
        });
        let mut choices = self.choices.clone();
        for (label, kind, chosen) in
            [("Ruleset", Kind::Ruleset, &mut choices.ruleset), ("Gun", Kind::Gun, &mut choices.gun)]
        {
            ui.add_enabled_ui(self.is_a_what_if || self.key != kind.name(), |ui| {
                pickers::labelled(ui, label, 64.0, |ui| pickers::own_or_listed(ui, chosen, catalogue, kind))
            });
        }
        let battle =
            picked.and_then(|picked| battles(catalogue).nth(picked)).map_or(&self.battle, |listing| &listing.key);
        // Options belong to a ruleset, and go with it.
        if *battle != self.battle || choices.ruleset != self.choices.ruleset {
            self.turn_to(battle.clone(), Choices { options: Vec::new(), ..choices });
        } else {
            self.choices = choices;
        }
    }

    fn players_and_games(&mut self, ui: &mut Ui, catalogue: &Catalogue) {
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
            ui.scope(|ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                let ink = charts::ink(Colours::of_uniform(uniform, side));
                widgets::text(ui, capitalised(name), theme::bold(16.0), ink);
            });
            pickers::players(ui, side, &mut self.seats.sides[side], &Player::ALL[1..]);
        }
        let games = [(100, "100"), (400, "400"), (1000, "1,000"), (10_000, "10,000")];
        pickers::labelled(ui, "Games", 64.0, |ui| pickers::row(ui, "games", &mut self.games, &games));
        if self.seats.has(Player::Veteran) {
            widgets::note(ui, "A veteran takes about a second over each game.");
        }
    }

    fn variation(&mut self, ui: &mut Ui, catalogue: &Catalogue, ruleset: &Ruleset) {
        let options = self.of_the_map(catalogue).iter().chain(ruleset.sequence.all_options());
        let options = options.map(|spec| (spec.key, spec.name, Some(spec)));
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
