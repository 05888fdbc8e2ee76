//! Choosing a battle, who plays each side, the ruleset and its options.

mod form;
mod rules;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};

use form::{Form, SetUpTab};

use crate::{
    ai::Player,
    app::{
        art::{Art, Colours},
        base::{
            bindings::Action,
            catalogue::Catalogue,
            keyboard::Keys,
            markers::{Backdrop, Laid},
            states::Screen,
        },
        dialogs::add_stop::{self, AddSnapshot},
        navigation::{AddScreen, Arrival, DraftSource, GoTo, Luggage, MenuEntry, MenuPlace, WayBack},
        panels::briefing::missions,
        playback::Playback,
        scene::Lens,
        table::table,
        widgets::{self, Button, pickers, place_table, theme, window_ui},
    },
    content::{
        quick::{BattleSize, MissionChoice, Period},
        shelf::Kind,
    },
    launch::fresh_seed,
    rules::{position::Position, side::Side},
    words::{capitalised, count},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Form>()
        .add_screen(Screen::SET_UP, open, draw)
        .add_snapshot(Screen::SET_UP, |world| Ok(world.resource::<Form>().snapshot()))
        .add_menu_entry(MenuEntry {
            place: MenuPlace::Wide(20),
            label: "New battle",
            tip: None,
            choose: |world| choose(world, Player::Human, SetUpTab::Battle),
        })
        .add_menu_entry(MenuEntry {
            place: MenuPlace::Wide(30),
            label: "Quick battle",
            tip: Some("A fresh battle or mission, from any period."),
            choose: |world| choose(world, Player::Human, SetUpTab::Quick),
        })
        .add_menu_entry(MenuEntry {
            place: MenuPlace::Narrow(10),
            label: "Watch a battle",
            tip: None,
            choose: |world| choose(world, Player::Regular, SetUpTab::Battle),
        });
}

fn choose(world: &mut World, red: Player, tab: SetUpTab) {
    world.resource_scope(|world, mut form: Mut<Form>| {
        form.reread(world.resource());
        form.begin(red, tab);
    });
    world.trigger(GoTo::screen(Screen::SET_UP));
}

/// Going to it again puts another battle on its table.
fn open(world: &mut World, luggage: Luggage) -> Option<Arrival> {
    world.resource_scope(|world, mut form: Mut<Form>| {
        if let Luggage::File(listing) = luggage {
            form.reread(world.resource());
            match listing.kind {
                Kind::Ruleset => form.choose_ruleset(&listing.key),
                _ => form.choose_battle(&listing),
            }
            form.begin(Player::Human, SetUpTab::Battle);
        }
        let game = form.game()?;
        let opening = game.record.opening();
        // The game itself would give away what the lot has drawn, and perhaps to the wrong side.
        Some(match opening.setup.is_pitched {
            true => Arrival::with((table(game), Backdrop)),
            false => Arrival::with((Playback::still(opening), Backdrop)),
        })
    })
}

fn draw(
    mut contexts: EguiContexts,
    table: Single<(&mut Lens, Has<Laid>)>,
    mut form: ResMut<Form>,
    mut art: ResMut<Art>,
    mut catalogue: ResMut<Catalogue>,
    keys: Res<Keys>,
    mut commands: Commands,
) -> Result {
    let mut ui = window_ui(contexts.ctx_mut()?);
    let Some(setup) = form.refresh() else { return Ok(()) };
    let opening = Position::opening(setup.clone());
    let frame = egui::Frame::new().fill(theme::PANEL).inner_margin(16);
    egui::Panel::left("set-up").exact_size(390.0).resizable(false).frame(frame).show(&mut ui, |ui| {
        let tabs = [
            (SetUpTab::Battle, "Battle"),
            (SetUpTab::Quick, "Quick"),
            (SetUpTab::Ruleset, "Ruleset"),
            (SetUpTab::Gun, "Gun"),
            (SetUpTab::Options, "Options"),
        ];
        if pickers::row(ui, "", &mut form.tab, &tabs) && form.tab == SetUpTab::Quick && form.make_quick_battle() {
            commands.trigger(GoTo::screen(Screen::SET_UP));
        }
        egui::Panel::bottom("start").frame(egui::Frame::NONE).show_separator_line(false).show(ui, |ui| {
            ui.add_space(6.0);
            if let Some(fault) = form.fault() {
                widgets::text(ui, fault, theme::body(15.0), theme::ALARM);
            }
            ui.horizontal(|ui| {
                let here = WayBack::new("Back to the set-up", GoTo::screen(Screen::SET_UP));
                if form.tab == SetUpTab::Ruleset && Button::new("Write my own sequence").show(ui) {
                    commands.trigger(GoTo::screen(Screen::SEQUENCE).returning(here));
                } else if form.tab == SetUpTab::Options
                    && Button::new("What if?").tip("Change anything, and ask the Lab.").show(ui)
                {
                    commands.trigger(GoTo::what_if(&setup, &form.choices).returning(here));
                }
                if matches!(form.tab, SetUpTab::Ruleset | SetUpTab::Gun | SetUpTab::Options) {
                    add_stop::button(ui, &mut commands);
                }
            });
            ui.horizontal(|ui| {
                if Button::new("Back").size(80.0, 40.0).show(ui) || keys.just_pressed(Action::Back) {
                    commands.trigger(GoTo::MENU);
                }
                if Button::new("Edit").size(80.0, 40.0).tip("Take this battle into the editor.").show(ui) {
                    let file = DraftSource::File(form.battle().into());
                    commands.trigger(GoTo::editor(
                        form.text().map_or(file, |text| DraftSource::Text(text, Kind::Scenario)),
                    ));
                }
                if Button::new("Begin")
                    .size(ui.available_width(), 40.0)
                    .lit(true)
                    .enabled(form.fault().is_none())
                    .show(ui)
                    && let Some(game) = form.game()
                {
                    commands.trigger(GoTo::game(game.into()));
                }
            });
        });
        egui::ScrollArea::vertical().id_salt(form.tab).auto_shrink(false).show(ui, |ui| match form.tab {
            SetUpTab::Battle | SetUpTab::Quick => {
                ui.add_space(6.0);
                let mut is_other = if form.tab == SetUpTab::Quick {
                    choose_field(ui, &mut form)
                } else {
                    choose_battle(ui, &mut form, &catalogue)
                };
                for side in Side::BOTH {
                    choose_player(ui, &mut art, &opening, side, &mut form.seats.sides[side]);
                }
                is_other |= choose_seed(ui, &mut form) && form.tab == SetUpTab::Quick;
                if is_other && (form.tab == SetUpTab::Battle || form.make_quick_battle()) {
                    commands.trigger(GoTo::screen(Screen::SET_UP));
                }
            }
            SetUpTab::Ruleset => rules::choose_ruleset(ui, &mut form, &catalogue),
            SetUpTab::Gun => rules::choose_gun(ui, &mut form, &catalogue, &setup),
            SetUpTab::Options => rules::choose_options(ui, &mut form, &mut catalogue, &setup),
        });
    });
    let paper = egui::Panel::bottom("briefing")
        .exact_size(216.0)
        .resizable(false)
        .frame(frame.fill(theme::PAPER).inner_margin(14));
    paper.show(&mut ui, |ui| {
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| briefing(ui, &mut form, &opening))
    });
    let (mut lens, is_laid) = table.into_inner();
    place_table(&ui, &mut lens, is_laid);
    Ok(())
}

/// Whether another was chosen.
fn choose_battle(ui: &mut egui::Ui, form: &mut Form, catalogue: &Catalogue) -> bool {
    let chosen = pickers::shelf(ui, catalogue, Kind::Scenario, form.battle()).filter(|it| it.key != form.battle());
    chosen.map(|listing| form.choose_battle(listing)).is_some()
}

/// Likewise.
fn choose_field(ui: &mut egui::Ui, form: &mut Form) -> bool {
    let mut is_other = false;
    for period in Period::all() {
        let label = format!("{}, {}", period.name, period.year);
        if Button::new(&label)
            .named(&period.id)
            .fixed(ui.available_width(), 28.0)
            .lit(form.quick.period.id == period.id)
            .show(ui)
        {
            form.quick.period = period;
            is_other = true;
        }
    }
    ui.add_space(4.0);
    let kinds: Vec<_> = [None].into_iter().chain(MissionChoice::all().map(Some)).collect();
    let label = |kind: &Option<MissionChoice>| match kind {
        None => "A pitched battle".into(),
        Some(MissionChoice::Any) => "Any mission".into(),
        Some(kind) => format!("Mission: {}", kind.name()),
    };
    let picked =
        pickers::list(ui, "mission", &label(&form.quick.mission), ui.available_width(), kinds.iter().map(label));
    if let Some(picked) = picked {
        form.quick.mission = kinds[picked];
        is_other = true;
    }
    pickers::row(
        ui,
        "",
        &mut form.quick.size,
        &[(BattleSize::Small, "Small"), (BattleSize::Medium, "Medium"), (BattleSize::Large, "Large")],
    ) || is_other
}

fn choose_player(ui: &mut egui::Ui, art: &mut Art, opening: &Position, side: Side, player: &mut Player) {
    let scenario = opening.scenario();
    ui.add_space(10.0);
    ui.horizontal(|ui| {
        widgets::badge(ui, art, Colours::of(scenario, side), 20.0);
        widgets::heading(ui, &capitalised(&scenario.armies[side].name), 17.0, theme::GOLD);
        let about = if opening.guesses_strength(side) { "about " } else { "" };
        let figures = count(opening.starting_strength[side], "figure");
        widgets::text(ui, format!("{} cards, {about}{figures}", side.colour()), theme::italic(15.0), theme::MUTED);
    });
    pickers::players(ui, side, player, &Player::ALL);
}

/// Whether it was changed.
fn choose_seed(ui: &mut egui::Ui, form: &mut Form) -> bool {
    let before = form.seed.clone();
    ui.add_space(10.0);
    widgets::section(ui, "Seed");
    ui.horizontal(|ui| {
        widgets::text_field(ui, "seed", &mut form.seed, "", 150.0);
        if Button::new("Another").show(ui) {
            form.seed = fresh_seed().to_string();
        }
    });
    pickers::honesty(ui, &mut form.seats);
    let makes =
        if form.tab == SetUpTab::Quick { "makes the same field and armies" } else { "deals the same cards and dice" };
    let words = if form.seats.is_honest {
        "Its cards and dice come from a secret seed.".into()
    } else {
        format!("The same seed {makes}.")
    };
    widgets::text(ui, words, theme::italic(15.0), theme::MUTED);
    form.seed != before
}

fn briefing(ui: &mut egui::Ui, form: &mut Form, opening: &Position) {
    let setup = &opening.setup;
    let scenario = &setup.scenario;
    ui.spacing_mut().item_spacing = egui::vec2(28.0, 3.0);
    ui.columns_const(|columns| {
        let [story, rules] = &mut columns.each_mut().map(widgets::unjustified);
        widgets::heading(story, &scenario.title, 20.0, theme::CRIMSON);
        widgets::text(story, &scenario.subtitle, theme::italic(15.0), theme::SEPIA);
        for paragraph in scenario.briefing.split("\n\n") {
            widgets::text(story, paragraph, theme::body(15.0), theme::INK);
        }
        missions(rules, opening, 15.0, theme::INK);
        widgets::heading(rules, &setup.ruleset.name, 16.0, theme::CRIMSON);
        widgets::text(rules, &setup.ruleset.summary, theme::body(15.0), theme::INK);
        for warning in setup.warnings() {
            widgets::text(rules, warning, theme::bold(15.0), theme::CRIMSON);
        }
        if let Some((spec, value)) = setup.proposal()
            && rules
                .horizontal(|ui| {
                    Button::new(&format!("Set {} to {value}", spec.key)).named("proposal").size(0.0, 26.0).show(ui)
                })
                .inner
        {
            form.set(spec.key, value.to_string());
        }
        widgets::heading(rules, &setup.guns.usual.name, 16.0, theme::CRIMSON);
        widgets::text(rules, &setup.guns.usual.summary, theme::body(15.0), theme::INK);
        columns[0].advance_cursor_after_rect(story.min_rect());
        columns[1].advance_cursor_after_rect(rules.min_rect());
    });
}
