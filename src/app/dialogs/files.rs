//! Opening a file from anywhere: by browsing, by typing its path, or by dropping it on the window.

use std::{
    fs,
    path::{Path, PathBuf},
};

use bevy::{prelude::*, window::FileDragAndDrop};
use bevy_egui::egui::{self, Ui};

use crate::{
    app::{
        art::Art,
        base::{
            catalogue::Catalogue,
            messages::Toast,
            states::{Dialog, Dialogs, Screen},
        },
        navigation::{DraftSource, GoTo, Luggage},
        widgets::{self, AddDialog, Button, Modal, theme},
    },
    content::{
        Document, Library, paths,
        save::{ENDING, Saved},
        shelf::{Kind, Shelf},
    },
};

pub const DIALOG: Dialog = Dialog::named("open");

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(DIALOG), begin_browsing)
        .add_systems(Update, open_what_is_dropped.run_if(resource_exists::<Art>))
        .add_dialog(DIALOG, draw);
}

fn begin_browsing(screen: Res<State<Screen>>, mut commands: Commands) {
    commands.insert_resource(Browser::new(*screen == Screen::EDITOR));
}

fn draw(mut modal: Modal, mut browser: ResMut<Browser>, mut commands: Commands) -> Result {
    modal.show(|ui, dialogs| browse(ui, &mut browser, dialogs, &mut commands))
}

#[derive(Resource)]
struct Browser {
    folder: PathBuf,
    /// Folders first, each with whether it is one.
    entries: Vec<(bool, PathBuf)>,
    typed: String,
    is_for_editing: bool,
}

impl Browser {
    fn new(is_for_editing: bool) -> Self {
        let own =
            Shelf::usual().ok().map(|shelf| shelf.folder(Kind::Scenario)).filter(|it| is_for_editing && it.is_dir());
        let mut browser = Self { folder: default(), entries: Vec::new(), typed: String::new(), is_for_editing };
        browser.enter(own.or(std::env::current_dir().ok()).unwrap_or_default());
        browser
    }

    fn enter(&mut self, folder: PathBuf) {
        let is_ours = |path: &Path| {
            path.extension().is_some_and(|it| ["toml", "txt", ENDING].iter().any(|ours| it.eq_ignore_ascii_case(ours)))
        };
        let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
        let seen =
            entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.')).map(|entry| entry.path());
        self.entries =
            seen.map(|path| (path.is_dir(), path)).filter(|(is_folder, path)| *is_folder || is_ours(path)).collect();
        self.entries.sort_by_cached_key(|(is_folder, path)| (!is_folder, path.to_string_lossy().to_lowercase()));
        self.folder = folder;
        self.typed = String::new();
    }
}

fn browse(ui: &mut Ui, browser: &mut Browser, dialogs: &mut Dialogs, commands: &mut Commands) {
    let mut chosen = None;
    ui.set_width(640.0);
    widgets::heading(ui, "Open a File", 24.0, theme::GOLD);
    ui.horizontal(|ui| {
        let home = directories::BaseDirs::new().map(|places| places.home_dir().to_path_buf());
        let own = Shelf::usual().ok().map(|shelf| shelf.root().to_path_buf());
        for (label, folder) in
            [("Up", browser.folder.parent().map(Path::to_path_buf)), ("Home", home), ("My files", own)]
        {
            if Button::new(label).enabled(folder.as_ref().is_some_and(|it| it.is_dir())).show(ui) {
                chosen = folder;
            }
        }
        ui.add(egui::Label::new(browser.folder.display().to_string()).truncate());
    });
    egui::ScrollArea::vertical()
        .id_salt(&browser.folder)
        .max_height(360.0)
        .min_scrolled_height(360.0)
        .auto_shrink(false)
        .show(ui, |ui| {
            for (is_folder, path) in &browser.entries {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let label = egui::RichText::new(format!("{name}{}", if *is_folder { "/" } else { "" }));
                let response =
                    ui.selectable_label(false, label.color(if *is_folder { theme::GOLD } else { theme::PAPER }));
                widgets::name_widget(ui, &name, response.rect);
                chosen = chosen.take().or(response.clicked().then(|| path.clone()));
            }
        });

    ui.horizontal(|ui| {
        let is_entered = widgets::text_field(
            ui,
            "path",
            &mut browser.typed,
            "Or type a path. Dropping a file on the window works too.",
            420.0,
        );
        let is_typed = !browser.typed.trim().is_empty();
        if Button::new("Open").size(100.0, 32.0).lit(true).enabled(is_typed).show(ui) || (is_entered && is_typed) {
            chosen = Some(typed_path(&browser.folder, &browser.typed));
        }
        if Button::new("Cancel").size(100.0, 32.0).show(ui) {
            dialogs.close();
        }
    });
    match chosen {
        Some(folder) if folder.is_dir() => browser.enter(folder),
        Some(file) if browser.is_for_editing => commands.trigger(GoTo::editor(DraftSource::File(file))),
        Some(file) => commands.queue(move |world: &mut World| open(world, &file)),
        None => {}
    }
}

/// A file manager copies a path in quotes, and a shell knows the home folder as `~`.
fn typed_path(folder: &Path, typed: &str) -> PathBuf {
    let typed = typed.trim().trim_matches(['"', '\'']);
    let home = directories::BaseDirs::new().zip(typed.strip_prefix("~/").or((typed == "~").then_some("")));
    home.map_or_else(|| paths::resolve(folder, typed), |(places, rest)| paths::resolve(places.home_dir(), rest))
}

fn open_what_is_dropped(mut drops: MessageReader<FileDragAndDrop>, screen: Res<State<Screen>>, mut commands: Commands) {
    let dropped = drops.read().filter_map(|it| {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = it { Some(path_buf.clone()) } else { None }
    });
    match dropped.last() {
        Some(file) if *screen.get() == Screen::EDITOR => commands.trigger(GoTo::editor(DraftSource::File(file))),
        Some(file) => commands.queue(move |world: &mut World| open(world, &file)),
        None => {}
    }
}

/// Goes to the screen where a file of its kind is used.
fn open(world: &mut World, path: &Path) {
    let document = match Library::built_in().playable(path) {
        Ok(document) => document,
        Err(problems) => return world.insert_resource(Toast::trouble(problems.to_string())),
    };
    let mut lend_to = |screen, kind, document| {
        let listing = world.resource_mut::<Catalogue>().borrow(kind, &path.display().to_string(), document);
        GoTo::screen(screen).with(Luggage::File(Box::new(listing)))
    };
    let going = match document {
        Document::Save(save) => GoTo::game(Saved::Battle(save)),
        Document::CampaignSave(save) => GoTo::game(Saved::Campaign(save)),
        Document::Programme(programme) if programme.stops.is_empty() => {
            return world.insert_resource(Toast::trouble(format!("{}: has no stops yet", path.display())));
        }
        Document::Programme(programme) => GoTo::programme(programme),
        Document::Gun(_) => lend_to(Screen::RANGE, Kind::Gun, document),
        Document::Campaign(_) => lend_to(Screen::MAP, Kind::Campaign, document),
        Document::Ruleset(_) => lend_to(Screen::SET_UP, Kind::Ruleset, document),
        Document::Scenario(_) => lend_to(Screen::SET_UP, Kind::Scenario, document),
    };
    world.trigger(going.keeping_the_game());
}
