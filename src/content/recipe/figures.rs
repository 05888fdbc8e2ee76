//! The numbers of a house sequence, which `--set` and the Lab change as they do options.

use std::sync::Arc;

use super::{LONGEST_TURN, MOST_ACTIONS, MOST_COPIES, MOST_END_CARDS, MOST_PICKS, fault};
use crate::{
    content::{Problems, normalise},
    rules::setup::{Activates, Amount, Recipe, Ruleset, TurnLength},
};

#[derive(PartialEq, Eq)]
pub struct Figure {
    pub key: String,
    pub name: String,
    pub value: u8,
    /// The least is 1.
    pub most: u8,
}

fn each_figure(recipe: &mut Recipe, mut visit: impl FnMut(Figure, &mut u8)) {
    let noun = recipe.noun();
    let mut offer =
        |key: String, name: String, most, value: &mut u8| visit(Figure { key, name, value: *value, most }, value);
    if let Some(TurnLength::Cards(cards)) = &mut recipe.length {
        offer("length".into(), format!("A round's {noun}s"), LONGEST_TURN, cards);
    }
    if recipe.entries.iter().any(|entry| entry.ends_turn) {
        offer("end-cards".into(), format!("End {noun}s needed"), MOST_END_CARDS, &mut recipe.end_cards);
    }
    for (entry, number) in recipe.entries.iter_mut().zip(1..) {
        let title = entry.title();
        if let Amount::Fixed(copies) = &mut entry.copies {
            offer(format!("copies-{number}"), format!("{title}: copies"), MOST_COPIES, copies);
        }
        if let Activates::Units(Amount::Fixed(picks)) = &mut entry.activates {
            offer(format!("activates-{number}"), format!("{title}: units"), MOST_PICKS, picks);
        }
        if let Some(actions) = &mut entry.actions {
            offer(format!("actions-{number}"), format!("{title}: actions"), MOST_ACTIONS, actions);
        }
    }
}

pub fn figures(ruleset: &Ruleset) -> Vec<Figure> {
    let mut figures = Vec::new();
    if let Some(mut recipe) = ruleset.recipe.as_deref().cloned() {
        each_figure(&mut recipe, |figure, _| figures.push(figure));
    }
    figures
}

/// Gives back the settings that are for something else.
pub fn apply_settings(ruleset: &mut Ruleset, settings: &[(String, String)]) -> Result<Vec<(String, String)>, Problems> {
    let known = figures(ruleset);
    let mut others = Vec::new();
    for (key, typed) in settings {
        let (Some(figure), Some(recipe)) = (known.iter().find(|it| it.key == normalise(key)), &mut ruleset.recipe)
        else {
            others.push((key.clone(), typed.clone()));
            continue;
        };
        let cause = || format!("`{}` is {typed}, but must be a whole number from 1 to {}", figure.key, figure.most);
        let number = typed.trim().parse().ok().filter(|number| (1..=figure.most).contains(number));
        let number = number.ok_or_else(|| Problems::one("--set", cause()))?;
        each_figure(Arc::make_mut(recipe), |other, value| {
            *value = if other.key == figure.key { number } else { *value }
        });
    }
    match ruleset.recipe.as_deref().and_then(fault) {
        Some((_, cause)) => Err(Problems::one("--set", cause)),
        None => Ok(others),
    }
}
