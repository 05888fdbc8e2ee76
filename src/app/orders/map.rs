//! A person's side of giving orders on a campaign's map.

use bevy::{ecs::query::QueryData, prelude::*};

use crate::{
    app::{
        base::{frame::Frame, messages::Notice},
        playback::MapPlayback,
        table::MapGame,
    },
    rules::{
        board::Cell,
        campaign::{CampaignCommand, CampaignQuestion, CampaignRefusal, CampaignView, DivisionId},
    },
};

pub fn plugin(app: &mut App) {
    app.register_required_components::<MapGame, MapChoice>().add_systems(Update, let_go.in_set(Frame::Players));
}

#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct MapChoice {
    pub formation: Option<DivisionId>,
    pub hovered: Option<Cell>,
    /// Stands for the pointer, from when a key moves it until the mouse moves.
    pub cursor: Option<Cell>,
    /// A command that starts a battle or disbands a formation waits here for a second click.
    pub proposed: Option<CampaignCommand>,
}

/// A map, as a person's controls work on it.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct MapControls {
    pub table: Entity,
    pub game: &'static mut MapGame,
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

pub fn map_intent(campaign: CampaignView, selected: Option<DivisionId>, cell: Cell) -> MapIntent {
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
pub fn foes_of(campaign: CampaignView, command: CampaignCommand) -> Vec<DivisionId> {
    let situation = campaign.situation();
    let (formation, cell) = match command {
        CampaignCommand::March { formation, to } => (formation, to),
        CampaignCommand::Attack { formation, .. } => (formation, situation.division(formation).cell),
        CampaignCommand::Disband(_) | CampaignCommand::End => return Vec::new(),
    };
    situation.enemies_beside(cell, situation.division(formation).side).collect()
}

impl MapControlsItem<'_, '_> {
    /// What a person is being asked, once the map has caught up.
    pub fn question(&self) -> Option<CampaignQuestion> {
        self.game.question().filter(|_| self.playback.is_caught_up())
    }

    pub fn click(&mut self, cell: Cell) {
        let Some(question) = self.game.question() else { return };
        self.playback.skip();
        *self.notice = Notice::None;
        let proposed = self.choice.proposed.take();
        match map_intent(self.game.view(), self.choice.formation, cell) {
            MapIntent::Select(formation) => self.choice.formation = formation,
            MapIntent::Refused(refusal) => *self.notice = Notice::Trouble(refusal.to_string()),
            MapIntent::Give(command) => {
                let is_grave = match question {
                    CampaignQuestion::WhereToMarch => !foes_of(self.game.view(), command).is_empty(),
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
            .game
            .command(command, &mut self.playback)
            .map_or_else(|refusal| Notice::Trouble(refusal.to_string()), |()| Notice::None);
    }

    /// Confirms what is proposed, or else declines the moves that are left.
    pub fn end(&mut self) {
        if self.question().is_some() {
            self.give(self.choice.proposed.unwrap_or(CampaignCommand::End));
        }
    }
}

/// A formation stays selected only for as long as a person has moves to make.
fn let_go(mut tables: Query<(&MapGame, &MapPlayback, &mut MapChoice)>) {
    for (game, playback, mut choice) in &mut tables {
        if game.question().is_none() && playback.is_caught_up() {
            choice.formation = None;
        }
    }
}
