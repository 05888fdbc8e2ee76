//! What a person has picked up, and what he has asked of it.

use bevy::prelude::*;

use crate::{
    app::table::Game,
    rules::{
        board::{Cell, Facing},
        ids::UnitId,
        position::Tariff,
        special::SpecialId,
    },
};

#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Selection {
    pub unit: Option<UnitId>,
    pub(super) origin: Origin,
    pub hovered: Option<Cell>,
    /// Stands for the pointer, from when a key moves it until the mouse moves.
    pub cursor: Option<Cell>,
    /// The facing asked for with the next move.
    pub facing: Option<Facing>,
    /// Fire without standing to aim, and keep the move.
    pub keeps_move: bool,
    /// The next target is to be fired on round after round.
    pub keeps_firing: bool,
    /// Shift is down, so a click gives a standing order.
    pub persists: bool,
    /// A cell has been clicked, and the player is being asked what he meant.
    pub choosing: Option<Cell>,
    /// A special card that waits for its target, with the leader who holds it.
    pub special: Option<(UnitId, SpecialId)>,
    /// A move takes the rest of the unit's formation along.
    pub as_a_body: bool,
    /// The threat of the enemy's whole army is on the board.
    pub shows_threat: bool,
    pub log_is_open: bool,
    /// The units of the line of the log that is under the pointer.
    pub mentioned: Vec<UnitId>,
}

/// How the selection came to be what it is. The numbers are of the events before then.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Origin {
    /// The table chose, so a click on the unit is meant to select it and not to go on to its leader.
    #[default]
    Offered,
    /// Until the next event it stays, even if it need not act.
    Picked(usize),
    /// Until the next event, no other is offered.
    Dropped(usize),
}

impl Selection {
    /// With all forgotten that was asked of the last unit.
    pub(super) fn of(&self, unit: Option<UnitId>, origin: Origin) -> Self {
        Self {
            unit,
            origin,
            facing: None,
            keeps_move: false,
            keeps_firing: false,
            choosing: None,
            special: None,
            ..self.clone()
        }
    }

    /// Lets go of a unit that is done. It then offers the nearest that has yet to begin, or one that acts alone.
    pub(super) fn keep_up(&mut self, game: &Game, awaited: &[UnitId]) {
        let battle = game.view();
        let position = battle.position();
        let is_just_picked = self.origin == Origin::Picked(game.history());
        let may_stay = |unit| awaited.contains(&unit) || (is_just_picked && battle.allowance(unit).is_some());
        if self.unit.is_some_and(may_stay) || self.origin == Origin::Dropped(game.history()) {
            return;
        }
        let acting: Vec<UnitId> = awaited.iter().copied().filter(|&unit| battle.is_acting(unit)).collect();
        let is_fresh = |&unit: &UnitId| battle.has_yet_to_begin(unit) && !position.spec(unit).is_leader();
        let next = match (&acting[..], self.unit) {
            (&[only], _) => Some(only),
            (_, Some(last)) => {
                let distance =
                    |&unit: &UnitId| position.board().distance(position.unit(last).cell, position.unit(unit).cell);
                acting.iter().copied().filter(is_fresh).min_by_key(distance)
            }
            // With nothing but enemies to click on, no click can go astray.
            _ if battle.tariff() == Some(Tariff::FireOnly) => acting.first().copied(),
            _ => None,
        };
        if next != self.unit {
            *self = self.of(next, Origin::Offered);
        }
    }
}
