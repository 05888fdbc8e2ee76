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
    /// Its next march is to be made by its dummy.
    pub feints: bool,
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

pub fn map_intent(campaign: CampaignView, choice: &MapChoice, cell: Cell) -> MapIntent {
    let selected = choice.formation;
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
        (Some(enemy), Some(formation)) => {
            let attack = CampaignCommand::Attack { formation, enemy };
            campaign.check(attack).err().and_then(|_| march_on(campaign, formation, enemy)).unwrap_or(attack)
        }
        (None, Some(formation)) if choice.feints => CampaignCommand::Feint { formation, to: cell },
        (None, Some(formation)) => CampaignCommand::March { formation, to: cell },
        (Some(_), None) => return MapIntent::Refused(CampaignRefusal::NotYours),
        (None, None) => return MapIntent::Select(None),
    };
    campaign.check(command).map_or_else(MapIntent::Refused, |()| MapIntent::Give(command))
}

/// The shortest march that brings this enemy to battle, and as few others as it can.
fn march_on(campaign: CampaignView, formation: DivisionId, enemy: DivisionId) -> Option<CampaignCommand> {
    let situation = campaign.situation();
    let marches = situation.theatre.map.grid.neighbours(situation.division(enemy).cell).filter_map(|to| {
        let march = CampaignCommand::March { formation, to };
        campaign.check(march).ok()?;
        Some(((campaign.foes_of(march).len(), campaign.route(formation, to).ok()?.len()), march))
    });
    marches.filter(|&((foes, _), _)| foes > 0).min_by_key(|&(cost, _)| cost).map(|(_, march)| march)
}

impl MapControlsItem<'_, '_> {
    /// What a person is being asked, once the map has caught up.
    pub fn question(&self) -> Option<CampaignQuestion> {
        self.game.question().filter(|_| self.playback.is_caught_up())
    }

    pub fn select(&mut self, piece: Option<DivisionId>) {
        self.choice.formation = piece;
        self.choice.feints = false;
    }

    pub fn can_feint(&self) -> bool {
        let is_its_feint =
            |it: &CampaignCommand| matches!(it, CampaignCommand::Feint { .. }) && it.marcher() == self.choice.formation;
        self.question().is_some() && self.game.view().legal_commands().iter().any(is_its_feint)
    }

    pub fn undo(&mut self) {
        self.choice.proposed = None;
        if self.game.undo(&mut self.playback) {
            self.select(None);
        } else {
            *self.notice =
                Notice::Trouble("There is no march to undo since the last card, die or marker was turned.".into());
        }
    }

    pub fn click(&mut self, cell: Cell) {
        if self.game.question().is_none() {
            return;
        }
        self.playback.skip();
        *self.notice = Notice::None;
        let proposed = self.choice.proposed.take();
        match map_intent(self.game.view(), &self.choice, cell) {
            MapIntent::Select(formation) => self.select(formation),
            MapIntent::Refused(refusal) => *self.notice = Notice::Trouble(refusal.to_string()),
            MapIntent::Give(command) if proposed != Some(command) && self.is_grave(command) => {
                self.choice.proposed = Some(command)
            }
            MapIntent::Give(command) => self.give(command),
        }
    }

    /// Whether a click there would be acted on without a question.
    pub fn would_order_at(&self, cell: Cell) -> bool {
        let intent = self.game.question().map(|_| map_intent(self.game.view(), &self.choice, cell));
        matches!(intent, Some(MapIntent::Give(command)) if !self.is_grave(command))
    }

    fn is_grave(&self, command: CampaignCommand) -> bool {
        match self.game.question() {
            Some(CampaignQuestion::WhereToMarch) => !self.game.view().foes_of(command).is_empty(),
            Some(CampaignQuestion::WhatToDisband) => true,
            Some(CampaignQuestion::WhomToFight) | None => false,
        }
    }

    pub fn give(&mut self, command: CampaignCommand) {
        self.choice.proposed = None;
        *self.notice = self
            .game
            .command(command, &mut self.playback)
            .map_or_else(|refusal| Notice::Trouble(refusal.to_string()), |()| Notice::None);
        // A marker's twin may now go as far for nothing, which is easily forgotten.
        let campaign = self.game.view();
        let situation = campaign.situation();
        if let Some(marcher) = command.marcher().filter(|_| situation.theatre.hides_movement()) {
            let formation = situation.theatre.formation_of(marcher);
            let pieces = situation.theatre.markers_of(formation).into_iter().chain([formation]);
            let next = pieces.filter(|&id| situation.division(id).is_on_map).max_by_key(|&id| campaign.squares_for(id));
            self.select(next);
        }
    }

    /// Confirms what is proposed, or else declines the moves that are left, or else lets the game go on.
    pub fn end(&mut self) {
        if self.question().is_some() {
            self.give(self.choice.proposed.unwrap_or(CampaignCommand::End));
        } else if self.playback.is_caught_up() && self.game.curtain().is_some() {
            self.game.raise_curtain();
        } else if self.playback.is_caught_up() {
            self.game.call_for_card();
        }
    }
}

/// A formation stays selected only for as long as a person has moves to make.
fn let_go(mut tables: Query<(&MapGame, &MapPlayback, &mut MapChoice)>) {
    for (game, playback, mut choice) in &mut tables {
        if game.question().is_none() && playback.is_caught_up() {
            choice.formation = None;
            choice.feints = false;
        }
    }
}
