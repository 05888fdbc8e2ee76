//! All that a scenario leaves to be settled before the first card: orders, places and what is under each marker.

use super::Play;
use crate::rules::{
    board::Cell,
    event::Event,
    ids::{FormationId, UnitId},
    setup::{Guise, Scenario},
};

impl Play {
    pub(in crate::rules) fn draw_lots(&mut self) {
        let setup = self.position.setup.clone();
        for formation in setup.scenario.formation_ids() {
            let posting = &setup.scenario.formation(formation).posting;
            if !posting.directives.is_empty() {
                let orders = posting.directives[self.lot(posting.directives.len())];
                self.emit(Event::Orders { formation, orders });
            }
            match posting.guise {
                Guise::Hidden(markers) => self.hide(&setup.scenario, formation, markers),
                Guise::Open if !posting.places.is_empty() => self.scatter(&setup.scenario, formation),
                Guise::Open | Guise::Markers => {}
            }
        }
    }

    /// With only one to choose from, no die is used.
    pub(super) fn lot(&mut self, choices: usize) -> usize {
        if choices > 1 { self.chance.dice.below(choices) } else { 0 }
    }

    fn deal_out<T>(&mut self, units: impl Iterator<Item = UnitId>, mut pool: Vec<T>) -> Vec<(UnitId, T)> {
        units.map(|unit| (unit, pool.swap_remove(self.lot(pool.len())))).collect()
    }

    fn places(&mut self, scenario: &Scenario, formation: FormationId) -> Vec<(UnitId, Cell)> {
        let own = scenario.members(formation).map(|unit| (unit, scenario.unit(unit).cell));
        match &scenario.formation(formation).posting.places[..] {
            [] => own.collect(),
            others => {
                let pool = own.map(|(_, cell)| cell).chain(others.iter().copied()).collect();
                self.deal_out(scenario.members(formation), pool)
            }
        }
    }

    fn hide(&mut self, scenario: &Scenario, formation: FormationId, markers: FormationId) {
        let pairs = if scenario.formation(formation).posting.arrival.is_some() {
            self.deal_out(scenario.members(formation), scenario.members(markers).collect())
        } else {
            let places = self.places(scenario, formation).into_iter();
            places.filter_map(|(unit, cell)| Some((unit, self.position.at(cell).troops?))).collect()
        };
        pairs.into_iter().for_each(|(unit, marker)| self.emit(Event::Hide { marker, unit }));
    }

    fn scatter(&mut self, scenario: &Scenario, formation: FormationId) {
        let troops = self.places(scenario, formation);
        let leaders = troops.iter().filter_map(|&(unit, cell)| Some((self.position.escort(unit)?, cell)));
        let places = troops.iter().copied().chain(leaders).collect();
        self.emit(Event::Place { places });
        troops.into_iter().for_each(|(unit, cell)| self.claim_objective(unit, cell));
    }
}
