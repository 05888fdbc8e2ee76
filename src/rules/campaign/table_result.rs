//! The result of a battle that was fought on a real table.

use super::{Campaign, rewinding::Verdict};
use crate::rules::{prose::count, setup::Scenario, side::Side, strength::Sp};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableResult {
    /// `None` is a draw.
    pub winner: Option<Side>,
    /// For each unit and general of the battle, in its order.
    pub losses: Vec<Sp>,
    /// Where the table is. It may be empty.
    pub place: String,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImpossibleResult {
    #[error("There is no battle to be fought just now.")]
    NoBattle,
    #[error("The battle has {wanted} units and generals, but there are losses for {given}.")]
    WrongUnits { given: usize, wanted: usize },
    #[error("{unit} had only {}, so cannot have lost {lost}.", count(.had, "figure"))]
    MoreThanItHad { unit: String, had: Sp, lost: Sp },
    #[error("{0} would have no troops left to hold the field, while the enemy still had some.")]
    NobodyHoldsTheField(String),
}

impl TableResult {
    fn verdict(&self, scenario: &Scenario, defending: Side) -> Result<Verdict, ImpossibleResult> {
        if self.losses.len() != scenario.units.len() {
            return Err(ImpossibleResult::WrongUnits { given: self.losses.len(), wanted: scenario.units.len() });
        }
        let left = scenario.unit_ids().zip(&self.losses).map(|(id, &lost)| match scenario.unit(id).kind.strength {
            had if lost > had => Err(ImpossibleResult::MoreThanItHad { unit: scenario.distinct_name(id), had, lost }),
            had => Ok(had - lost),
        });
        let left: Vec<Sp> = left.collect::<Result<_, _>>()?;
        let has_troops = |side| scenario.regiments(side).any(|id| left[id.index()] > Sp::NONE);
        let holder = self.winner.unwrap_or(defending);
        if !has_troops(holder) && has_troops(holder.enemy()) {
            return Err(ImpossibleResult::NobodyHoldsTheField(scenario.armies[holder].name.clone()));
        }
        Ok(Verdict {
            winner: self.winner,
            left,
            table: Some(self.place.split_whitespace().collect::<Vec<_>>().join(" ")),
        })
    }
}

impl Campaign {
    /// In place of the battle that is to be fought. A refused result changes nothing.
    pub fn enter_result(&mut self, result: &TableResult) -> Result<(), ImpossibleResult> {
        let engagement = self.battle_to_fight().ok_or(ImpossibleResult::NoBattle)?;
        let defending = self.situation.division(engagement.defender).side;
        let verdict = result.verdict(engagement.record.opening().scenario(), defending)?;
        self.conclude(verdict);
        self.take_stock();
        Ok(())
    }
}
