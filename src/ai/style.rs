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

    pub(super) fn bent(self) -> &'static Bent {
        match self {
            Temperament::Cautious => &Bent { haste: 0.7, fear: 3.0, prudence: 2.0, dash: -0.3 },
            Temperament::Steady => &Bent { haste: 1.0, fear: 1.0, prudence: 1.0, dash: 0.0 },
            Temperament::Rash => &Bent { haste: 1.3, fear: 0.3, prudence: 0.3, dash: 0.3 },
        }
    }
}

/// How a temperament scales the worth of a step, of danger and of shelter, and what it adds to a charge.
pub(super) struct Bent {
    pub haste: f32,
    pub fear: f32,
    pub prudence: f32,
    pub dash: f32,
}

macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident: $value:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Style {
            $($(#[$doc])* pub $name: f32,)*
            /// The most by which it may underrate a plan, as a part of its worth.
            pub misjudging: f32,
            /// The chance that it does not think of a unit at all, until the next card.
            pub oversight: f32,
        }

        impl Style {
            pub const REGULAR: Style = Style { $($name: $value,)* misjudging: 0.0, oversight: 0.0 };

            /// Those that can be fitted, by name.
            pub fn weights(&mut self) -> Vec<(&'static str, &mut f32)> {
                vec![$((stringify!($name), &mut self.$name),)*]
            }
        }
    };
}

weights! {
    /// A charge also pins the enemy.
    dash: 0.03,
    /// An edge in melee is less sure than the same loss from fire: the enemy may join in.
    melee: 0.85,
    /// Scales what small arms should do.
    musketry: 1.3,
    /// And what a gun should.
    cannonade: 1.2,
    /// For a charge by troops that cannot shoot at troops that can.
    silencing: 0.23,
    /// What a round of ammunition would be worth later, if there is none to spare.
    round_kept: 0.15,
    /// Added to the worth of a figure, over the number left in its unit.
    last_few: 0.3,
    /// Added to the worth of a figure that serves a gun.
    gunner: 0.4,
    /// A leader's life.
    leader: 2.0,
    /// For making a steady unit shaken.
    shaking: 0.95,
    /// For making a shaken unit steady.
    rally: 1.5,
    /// For driving a unit off an objective, by its points.
    dislodging: 0.19,
    /// What the worth of an objective has grown by at nightfall.
    late_ground: 1.0,
    /// The lead, as a part of its own strength, at which an army holds whatever ground it has.
    safe_lead: 0.1,
    /// For a step towards the goal.
    pace: 0.22,
    /// More for each step, the further off the goal is.
    straggling: 0.028,
    /// Scales the last two for a gun.
    gun_pace: 1.0,
    /// And for horse.
    horse_pace: 0.8,
    /// And for a leader.
    leader_pace: 0.39,
    /// And for the keeper of an objective.
    keeper_pace: 0.63,
    /// For each figure that the enemy could cost foot in a cell.
    fear: 0.07,
    /// The same for a gun.
    gun_fear: 0.2,
    /// And for horse.
    horse_fear: 0.2,
    /// And for a unit that is shaken or nearly destroyed.
    fear_when_beaten: 0.32,
    /// For the chance that a unit in danger would lose its nerve.
    wavering: 0.32,
    /// For a leader who is with troops.
    escort: 0.12,
    /// More, near the enemy.
    escort_in_action: 0.3,
    /// For each unit in action that he steadies.
    steadying: 0.11,
    /// More, if it is shaken.
    rallying: 0.095,
    /// Scales the risk to him where he is with troops.
    leader_care: 0.84,
    /// For each enemy who could ride over him where he is alone.
    lone_leader: 0.16,
    /// For standing in cover.
    cover: 0.25,
    /// For each step of height.
    height: 0.08,
    /// For standing on an objective.
    prize: 0.27,
    /// More for each of its points.
    prize_points: 0.075,
    /// The steps by which the point of main effort seems nearer than it is.
    pull: 1.7,
    /// For each cell that a unit is too far from its friends.
    straying: 0.091,
    /// For standing in front of a gun.
    masking: 0.12,
    /// For standing beside one that the enemy could charge.
    screening: 0.35,
    /// The part of the next shot that the place of a gun is worth.
    field_of_fire: 0.86,
    /// For a place from which small arms have a target.
    firing_line: 0.41,
    /// The steps by which a goal seems further for each friend who is there first.
    crowding: 1.5,
    /// Added to the worth of a figure of a formation that a mission turns on.
    at_stake: 1.0,
    /// For leaving by an exit.
    exit: 3.0,
    /// For each figure that the enemy could cost a wagon with time to spare.
    wagon_fear: 4.0,
    /// For standing in the way of its own wagons, or of friends who are withdrawing.
    jamming: 1.2,
    /// For a scout who would turn over a marker.
    scouting: 0.4,
    /// For being alone among twice its own strength.
    isolation: 3.0,
    /// The part of an attack that the move before it is worth.
    follow_up: 1.0,
    /// Scales what a tired unit could do. It will be there to pick again, but a fresh unit's turn is lost with the round.
    second_wind: 0.92,
    /// For another round of an even melee.
    fighting_on: 0.05,
    /// Less than this is not worth an order, which keeps units from shuffling on the spot.
    worth_doing: 0.036,
}

impl Style {
    /// It overlooks units and misjudges its chances. It works tired units too hard, forgets its shaken ones and its
    /// leaders, lets its horse run on ahead, and thinks too little of cover and of keeping together.
    pub const RECRUIT: Style = Style {
        misjudging: 0.6,
        oversight: 0.28,
        second_wind: 1.5,
        rally: 0.6,
        leader_pace: 0.2,
        escort_in_action: 0.1,
        steadying: 0.04,
        horse_pace: 1.3,
        horse_fear: 0.05,
        cover: 0.08,
        wavering: 0.08,
        screening: 0.1,
        straying: 0.03,
        ..Style::REGULAR
    };
}
