//! The editor's screen.

mod board;
mod fields;
mod leaving;
mod new_draft;
mod tools;
mod workbench;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align, Layout, Ui},
};
use leafwing_input_manager::prelude::ActionState;

use leaving::{Leaving, leave};
use workbench::Tool;
pub use workbench::Workbench;

use crate::{
    ai::{Player, Seats},
    app::{
        art::Art,
        base::{
            bindings::Action,
            catalogue::Catalogue,
            frame::Frame,
            markers::Laid,
            states::{Dialogs, Screen},
        },
        dialogs::files,
        navigation::{AddScreen, Arrival, DraftSource, GoTo, Luggage, MenuEntry, MenuPlace, WayBack},
        scene::Lens,
        widgets::{
            self, Button, OnScreen,
            parts::{self, Prompt, say},
            pickers, place_table, theme,
            touch::Touch,
            window_ui,
        },
    },
    content::{Start, draft::Draft, shelf::Kind},
    launch::fresh_seed,
};

pub fn plugin(app: &mut App) {
    app.add_screen(Screen::EDITOR, open, draw)
        .add_plugins((leaving::plugin, new_draft::plugin))
        .add_systems(Update, workbench::show_the_draft.in_set(Frame::Input).run_if(in_state(Screen::EDITOR)))
        .add_menu_entry(MenuEntry {
            place: MenuPlace::Narrow(40),
            label: "Editor",
            tip: Some("Make your own battles and campaigns."),
            choose: |world| world.trigger(GoTo::screen(Screen::EDITOR)),
        });
}

/// With nothing to edit, it goes back to the draft in hand, or begins one.
fn open(world: &mut World, luggage: Luggage) -> Option<Arrival> {
    if let Luggage::Draft(source) = luggage {
        leave(Leaving::Edit(source)).apply(world);
        return None;
    }
    if !world.contains_resource::<Workbench>() {
        world.insert_resource(Workbench::of(&DraftSource::Text(Draft::blank(false).into(), Kind::Scenario)).ok()?);
    }
    Some(Arrival::default())
}

fn way_back() -> WayBack {
    WayBack::new("Back to the editor", GoTo::screen(Screen::EDITOR))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum EditorTab {
    #[default]
    Ground,
    Place,
    Piece,
    Details,
    Text,
}

#[derive(Default)]
struct EditorDesk {
    tab: EditorTab,
    touch: Touch,
    placing: tools::Placing,
}

fn draw(
    mut contexts: EguiContexts,
    bench: Option<ResMut<Workbench>>,
    table: Option<Single<(&mut Lens, Has<Laid>)>>,
    keys: Single<&ActionState<Action>>,
    mut art: ResMut<Art>,
    mut catalogue: ResMut<Catalogue>,
    mut dialogs: Dialogs,
    mut desk: Local<EditorDesk>,
    mut commands: Commands,
) -> Result {
    let Some(mut bench) = bench else { return Ok(()) };
    let mut ui = window_ui(contexts.ctx_mut()?);
    let bench = &mut *bench;
    let desk = &mut *desk;
    let is_free = !dialogs.is_open();
    egui::Panel::top("top").exact_size(54.0).frame(theme::bar()).show(&mut ui, |ui| {
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let state = if bench.draft.has_unsaved_work() { "The editor, with unsaved work" } else { "The editor" };
            parts::masthead(ui, &mut art, bench.draft.title(), state);
            file_buttons(ui, bench, &mut catalogue, &mut dialogs, |action| is_free && keys.just_pressed(&action));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ways_out(ui, bench, &mut catalogue, &mut commands)
            });
        });
    });
    let height = 50.0 + 19.0 * bench.draft.reading().err().map_or(0, |it| it.0.len().clamp(2, 6) - 2) as f32;
    egui::Panel::bottom("bottom").exact_size(height).frame(theme::bar()).show(&mut ui, |ui| problems(ui, bench));
    let tools = egui::Panel::left("tools").exact_size(if desk.tab == EditorTab::Text { 680.0 } else { 350.0 });
    tools.resizable(false).frame(theme::column()).show(&mut ui, |ui| {
        let tabs = [
            (EditorTab::Ground, "Ground"),
            (EditorTab::Place, "Place"),
            (EditorTab::Piece, "Select"),
            (EditorTab::Details, "Details"),
            (EditorTab::Text, "Text"),
        ];
        pickers::row(ui, "", &mut desk.tab, &tabs);
        egui::ScrollArea::vertical().id_salt(desk.tab).auto_shrink(false).show(ui, |ui| match desk.tab {
            EditorTab::Ground => tools::ground(ui, bench),
            EditorTab::Place => desk.placing.show(ui, bench),
            EditorTab::Piece => fields::piece(ui, bench),
            EditorTab::Details => fields::details(ui, bench, &catalogue),
            EditorTab::Text => fields::text(ui, bench),
        });
        if !matches!(desk.tab, EditorTab::Ground | EditorTab::Place) {
            bench.tool = Tool::Select;
        }
    });
    match table.map(Single::into_inner) {
        Some((mut lens, is_laid)) => {
            let rect = place_table(&ui, &mut lens, is_laid);
            if is_free
                && is_laid
                && board::work_on(&ui, rect, &mut lens, bench, &mut desk.touch)
                && desk.tab != EditorTab::Text
            {
                desk.tab = EditorTab::Piece;
            }
        }
        None => {
            let words = "The map appears once the problems are mended, under Text.";
            egui::CentralPanel::default().show(&mut ui, |ui| ui.centered_and_justified(|ui| widgets::note(ui, words)));
        }
    }
    Ok(())
}

fn file_buttons(
    ui: &mut Ui,
    bench: &mut Workbench,
    catalogue: &mut Catalogue,
    dialogs: &mut Dialogs,
    is_keyed: impl Fn(Action) -> bool,
) {
    if Button::new("New").tip("A blank battle or campaign, or a copy of any other.").show(ui) {
        dialogs.open(new_draft::DIALOG);
    }
    if Button::new("Open").show(ui) {
        dialogs.open(files::DIALOG);
    }
    if Button::new("Save").lit(bench.draft.has_unsaved_work()).tip("{Save}").show(ui) || is_keyed(Action::Save) {
        bench.save(false, catalogue);
    }
    if Button::new("Save a copy").tip("Among your own files, under its title.").show(ui) {
        bench.save(true, catalogue);
    }
    ui.add_space(12.0);
    let is_shifted = ui.input(|input| input.modifiers.shift);
    if Button::new("Undo").enabled(bench.draft.can_undo()).tip("{Undo}").show(ui)
        || (is_keyed(Action::Undo) && !is_shifted)
    {
        bench.draft.undo();
        bench.selected = None;
        bench.news = None;
    }
    if Button::new("Redo").enabled(bench.draft.can_redo()).tip("Shift and {Undo}").show(ui)
        || (is_keyed(Action::Undo) && is_shifted)
    {
        bench.draft.redo();
        bench.selected = None;
        bench.news = None;
    }
}

/// Laid from the right.
fn ways_out(ui: &mut Ui, bench: &Workbench, catalogue: &mut Catalogue, commands: &mut Commands) {
    if Button::new("Main menu").show(ui) {
        commands.queue(leave(Leaving::Menu));
    }
    let document = bench.draft.reading().ok();
    if Button::new("Play it").size(110.0, 32.0).lit(true).enabled(document.is_some()).show(ui)
        && let Some(start) = &bench.start
    {
        let game = start.game(Seats::new(Player::Human, Player::Regular), fresh_seed(), true);
        commands.trigger(GoTo::game(game).returning(way_back()));
    }
    if let (true, Some(document)) = (Button::new("To the Lab").enabled(document.is_some()).show(ui), document) {
        let listing = catalogue.borrow(bench.kind(), &bench.draft.path().display().to_string(), document.clone());
        commands.trigger(GoTo::screen(Screen::LAB).with(Luggage::File(Box::new(listing))));
    }
}

fn problems(ui: &mut Ui, bench: &Workbench) {
    let warning = if let Some(Start::Fresh(setup)) = &bench.start { setup.warnings().pop() } else { None };
    let prompt = match (&bench.news, bench.draft.reading(), &bench.tool) {
        (Some((text, is_trouble)), ..) => Prompt { is_trouble: *is_trouble, ..say(text, "") },
        (_, Err(problems), _) => {
            let line = |it: &crate::content::Problem| {
                it.line.map_or(format!("{}: {}", it.origin, it.cause), |line| format!("Line {line}: {}", it.cause))
            };
            let words = problems.0.iter().map(line).collect::<Vec<_>>().join("\n");
            OnScreen::note(ui.ctx(), |noted| noted.prompt.clone_from(&words));
            ui.add_space(5.0);
            egui::ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| widgets::text(ui, words, theme::body(16.0), theme::ALARM));
            return;
        }
        (.., Tool::Paint(_)) => say(
            "Click or drag to paint.",
            warning.unwrap_or("Drag with the right button to pan, and turn the wheel to zoom.".into()),
        ),
        (.., Tool::Place(_)) => say(
            "Click to place one.",
            warning.unwrap_or("Drag any piece to move it, and right-click to remove it.".into()),
        ),
        (.., Tool::Select) => say(
            "Click a piece to change it.",
            warning.unwrap_or("Click again for another in the same cell. Drag moves, and right-click removes.".into()),
        ),
    };
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| parts::show_prompt(ui, &prompt));
}
