//! The result from a real table, as a player types it.

use unicode_normalization::UnicodeNormalization;

use crate::rules::{campaign::TableResult, setup::Scenario, side::Side, strength::Sp};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ResultForm {
    /// Once he has said. The inner `None` is a draw.
    pub winner: Option<Option<Side>>,
    /// For each unit. Nothing means none.
    pub losses: Vec<String>,
    pub place: String,
}

impl ResultForm {
    pub fn blank(scenario: &Scenario) -> Self {
        Self { winner: None, losses: vec![String::new(); scenario.units.len()], place: String::new() }
    }

    pub fn of(result: &TableResult) -> Self {
        let typed = |&lost: &Sp| if lost == Sp::NONE { String::new() } else { lost.to_string() };
        Self {
            winner: Some(result.winner),
            losses: result.losses.iter().map(typed).collect(),
            place: result.place.clone(),
        }
    }

    pub fn read(&self, scenario: &Scenario) -> Result<TableResult, String> {
        let losses =
            scenario.unit_ids().zip(&self.losses).map(|(id, typed)| match typed.nfkc().collect::<String>().trim() {
                "" | "-" | "–" => Ok(Sp::NONE),
                figures => figures.parse().map(Sp).map_err(|_| {
                    let most = scenario.unit(id).kind.strength;
                    format!(
                        "The losses of {} are \"{figures}\", but must be a whole number from 0 to {most}.",
                        scenario.distinct_name(id)
                    )
                }),
            });
        let losses = losses.collect::<Result<_, _>>()?;
        Ok(TableResult {
            winner: self.winner.ok_or("Say who won, or that it was a draw.")?,
            losses,
            place: self.place.clone(),
        })
    }
}
