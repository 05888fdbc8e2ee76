//! Hints, and the guide of the first battle: what the computer would do, as the next click.

use std::task::Poll;

use bevy::prelude::*;

use super::{ControlsItem, Intent, intent, odds::forecast};
use crate::{
    ai::{Brief, Choice, Player, Seats},
    app::{
        base::awake::Awake,
        table::{Game, Hint, Players},
    },
    content::{Choices, Library, Problems, save::Saved},
    platform::Pending,
    rules::{
        board::Cell,
        command::{Command, Order},
        ids::UnitId,
        setup::Arm,
        view::BattleView,
    },
    words::{Phrase, capitalised},
};

pub const GUIDED_BATTLE: &str = "first-shots";

/// The pack is stacked so that the newcomer moves first, and his first shot gets there.
pub fn guided_game(seed: u64) -> Result<Saved, Problems> {
    let choices = Choices { stack: "KH,QH,KS,JH".into(), gun_stack: "3S,5S,7S,9S,8S".into(), ..default() };
    Ok(Library::built_in().start(GUIDED_BATTLE, &choices)?.game(Seats::new(Player::Human, Player::Regular), seed, true))
}

#[derive(Component, Default)]
pub struct Advice {
    pub is_wanted: bool,
    /// The player has sent the guide away.
    pub is_unguided: bool,
    /// The commands and events so far, when it was last asked for.
    moment: (u32, usize),
    thinking: Option<Pending<Hint>>,
    pub choice: Option<Choice>,
}

impl Advice {
    pub fn is_guiding(&self, game: &Game, players: &Players) -> bool {
        !self.is_unguided && game.view().position().scenario().id == GUIDED_BATTLE && players.seats.has_human()
    }

    pub fn is_thinking(&self) -> bool {
        self.thinking.is_some()
    }
}

pub fn give(mut tables: Query<(&Game, &Players, &mut Advice)>) {
    for (game, players, mut advice) in &mut tables {
        let battle = game.view();
        let is_guiding = advice.is_guiding(game, players);
        let moment = (battle.commands_given(), game.history());
        if advice.moment != moment || !players.human_decides(game) {
            *advice = Advice { moment, is_unguided: advice.is_unguided, ..default() };
        } else if let Some(thinking) = &mut advice.thinking {
            if let Poll::Ready(answer) = thinking.poll() {
                advice.choice = answer;
                advice.thinking = None;
            }
        } else if !game.is_seen_by_decider() {
            continue;
        } else if advice.choice.is_none() && is_guiding {
            let brief = players.seats.brief();
            advice.choice = opening_shot(battle, brief).or_else(|| Player::Regular.consider(battle, brief));
        } else if advice.choice.is_none() && advice.is_wanted {
            advice.thinking = Some(Pending::start(Hint::about(game, &players.seats)));
        }
    }
}

pub fn wake_for_hints(hints: Query<&Advice>, mut awake: ResMut<Awake>) {
    if hints.iter().any(Advice::is_thinking) {
        awake.keep();
    }
}

/// The first lesson is the cannon, even where a march would do as well.
fn opening_shot(battle: &BattleView, brief: Brief) -> Option<Choice> {
    if battle.commands_given() > 0 {
        return None;
    }
    let guns: Vec<UnitId> =
        battle.units_to_act().filter(|&unit| battle.position().spec(unit).kind.arm == Arm::Gun).collect();
    let choice = Player::Regular.consider(battle, Brief { only: Some(&guns), ..brief })?;
    matches!(choice.aim, Some((_, Some(Order::Fire { .. })))).then_some(choice)
}

/// The next thing to do with the mouse, and the cell to do it on.
pub struct Direction {
    pub words: Phrase,
    pub cell: Option<Cell>,
}

impl ControlsItem<'_, '_> {
    pub fn direction(&self) -> Option<Direction> {
        let choice = self.advice.choice.filter(|_| self.outlook.is_asking)?;
        let battle = self.game.view();
        let position = self.game.view().position();
        let press = |button: &str| Direction { words: format!("Press \"{button}\".").into(), cell: None };
        let click = |id, purpose: &str| Direction {
            words: Phrase::naming(format!("Click {}{purpose}.", position.spec(id).name), &[id], position),
            cell: Some(position.unit(id).cell),
        };
        let Some((unit, order)) = choice.aim else {
            return Some(match choice.command {
                Command::Play { target, .. } => click(target, ", after the card in the tray"),
                Command::TurnOver(marker) if self.selection.unit == Some(marker) => press("Turn over"),
                Command::TurnOver(marker) => click(marker, ""),
                _ => press(super::EndButton::of(self)?.label),
            });
        };
        if self.selection.unit != Some(unit) {
            return Some(match intent(battle, &self.selection, position.unit(unit).cell) {
                Intent::Select(_) => click(unit, ""),
                _ => Direction { words: "Click this unit again, to let go of it.".into(), cell: self.selected_cell() },
            });
        }
        Some(match (order, &self.outlook.intent) {
            (Some(order), Some(Intent::Ask { ways, .. })) if self.selection.choosing.is_some() => {
                let way =
                    ways.iter().find(|way| way.unit == unit && way.is_charge() == matches!(order, Order::Charge(_)))?;
                press(&forecast(battle, way).title)
            }
            (Some(Order::Move { to, .. }), _) => Direction { words: "Click the ringed cell.".into(), cell: Some(to) },
            (Some(Order::Fire { target, .. }), _) => click(target, " to fire"),
            (Some(Order::Charge(target)), _) => click(target, " to charge"),
            (Some(Order::Form(drill)), _) => press(&capitalised(drill.name())),
            (Some(Order::Rally), _) => press("Rally"),
            (Some(Order::Withdraw), _) => press("Withdraw"),
            (Some(Order::Face(_)) | None, _) => click(position.opponents(unit).next()?, " to fight on"),
        })
    }
}
