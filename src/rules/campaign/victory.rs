//! How a war is won.

use super::{Campaign, CampaignEnding, CampaignEvent, CampaignOutcome, Situation};
use crate::rules::side::Side;

impl Situation {
    /// The side with more towns, and how many more.
    pub fn lead_in_towns(&self) -> Option<(Side, u16)> {
        let lead = |side: Side| self.towns_held(side).saturating_sub(self.towns_held(side.enemy())) as u16;
        Side::BOTH.into_iter().map(|side| (side, lead(side))).find(|&(_, towns)| towns > 0)
    }

    pub fn side_with_the_advantage(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.advantage[side] > 0)
    }
}

impl Campaign {
    pub(super) fn reckon_the_turn(&mut self) {
        let needed = self.situation.theatre.advantage_to_win();
        if let Some((side, points)) = self.situation.lead_in_towns().filter(|_| needed.is_some()) {
            self.emit(CampaignEvent::Advantage { side, points });
        }
        let situation = &self.situation;
        let is_last = situation.turn >= situation.theatre.turns;
        let imposes_peace = Side::BOTH
            .map(|side| needed.is_some_and(|needed| situation.advantage[side] >= if is_last { 1 } else { needed }));
        let _ = self.end_if_won(CampaignEnding::Capital, self.sieges.0)
            || self.end_if_won(CampaignEnding::Peace, imposes_peace)
            || self.end_if_won(CampaignEnding::Towns, [is_last; 2]);
    }

    pub(super) fn take_stock(&mut self) {
        for side in Side::BOTH {
            self.sieges[side] &= self.situation.occupies_enemy_capital(side);
        }
        if self.situation.outcome.is_none() {
            self.end_if_won(
                CampaignEnding::Destroyed,
                Side::BOTH.map(|side| self.situation.army(side.enemy()).next().is_none()),
            );
        }
    }

    /// Where both sides have a claim, towns decide.
    fn end_if_won(&mut self, reason: CampaignEnding, claims: [bool; 2]) -> bool {
        let outcome = match claims {
            [false, false] => return false,
            [true, true] => CampaignOutcome {
                winner: self.situation.lead_in_towns().map(|(side, _)| side),
                reason: CampaignEnding::Towns,
            },
            [red, _] => CampaignOutcome { winner: Some(if red { Side::Red } else { Side::Black }), reason },
        };
        self.emit(CampaignEvent::End(outcome));
        true
    }
}
