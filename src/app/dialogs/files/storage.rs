//! The files that a browser keeps, which no other program can show.

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, Ui};

use super::{DIALOG, open};
use crate::{
    app::{
        base::{catalogue::Catalogue, messages::Toast, shelf, states::Dialogs},
        dialogs::load::age,
        widgets::{self, AddDialog, Button, Modal, close_button, theme},
    },
    content::shelf::Shelf,
    platform::{Page, SystemTime, files},
};

pub fn plugin(page: &'static dyn Page) -> impl Fn(&mut App) + use<> {
    move |app| {
        let draw = move |mut modal: Modal, mut list: ResMut<Stock>, mut commands: Commands| {
            modal.show(|ui, dialogs| contents(ui, page, &mut list, dialogs, &mut commands))
        };
        app.add_systems(OnEnter(DIALOG), |mut commands: Commands| commands.insert_resource(Stock::take()))
            .add_dialog(DIALOG, draw);
    }
}

#[derive(Resource)]
struct Stock {
    files: Vec<Kept>,
    /// The one that a second press will delete.
    condemned: Option<PathBuf>,
}

struct Kept {
    path: PathBuf,
    /// With the folder that it is in.
    name: String,
    written: SystemTime,
}

impl Stock {
    /// The newest first.
    fn take() -> Self {
        let list = |shelf: Shelf| -> Vec<Kept> {
            let kept = |path: PathBuf| {
                let name = path.strip_prefix(shelf.root()).ok()?.display().to_string();
                Some(Kept { name, written: files::written(&path)?, path })
            };
            shelf.contents().into_iter().filter_map(kept).collect()
        };
        let mut files = Shelf::usual().map(list).unwrap_or_default();
        files.sort_by_key(|file| std::cmp::Reverse(file.written));
        Self { files, condemned: None }
    }
}

fn contents(ui: &mut Ui, page: &dyn Page, stock: &mut Stock, dialogs: &mut Dialogs, commands: &mut Commands) {
    ui.set_width(840.0);
    widgets::heading(ui, "Your Files", 24.0, theme::GOLD);
    let terms = match page.has_storage() {
        true => "This browser keeps them until its data is cleared. Download any that you would be sorry to lose.",
        false => "This browser will not keep them once the page is closed. Download any that you want.",
    };
    widgets::text(ui, terms, theme::italic(16.0), theme::PAPER);
    let mut is_changed = false;
    egui::ScrollArea::vertical().max_height(380.0).min_scrolled_height(380.0).auto_shrink(false).show(ui, |ui| {
        if stock.files.is_empty() {
            widgets::text(ui, "There are none yet.", theme::body(17.0), theme::MUTED);
        }
        for file in &stock.files {
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    is_changed |= row(ui, page, file, &mut stock.condemned, commands);
                });
            });
        }
    });
    if is_changed {
        *stock = Stock::take();
        commands.queue(|world: &mut World| world.resource_mut::<Catalogue>().refresh());
    }
    ui.horizontal(|ui| {
        if Button::new("Open from this device").size(240.0, 34.0).lit(true).show(ui) {
            page.ask_for_files();
        }
        close_button(ui, dialogs);
        widgets::note(ui, "Choose a file together with any that it names.");
    });
}

/// Whether the file has been deleted.
fn row(ui: &mut Ui, page: &dyn Page, file: &Kept, condemned: &mut Option<PathBuf>, commands: &mut Commands) -> bool {
    let Kept { path, name, written } = file;
    let mut is_pressed = |label: &str, is_lit| {
        Button::new(label).fixed(104.0, 32.0).lit(is_lit).named(&format!("{label} {name}")).show(ui)
    };
    let is_condemned = condemned.as_ref() == Some(path);
    let is_deleted = is_condemned && is_pressed("For good?", true);
    if is_deleted {
        files::remove(path);
    } else if !is_condemned && is_pressed("Delete", false) {
        *condemned = Some(path.clone());
    }
    if is_pressed("Download", false) {
        commands.insert_resource(download(page, path));
    }
    if is_pressed("Open", false) {
        let path = path.clone();
        commands.queue(move |world: &mut World| open(world, &path));
    }
    widgets::text(ui, age(*written), theme::italic(15.0), theme::MUTED);
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        widgets::text(ui, name, theme::body(17.0), theme::PAPER);
    });
    is_deleted
}

fn download(page: &dyn Page, path: &Path) -> Toast {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut contents = Vec::new();
    match files::open(path).and_then(|mut file| file.read_to_end(&mut contents)) {
        Ok(_) => shelf::download(page, &name, &contents),
        Err(error) => Toast::trouble(format!("{name}: cannot be read: {error}")),
    }
}
