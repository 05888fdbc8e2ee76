//! The campaign: march on a map, fight the battles, carry the losses.

mod annals;
mod battlefield;
mod cards;
mod event;
mod fighting;
mod hiding;
pub(super) mod initiative;
mod marching;
mod meeting;
mod options;
mod replacements;
pub(super) mod rewinding;
mod routes;
mod situation;
mod table_result;
mod theatre;
mod victory;
mod view;

use std::sync::Arc;

pub use annals::{Annals, Fought, PastBattle};
pub use cards::squares_of;
pub use event::{CampaignEnding, CampaignEvent, CampaignOutcome};
pub use fighting::Engagement;
pub use hiding::Whereabouts;
pub use marching::{CampaignRefusal, Grant};
pub use meeting::{Encounter, Meeting, Stand};
pub use options::{OPTIONS, all_options};
pub use replacements::TURNS_A_MONTH;
use rewinding::CampaignInput;
pub use routes::Routes;
pub use situation::Situation;
pub use table_result::{ImpossibleResult, TableResult};
pub use theatre::{Date, DivisionId, DivisionSpec, Nation, Regiment, Theatre, Town};
pub use view::{CampaignView, Prospect};

use super::{
    board::Cell,
    chance::Chance,
    record::Serial,
    sequence::{Stage, StageKind},
    setup::BattleRules,
    side::{PerSide, Side},
};

pub const STAGES: [Stage; 4] = [
    Stage { name: "Draw", kind: StageKind::Draw },
    Stage { name: "March", kind: StageKind::Orders },
    Stage { name: "Battle", kind: StageKind::Combat },
    Stage { name: "Recover", kind: StageKind::End },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CampaignStage {
    Draw,
    March,
    Battle,
    Recover,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CampaignQuestion {
    WhereToMarch,
    WhomToFight,
    WhatToDisband,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CampaignCommand {
    March {
        formation: DivisionId,
        to: Cell,
    },
    /// Under hidden movement: its dummy marches, and it stays.
    Feint {
        formation: DivisionId,
        to: Cell,
    },
    /// By a formation that is already beside the enemy, or to say which of several is next.
    Attack {
        formation: DivisionId,
        enemy: DivisionId,
    },
    Disband(DivisionId),
    /// Decline the moves that are left.
    End,
}

impl CampaignCommand {
    /// The piece that it spends squares on.
    pub fn marcher(self) -> Option<DivisionId> {
        match self {
            Self::March { formation, .. } | Self::Feint { formation, .. } | Self::Attack { formation, .. } => {
                Some(formation)
            }
            Self::Disband(_) | Self::End => None,
        }
    }

    pub fn destination(self) -> Option<Cell> {
        if let Self::March { to, .. } | Self::Feint { to, .. } = self { Some(to) } else { None }
    }
}

/// A campaign in progress, with its history and any battle that is being fought.
#[derive(Clone, Debug, PartialEq)]
pub struct Campaign {
    pub(super) seed: u64,
    pub(super) commands: u32,
    pub(super) situation: Situation,
    pub(super) whereabouts: Whereabouts,
    pub(super) rules: BattleRules,
    pub(super) chance: Chance,
    pub(super) stage: CampaignStage,
    pub(super) grant: Option<Grant>,
    /// An attacker, and the enemies beside it that it has still to fight.
    pub(super) contact: Option<(DivisionId, Vec<DivisionId>)>,
    pub(super) engagement: Option<Engagement>,
    /// The colour of the Joker that has been turned since the shuffle.
    pub(super) joker_seen: Option<Side>,
    pub(super) phases: Option<initiative::Phases>,
    /// Who has been in the enemy's capital since this turn began.
    pub(super) sieges: PerSide<bool>,
    pub(super) events: Vec<CampaignEvent>,
    pub(super) inputs: Vec<CampaignInput>,
    /// The number of events before the latest march or attack.
    pub(super) last_march: Option<usize>,
    pub(super) annals: Annals,
    pub serial: Option<Serial>,
}

impl Campaign {
    /// For a computer player, who has no use for the records of past battles. They are most of its size.
    pub fn without_annals(&self) -> Self {
        Self { annals: Annals::default(), ..self.clone() }
    }

    pub fn new(theatre: Arc<Theatre>, rules: BattleRules, seed: u64) -> Self {
        let mut chance = Chance::new(seed);
        chance.turn_cards.stack(theatre.stacked.iter().copied());
        let mut campaign = Self {
            seed,
            commands: 0,
            situation: Situation::opening(theatre),
            whereabouts: Whereabouts::default(),
            rules,
            chance,
            stage: CampaignStage::Draw,
            grant: None,
            contact: None,
            engagement: None,
            joker_seen: None,
            phases: None,
            sieges: PerSide::default(),
            events: Vec::new(),
            inputs: Vec::new(),
            last_march: None,
            annals: Annals::default(),
            serial: None,
        };
        campaign.emit(CampaignEvent::Start { seed });
        campaign.begin_turn();
        campaign.make_packs();
        campaign
    }

    /// The same campaign so far, going on with other cards and dice.
    pub fn with_other_luck(&self, seed: u64) -> Self {
        let mut copy = Self { chance: Chance::new(seed), ..self.clone() };
        copy.inputs.push(CampaignInput::Luck { at: self.events.len(), seed });
        if let Some(engagement) = &mut copy.engagement {
            engagement.record = engagement.record.with_other_luck(seed);
        }
        copy
    }

    #[cfg(test)]
    pub fn rig(&mut self) -> &mut Chance {
        &mut self.chance
    }

    #[cfg(test)]
    pub fn set_pool(&mut self, side: Side, sp: super::strength::Sp) {
        self.situation.pools[side] = sp;
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn commands_given(&self) -> u32 {
        self.commands
    }

    pub fn situation(&self) -> &Situation {
        &self.situation
    }

    pub fn rules(&self) -> &BattleRules {
        &self.rules
    }

    pub fn events(&self) -> &[CampaignEvent] {
        &self.events
    }

    pub fn past_battles(&self) -> &[PastBattle] {
        self.annals.battles()
    }

    pub fn grant(&self) -> Option<&Grant> {
        self.grant.as_ref()
    }

    /// The place in `STAGES` that the campaign is at, until it is over.
    pub fn stage_index(&self) -> Option<usize> {
        self.situation.outcome.is_none().then_some(self.stage as usize)
    }

    pub fn stage(&self) -> Option<StageKind> {
        self.stage_index().map(|index| STAGES[index].kind)
    }

    fn emit(&mut self, event: CampaignEvent) {
        self.situation.apply(&event);
        self.whereabouts.apply(&event, &self.situation.theatre);
        self.events.push(event);
    }

    pub fn decision(&self) -> Option<(Side, CampaignQuestion)> {
        if self.situation.outcome.is_some() || self.engagement.is_some() {
            return None;
        }
        match self.stage {
            CampaignStage::Draw => None,
            CampaignStage::March => self
                .grant
                .as_ref()
                .filter(|_| self.can_march())
                .map(|grant| (grant.side, CampaignQuestion::WhereToMarch)),
            _ if self.can_repay() => None,
            CampaignStage::Battle | CampaignStage::Recover => {
                let choice = self.contact.as_ref().filter(|_| self.foes().len() > 1);
                let fight = choice
                    .map(|&(attacker, _)| (self.situation.division(attacker).side, CampaignQuestion::WhomToFight));
                self.side_to_disband().map(|side| (side, CampaignQuestion::WhatToDisband)).or(fight)
            }
        }
    }

    pub fn check(&self, command: CampaignCommand) -> Result<(), CampaignRefusal> {
        let (side, question) = self.decision().ok_or(CampaignRefusal::NothingToDecide)?;
        let own =
            |id| self.situation.pieces(side).any(|other| other == id).then_some(()).ok_or(CampaignRefusal::NotYours);
        match (question, command) {
            (CampaignQuestion::WhereToMarch, CampaignCommand::End) => Ok(()),
            (CampaignQuestion::WhereToMarch, CampaignCommand::March { formation, to }) => {
                own(formation).and_then(|()| self.route(formation, to).map(drop))
            }
            (CampaignQuestion::WhereToMarch, CampaignCommand::Feint { formation, to }) => {
                let route = own(formation).and_then(|()| self.route(formation, to))?;
                self.situation.would_hide(formation, &route).then_some(()).ok_or(CampaignRefusal::NoFeint)
            }
            (CampaignQuestion::WhereToMarch, CampaignCommand::Attack { formation, enemy }) => {
                own(formation).and_then(|()| self.check_attack(formation, enemy))
            }
            (CampaignQuestion::WhereToMarch, CampaignCommand::Disband(_)) => Err(CampaignRefusal::PoolNotEmpty),
            (CampaignQuestion::WhomToFight, CampaignCommand::Attack { formation, enemy })
                if self.contact.as_ref().is_some_and(|(attacker, _)| *attacker == formation)
                    && self.foes().contains(&enemy) =>
            {
                Ok(())
            }
            (CampaignQuestion::WhomToFight, _) => Err(CampaignRefusal::MustFight),
            (CampaignQuestion::WhatToDisband, CampaignCommand::Disband(formation)) => own(formation),
            (CampaignQuestion::WhatToDisband, _) => Err(CampaignRefusal::MustDisband),
        }
    }

    pub fn legal_commands(&self) -> Vec<CampaignCommand> {
        match (self.decision(), &self.contact) {
            (Some((side, CampaignQuestion::WhereToMarch)), _) => self
                .situation
                .pieces(side)
                .flat_map(|formation| self.moves_of(formation))
                .chain([CampaignCommand::End])
                .collect(),
            (Some((_, CampaignQuestion::WhomToFight)), &Some((formation, _))) => {
                self.foes().into_iter().map(|enemy| CampaignCommand::Attack { formation, enemy }).collect()
            }
            (Some((side, CampaignQuestion::WhatToDisband)), _) => {
                self.situation.pieces(side).map(CampaignCommand::Disband).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Answers the decision. A refused command changes nothing.
    pub fn command(&mut self, command: CampaignCommand) -> Result<(), CampaignRefusal> {
        self.check(command)?;
        self.commands += 1;
        self.last_march = command.marcher().map(|_| self.events.len()).or(self.last_march);
        self.inputs.push(CampaignInput::Command(command));
        match command {
            CampaignCommand::March { formation, to } => self.march(formation, self.route(formation, to)?, false),
            CampaignCommand::Feint { formation, to } => self.march(formation, self.route(formation, to)?, true),
            CampaignCommand::Attack { formation, enemy } if self.stage == CampaignStage::March => {
                self.attack(formation, enemy)
            }
            CampaignCommand::Attack { formation, enemy } => self.engage(formation, enemy),
            CampaignCommand::Disband(piece) => {
                self.turn_over(piece);
                self.emit(CampaignEvent::Disband { formation: self.situation.theatre.formation_of(piece) })
            }
            CampaignCommand::End => self.grant = None,
        }
        self.take_stock();
        Ok(())
    }

    /// Runs one step of a stage of this kind. It does nothing, and says so, when the campaign is
    /// in another stage, or waits for a decision or for a battle to be fought.
    pub fn run_stage(&mut self, kind: StageKind) -> bool {
        if self.stage() != Some(kind) || self.decision().is_some() || self.battle_to_fight().is_some() {
            return false;
        }
        match self.stage {
            CampaignStage::Draw => {
                self.grant = if self.situation.theatre.moves_by_initiative() {
                    self.draw_for_initiative()
                } else {
                    self.draw_card()
                };
                self.stage = CampaignStage::March;
            }
            CampaignStage::March => {
                self.grant = None;
                self.stage = CampaignStage::Recover;
            }
            CampaignStage::Battle => self.go_on_fighting(),
            CampaignStage::Recover if self.can_repay() => self.repay(),
            CampaignStage::Recover => {
                if self.turn_is_over() {
                    self.end_turn();
                }
                self.stage = CampaignStage::Draw;
            }
        }
        self.take_stock();
        true
    }

    /// Runs stages until somebody must decide or fight, or the campaign is over.
    pub fn run_on(&mut self) {
        while self.stage().is_some_and(|kind| self.run_stage(kind)) {}
    }

    fn begin_turn(&mut self) {
        let turn = self.situation.turn + 1;
        self.emit(CampaignEvent::Turn { turn, month: self.situation.theatre.first_day_of(turn).month });
        self.sieges = PerSide::from_fn(|side| self.situation.occupies_enemy_capital(side));
        self.phases = None;
    }

    fn end_turn(&mut self) {
        self.recruit();
        self.reckon_the_turn();
        if self.situation.outcome.is_none() {
            self.begin_turn();
        }
    }
}
