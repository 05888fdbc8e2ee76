//! Finding a file on a disk: by browsing, or by typing its path.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::{DIALOG, open};
use crate::{
    app::{
        base::states::{Dialogs, Screen},
        widgets::{self, AddDialog, Button, Modal, theme},
    },
    content::{
        paths,
        save::ENDING,
        shelf::{Kind, Shelf},
    },
    platform::files,
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(DIALOG), begin_browsing).add_dialog(DIALOG, draw);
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
}

impl Browser {
    fn new(is_for_editing: bool) -> Self {
        let own = Shelf::usual()
            .ok()
            .map(|shelf| shelf.folder(Kind::Scenario))
            .filter(|it| is_for_editing && files::is_folder(it));
        let mut browser = Self { folder: default(), entries: Vec::new(), typed: String::new() };
        browser.enter(own.or(std::env::current_dir().ok()).unwrap_or_default());
        browser
    }

    fn enter(&mut self, folder: PathBuf) {
        let is_ours = |path: &Path| {
            path.extension().is_some_and(|it| ["toml", "txt", ENDING].iter().any(|ours| it.eq_ignore_ascii_case(ours)))
        };
        let is_hidden = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().starts_with('.');
        let seen = files::entries(&folder).into_iter().filter(|path| !is_hidden(path));
        self.entries = seen
            .map(|path| (files::is_folder(&path), path))
            .filter(|(is_folder, path)| *is_folder || is_ours(path))
            .collect();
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
        let home = files::home_folder();
        let own = Shelf::usual().ok().map(|shelf| shelf.root().to_path_buf());
        for (label, folder) in
            [("Up", browser.folder.parent().map(Path::to_path_buf)), ("Home", home), ("My files", own)]
        {
            if Button::new(label).enabled(folder.as_ref().is_some_and(|it| files::is_folder(it))).show(ui) {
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
        Some(folder) if files::is_folder(&folder) => browser.enter(folder),
        Some(file) => commands.queue(move |world: &mut World| open(world, &file)),
        None => {}
    }
}

/// A file manager copies a path in quotes, and a shell knows the home folder as `~`.
fn typed_path(folder: &Path, typed: &str) -> PathBuf {
    let typed = typed.trim().trim_matches(['"', '\'']);
    let home = files::home_folder().zip(typed.strip_prefix("~/").or((typed == "~").then_some("")));
    home.map_or_else(|| paths::resolve(folder, typed), |(home, rest)| paths::resolve(&home, rest))
}
