//! The computer players.

pub mod adjutant;
mod ambush;
mod judgement;
mod random;
mod regular;
mod seats;
mod strategist;
mod style;
mod veteran;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use judgement::{Judgement, Ledger, Reading, Row, Verdict};
pub use regular::Notes;
#[cfg(test)]
pub use regular::{Appraisal, Mood};
pub use seats::Seats;
pub use style::{Style, Temperament};
pub use veteran::{Effort, Entry, Future, Shortlist};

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
    Recruit,
    Regular,
    Veteran,
}

/// The terms on which a computer player decides.
#[derive(Clone, Copy)]
pub struct Brief<'a> {
    pub temperaments: &'a BTreeMap<UnitId, Temperament>,
    pub effort: Effort,
    /// Those of `regular`, unless others are being tried.
    pub style: &'a Style,
    /// In place of the veteran's own, while one is being fitted.
    pub judgement: Option<&'a Judgement>,
    /// The units that are its to order, where a person has the rest.
    pub only: Option<&'a [UnitId]>,
    /// Not where it is finishing an activation for a person, whose cards they are.
    pub plays_specials: bool,
    /// Nor where it stands in for him or advises him, since a scenario's orders do not bind him.
    pub obeys_orders: bool,
}

impl<'a> Brief<'a> {
    pub const PLAIN: Brief<'static> = Brief {
        temperaments: &BTreeMap::new(),
        effort: Effort::USUAL,
        style: &Style::REGULAR,
        judgement: None,
        only: None,
        plays_specials: true,
        obeys_orders: true,
    };

    pub fn judgement(&self) -> &'a Judgement {
        self.judgement.unwrap_or_else(|| &judgement::FITTED)
    }

    fn directive(&self, position: &Position, unit: UnitId) -> Option<Directive> {
        (self.obeys_orders && !position.setup.is_pitched).then(|| position.directive(unit))?
    }

    fn may_move(&self, position: &Position, unit: UnitId) -> bool {
        self.directive(position, unit) != Some(Directive::Hold)
    }

    #[inline]
    fn temperament(&self, position: &Position, unit: UnitId) -> Temperament {
        if self.temperaments.is_empty() {
            return Temperament::Steady;
        }
        position.leader_for(unit).and_then(|leader| self.temperaments.get(&leader)).copied().unwrap_or_default()
    }

    fn covers(&self, unit: UnitId) -> bool {
        self.only.is_none_or(|units| units.contains(&unit))
    }
}

/// A command, and what it is the first step towards.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
    pub const ALL: [Player; 5] = [Player::Human, Player::Recruit, Player::Regular, Player::Veteran, Player::Random];

    /// Whether a temperament makes any difference to it.
    pub fn has_a_mind(self) -> bool {
        matches!(self, Player::Recruit | Player::Regular | Player::Veteran)
    }

    pub fn name(self) -> &'static str {
        match self {
            Player::Human => "human",
            Player::Random => "random",
            Player::Recruit => "recruit",
            Player::Regular => "regular",
            Player::Veteran => "veteran",
        }
    }

    /// A computer player's answer to the battle's decision.
    pub fn consider(self, battle: &BattleView, brief: Brief) -> Option<Choice> {
        self.consider_with(&mut Notes::default(), battle, brief)
    }

    /// For a hint: the next choice that there is anything to click for.
    pub fn consider_past_stands(self, mut battle: BattleView, brief: Brief) -> Option<Choice> {
        let mut notes = Notes::default();
        loop {
            let choice = self.consider_with(&mut notes, &battle, brief)?;
            let Command::Stand(unit) = choice.command else { return Some(choice) };
            let Some(next) = battle.with_standing(unit) else { return Some(Command::End.into()) };
            battle = next;
        }
    }

    /// The same answer as `consider`, and sooner if the notes have followed the game.
    pub fn consider_with(self, notes: &mut Notes, battle: &BattleView, brief: Brief) -> Option<Choice> {
        let decision = battle.decision()?;
        Some(match self {
            Player::Human => return None,
            Player::Random if battle.position().deploying.is_some() => Command::End.into(),
            Player::Random => random::choose(battle, brief, &mut battle.generator()).into(),
            _ if let Some(choice) = Self::foregone(notes, battle, brief) => choice,
            Player::Recruit => notes.choose(battle, decision, Brief { style: &Style::RECRUIT, ..brief }, battle.into()),
            Player::Regular => notes.choose(battle, decision, brief, battle.into()),
            Player::Veteran => veteran::choose(notes, battle, decision, brief),
        })
    }

    /// What any computer player but `random` does without weighing its plans.
    pub fn foregone(notes: &mut Notes, battle: &BattleView, brief: Brief) -> Option<Choice> {
        match battle.position().deploying {
            // The army is already drawn up in a sound order.
            Some(_) => Some(Command::End.into()),
            None => ambush::spring(battle, battle.decision()?, brief, &mut notes.chart),
        }
    }

    #[cfg(test)]
    pub fn choose(self, battle: &crate::rules::battle::Battle) -> Option<Command> {
        Seats::new(self, self).choose(battle).map(|choice| choice.command)
    }

    /// As `consider`, on a campaign's map. A recruit marches as well as a regular.
    pub fn choose_on_map(self, campaign: CampaignView) -> Option<CampaignCommand> {
        campaign.decision()?;
        let mut generator = campaign.generator();
        match self {
            Player::Human => None,
            Player::Random => {
                let commands = campaign.legal_commands();
                Some(commands[generator.below(commands.len())])
            }
            Player::Recruit | Player::Regular | Player::Veteran => {
                strategist::choose(campaign, self == Player::Veteran, &mut generator)
            }
        }
    }
}
