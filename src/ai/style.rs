//! What a computer general values. Every weight is in figures, or scales something that is.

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
    /// A charge also pins the enemy.
    pub dash: f32,
    /// An edge in melee is less sure than the same loss from fire: the enemy may join in.
    pub melee: f32,
    /// Scales what small arms should do.
    pub musketry: f32,
    /// And what a gun should.
    pub cannonade: f32,
    /// For a charge by troops that cannot shoot at troops that can.
    pub silencing: f32,
    /// What a round of ammunition would be worth later, if there is none to spare.
    pub round_kept: f32,
    /// Added to the worth of a figure, over the number left in its unit.
    pub last_few: f32,
    /// Added to the worth of a figure that serves a gun.
    pub gunner: f32,
    /// A leader's life.
    pub leader: f32,
    /// For making a steady unit shaken.
    pub shaking: f32,
    /// For making a shaken unit steady.
    pub rally: f32,
    /// For driving a unit off an objective, by its points.
    pub dislodging: f32,
    /// The lead, as a part of its own strength, at which an army holds whatever ground it has.
    pub safe_lead: f32,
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
    /// And for the keeper of an objective.
    pub keeper_pace: f32,
    /// For each figure that the enemy could cost foot in a cell.
    pub fear: f32,
    /// The same for a gun.
    pub gun_fear: f32,
    /// And for horse.
    pub horse_fear: f32,
    /// And for a unit that is shaken or nearly destroyed.
    pub fear_when_beaten: f32,
    /// For the chance that a unit in danger would lose its nerve.
    pub wavering: f32,
    /// For a leader who is with troops.
    pub escort: f32,
    /// More, near the enemy.
    pub escort_in_action: f32,
    /// For each unit in action that he steadies.
    pub steadying: f32,
    /// More, if it is shaken.
    pub rallying: f32,
    /// Scales the risk to him where he is with troops.
    pub leader_care: f32,
    /// For each enemy who could ride over him where he is alone.
    pub lone_leader: f32,
    /// For standing in cover.
    pub cover: f32,
    /// For each step of height.
    pub height: f32,
    /// For standing on an objective.
    pub prize: f32,
    /// More for each of its points.
    pub prize_points: f32,
    /// The steps by which the point of main effort seems nearer than it is.
    pub pull: f32,
    /// For each cell that a unit is too far from its friends.
    pub straying: f32,
    /// For standing in front of a gun.
    pub masking: f32,
    /// For standing beside one that the enemy could charge.
    pub screening: f32,
    /// The part of the next shot that the place of a gun is worth.
    pub field_of_fire: f32,
    /// For a place from which small arms have a target.
    pub firing_line: f32,
    /// The steps by which a goal seems further for each friend who is there first.
    pub crowding: f32,
    /// Added to the worth of a figure of a formation that a mission turns on.
    pub at_stake: f32,
    /// For leaving by an exit.
    pub exit: f32,
    /// For each figure that the enemy could cost a wagon with time to spare.
    pub wagon_fear: f32,
    /// For standing in the way of its own wagons, or of friends who are withdrawing.
    pub jamming: f32,
    /// For a scout who would turn over a marker.
    pub scouting: f32,
    /// For being alone among twice its own strength.
    pub isolation: f32,
    /// The part of an attack that the move before it is worth.
    pub follow_up: f32,
    /// Scales what a tired unit could do. It will be there to pick again, but a fresh unit's turn is lost with the round.
    pub second_wind: f32,
    /// For another round of an even melee.
    pub fighting_on: f32,
    /// Less than this is not worth an order, which keeps units from shuffling on the spot.
    pub worth_doing: f32,
}

impl Style {
    pub const REGULAR: Style = Style {
        dash: 0.043,
        melee: 0.75,
        musketry: 1.2,
        cannonade: 1.5,
        silencing: 0.23,
        round_kept: 0.15,
        last_few: 0.5,
        gunner: 0.25,
        leader: 2.0,
        shaking: 0.77,
        rally: 1.2,
        dislodging: 0.19,
        safe_lead: 0.1,
        pace: 0.29,
        straggling: 0.028,
        gun_pace: 1.0,
        horse_pace: 0.71,
        leader_pace: 0.39,
        keeper_pace: 0.63,
        fear: 0.07,
        gun_fear: 0.28,
        horse_fear: 0.32,
        fear_when_beaten: 0.32,
        wavering: 0.32,
        escort: 0.12,
        escort_in_action: 0.26,
        steadying: 0.11,
        rallying: 0.095,
        leader_care: 0.84,
        lone_leader: 0.16,
        cover: 0.25,
        height: 0.055,
        prize: 0.27,
        prize_points: 0.086,
        pull: 1.7,
        straying: 0.091,
        masking: 0.12,
        screening: 0.35,
        field_of_fire: 0.86,
        firing_line: 0.41,
        crowding: 1.8,
        at_stake: 1.0,
        exit: 3.0,
        wagon_fear: 4.0,
        jamming: 1.2,
        scouting: 0.4,
        isolation: 3.0,
        follow_up: 1.0,
        second_wind: 0.85,
        fighting_on: 0.1,
        worth_doing: 0.036,
    };
}
