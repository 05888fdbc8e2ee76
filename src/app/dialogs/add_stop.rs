//! Adding whatever is on the screen, as it is now, to a programme.

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_egui::egui::Ui;

use crate::{
    app::{
        base::{
            bindings::Action,
            frame::Frame,
            keyboard::Keys,
            messages::Toast,
            states::{Dialog, Dialogs, Screen},
        },
        widgets::{self, AddDialog, Button, Modal, OnScreen, pickers, theme},
    },
    content::{
        Library, Problems, Start,
        programme::{Enclosure, ProgrammeFile, Show, Stop},
        save::Saved,
        shelf::Shelf,
    },
    platform,
};

pub const DIALOG: Dialog = Dialog::named("add stop");
const A_NEW_ONE: &str = "A new programme";

pub fn plugin(app: &mut App) {
    app.init_resource::<Snapshots>()
        .init_resource::<ProgrammeInHand>()
        .add_systems(Update, open_on_key.in_set(Frame::Input).run_if(in_state(Dialog::NONE)))
        .add_systems(OnEnter(DIALOG), take_snapshot)
        .add_dialog(DIALOG, draw);
}

/// A screen as a stop.
#[derive(Clone, Default)]
pub struct Snapshot {
    /// To offer as its title.
    pub name: String,
    pub stop: Stop,
    pub enclosure: Option<Enclosure>,
}

impl Snapshot {
    pub fn of_game(game: Saved) -> Result<Self, String> {
        if game.players().is_honest && !game.is_over() {
            return Err("An honest game has only one save, so it cannot be added until it is over.".into());
        }
        let start = match game.clone() {
            Saved::Battle(save) => Start::Saved(save),
            Saved::Campaign(save) => Start::SavedCampaign(save),
        };
        let stop = Stop { show: Show::Battle { after: 0 }, ..default() };
        Ok(Self { name: start.billing().0, stop, enclosure: Some(Enclosure::Game(game)) })
    }
}

type Snap = fn(&mut World) -> Result<Snapshot, String>;

/// A screen that has none gives a page of text.
#[derive(Resource, Default)]
struct Snapshots(HashMap<Screen, Snap>);

pub trait AddSnapshot {
    fn add_snapshot(&mut self, screen: Screen, snap: Snap) -> &mut Self;
}

impl AddSnapshot for App {
    fn add_snapshot(&mut self, screen: Screen, snap: Snap) -> &mut Self {
        self.world_mut().get_resource_or_init::<Snapshots>().0.insert(screen, snap);
        self
    }
}

/// The one that was last worked on.
#[derive(Resource, Default)]
pub struct ProgrammeInHand(pub Option<ProgrammeFile>);

/// What to add in place of the screen, the next time that the dialog opens.
#[derive(Resource)]
pub struct Proposal(pub Snapshot);

/// The player's own, each with its title.
pub fn programmes() -> Vec<(String, ProgrammeFile)> {
    let files = Shelf::usual().map(|shelf| ProgrammeFile::all_on(&shelf)).unwrap_or_default();
    let titled = |file: ProgrammeFile| (file.read().map_or_else(|_| file.0.display().to_string(), |it| it.title), file);
    files.into_iter().map(titled).collect()
}

pub fn button(ui: &mut Ui, commands: &mut Commands) {
    if Button::new("Add to a programme").tip("This, as it is now, for a club evening ({AddStop})").show(ui) {
        commands.queue(DIALOG);
    }
}

fn open_on_key(keys: Res<Keys>, mut dialogs: Dialogs) {
    if keys.just_pressed(Action::AddStop) {
        dialogs.open(DIALOG);
    }
}

#[derive(Resource)]
struct Form {
    snapshot: Option<Snapshot>,
    programmes: Vec<(String, ProgrammeFile)>,
    new_title: String,
    trouble: String,
}

fn take_snapshot(world: &mut World) {
    let snap = world.resource::<Snapshots>().0.get(world.resource::<State<Screen>>().get()).copied();
    let proposal = world.remove_resource::<Proposal>().map(|proposal| Ok(proposal.0));
    let taken = proposal.or_else(|| snap.map(|snap| snap(world))).unwrap_or(Ok(default()));
    let programmes = programmes();
    let mut in_hand = world.resource_mut::<ProgrammeInHand>();
    in_hand.0 = in_hand
        .0
        .take()
        .filter(|file| platform::files::is_file(&file.0))
        .or(programmes.last().map(|(_, file)| file.clone()));
    let trouble = taken.as_ref().err().cloned().unwrap_or_default();
    world.insert_resource(Form { snapshot: taken.ok(), programmes, new_title: String::new(), trouble });
}

fn draw(
    mut modal: Modal,
    mut form: ResMut<Form>,
    mut in_hand: ResMut<ProgrammeInHand>,
    mut commands: Commands,
) -> Result {
    modal.show(|ui, dialogs| contents(ui, &mut form, &mut in_hand.0, dialogs, &mut commands))
}

fn contents(
    ui: &mut Ui,
    form: &mut Form,
    chosen: &mut Option<ProgrammeFile>,
    dialogs: &mut Dialogs,
    commands: &mut Commands,
) {
    ui.set_width(560.0);
    widgets::heading(ui, "Add to a Programme", 24.0, theme::GOLD);
    if let Some(Snapshot { name, stop, .. }) = &mut form.snapshot {
        let what = match stop.show {
            Show::Text => "A page of text.",
            Show::Battle { .. } => "This game, from where it stands. The computer will play it.",
            Show::Pair { .. } => "These two rulesets, side by side.",
            Show::Shot { .. } => "A shot from this gun. If one has been fired, it will be that one again.",
            Show::Lab { .. } => "This question, with the Lab's answer.",
        };
        widgets::text(ui, what, theme::body(17.0), theme::PAPER);
        let now = form
            .programmes
            .iter()
            .find(|(_, file)| Some(file) == chosen.as_ref())
            .map_or(A_NEW_ONE, |(title, _)| title);
        let titles = form.programmes.iter().map(|(title, _)| title.as_str()).chain([A_NEW_ONE]);
        if let Some(picked) = pickers::labelled(ui, "Programme", 90.0, |ui| {
            pickers::list(ui, "programme", now, ui.available_width(), titles)
        }) {
            *chosen = form.programmes.get(picked).map(|(_, file)| file.clone());
        }
        if chosen.is_none() {
            pickers::labelled(ui, "Its name", 90.0, |ui| {
                widgets::text_field(ui, "programme name", &mut form.new_title, "Club night", ui.available_width())
            });
        }
        pickers::labelled(ui, "Title", 90.0, |ui| {
            widgets::text_field(ui, "stop title", &mut stop.title, name, ui.available_width())
        });
        widgets::text_box(ui, "stop caption", &mut stop.caption, "Your caption, for the room to read.", 3);
    }
    if !form.trouble.is_empty() {
        OnScreen::note(ui.ctx(), |noted| noted.tooltip += &form.trouble);
        widgets::text(ui, &form.trouble, theme::body(16.0), theme::ALARM);
    }
    ui.horizontal(|ui| {
        if Button::new("Add it").size(140.0, 34.0).lit(true).enabled(form.snapshot.is_some()).show(ui)
            && let Some(snapshot) = form.snapshot.clone()
        {
            match add(snapshot, chosen, &form.new_title) {
                Ok(news) => {
                    commands.insert_resource(Toast::news(news));
                    dialogs.close();
                }
                Err(problems) => form.trouble = format!("Not added. {problems}"),
            }
            form.programmes = programmes();
        }
        if Button::new("Cancel").size(140.0, 34.0).show(ui) {
            dialogs.close();
        }
    });
}

fn add(
    Snapshot { name, mut stop, enclosure }: Snapshot,
    chosen: &mut Option<ProgrammeFile>,
    title: &str,
) -> Result<String, Problems> {
    let within_a_title = |text: &str| text.trim().chars().take(80).collect::<String>();
    stop.title = within_a_title(if stop.title.trim().is_empty() { &name } else { &stop.title });
    if enclosure.is_none() {
        stop.try_out(Library::built_in())?;
    }
    let title = if title.trim().is_empty() { "Club night" } else { title };
    let file = match chosen {
        Some(file) => file,
        None => chosen.insert(ProgrammeFile::create(&Shelf::usual()?, &within_a_title(title), false)?),
    };
    file.append(stop, enclosure.as_ref())?;
    let programme = file.read()?;
    Ok(format!("Added to \"{}\" as stop {}. Club mode has it.", programme.title, programme.stops.len()))
}
