//! A table is an entity. It owns a game and its playback, and its children are the pieces.

mod cards;
mod pieces;
mod players;
mod stages;

use std::collections::VecDeque;

use bevy::prelude::*;
pub use cards::{Holds, Pile};
pub use pieces::{Allegiance, At, DrawnUp, Faces, Leader, Piece, Strength};
pub use players::{Players, think};
pub use stages::StageSet;
#[cfg(test)]
pub use {cards::CardFace, pieces::CommandedBy, stages::StageRan};

use super::playback::Playback;
use crate::{
    content::save::{CampaignSave, Save},
    rules::{command::Command, record::Record},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((players::plugin, stages::plugin, pieces::plugin, cards::plugin));
}

pub fn table(game: Save) -> impl Bundle {
    let players = Players::new(game.players);
    (
        Playback::at_end_of(&game.record),
        Game { record: game.record, war: None },
        players,
        Inbox::default(),
        Notice::default(),
    )
}

/// The authority. It may be a step ahead of what the table shows.
#[derive(Component, Deref, DerefMut)]
pub struct Game {
    #[deref]
    pub record: Record,
    /// The campaign that this battle is part of, as it was when the battle began.
    pub war: Option<Box<CampaignSave>>,
}

/// Commands waiting for their stage. One click can give several.
#[derive(Component, Default)]
pub struct Inbox(pub VecDeque<Command>);

/// Something to tell the player in place of the prompt, until the next thing that they do.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
pub enum Notice {
    #[default]
    None,
    News(String),
    Trouble(String),
}

/// Nothing happens on this table: it is a backdrop, or a dialog covers it.
#[derive(Component)]
pub struct Held;
