//! Small arms, melee and morale.

use super::{
    signed,
    table::{has_a_deck, kinds},
};
use crate::{
    rules::{
        position::Position,
        prose::score,
        setup::{Arm, Drill, Setup},
    },
    words::{Paragraph, Section, listed},
};

/// Lists those that count for anything.
fn modifiers(section: &mut Section, modifiers: &[(i8, &str)]) {
    for &(amount, reason) in modifiers.iter().filter(|(amount, _)| *amount != 0) {
        section.term(signed(amount), reason);
    }
}

pub(super) fn small_arms(position: &Position) -> Section {
    let mut section = Section::new("Small Arms");
    let setup = &*position.setup;
    let numbers = position.numbers();
    let armed: Vec<_> = kinds(setup).into_iter().filter(|kind| kind.range > 0 && !has_a_deck(position, kind)).collect();
    let Some(longest) = armed.iter().map(|kind| kind.range).max() else { return section };
    let fires_freely = setup.properties().fires_freely;
    if setup.fires_by_factors {
        let standing = if fires_freely { "" } else { " Standing to fire counts as two actions." };
        section.text(format!(
            "Multiply weapon factor × figures × actions spent firing. Each full 100 kills a figure, and the rest is \
             the percentage chance of one more.{standing}"
        ));
        section.text(format!(
            "Fire into cover counts {}%, and fire from column {}%.",
            numbers.factor_cover, numbers.factor_column
        ));
        // The last factor serves for any greater range.
        let ranges = usize::from(longest).min(armed.iter().map(|kind| kind.factors.len()).max().unwrap_or(1));
        let heads =
            [String::new()].into_iter().chain((1..=ranges).map(|range| {
                format!("at {range}{}", if range == ranges && ranges < longest.into() { "+" } else { "" })
            }));
        let rows = armed.iter().map(|kind| {
            let factor =
                |index: usize| kind.factors.get(index).or(kind.factors.last()).filter(|_| index < kind.range.into());
            let factors = (0..ranges).map(|index| factor(index).map(|factor| format!("×{factor}")).unwrap_or_default());
            [kind.name.clone()].into_iter().chain(factors).collect()
        });
        section.entries.push(Paragraph::Table { heads: heads.collect(), rows: rows.collect() });
    } else {
        section.text(format!("Roll a D6, and hit on {}. A 1 always misses.", score(numbers.fire_hit)));
        let standing =
            if fires_freely { "for each further action put into it" } else { "standing to fire, with no move" };
        modifiers(
            &mut section,
            &[
                (numbers.fire_aimed, standing),
                (numbers.fire_leader, "with a leader"),
                (numbers.height_fire, "from above"),
                (-numbers.fire_cover, "into cover"),
                (-numbers.fire_column, "from column"),
            ],
        );
        section.text(format!(
            "A hit costs a figure on a D6 of up to {} for elite troops, {} for average and {} for poor. Otherwise the \
             unit falls back a cell, or loses the figure if it cannot.",
            numbers.loss_elite, numbers.loss_average, numbers.loss_poor
        ));
    }
    section
}

pub(super) fn melee(setup: &Setup) -> Section {
    let mut section = Section::new("Melee");
    let numbers = &setup.numbers;
    let kinds = kinds(setup);
    let has_horse = kinds.iter().any(|kind| kind.arm == Arm::Mounted);
    let has_squares = has_horse && kinds.iter().any(|kind| kind.drills.contains(&Drill::Square));
    section.text(format!(
        "A charge locks two units, which cannot then move, fire or be shot at. In each round both roll a D6, and hit on {}.",
        score(numbers.melee_hit)
    ));
    modifiers(
        &mut section,
        &[
            (numbers.melee_flank, "against a flank or rear"),
            (numbers.melee_leader, "with a leader"),
            (numbers.melee_charge * i8::from(has_horse), "first round of a mounted charge in the open"),
            (numbers.height_melee, "from above"),
            (numbers.melee_square * i8::from(has_squares), "square against horse"),
            (-numbers.melee_cover, "against cover, or uphill"),
            (-numbers.melee_square * i8::from(has_squares), "horse against square"),
        ],
    );
    section.text(format!(
        "A hit costs a figure, and on a further {} the unit falls back, which ends the melee. If both must, only the charger does.",
        score(numbers.melee_recoil)
    ));
    section
}

pub(super) fn morale(setup: &Setup) -> Section {
    let mut section = Section::new("Morale");
    let Some(lasts) = setup.properties().shaken_for else { return section };
    let changes = ["+1 if elite", "+1 with a leader", "−1 if poor", "−1 for each 2 figures lost"];
    section.text(format!("A unit passes on 2D6 of {} or less, with {}.", setup.numbers.morale, listed(changes, "and")));
    section.text(format!(
        "One that fails is shaken {lasts}: it cannot fire, charge or move nearer the enemy. Failing by 3 or more, it also falls back."
    ));
    section
}
