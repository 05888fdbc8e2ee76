//! The replacement pools: recruits in, and losses made good in thirds.

use super::{Campaign, CampaignEvent, CampaignStage, DivisionId, event::Debt};
use crate::rules::{side::Side, strength::Sp};

pub const TURNS_A_MONTH: u16 = 15;
const CARDS_BETWEEN_THIRDS: u32 = 6;

impl Campaign {
    pub(super) fn promise_back(&mut self, formation: DivisionId, general: Sp, troops: Sp) {
        let first = Sp(troops.0.div_ceil(3));
        let second = Sp((troops - first).0.div_ceil(2));
        for (instalment, sp) in (0u8..).zip([general, first, second, troops - first - second]) {
            let due = self.situation.cards_turned + CARDS_BETWEEN_THIRDS * u32::from(instalment.saturating_sub(1));
            if sp > Sp::NONE {
                self.emit(CampaignEvent::Owe(Debt { formation, sp, instalment, due }));
            }
        }
    }

    /// Debts that have fallen due, each with the side that owes it. A later third waits until the
    /// marches and battles of its card are over.
    fn arrears(&self) -> impl Iterator<Item = (Side, Debt)> {
        let played = self.situation.cards_turned.saturating_sub((self.stage != CampaignStage::Recover).into());
        let due = self.situation.debts.iter().filter(move |debt| debt.instalment <= 1 || debt.due <= played);
        due.map(|&debt| (self.situation.division(debt.formation).side, debt))
    }

    /// Generals come first, and then the oldest promise.
    fn next_payment(&self) -> Option<(Side, Debt)> {
        self.arrears()
            .filter(|&(side, _)| self.situation.pools[side] > Sp::NONE)
            .min_by_key(|(_, debt)| debt.instalment > 0)
    }

    pub(super) fn can_repay(&self) -> bool {
        self.next_payment().is_some()
    }

    pub(super) fn repay(&mut self) {
        while let Some((side, Debt { formation, sp, instalment, .. })) = self.next_payment() {
            self.emit(match instalment {
                0 => CampaignEvent::Commander { formation },
                _ => CampaignEvent::Recover { formation, sp: sp.min(self.situation.pools[side]), instalment },
            });
        }
    }

    /// A side never disbands its last formation: then the losses wait for the pool.
    pub(super) fn side_to_disband(&self) -> Option<Side> {
        self.arrears()
            .map(|(side, _)| side)
            .find(|&side| self.situation.pools[side] == Sp::NONE && self.situation.army(side).count() > 1)
    }

    pub(super) fn recruit(&mut self) {
        if self.situation.turn.is_multiple_of(TURNS_A_MONTH) {
            for side in Side::BOTH {
                let dice = [self.chance.d6(), self.chance.d6()];
                self.emit(CampaignEvent::Recruit { side, dice });
            }
            self.repay();
        }
    }
}
