//! A table is an entity. It owns a game and its playback, and its children are the pieces and the cards.

mod adjutant;
mod attendance;
mod autosave;
mod cards;
mod divisions;
mod forethought;
mod game;
mod hint;
mod map;
mod pieces;
mod players;
mod stages;
mod strategy;

use bevy::prelude::*;

pub use adjutant::Duties;
pub use autosave::{Autosaved, keep_whatever_is_in_play};
pub use cards::{CardFace, Cards, Holds, InPile, Pile, Spread};
pub use divisions::{DivisionPiece, Mustered, Seeming};
pub use game::{Game, Revision};
pub use hint::Hint;
pub use map::{MapGame, map_table};
pub use pieces::{Allegiance, At, DrawnUp, Faces, Leader, Piece, Strength};
pub use players::{Inbox, Players};

use super::base::messages::Notice;
use crate::content::save::{CampaignSave, Save};

#[cfg(test)]
pub use {
    forethought::Forethought,
    pieces::CommandedBy,
    stages::{StageRan, StageSet},
};
#[cfg(any(test, target_family = "wasm"))]
pub use {forethought::Thinking, strategy::Deliberation};

/// All that plays a game and needs no window.
pub fn plugin(app: &mut App) {
    app.add_plugins((game::plugin, adjutant::plugin, forethought::plugin, stages::plugin, map::plugin)).add_plugins((
        pieces::plugin,
        divisions::plugin,
        cards::plugin,
    ));
}

/// All that depends on who is watching.
pub fn window_plugin(app: &mut App) {
    app.add_plugins((attendance::plugin, autosave::plugin));
}

pub fn table(save: Save) -> impl Bundle {
    battle_table(save, None)
}

/// A campaign's battle, with the campaign under it.
pub fn table_in_campaign(save: Box<CampaignSave>) -> Option<impl Bundle> {
    let record = save.campaign.battle()?.clone();
    let players = save.battle_players.as_ref().unwrap_or(&save.players).clone();
    Some(battle_table(Save { players, record }, Some(save)))
}

fn battle_table(save: Save, campaign: Option<Box<CampaignSave>>) -> impl Bundle {
    let (game, playback) = Game::open(save.record, &save.players, campaign);
    (game, playback, Players::new(save.players), Inbox::default(), Notice::default())
}
