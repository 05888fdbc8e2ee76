//! The numbers of the base rules. Each is an option, so any ruleset file can change it.

use super::options::{OptionKind, OptionSpec, Options};

macro_rules! numbers {
    ($($field:ident $key:literal = $default:literal in $min:literal..=$max:literal,
        $name:literal, $help:literal $(, formerly $formerly:literal)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Numbers {
            $(#[doc = $help] pub $field: i8,)*
        }

        impl Default for Numbers {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl Numbers {
            pub const OPTIONS: &[OptionSpec] = &[$(OptionSpec {
                key: $key,
                name: $name,
                help: $help,
                kind: OptionKind::Number { min: $min, max: $max, default: $default },
                formerly: [$(Some(stringify!($formerly)),)? None][0],
            },)*];

            pub fn from_options(options: &Options) -> Self {
                let mut values = Self::OPTIONS.iter().map(|spec| options.number(spec));
                Self { $($field: values.next().flatten().map_or($default, |n| n as i8),)* }
            }
        }
    };
}

numbers! {
    actions "actions" = 2 in 1..=4,
        "Actions", "The actions that an activation gives a unit.";
    road_bonus "road-bonus" = 1 in 0..=2,
        "Road bonus", "Extra cells for an action spent wholly on a road.";
    column_bonus "column-bonus" = 1 in 0..=2,
        "Column bonus", "Extra cells in each activation for a unit in column.";
    fire_hit "fire-hit" = 5 in 2..=6,
        "Fire hits on", "The D6 score that small arms need.";
    fire_aimed "fire-aimed" = 1 in 0..=3,
        "Standing to fire", "Added to fire by a unit that gives up its move; with command decks, for each further action spent.";
    fire_leader "fire-leader" = 1 in 0..=3,
        "Leader with fire", "Added to fire by a unit with a leader.";
    fire_cover "fire-cover" = 1 in 0..=3,
        "Fire into cover", "Taken from fire into a wood, a village or works.";
    fire_column "fire-column" = 1 in 0..=3,
        "Fire from column", "Taken from fire by a unit in column.";
    loss_elite "loss-elite" = 2 in 0..=6,
        "Elite losses", "A hit costs an elite unit a figure on this D6 score or less.";
    loss_average "loss-average" = 3 in 0..=6,
        "Average losses", "A hit costs an average unit a figure on this D6 score or less.";
    loss_poor "loss-poor" = 4 in 0..=6,
        "Poor losses", "A hit costs a poor unit a figure on this D6 score or less.";
    factor_cover "factor-cover" = 50 in 10..=100,
        "Factors into cover", "Under fire by factors, the percentage that counts against a unit in cover.";
    factor_column "factor-column" = 50 in 10..=100,
        "Factors from column", "Under fire by factors, the percentage that counts from a unit in column.";
    height_fire "height-fire" = 0 in 0..=3,
        "Fire from above", "Added to fire at a lower target.";
    height_range "height-range" = 0 in 0..=3,
        "Range from above", "Extra cells of range at a lower target.";
    height_melee "height-melee" = 0 in 0..=3,
        "Melee from above", "Added in melee against a lower enemy.";
    morale "morale" = 10 in 2..=12,
        "Morale", "The 2D6 score at or under which a fresh average unit passes a morale test.";
    melee_hit "melee-hit" = 4 in 2..=6,
        "Melee hits on", "The D6 score that each side needs in melee.";
    melee_flank "melee-flank" = 1 in 0..=3,
        "Flank attack", "Added in melee against a flank or rear.";
    melee_leader "melee-leader" = 1 in 0..=3,
        "Leader in melee", "Added in melee for a unit with a leader.";
    melee_charge "melee-charge" = 1 in 0..=3,
        "Mounted charge", "Added in the first round for a mounted charge in the open.";
    melee_cover "melee-cover" = 1 in 0..=3,
        "Melee against cover", "Taken in melee against an enemy in cover or uphill.";
    melee_square "melee-square" = 2 in 0..=3,
        "Square against horse", "Added for a square against mounted troops, and taken from them.";
    melee_recoil "melee-recoil" = 4 in 2..=6,
        "Recoil on", "A unit hit in melee falls back on this D6 score or more.";
    gun_square "gun-square" = 1 in 0..=3,
        "Guns against squares", "Extra figures that a gun's hit costs a square.";
    leader_falls "leader-falls" = 6 in 2..=7,
        "Leader falls on", "The D6 score that fells a leader whose unit is hit; 7 is never.";
    leader_taken "leader-taken" = 5 in 2..=7,
        "Leader taken on", "The D6 score that captures a lone leader; 7 is never.";
    break_twelfths "break-twelfths" = 8 in 1..=12,
        "Breaking point", "The twelfths of its strength that an army must lose to break; 8 is two-thirds.";
}
