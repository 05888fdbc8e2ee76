//! Setting up the armies before the first card, where a battle has that.

use super::Play;
use crate::rules::{
    event::Event,
    position::{Allowance, Tariff},
    side::Side,
};

impl Play {
    /// Lets the side rearrange its army, or with `None` lets the battle begin.
    pub(in crate::rules) fn deploy(&mut self, side: Option<Side>) {
        self.emit(Event::Deploy { side });
        self.deeds.fill(Default::default());
        if let Some(side) = side {
            let units: Vec<_> =
                self.position.army(side).map(|unit| (unit, Allowance::under(Tariff::Deployment, 1))).collect();
            self.await_orders(side, self.position.chiefs[side], &units);
        }
    }

    pub(in crate::rules) fn go_on_deploying(&mut self, just_done: Side) {
        let setup = &self.position.setup;
        self.deploy(
            Some(just_done.enemy()).filter(|&next| setup.deploys_first == Some(just_done) && setup.deploys(next)),
        );
    }
}
