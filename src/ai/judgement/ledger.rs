//! What each unit has done and suffered so far, for fitting a judgement.
//!
//! How a whole battle goes on says little of any one of its thirty units. What becomes of the unit says much.

use super::{figure, sign, units};
use crate::rules::{battle::BattleState, ids::UnitId, setup::Arm, side::PerSide};

/// The part of a loss that is laid to whoever caused it. The rest is the victim's.
const STRIKERS_SHARE: f32 = 0.5;
/// A leader's life, in figures.
const LEADER: f32 = 2.0;

#[derive(Default)]
pub struct Ledger {
    accounts: Vec<Account>,
    losses: PerSide<f32>,
}

#[derive(Clone, Copy, Default)]
struct Account {
    /// In red's favour.
    balance: f32,
    strength: f32,
    /// To attacks that have been ordered, on average.
    about_to_fall: f32,
    last_striker: Option<UnitId>,
}

impl Ledger {
    /// Each unit's balance, in red's favour.
    pub fn follow(&mut self, battle: &BattleState) -> Vec<f32> {
        let position = battle.position();
        self.accounts.resize(position.units().len(), Account::default());
        let mut about_to_fall = vec![0.0; self.accounts.len()];
        for blow in units::blows_to_come(battle).into_iter().filter(|_| position.outcome.is_none()) {
            self.accounts[blow.target.index()].last_striker = Some(blow.striker);
            about_to_fall[blow.target.index()] += f32::from(blow.is_at_hand) * blow.figures;
        }
        let losses = PerSide::from_fn(|side| f32::from(position.losses[side].total()));
        for (id, unit) in position.scenario().unit_ids().zip(position.units()) {
            let account = &mut self.accounts[id.index()];
            let strength = f32::from(unit.strength);
            // A marker that is turned over is no loss, and nor are troops who leave by an exit.
            let fallen = match position.spec(id).kind.arm {
                Arm::Leader => LEADER * (account.strength - strength).max(0.0),
                _ => (account.strength - strength).min(losses[unit.side] - self.losses[unit.side]).max(0.0),
            };
            let loss =
                sign(unit.side) * figure(position) * (fallen + about_to_fall[id.index()] - account.about_to_fall);
            *account = Account { strength, about_to_fall: about_to_fall[id.index()], ..*account };
            let striker = account.last_striker.unwrap_or(id);
            account.balance -= (1.0 - STRIKERS_SHARE) * loss;
            self.accounts[striker.index()].balance -= STRIKERS_SHARE * loss;
        }
        self.losses = losses;
        self.accounts.iter().map(|account| account.balance).collect()
    }
}
