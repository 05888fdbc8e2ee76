//! Small arms, melee, nerve and morale.

use super::table::{has_a_deck, kinds};
use crate::{
    rules::{
        play::FLIGHT,
        position::Position,
        prose::score,
        setup::{Arm, Drill, Setup},
    },
    words::{Paragraph, Section, capitalised, count, listed, signed},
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
        if [numbers.loss_elite, numbers.loss_average, numbers.loss_poor] == [6; 3] {
            section.text("A hit costs a figure.");
            return section;
        }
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
            (numbers.melee_shaken, "against shaken or disorganised troops"),
            (numbers.melee_leader, "with a leader"),
            (numbers.melee_charge * i8::from(has_horse), "first round of a mounted charge in the open"),
            (numbers.height_melee, "from above"),
            (numbers.melee_square * i8::from(has_squares), "square against horse"),
            (-numbers.melee_cover, "against cover, or uphill"),
            (-numbers.melee_square * i8::from(has_squares), "horse against square"),
        ],
    );
    section.text(match numbers.melee_recoil {
        7.. if numbers.nerve > 0 => {
            "A hit costs a figure. The defender tests his nerve first, and the charger only if he stands.".into()
        }
        7.. => "A hit costs a figure.".into(),
        needs => format!(
            "A hit costs a figure, and on a further {} the unit falls back, which ends the melee. If both must, only the charger does.",
            score(needs)
        ),
    });
    if has_horse && numbers.horse_toll > 0 {
        let more = numbers.horse_toll;
        section.term(
            "Riding down",
            format!("A mounted charge in the open costs a flank, a gun or shaken troops {more} more."),
        );
    }
    if has_horse && numbers.horse_retires > 0 {
        let cells = count(numbers.horse_retires, "cell");
        section.term("Breaking off", format!("Horse retires {cells} if a slower enemy stands its charge."));
    }
    section
}

pub(super) fn nerve(position: &Position) -> Section {
    let mut section = Section::new("Nerve");
    let numbers = position.numbers();
    if !position.tests_nerve() {
        return section;
    }
    section.text(format!(
        "A unit that loses figures rolls a D6, and stands on {}. A 1 always fails, and a 6 stands.",
        score(numbers.nerve.max(2))
    ));
    let support = format!("for each steady friend beside it, up to {}", numbers.support);
    let led = with_a_leader(numbers.leader_reach);
    let weak = if numbers.spent_twelfths > 0 { "poor; at half strength; army spent" } else { "poor; at half strength" };
    modifiers(
        &mut section,
        &[
            (numbers.support.min(1), &support),
            (numbers.nerve_leader, &led),
            (1, "elite; in cover"),
            (-1, weak),
            (-numbers.nerve_heavy, "losing 2 figures or more at once"),
        ],
    );
    let stragglers = count(numbers.rout_loss, "figure");
    if position.setup.properties().retreats_disorganise {
        section.term("Failing", "It is disorganised, and falls back a cell.");
        section.term("Rout", format!("If it was disorganised already, it loses {stragglers} and runs {FLIGHT} cells."));
    } else {
        section.term("Shaken", "One that fails falls back a cell, and cannot fire, charge or move nearer the enemy.");
        section.term("Rout", format!("If it was shaken already, it loses {stragglers} and runs {FLIGHT} cells."));
        let led = capitalised(&with_a_leader(numbers.leader_reach));
        section.term(
            "Rally",
            format!("It spends its actions, and rolls its nerve. {led}, it takes one action and no roll."),
        );
    }
    section
}

fn with_a_leader(reach: i8) -> String {
    if reach == 0 { "with a leader".into() } else { format!("with a leader within {}", count(reach, "cell")) }
}

pub(super) fn morale(position: &Position) -> Section {
    let mut section = Section::new("Morale");
    let numbers = position.numbers();
    let Some(lasts) = position.setup.properties().shaken_for else { return section };
    let led = format!("+1 {}", with_a_leader(numbers.leader_reach));
    let changes = ["+1 if elite", &led, "−1 if poor", "−1 for each 2 figures lost"];
    section.text(format!("A unit passes on 2D6 of {} or less, with {}.", numbers.morale, listed(changes, "and")));
    let failing = match position.tests_nerve() {
        true => "One that passes is steady again, and one that fails is shaken".into(),
        false => format!("One that fails is shaken {lasts}: it cannot fire, charge or move nearer the enemy"),
    };
    section.text(format!("{failing}. Failing by 3 or more, it also falls back."));
    section
}
