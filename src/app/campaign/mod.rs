//! A campaign's map is a table too: it owns its game and playback, and its formations are entities.

mod formations;
mod playback;

use bevy::{ecs::query::QueryData, prelude::*};
#[cfg(test)]
pub use formations::Formation;
pub use formations::scene_plugin;
pub use playback::MapPlayback;

use super::{
    Frame,
    table::{Held, Notice, StageSet},
};
use crate::{
    ai::Player,
    content::save::{CampaignSave, Saved},
    lab,
    rules::{
        board::Cell,
        campaign::{Campaign, CampaignCommand, CampaignQuestion, CampaignRefusal, DivisionId},
        sequence::StageKind,
    },
};

pub fn plugin(app: &mut App) {
    for kind in [StageKind::Draw, StageKind::Orders, StageKind::Combat, StageKind::End] {
        app.add_systems(Update, run_stage(kind).in_set(StageSet(kind)));
    }
    app.add_systems(Update, (playback::play.in_set(Frame::Playback), formations::muster.in_set(Frame::Pieces)));
}

pub fn map_table(save: CampaignSave) -> impl Bundle {
    let save = CampaignSave { battle_players: None, ..save };
    (MapPlayback::at_end_of(&save.campaign), War(save), MapChoice::default(), Notice::default())
}

#[derive(Component, Deref, DerefMut)]
pub struct War(pub CampaignSave);

impl War {
    /// What a person is being asked.
    pub fn question(&self) -> Option<CampaignQuestion> {
        self.campaign
            .decision()
            .filter(|&(side, _)| self.players.sides[side] == Player::Human)
            .map(|(_, question)| question)
    }

    pub fn save(&self) -> Saved {
        Saved::Campaign(Box::new(self.0.clone()))
    }

    /// Has the computer fight what is left of the battle, for both sides.
    pub fn resolve_battle(&mut self) {
        let seats = self.players.in_haste();
        if let Some(record) = self.campaign.battle_mut() {
            record.with_battle(|battle| lab::play_on(battle, &seats, u64::MAX));
        }
    }
}

#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct MapChoice {
    pub formation: Option<DivisionId>,
    pub hovered: Option<Cell>,
    /// Stands for the pointer, from when a key moves it until the mouse moves.
    pub cursor: Option<Cell>,
    /// A command that starts a battle or disbands a formation waits here for a second click.
    pub proposed: Option<CampaignCommand>,
    /// Battles are resolved at once, without asking.
    pub resolves_battles: bool,
}

/// A map, as a person's controls work on it.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct MapSeat {
    pub table: Entity,
    pub war: &'static mut War,
    pub playback: &'static mut MapPlayback,
    pub choice: &'static mut MapChoice,
    pub notice: &'static mut Notice,
}

/// What a click on a square would do.
pub enum MapIntent {
    Select(Option<DivisionId>),
    Give(CampaignCommand),
    Refused(CampaignRefusal),
}

pub fn map_intent(campaign: &Campaign, selected: Option<DivisionId>, cell: Cell) -> MapIntent {
    let (situation, Some((side, question))) = (campaign.situation(), campaign.decision()) else {
        return MapIntent::Select(None);
    };
    let attacker = campaign.legal_commands().into_iter().find_map(|command| match command {
        CampaignCommand::Attack { formation, .. } if question == CampaignQuestion::WhomToFight => Some(formation),
        _ => None,
    });
    let command = match (situation.at(cell), attacker.or(selected)) {
        (Some(id), _) if question == CampaignQuestion::WhatToDisband => CampaignCommand::Disband(id),
        (Some(id), _) if situation.division(id).side == side => {
            return MapIntent::Select(Some(id).filter(|&id| selected != Some(id)));
        }
        (Some(enemy), Some(formation)) => CampaignCommand::Attack { formation, enemy },
        (None, Some(formation)) => CampaignCommand::March { formation, to: cell },
        (Some(_), None) => return MapIntent::Refused(CampaignRefusal::NotYours),
        (None, None) => return MapIntent::Select(None),
    };
    campaign.check(command).map_or_else(MapIntent::Refused, |()| MapIntent::Give(command))
}

/// The enemies that a command would bring to battle.
pub fn foes_of(campaign: &Campaign, command: CampaignCommand) -> Vec<DivisionId> {
    let situation = campaign.situation();
    let (formation, cell) = match command {
        CampaignCommand::March { formation, to } => (formation, to),
        CampaignCommand::Attack { formation, .. } => (formation, situation.division(formation).cell),
        CampaignCommand::Disband(_) | CampaignCommand::End => return Vec::new(),
    };
    situation.enemies_beside(cell, situation.division(formation).side).collect()
}

impl MapSeatItem<'_, '_> {
    /// What a person is being asked, once the map has caught up.
    pub fn question(&self) -> Option<CampaignQuestion> {
        self.war.question().filter(|_| self.playback.is_caught_up())
    }

    pub fn click(&mut self, cell: Cell) {
        let Some(question) = self.war.question() else { return };
        self.playback.skip();
        *self.notice = Notice::None;
        let proposed = self.choice.proposed.take();
        match map_intent(&self.war.campaign, self.choice.formation, cell) {
            MapIntent::Select(formation) => self.choice.formation = formation,
            MapIntent::Refused(refusal) => *self.notice = Notice::Trouble(refusal.to_string()),
            MapIntent::Give(command) => {
                let is_grave = match question {
                    CampaignQuestion::WhereToMarch => !foes_of(&self.war.campaign, command).is_empty(),
                    CampaignQuestion::WhomToFight => false,
                    CampaignQuestion::WhatToDisband => true,
                };
                if is_grave && proposed != Some(command) {
                    self.choice.proposed = Some(command)
                } else {
                    self.give(command)
                }
            }
        }
    }

    pub fn give(&mut self, command: CampaignCommand) {
        self.choice.proposed = None;
        *self.notice = self
            .war
            .campaign
            .command(command)
            .map_or_else(|refusal| Notice::Trouble(refusal.to_string()), |()| Notice::None);
        self.playback.follow(&self.war.campaign);
    }

    /// Confirms what is proposed, or else declines the moves that are left.
    pub fn end(&mut self) {
        if self.question().is_some() {
            self.give(self.choice.proposed.unwrap_or(CampaignCommand::End));
        }
    }
}

fn run_stage(kind: StageKind) -> impl Fn(Query<(&mut War, &mut MapPlayback, &mut MapChoice), Without<Held>>) {
    move |mut tables| {
        for (mut war, mut playback, mut choice) in &mut tables {
            if war.campaign.stage() != Some(kind)
                || !playback.is_caught_up()
                || playback.is_paused
                || war.question().is_some()
            {
                continue;
            }
            choice.formation = None;
            let answer =
                war.campaign.decision().and_then(|(side, _)| war.players.sides[side].choose_on_map(&war.campaign));
            match answer {
                Some(command) => {
                    _ = war.campaign.command(command).inspect_err(|refusal| error!("{command:?}: {refusal}"))
                }
                None if choice.resolves_battles && war.campaign.battle_to_fight().is_some() => war.resolve_battle(),
                None => _ = war.campaign.run_stage(kind),
            }
            playback.follow(&war.campaign);
        }
    }
}
