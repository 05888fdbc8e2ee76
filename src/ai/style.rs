//! What a computer general values. Every weight is in figures, or scales something that is.

use crate::rules::battle::BattleState;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Temperament {
    Cautious,
    #[default]
    Steady,
    Rash,
}

impl Temperament {
    pub const ALL: [Temperament; 3] = [Temperament::Cautious, Temperament::Steady, Temperament::Rash];

    pub fn name(self) -> &'static str {
        ["cautious", "steady", "rash"][self as usize]
    }

    pub(super) fn daring(self) -> f32 {
        f32::from(self as i8 - 1)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// A charge also pins the enemy and may drive him off.
    pub dash: f32,
    /// An edge in melee is less sure than the same loss from fire: the enemy may join in.
    pub melee: f32,
    /// The figures that a hit by small arms costs.
    pub musketry: f32,
    /// The worth of a figure that a gun should kill.
    pub cannonade: f32,
    /// For a charge by troops that cannot shoot at troops that can.
    pub silencing: f32,
    /// What a round of ammunition would be worth later, early in the battle.
    pub round_kept: f32,
    /// Added to the worth of a figure, over the number left in its unit.
    pub last_few: f32,
    /// Added to the worth of a figure that serves a gun.
    pub gunner: f32,
    /// For a hit on the holder of an objective, by its points.
    pub dislodging: f32,
    /// For a step towards the goal.
    pub pace: f32,
    /// More for each step, the further off the goal is.
    pub straggling: f32,
    /// Scales the last two for a gun.
    pub gun_pace: f32,
    /// And for horse.
    pub horse_pace: f32,
    /// And for a leader.
    pub leader_pace: f32,
    /// For each enemy who could hurt troops in a cell.
    pub danger: f32,
    /// More, for a gun.
    pub gun_danger: f32,
    /// For a leader who is with troops.
    pub escort: f32,
    /// More, near the enemy.
    pub escort_in_action: f32,
    pub cover: f32,
    pub height: f32,
    /// For standing on an objective.
    pub prize: f32,
    /// More for each of its points, as night draws on.
    pub prize_points: f32,
    /// The steps by which an objective seems nearer than an enemy.
    pub pull: f32,
    /// For each cell that a unit is too far from its friends.
    pub straying: f32,
    /// The part of the next shot that the place of a gun is worth.
    pub field_of_fire: f32,
    /// The part of an attack that the move before it is worth.
    pub follow_up: f32,
    /// For another round of an even melee.
    pub fighting_on: f32,
    /// Less than this is not worth an order, which keeps units from shuffling on the spot.
    pub worth_doing: f32,
}

impl Style {
    pub const REGULAR: Style = Style {
        dash: 0.04,
        melee: 0.6,
        musketry: 0.5,
        cannonade: 1.0,
        silencing: 0.06,
        round_kept: 0.16,
        last_few: 0.5,
        gunner: 0.25,
        dislodging: 0.05,
        pace: 0.09,
        straggling: 0.007,
        gun_pace: 1.0,
        horse_pace: 1.0,
        leader_pace: 0.5,
        danger: 0.025,
        gun_danger: 0.08,
        escort: 0.08,
        escort_in_action: 0.12,
        cover: 0.12,
        height: 0.04,
        prize: 0.2,
        prize_points: 0.06,
        pull: 1.5,
        straying: 0.06,
        field_of_fire: 0.6,
        follow_up: 1.0,
        fighting_on: 0.08,
        worth_doing: 0.03,
    };

    /// The veteran's, where each card moves one unit and there are many to come.
    const PATIENT: Style = Style {
        dash: 0.052,
        melee: 1.6,
        musketry: 1.3,
        cannonade: 1.3,
        silencing: 0.066,
        round_kept: 0.14,
        last_few: 0.33,
        gunner: 0.29,
        dislodging: 0.04,
        pace: 0.035,
        straggling: 0.007,
        gun_pace: 0.91,
        horse_pace: 0.15,
        leader_pace: 0.44,
        danger: 0.003,
        gun_danger: 0.074,
        escort: 0.096,
        escort_in_action: 0.29,
        cover: 0.71,
        height: 0.049,
        prize: 0.067,
        prize_points: 0.023,
        pull: 1.5,
        straying: 0.027,
        field_of_fire: 0.78,
        follow_up: 0.91,
        fighting_on: 0.059,
        worth_doing: 0.014,
    };

    /// The veteran's, where whole formations act or a Joker may end the day.
    const BRISK: Style = Style {
        dash: 0.004,
        melee: 1.3,
        musketry: 0.73,
        cannonade: 1.1,
        silencing: 0.088,
        round_kept: 0.18,
        last_few: 0.47,
        gunner: 0.28,
        dislodging: 0.049,
        pace: 0.057,
        straggling: 0.017,
        gun_pace: 0.77,
        horse_pace: 0.87,
        leader_pace: 0.79,
        danger: 0.0,
        gun_danger: 0.095,
        escort: 0.071,
        escort_in_action: 0.18,
        cover: 0.19,
        height: 0.064,
        prize: 0.48,
        prize_points: 0.062,
        pull: 0.88,
        straying: 0.056,
        field_of_fire: 0.31,
        follow_up: 0.82,
        fighting_on: 0.048,
        worth_doing: 0.004,
    };

    /// Both of these were fitted by playing against `REGULAR`: see docs/performance.md.
    pub fn of_a_veteran(battle: &BattleState) -> &'static Style {
        let may_end_soon = battle.position().setup.properties().may_end_early;
        if battle.acts_in_groups() || may_end_soon { &Self::BRISK } else { &Self::PATIENT }
    }
}
