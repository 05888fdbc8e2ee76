//! How to play, with the numbers of the rules in use.

use bevy::prelude::{Commands, *};
use bevy_egui::egui;

use crate::{
    app::{
        base::{
            fingers::Fingers,
            shelf,
            states::{Dialog, Dialogs},
        },
        playback::Playback,
        widgets::{self, AddDialog, Button, Modal, close_button, pickers, theme},
    },
    print,
    rules::setup::Setup,
    words,
};

pub const DIALOG: Dialog = Dialog::named("help");

pub fn plugin(app: &mut App) {
    app.init_resource::<ShowsRules>()
        .add_systems(OnEnter(DIALOG), |mut page: ResMut<ShowsRules>| page.0 = false)
        .add_dialog(DIALOG, draw);
}

#[derive(Resource, Default)]
struct ShowsRules(bool);

fn draw(mut modal: Modal, playback: Single<&Playback>, mut page: ResMut<ShowsRules>, mut commands: Commands) -> Result {
    modal.show(|ui, dialogs| contents(ui, &playback.shown().known_setup(), &mut page.0, dialogs, &mut commands))
}

const SIGNS: &str = "A letter is a unit's formation, an hourglass that it is tired, a blue token that it has standing \
                     orders, and a triangle that it is in danger. Orange and red arrows are the enemy's last moves and attacks.";

const KEYS: [(&str, &str); 18] = [
    ("Click, or drag a unit", "Select, move, fire or charge"),
    ("Drag from a lit cell", "Move there and face that way (or {TurnLeft}, {TurnRight})"),
    ("Right-click, {Back}", "Let go of the unit"),
    ("{End}", "End the activation, or pass"),
    ("{Undo}, {Hint}, {Packs}", "Undo, ask for a hint, see the packs"),
    ("{NextUnit}, {NextTarget}", "Next unit, next target"),
    ("{CursorLeft}, {CursorRight}, {CursorUp}, {CursorDown}", "Move the cursor"),
    ("{Go}, {Charge}, {Rally}", "Click at the cursor; the same, to charge; rally"),
    ("Tab, Enter", "Go from button to button, and press one"),
    ("{AsABody}, {Finish}", "Move as a body, let the computer finish"),
    ("{Threat}, {Log}", "Show the enemy's threat, open out the dispatches"),
    ("Shift and click", "March to a far cell, or keep firing on an enemy"),
    ("{Hold}, {KeepFiring}, {HoldAll}, {HoldAndFire}", "Hold, keep firing; all hold, all hold and fire"),
    ("{Pause}, {Step}, {Skip}", "Pause, step, skip until you are asked"),
    ("{Speed1}, {Speed2}, {Speed4}", "Speed"),
    ("Wheel, {Fit}", "Zoom, fit the board"),
    ("Drag, {PanUp}, {PanLeft}, {PanDown}, {PanRight}", "Pan"),
    ("{Save}, {Load}, {Mute}, {AddStop}", "Save, load, mute, add to a programme"),
];

const GESTURES: [(&str, &str); 8] = [
    ("Tap a unit", "Select it, or let go of it"),
    ("Tap a cell or an enemy", "See the odds"),
    ("Tap it again", "Move, fire or charge"),
    ("Drag the selected unit", "Turn it, or take it to a cell"),
    ("Tap a lit cell, then drag from it", "Move there and face that way"),
    ("Tap a far cell twice", "March there, round after round"),
    ("Hold a finger on anything", "Read about it"),
    ("Pinch, drag the ground", "Zoom, pan"),
];

fn contents(ui: &mut egui::Ui, setup: &Setup, shows_rules: &mut bool, dialogs: &mut Dialogs, commands: &mut Commands) {
    ui.set_width(940.0);
    ui.horizontal(|ui| {
        widgets::heading(ui, "How to Play", 24.0, theme::GOLD);
        ui.add_space(ui.available_width() - 380.0);
        pickers::row(ui, "", shows_rules, &[(false, "In brief"), (true, "The rules in use")]);
    });
    let page = egui::ScrollArea::vertical()
        .id_salt(*shows_rules)
        .max_height(520.0)
        .min_scrolled_height(520.0)
        .auto_shrink(false);
    page.show(ui, |ui| if *shows_rules { rules(ui, setup) } else { brief(ui, setup) });
    ui.horizontal(|ui| {
        close_button(ui, dialogs);
        if Button::new("Export a crib")
            .size(180.0, 34.0)
            .tip("These rules on one page, to print from a browser.")
            .show(ui)
        {
            commands.insert_resource(shelf::export(
                &format!("{} crib", setup.ruleset.name),
                "html",
                &print::crib(setup),
            ));
        }
    });
}

fn rules(ui: &mut egui::Ui, setup: &Setup) {
    ui.spacing_mut().item_spacing.y = 3.0;
    widgets::section(ui, &setup.ruleset.name);
    widgets::text(ui, &setup.ruleset.summary, theme::italic(16.0), theme::PAPER);
    for topic in words::topics(setup) {
        ui.add_space(6.0);
        widgets::section(ui, &topic.title);
        topic.lines.into_iter().for_each(|line| _ = widgets::text(ui, line, theme::body(16.0), theme::PAPER));
    }
}

fn brief(ui: &mut egui::Ui, setup: &Setup) {
    let topic = |ui: &mut egui::Ui, title: &str, words: &str| {
        widgets::section(ui, title);
        widgets::text(ui, widgets::for_the_hand(ui.ctx(), words.into()).text, theme::body(16.0), theme::PAPER);
        ui.add_space(4.0);
    };
    ui.spacing_mut().item_spacing.x = 28.0;
    ui.columns_const(|[left, right]| {
        topic(left, &setup.ruleset.name, &setup.ruleset.summary);
        words::in_brief(setup).into_iter().for_each(|(title, words)| topic(left, title, &words));
        topic(left, "Signs", SIGNS);
        topic(right, &setup.guns.usual.name, &setup.guns.usual.summary);
        widgets::section(right, "Controls");
        egui::Grid::new("keys").spacing([14.0, 4.0]).show(right, |ui| {
            for (keys, effect) in if Fingers::of(ui.ctx()).are_in_use { &GESTURES[..] } else { &KEYS } {
                widgets::text(ui, theme::with_keys(ui.ctx(), keys), theme::bold(15.0), theme::GOLD);
                widgets::text(ui, theme::with_keys(ui.ctx(), effect), theme::body(15.0), theme::PAPER);
                ui.end_row();
            }
        });
    });
}
