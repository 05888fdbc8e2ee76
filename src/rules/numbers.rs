//! The numbers of the base rules. Each is an option, so any ruleset file can change it. The standard
//! and the classic rules differ only in these.

use super::options::{OptionKind, OptionSpec, Options};

const fn number(min: i16, max: i16, standard: i16, classic: Option<i16>) -> OptionKind {
    match classic {
        Some(classic) => OptionKind::Based { min, max, standard, classic },
        None => OptionKind::Number { min, max, default: standard },
    }
}

macro_rules! numbers {
    ($($field:ident $key:literal = $default:literal $(classic $classic:literal)? in $min:literal..=$max:literal,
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
                kind: number($min, $max, $default, [$(Some($classic),)? None][0]),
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
    tired "tired" = 1 classic 0 in 0..=2,
        "Tiredness", "Where a card picks one unit: what one that has acted this round loses from its actions and its dice to hit. Above 0, a tired gun's hit costs one figure.",
        formerly 0;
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
    loss_elite "loss-elite" = 6 classic 2 in 0..=6,
        "Elite losses", "A hit costs an elite unit a figure on this D6 score or less.";
    loss_average "loss-average" = 6 classic 3 in 0..=6,
        "Average losses", "A hit costs an average unit a figure on this D6 score or less.";
    loss_poor "loss-poor" = 6 classic 4 in 0..=6,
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
    nerve "nerve" = 5 classic 0 in 0..=6,
        "Nerve holds on", "The D6 score that a unit needs each time that it loses figures, or else it is shaken; 0 is no test.",
        formerly 0;
    nerve_leader "nerve-leader" = 2 classic 0 in 0..=3,
        "Leader's steadying", "Added to the nerve of a unit within a leader's reach.", formerly 0;
    nerve_heavy "nerve-heavy" = 2 classic 0 in 0..=4,
        "A heavy blow", "Taken from the nerve of a unit that loses two figures or more at once.", formerly 0;
    support "support" = 2 classic 0 in 0..=3,
        "Support", "The most steady neighbours that each add 1 to a unit's nerve.", formerly 0;
    leader_reach "leader-reach" = 1 classic 0 in 0..=3,
        "Leader's reach", "How many cells off a leader steadies and rallies troops.", formerly 0;
    rout_loss "rout-loss" = 2 classic 0 in 0..=4,
        "Lost in a rout", "The figures that a shaken unit loses when its nerve fails again.", formerly 0;
    melee_hit "melee-hit" = 4 in 2..=6,
        "Melee hits on", "The D6 score that each side needs in melee.";
    melee_shaken "melee-shaken" = 1 classic 0 in 0..=3,
        "Against the shaken", "Added in melee against a shaken or disorganised enemy.", formerly 0;
    melee_flank "melee-flank" = 1 in 0..=3,
        "Flank attack", "Added in melee against a flank or rear.";
    melee_leader "melee-leader" = 1 in 0..=3,
        "Leader in melee", "Added in melee for a unit with a leader.";
    melee_charge "melee-charge" = 1 in 0..=3,
        "Mounted charge", "Added in the first round for a mounted charge in the open.";
    horse_toll "horse-toll" = 2 classic 0 in 0..=4,
        "Riding down", "Extra figures that a mounted charge in the open costs a flank, a gun or shaken troops.",
        formerly 0;
    horse_retires "horse-retires" = 2 classic 0 in 0..=3,
        "Horse breaks off", "The cells that horse retires when its charge fails to shift a slower enemy.", formerly 0;
    melee_cover "melee-cover" = 1 in 0..=3,
        "Melee against cover", "Taken in melee against an enemy in cover or uphill.";
    melee_square "melee-square" = 2 in 0..=3,
        "Square against horse", "Added for a square against mounted troops, and taken from them.";
    melee_recoil "melee-recoil" = 7 classic 4 in 2..=7,
        "Recoil on", "A unit hit in melee falls back on this D6 score or more; 7 is never.";
    gun_square "gun-square" = 1 in 0..=3,
        "Guns against squares", "Extra figures that a gun's hit costs a square.";
    canister "canister" = 2 classic 0 in 0..=3,
        "Canister", "Extra figures that a cannon's hit costs at up to four cells.", formerly 0;
    leader_falls "leader-falls" = 6 in 2..=7,
        "Leader falls on", "The D6 score that fells a leader whose unit is hit; 7 is never.";
    leader_taken "leader-taken" = 5 in 2..=7,
        "Leader taken on", "The D6 score that captures a lone leader; 7 is never.";
    spent_twelfths "spent-twelfths" = 5 classic 0 in 0..=12,
        "Spent at", "The twelfths of its strength that an army must lose to be spent; 4 is a third, and 0 is never.",
        formerly 0;
    break_twelfths "break-twelfths" = 7 classic 8 in 1..=12,
        "Breaking point", "The twelfths of its strength that an army must lose to break; 6 is a half.";
}
