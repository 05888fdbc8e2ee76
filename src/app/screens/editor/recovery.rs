//! Unsaved work is copied as it is done, and offered back if the program ends without asking about it.

use std::sync::Arc;

use bevy::{prelude::*, window::ExitSystems};
use bevy_egui::egui::{self, Ui};

use super::Workbench;
use crate::{
    app::{
        base::{
            awake::{Awake, Waking},
            markers::{ClubNight, Posing},
            messages::Toast,
            scribe::Scribe,
            states::{Dialog, Dialogs, Screen},
        },
        dialogs::load::age,
        widgets::{self, AddDialog, Button, Modal, theme},
    },
    content::{
        Problems,
        draft::{Draft, UnsavedWork},
        shelf::{Leftover, RecoveryCopy, Shelf},
    },
    words::listed,
};

const DIALOG: Dialog = Dialog::named("recover");

pub fn plugin(app: &mut App) {
    app.init_resource::<Keeper>()
        .init_resource::<Offer>()
        .add_systems(Startup, tell_of_leftovers.run_if(not(resource_exists::<Posing>)))
        .add_systems(Update, make_the_offer.run_if(in_state(Screen::EDITOR)))
        .add_systems(Last, keep.in_set(Waking).after(ExitSystems))
        .add_dialog(DIALOG, draw);
}

#[derive(Resource, Default)]
struct Keeper {
    copy: Option<Arc<RecoveryCopy>>,
    /// What the copy holds, or is about to.
    kept: Option<UnsavedWork>,
    scribe: Scribe,
}

impl Keeper {
    fn discard(&mut self) {
        self.scribe.finish();
        self.copy.take().and_then(Arc::into_inner).into_iter().for_each(RecoveryCopy::discard);
    }

    fn write(&mut self, work: UnsavedWork) {
        let fresh = || Shelf::usual()?.new_recovery_copy().map(Arc::new);
        let copy: Result<_, Problems> = self.copy.clone().map_or_else(fresh, Ok);
        self.copy = copy.clone().ok();
        self.scribe.begin(move || copy?.write(&work));
    }
}

fn keep(
    bench: Option<Res<Workbench>>,
    mut keeper: ResMut<Keeper>,
    mut exits: MessageReader<AppExit>,
    mut toast: ResMut<Toast>,
    mut awake: ResMut<Awake>,
) {
    if let Some(problems) = keeper.scribe.fresh_trouble(&mut awake) {
        *toast = Toast::trouble(format!("Save your work often, because no recovery copy can be kept. {problems}"));
    }
    let is_leaving = exits.read().count() > 0;
    let work = bench.and_then(|bench| bench.draft.unsaved_work());
    if work != keeper.kept && (keeper.scribe.is_idle() || is_leaving) {
        keeper.kept.clone_from(&work);
        match work {
            Some(work) => keeper.write(work),
            None => keeper.discard(),
        }
        awake.keep();
    }
    if is_leaving {
        keeper.scribe.finish();
    }
}

fn leftovers() -> Vec<Leftover> {
    Shelf::usual().map(|shelf| shelf.leftovers()).unwrap_or_default()
}

fn tell_of_leftovers(club: Res<ClubNight>, mut toast: ResMut<Toast>) {
    let titles: Vec<String> = leftovers().iter().take(3).map(|it| format!("\"{}\"", it.work.title)).collect();
    if !titles.is_empty() && !club.0 && toast.text.is_empty() {
        let titles = listed(titles, "and");
        *toast = Toast::news(format!("Your unsaved work on {titles} has been kept. Open the Editor to go on with it."));
    }
}

/// What is on offer, and whether the editor has opened since it was last made.
#[derive(Resource, Default)]
pub struct Offer {
    leftovers: Vec<Leftover>,
    pub is_due: bool,
}

fn make_the_offer(mut offer: ResMut<Offer>, mut dialogs: Dialogs) {
    if std::mem::take(&mut offer.is_due) {
        offer.leftovers = leftovers();
        if !offer.leftovers.is_empty() {
            dialogs.open(DIALOG);
        }
    }
}

fn draw(mut modal: Modal, mut offer: ResMut<Offer>, mut keeper: ResMut<Keeper>, mut commands: Commands) -> Result {
    modal.show(|ui, dialogs| {
        if let Some((index, is_wanted)) = contents(ui, &offer.leftovers, dialogs) {
            let leftover = offer.leftovers.remove(index);
            match leftover.claim() {
                Ok(copy) if is_wanted => {
                    keeper.discard();
                    keeper.copy = Some(Arc::new(copy));
                    keeper.kept = Some(leftover.work.clone());
                    commands.insert_resource(Workbench::with(Draft::resume(leftover.work)));
                }
                Ok(copy) => copy.discard(),
                Err(problems) => commands.insert_resource(Toast::trouble(problems.to_string())),
            }
            if is_wanted || offer.leftovers.is_empty() {
                dialogs.close();
            }
        }
    })
}

/// The one that was chosen, and whether to go on with it or to discard it.
fn contents(ui: &mut Ui, leftovers: &[Leftover], dialogs: &mut Dialogs) -> Option<(usize, bool)> {
    let mut chosen = None;
    ui.set_width(600.0);
    widgets::heading(ui, "Unsaved Work", 24.0, theme::GOLD);
    widgets::text(ui, "Drumhead ended before this was saved.", theme::body(17.0), theme::PAPER);
    egui::ScrollArea::vertical().max_height(380.0).show(ui, |ui| {
        for (index, leftover) in leftovers.iter().enumerate() {
            ui.horizontal(|ui| {
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    for (label, is_wanted) in [("Discard", false), ("Recover", true)] {
                        if Button::new(label).size(100.0, 32.0).lit(is_wanted).show(ui) {
                            chosen = Some((index, is_wanted));
                        }
                    }
                    widgets::text(ui, age(leftover.written), theme::italic(15.0), theme::MUTED);
                    ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                        widgets::text(ui, &leftover.work.title, theme::bold(17.0), theme::PAPER);
                    });
                });
            });
        }
    });
    ui.add_space(6.0);
    if Button::new("Not now").size(140.0, 34.0).tip("It is offered again when the editor next opens.").show(ui) {
        dialogs.close();
    }
    chosen
}
