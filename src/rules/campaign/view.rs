//! What may be known of a campaign. Both sides see the whole map, and neither sees the cards to come.

use super::{Campaign, CampaignCommand, CampaignQuestion, CampaignRefusal, DivisionId, Engagement, Grant, Situation};
use crate::rules::{
    board::Cell, chance::Chance, dealer::Generator, sequence::StageKind, setup::BattleRules, side::Side,
};

#[derive(Clone, Copy)]
pub struct CampaignView<'a>(&'a Campaign);

/// Two formations that must fight before the campaign can go on.
#[derive(Clone, Copy)]
pub struct Contact<'a> {
    pub attacker: DivisionId,
    pub defender: DivisionId,
    pub title: &'a str,
}

impl Campaign {
    pub fn view(&self) -> CampaignView<'_> {
        CampaignView(self)
    }
}

impl<'a> CampaignView<'a> {
    pub fn situation(self) -> &'a Situation {
        self.0.situation()
    }

    pub fn rules(self) -> &'a BattleRules {
        self.0.rules()
    }

    pub fn grant(self) -> Option<&'a Grant> {
        self.0.grant()
    }

    pub fn stage_index(self) -> Option<usize> {
        self.0.stage_index()
    }

    pub fn stage(self) -> Option<StageKind> {
        self.0.stage()
    }

    pub fn decision(self) -> Option<(Side, CampaignQuestion)> {
        self.0.decision()
    }

    pub fn check(self, command: CampaignCommand) -> Result<(), CampaignRefusal> {
        self.0.check(command)
    }

    pub fn legal_commands(self) -> Vec<CampaignCommand> {
        self.0.legal_commands()
    }

    pub fn route(self, formation: DivisionId, to: Cell) -> Result<Vec<Cell>, CampaignRefusal> {
        self.0.route(formation, to)
    }

    pub fn contact(self) -> Option<Contact<'a>> {
        let Engagement { attacker, defender, record, .. } = self.0.battle_to_fight()?;
        Some(Contact { attacker: *attacker, defender: *defender, title: &record.battle().position().scenario().title })
    }

    /// As `BattleView::generator`.
    pub fn generator(self) -> Generator {
        Generator::new(self.0.seed, Chance::STREAMS + u64::from(self.0.commands))
    }
}
