//! Which screen is up, and which dialog is open over it. Each is a name, so that a new one needs no line here.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::awake::{Awake, Waking};

pub fn plugin(app: &mut App) {
    app.init_state::<Screen>().init_state::<Dialog>().add_systems(Last, wake_for_changes.in_set(Waking));
}

/// Only `GoTo` changes it.
#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Screen(pub &'static str);

/// The screens that others lead to.
impl Screen {
    pub const MENU: Self = Self("Menu");
    pub const SET_UP: Self = Self("SetUp");
    pub const BATTLE: Self = Self("Battle");
    pub const MAP: Self = Self("Map");
    pub const RANGE: Self = Self("Range");
    pub const LAB: Self = Self("Lab");
    pub const EDITOR: Self = Self("Editor");
    pub const CLUB: Self = Self("Club");
    pub const SEQUENCE: Self = Self("Sequence");
    pub const REPLAY: Self = Self("Replay");
}

impl Default for Screen {
    fn default() -> Self {
        Self("Loading")
    }
}

/// While one is open, every table waits.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dialog(Option<&'static str>);

impl Dialog {
    pub const NONE: Self = Self(None);

    pub const fn named(name: &'static str) -> Self {
        Self(Some(name))
    }

    pub fn name(self) -> Option<&'static str> {
        self.0
    }
}

/// A dialog is a command too, which opens it.
impl Command for Dialog {
    type Out = ();

    fn apply(self, world: &mut World) {
        world.resource_mut::<NextState<Dialog>>().set(self);
    }
}

#[derive(SystemParam)]
pub struct Dialogs<'w> {
    now: Res<'w, State<Dialog>>,
    next: ResMut<'w, NextState<Dialog>>,
}

impl Dialogs<'_> {
    pub fn open(&mut self, dialog: Dialog) {
        self.next.set(dialog);
    }

    pub fn close(&mut self) {
        self.open(Dialog::NONE);
    }

    /// Whether one is open, or is about to open.
    pub fn is_open(&self) -> bool {
        *self.now.get() != Dialog::NONE || !matches!(*self.next, NextState::Unchanged)
    }
}

fn wake_for_changes(screen: Res<NextState<Screen>>, dialog: Res<NextState<Dialog>>, mut awake: ResMut<Awake>) {
    if !matches!((&*screen, &*dialog), (NextState::Unchanged, NextState::Unchanged)) {
        awake.keep();
    }
}
