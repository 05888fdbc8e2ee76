//! How a battle stands for a side, in points: what its lead will be at the end, as far as can be told at a glance.
//!
//! The losses so far are counted as they are. To them each unit, each objective and each army adds a little, by a
//! small network whose weights `lab/fitting` finds. It judges an attack that is ordered by its odds, before the dice.

mod armies;
mod ledger;
mod network;
mod objectives;
mod units;

use std::sync::LazyLock;

pub use ledger::Ledger;
pub use network::{Judgement, Row, Verdict};

use super::{
    Brief,
    regular::{Appraisal, Chart, Mood},
};
use crate::rules::{
    battle::BattleState,
    ids::UnitId,
    position::Position,
    side::{PerSide, Side},
};

/// What a victory is worth over its margin, and where a mission decides.
const VICTORY: f32 = 8.0;
const MISSION: f32 = 20.0;
/// What a figure counts for there.
const FIGURE_IN_A_MISSION: f32 = 0.4;

/// As `drumhead fit judgement` printed it.
pub static FITTED: LazyLock<Judgement> =
    LazyLock::new(|| serde_json::from_str(include_str!("fitted.json")).expect("a test reads the weights"));

/// All that a judgement takes in of one moment. It is what anybody at the table can see.
#[derive(Clone, Default)]
pub struct Reading {
    /// Red's, in what is known for sure.
    lead: f32,
    /// What bears on every part of an army.
    circumstances: PerSide<[f32; armies::CIRCUMSTANCES]>,
    parts: Vec<Part>,
}

#[derive(Clone, Copy)]
struct Part {
    unit: Option<UnitId>,
    kind: Kind,
    side: Side,
    scale: f32,
    /// Those beyond its kind's number are not read.
    inputs: [f32; units::INPUTS],
}

/// Each has a network of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Foot,
    Mounted,
    Gun,
    Leader,
    Objective,
    Army,
}

impl Part {
    fn new<const N: usize>(kind: Kind, side: Side, scale: f32, given: [f32; N]) -> Self {
        let mut inputs = [0.0; units::INPUTS];
        inputs[..N].copy_from_slice(&given);
        Self { unit: None, kind, side, scale, inputs }
    }
}

impl Reading {
    /// The part of a side's lead that needs no judging.
    pub fn sure_lead(&self, side: Side) -> f32 {
        sign(side) * self.lead
    }

    pub fn take(&mut self, battle: &BattleState, chart: &mut Chart) {
        let position = battle.position();
        self.parts.clear();
        if position.outcome.is_some() {
            self.lead = final_lead(position);
            return;
        }
        let red = Appraisal::new(position, chart, Side::Red, Brief::PLAIN, Mood::default());
        let blows = units::blows_to_come(battle);
        let rounds_left = armies::rounds_left(position);
        let reds_share = armies::reds_share_of_the_pack(position);
        self.parts.reserve(position.units().len() + 2 * position.holders.len() + 2);
        self.lead = 0.0;
        let black = red.reversed();
        let [reds, blacks] = [&red, &black].map(units::prospects_of);
        for (appraisal, prospects) in [(&red, [&reds[..], &blacks]), (&black, [&blacks[..], &reds])] {
            let side = appraisal.side;
            let survey = units::read(battle, appraisal, &blows, prospects, &mut self.parts);
            objectives::read(appraisal, &mut self.parts);
            self.parts.push(armies::read(appraisal, &survey));
            self.circumstances[side] = armies::circumstances(battle, side, rounds_left, reds_share);
            self.lead -=
                sign(side) * figure(position) * (f32::from(position.losses[side].total()) + survey.about_to_fall);
        }
    }
}

fn sign(side: Side) -> f32 {
    if side == Side::Red { 1.0 } else { -1.0 }
}

fn figure(position: &Position) -> f32 {
    if position.scenario().mission.is_set() { FIGURE_IN_A_MISSION } else { 1.0 }
}

fn final_lead(position: &Position) -> f32 {
    let won = position.outcome.and_then(|outcome| outcome.winner).map_or(0.0, sign);
    let [red, black] = Side::BOTH.map(|side| f32::from(position.losses[side].total()));
    let [red_ground, black_ground] = Side::BOTH.map(|side| position.objective_points(side) as f32);
    figure(position) * (black - red)
        + if position.scenario().mission.is_set() { MISSION * won } else { VICTORY * won + red_ground - black_ground }
}
