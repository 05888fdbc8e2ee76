//! Standing orders at a table. The adjutant posts his commands like anybody else.

use bevy::prelude::*;

use super::{Game, Inbox, Players, Revision};
use crate::{
    ai::{
        Player,
        adjutant::{Adjutant, Duty},
    },
    app::{base::frame::Frame, playback::Playback},
    rules::{
        command::{Command, Question},
        ids::UnitId,
    },
    words::{self, Dispatch},
};

pub fn plugin(app: &mut App) {
    // Straight after the stages, so that a question which he answers is never put to the person.
    app.register_required_components::<Game, Duties>()
        .add_systems(Update, consult.after(Frame::Stages).before(Frame::Playback));
}

/// What the adjutant has to say of the decision in hand.
#[derive(Component, Default)]
pub struct Duties {
    about: Option<Revision>,
    /// Those that the activation does not wait for.
    pub excused: Vec<UnitId>,
    /// He could go on, but waits for a word.
    pub is_held_up: bool,
    /// The orders that have stopped since the person last gave one.
    pub stopped: Vec<Dispatch>,
    /// The last order was his, so nobody needs time to think better of it.
    pub gave_last_order: bool,
}

fn consult(mut tables: Query<(&mut Game, &Players, &mut Inbox, &mut Playback, &mut Duties)>) {
    for (mut game, players, mut inbox, mut playback, mut duties) in &mut tables {
        if !players.human_decides(&game) || !inbox.0.is_empty() {
            duties.about = None;
            continue;
        }
        while duties.about.replace(game.revision()) != Some(game.revision()) {
            let battle = game.view();
            let is_own = |&unit: &UnitId| players.seats.player_of(battle.position(), unit) == Player::Human;
            let units: Vec<UnitId> = battle.units_to_act().filter(is_own).collect();
            let adjutant = Adjutant { battle, orders: game.standing(), units: &units };
            let duty = adjutant.duty();
            let is_picking = battle.decision().is_some_and(|decision| decision.question == Question::WhoActs);
            duties.is_held_up = duty.is_some() && adjutant.wants_a_word();
            duties.excused = units.iter().copied().filter(|&unit| !is_picking && adjutant.is_excused(unit)).collect();
            match duty {
                Some(Duty::Stop(lapses)) => {
                    for (unit, lapse) in lapses {
                        if let Some(line) = words::standing::lapse(game.view().position(), unit, lapse) {
                            playback.remark(line.clone(), game.view().stage_index().unwrap_or(0));
                            game.remark(line.clone());
                            duties.stopped.push(line);
                        }
                        game.change_standing(|orders| _ = orders.units.remove(&unit));
                    }
                }
                Some(_) if duties.is_held_up => {}
                Some(Duty::Carry(unit, commands)) => {
                    begin_step(&mut game, unit, is_picking);
                    duties.gave_last_order = true;
                    inbox.0.extend(commands);
                    break;
                }
                Some(Duty::End) => inbox.0.push_back(Command::End),
                None => {}
            }
        }
    }
}

/// To undo the step is also to cancel the order, which would otherwise take it again at once.
fn begin_step(game: &mut Game, unit: UnitId, takes_card: bool) {
    let round = game.view().position().turn;
    let is_marked = !takes_card && !game.view().acts_in_groups();
    let Some(mut order) = game.change_standing(|orders| orders.units.remove(&unit)) else { return };
    if !is_marked {
        game.mark();
    }
    order.took_card_in = takes_card.then_some(round).or(order.took_card_in);
    game.change_standing(|orders| orders.units.insert(unit, order));
}
