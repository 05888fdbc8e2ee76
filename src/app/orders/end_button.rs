//! What ending means at this moment, for the button that does it and the hints that name that button.

use super::ControlsItem;
use crate::rules::{command::Question, position::Tariff};

pub struct EndButton {
    pub label: &'static str,
    pub tip: &'static str,
    /// Otherwise it gives something up, and is not offered so readily.
    pub is_usual: bool,
}

impl EndButton {
    pub fn of(controls: &ControlsItem) -> Option<Self> {
        let battle = controls.game.view();
        let (label, tip, is_usual) = match (battle.decision()?.question, battle.tariff()) {
            _ if controls.duties.is_held_up => ("Carry on", "Let the standing orders go on ({End})", true),
            (Question::WhoActs, Some(Tariff::MoveOnly)) => ("Stop moving", "End your phase ({End})", false),
            (_, Some(Tariff::MoveOnly)) => ("Draw a card", "End this formation's move ({End})", true),
            (_, Some(Tariff::FireOnly)) => ("Done aiming", "{End}", true),
            (_, Some(Tariff::Deployment)) => ("Ready", "{End}", true),
            (_, Some(Tariff::Defence)) => ("Stand", "Do neither ({End})", false),
            (Question::WhoActs, _) => ("Pass", "Leave this card unused ({End})", false),
            (Question::WhatOrders, _) => ("End activation", "{End}", true),
        };
        Some(Self { label, tip, is_usual })
    }
}
