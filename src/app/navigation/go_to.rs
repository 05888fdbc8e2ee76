//! Where to go, and with what.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;

use crate::{
    app::base::{catalogue::Listing, states::Screen},
    content::{Choices, programme::Programme, save::Saved, shelf::Kind},
    rules::setup::Setup,
};

#[derive(Event, Clone)]
pub struct GoTo {
    pub(super) screen: Screen,
    pub(super) luggage: Luggage,
    pub(super) way_back: WayBack,
    pub(super) keeps_game: bool,
}

/// What one screen hands to another.
#[derive(Clone)]
pub enum Luggage {
    None,
    Game(Saved),
    /// A game to watch again, from after this many events.
    Replay(Saved, usize),
    File(Box<Listing>),
    Draft(DraftSource),
    /// A battle to ask the Lab about, with any choices that name its files.
    WhatIf(Arc<Setup>, Box<Choices>),
    Programme(Box<Programme>),
    /// It stays as it is, while the screen changes round it.
    Table(Entity),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DraftSource {
    File(PathBuf),
    Text(String, Kind),
}

/// Where the screen that is up was come to from, if it offers to go back there.
#[derive(Resource, Clone, Default)]
pub struct WayBack(Option<(&'static str, Box<GoTo>)>);

impl WayBack {
    pub fn new(label: &'static str, to: GoTo) -> Self {
        Self(Some((label, Box::new(to))))
    }

    /// The label of its button, and where that goes.
    pub fn offer(&self) -> Option<(&'static str, &GoTo)> {
        self.0.as_ref().map(|(label, to)| (*label, &**to))
    }

    pub fn or_menu(&self) -> (&'static str, &GoTo) {
        static MENU: GoTo = GoTo::MENU;
        self.offer().unwrap_or(("Main menu", &MENU))
    }

    pub fn leads_to(&self, screen: Screen) -> bool {
        self.offer().is_some_and(|(_, to)| to.screen == screen)
    }
}

impl GoTo {
    pub const MENU: Self = Self::screen(Screen::MENU);

    pub const fn screen(screen: Screen) -> Self {
        Self { screen, luggage: Luggage::None, way_back: WayBack(None), keeps_game: false }
    }

    /// Takes a game up where it is. A campaign whose battle has begun opens on that battle.
    pub fn game(game: Saved) -> Self {
        let screen = if game.is_on_map() { Screen::MAP } else { Screen::BATTLE };
        Self::screen(screen).with(Luggage::Game(game))
    }

    /// `origin` is the game that leaving the replay goes back to.
    pub fn replay(game: Saved, from: usize, origin: Saved) -> Self {
        let way_back = WayBack::new("Leave the replay", Self::game(origin));
        Self::screen(Screen::REPLAY).with(Luggage::Replay(game, from)).returning(way_back)
    }

    pub fn editor(source: DraftSource) -> Self {
        Self::screen(Screen::EDITOR).with(Luggage::Draft(source))
    }

    pub fn what_if(setup: &Arc<Setup>, choices: &Choices) -> Self {
        Self::screen(Screen::LAB).with(Luggage::WhatIf(setup.clone(), Box::new(choices.clone())))
    }

    pub fn programme(programme: Programme) -> Self {
        Self::screen(Screen::CLUB).with(Luggage::Programme(Box::new(programme)))
    }

    pub fn with(self, luggage: Luggage) -> Self {
        Self { luggage, ..self }
    }

    pub fn returning(self, way_back: WayBack) -> Self {
        Self { way_back, ..self }
    }

    /// It goes only once the game in play has been kept.
    pub fn keeping_the_game(self) -> Self {
        Self { keeps_game: true, ..self }
    }
}
