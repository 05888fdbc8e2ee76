//! The editor's screen.

mod board;
mod fields;
mod leaving;
mod mission;
mod new_draft;
mod recovery;
mod text;
mod tools;
mod workbench;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align, Layout, Ui},
};

use leaving::{Leaving, leave};
use workbench::Tool;
pub use workbench::Workbench;

use crate::{
    ai::{Player, Seats},
    app::{
        art::Art,
        base::{
            bindings::{Action, shortcut_words},
            catalogue::Catalogue,
            frame::Frame,
            keyboard::Keys,
            markers::Laid,
            messages::MovedOn,
            states::{Dialogs, Screen},
        },
        dialogs::{
            add_stop::{AddSnapshot, Snapshot},
            files,
        },
        navigation::{AddScreen, Arrival, DraftSource, GoTo, Luggage, MenuEntry, MenuPlace, WayBack},
        scene::Lens,
        widgets::{
            self, Button,
            parts::{self, Prompt, say},
            pickers, place_table, theme,
            touch::Touch,
            window_ui,
        },
    },
    content::{
        Start,
        draft::Draft,
        programme::{Enclosure, Show, Stop},
        shelf::Kind,
    },
    launch::fresh_seed,
    platform::folder_of,
};

pub fn plugin(app: &mut App) {
    app.add_screen(Screen::EDITOR, open, draw)
        .add_snapshot(Screen::EDITOR, snapshot)
        .add_plugins((leaving::plugin, new_draft::plugin, recovery::plugin))
        .add_systems(
            Update,
            (obey_keys, workbench::show_the_draft).chain().in_set(Frame::Input).run_if(in_state(Screen::EDITOR)),
        )
        .add_menu_entry(MenuEntry {
            place: MenuPlace::Narrow(40),
            label: "Editor",
            tip: Some("Make your own battles, campaigns and turn sequences."),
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
        world.resource_mut::<recovery::Offer>().is_due = true;
    }
    Some(Arrival::default())
}

fn snapshot(world: &mut World) -> Result<Snapshot, String> {
    let bench = world.get_resource::<Workbench>().ok_or("There is no draft.")?;
    bench.draft.reading().map_err(|_| "The draft has problems to mend first.")?;
    let folder = folder_of(bench.draft.path()).into();
    Ok(Snapshot {
        name: bench.draft.title().into(),
        stop: Stop { show: Show::Battle { after: 0 }, ..default() },
        enclosure: Some(Enclosure::Text { kind: bench.kind(), text: bench.draft.text().into(), folder }),
    })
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
    Troops,
    Mission,
    Details,
    Text,
}

#[derive(Default)]
struct EditorDesk {
    tab: EditorTab,
    touch: Touch,
    placing: tools::Placing,
    troops: mission::Troops,
    /// A line of the text that is to be shown.
    sought: Option<usize>,
}

fn draw(
    mut contexts: EguiContexts,
    bench: Option<ResMut<Workbench>>,
    table: Option<Single<(&mut Lens, Has<Laid>)>>,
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
            file_buttons(ui, bench, &mut catalogue, &mut dialogs);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ways_out(ui, bench, &mut catalogue, &mut commands)
            });
        });
    });
    let height = text::height_of_problems(&ui, &bench.draft).max(50.0);
    let bottom = egui::Panel::bottom("bottom").exact_size(height).frame(theme::bar());
    let clicked = bottom.show(&mut ui, |ui| status(ui, bench)).inner;
    if clicked.is_some() {
        desk.tab = EditorTab::Text;
        desk.sought = clicked;
    }
    let tools = egui::Panel::left("tools").exact_size(if desk.tab == EditorTab::Text { 680.0 } else { 350.0 });
    tools.resizable(false).frame(theme::column()).show(&mut ui, |ui| {
        let tabs = [
            (EditorTab::Ground, "Ground"),
            (EditorTab::Place, "Place"),
            (EditorTab::Piece, "Select"),
            (EditorTab::Troops, "Troops"),
            (EditorTab::Mission, "Mission"),
            (EditorTab::Details, "Details"),
            (EditorTab::Text, "Text"),
        ];
        let rows = ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            pickers::row(ui, "", &mut desk.tab, &tabs[..3]) | pickers::row(ui, "", &mut desk.tab, &tabs[3..])
        });
        if rows.inner {
            bench.stop_marking();
        }
        egui::ScrollArea::vertical().id_salt(desk.tab).auto_shrink(false).show(ui, |ui| match desk.tab {
            EditorTab::Ground => tools::ground(ui, bench),
            EditorTab::Place => desk.placing.show(ui, bench),
            EditorTab::Piece => fields::piece(ui, bench),
            EditorTab::Troops => desk.troops.show(ui, bench),
            EditorTab::Mission => mission::victories(ui, bench),
            EditorTab::Details => fields::details(ui, bench, &catalogue),
            // Not in the frame of the click, which would take the keyboard away again.
            EditorTab::Text => text::edit(ui, bench, desk.sought.take_if(|_| clicked.is_none())),
        });
        if !matches!(desk.tab, EditorTab::Ground | EditorTab::Place) && !matches!(bench.tool, Tool::Mark(_)) {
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
                && !(desk.tab == EditorTab::Troops && desk.troops.turn_to_selected(bench))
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

fn obey_keys(
    keys: Res<Keys>,
    moved_on: Res<MovedOn>,
    mut bench: If<ResMut<Workbench>>,
    mut catalogue: ResMut<Catalogue>,
    mut dialogs: Dialogs,
) {
    if moved_on.0 {
        bench.news = None;
    }
    for &action in keys.get_just_pressed() {
        if !dialogs.is_open() || action == Action::Save {
            obey(action, &mut bench, &mut catalogue, &mut dialogs);
        }
    }
}

fn obey(action: Action, bench: &mut Workbench, catalogue: &mut Catalogue, dialogs: &mut Dialogs) {
    match action {
        Action::New => dialogs.open(new_draft::DIALOG),
        Action::Open => dialogs.open(files::DIALOG),
        Action::Save | Action::SaveACopy => _ = bench.save(action == Action::SaveACopy, catalogue),
        Action::Undo => bench.draft.undo(),
        Action::Redo => bench.draft.redo(),
        _ => {}
    }
    if matches!(action, Action::Undo | Action::Redo) {
        bench.selected = None;
        bench.stop_marking();
    }
}

fn file_buttons(ui: &mut Ui, bench: &mut Workbench, catalogue: &mut Catalogue, dialogs: &mut Dialogs) {
    let draft = &bench.draft;
    for (action, button, key, tip) in [
        (Action::New, Button::new("New"), "N", "A blank battle or campaign, or a copy of any other"),
        (Action::Open, Button::new("Open"), "O", "A file from anywhere"),
        (Action::Save, Button::new("Save").lit(draft.has_unsaved_work()), "S", "{Save}"),
        (Action::SaveACopy, Button::new("Save a copy"), "Shift+S", "Among your own files, under its title"),
        (Action::Undo, Button::new("Undo").enabled(draft.can_undo()), "Z", "{Undo}"),
        (Action::Redo, Button::new("Redo").enabled(draft.can_redo()), "Shift+Z", "Shift+{Undo}"),
    ] {
        if action == Action::Undo {
            ui.add_space(12.0);
        }
        if button.tip(&format!("{tip} ({})", shortcut_words(key))).show(ui) {
            obey(action, bench, catalogue, dialogs);
        }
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

/// The line of a problem that was clicked.
fn status(ui: &mut Ui, bench: &Workbench) -> Option<usize> {
    let of_rules = || if let Some(Start::Fresh(setup)) = &bench.start { setup.warnings().pop() } else { None };
    let warning = bench.warnings.first().map(|warning| text::in_words(warning, &bench.draft)).or_else(of_rules);
    let prompt = match (&bench.news, bench.draft.reading(), &bench.tool) {
        (Some((text, is_trouble)), ..) => Prompt { is_trouble: *is_trouble, ..say(text, "") },
        (_, Err(_), _) => return text::list_problems(ui, &bench.draft),
        (.., Tool::Paint(_)) => say(
            "Click or drag to paint.",
            warning.unwrap_or("Drag with the right button to pan, and turn the wheel to zoom.".into()),
        ),
        (.., Tool::Place(_)) => say(
            "Click to place one.",
            warning.unwrap_or("Drag any piece to move it, and right-click to remove it.".into()),
        ),
        (.., Tool::Mark(_)) => say("Click a cell to mark it, or to unmark it.", "Press Done when you have them all."),
        (.., Tool::Select) => say(
            "Click a piece to change it.",
            warning.unwrap_or("Click again for another in the same cell. Drag moves, and right-click removes.".into()),
        ),
    };
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| parts::show_prompt(ui, &prompt));
    None
}
