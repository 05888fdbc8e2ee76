//! A unit that has acted is tired until the round ends.

use super::Play;
use crate::rules::condition::Condition;

impl Play {
    pub fn tire_those_who_acted(&mut self) {
        if self.position.setup.units_tire() {
            for place in 0..self.position.active.len() {
                let unit = self.position.active[place];
                if self.position.unit(unit).is_alive() {
                    self.set_condition(unit, Condition::Tired, true);
                }
            }
        }
    }

    pub(super) fn rest(&mut self) {
        self.position.scenario().unit_ids().for_each(|unit| self.set_condition(unit, Condition::Tired, false));
    }
}
