//! The computer players.

pub mod adjutant;
mod ambush;
mod random;
mod regular;
mod seats;
mod strategist;
mod style;
mod veteran;

use std::collections::BTreeMap;

use serde::Serialize;

pub use seats::Seats;
use style::Style;
pub use style::Temperament;
pub use veteran::Effort;

use crate::rules::{
    campaign::{CampaignCommand, CampaignView},
    command::{Command, Order},
    ids::UnitId,
    position::Position,
    setup::Directive,
    view::BattleView,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Player {
    Human,
    Random,
    Regular,
    Veteran,
}

/// The terms on which a computer player decides.
#[derive(Clone, Copy)]
pub struct Brief<'a> {
    pub temperaments: &'a BTreeMap<UnitId, Temperament>,
    pub effort: Effort,
    /// The units that are its to order, where a person has the rest.
    pub only: Option<&'a [UnitId]>,
    /// Not where it is finishing an activation for a person, whose cards they are.
    pub plays_specials: bool,
    /// Nor where it stands in for him or advises him, since a scenario's orders do not bind him.
    pub obeys_orders: bool,
}

impl Brief<'_> {
    pub const PLAIN: Brief<'static> = Brief {
        temperaments: &BTreeMap::new(),
        effort: Effort::BATCH,
        only: None,
        plays_specials: true,
        obeys_orders: true,
    };

    fn directive(&self, position: &Position, unit: UnitId) -> Option<Directive> {
        (self.obeys_orders && !position.setup.is_pitched).then(|| position.directive(unit))?
    }

    fn may_move(&self, position: &Position, unit: UnitId) -> bool {
        self.directive(position, unit) != Some(Directive::Hold)
    }

    fn covers(&self, unit: UnitId) -> bool {
        self.only.is_none_or(|units| units.contains(&unit))
    }
}

/// A command, and what it is the first step towards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub command: Command,
    /// No order means fighting on in a melee, or standing.
    pub aim: Option<(UnitId, Option<Order>)>,
    /// The attack that a move is made for.
    pub then: Option<Order>,
}

impl From<Command> for Choice {
    fn from(command: Command) -> Self {
        Self { command, aim: None, then: None }
    }
}

impl Player {
    pub const ALL: [Player; 4] = [Player::Human, Player::Regular, Player::Veteran, Player::Random];

    pub fn name(self) -> &'static str {
        match self {
            Player::Human => "human",
            Player::Random => "random",
            Player::Regular => "regular",
            Player::Veteran => "veteran",
        }
    }

    /// A computer player's answer to the battle's decision.
    pub fn consider(self, battle: &BattleView, brief: Brief) -> Option<Choice> {
        let decision = battle.decision()?;
        let generator = &mut battle.generator();
        match self {
            Player::Human => None,
            // The army is already drawn up in a sound order.
            _ if battle.position().deploying.is_some() => Some(Command::End.into()),
            Player::Random => Some(random::choose(battle, brief, generator).into()),
            _ if let Some(choice) = ambush::spring(battle, decision, brief) => Some(choice),
            Player::Regular => Some(regular::choose(battle, decision, &Style::REGULAR, brief, generator).0),
            Player::Veteran => Some(veteran::choose(battle, decision, brief, generator)),
        }
    }

    #[cfg(test)]
    pub fn choose(self, battle: &crate::rules::battle::Battle) -> Option<Command> {
        Seats::new(self, self).choose(battle).map(|choice| choice.command)
    }

    /// As `consider`, on a campaign's map.
    pub fn choose_on_map(self, campaign: CampaignView) -> Option<CampaignCommand> {
        campaign.decision()?;
        let mut generator = campaign.generator();
        match self {
            Player::Human => None,
            Player::Random => {
                let commands = campaign.legal_commands();
                Some(commands[generator.below(commands.len())])
            }
            Player::Regular | Player::Veteran => strategist::choose(campaign, self == Player::Veteran, &mut generator),
        }
    }
}
