//! A system set and a system for each kind of stage. Each runs on the tables that are in such
//! a stage and whose playback has caught up, so the ruleset decides the order in which they fire.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Duties, Game, Inbox, Players};
use crate::{
    app::{
        base::{
            awake::{Awake, Waking},
            frame::Frame,
            markers::Held,
            messages::Notice,
        },
        playback::Playback,
    },
    rules::{
        command::{Command, Refusal},
        sequence::StageKind,
    },
};

pub fn plugin(app: &mut App) {
    use StageKind::*;
    let sets = (StageSet(Draw), StageSet(Activate), StageSet(Orders), StageSet(Combat), StageSet(End));
    app.add_message::<StageRan>().configure_sets(Update, sets.chain().in_set(Frame::Stages)).add_systems(
        Update,
        (
            draw_cards.in_set(StageSet(Draw)),
            activate_units.in_set(StageSet(Activate)),
            carry_out_orders.in_set(StageSet(Orders)),
            resolve_combat.in_set(StageSet(Combat)),
            end_turns.in_set(StageSet(End)),
        ),
    );
    app.add_systems(Last, wake_for_tables.in_set(Waking));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StageSet(pub StageKind);

/// A stage's system moved a table's game on.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct StageRan {
    pub table: Entity,
    pub kind: StageKind,
}

fn draw_cards(mut tables: Tables) {
    tables.run(StageKind::Draw);
}

fn activate_units(mut tables: Tables) {
    tables.run(StageKind::Activate);
}

fn carry_out_orders(mut tables: Tables) {
    tables.run(StageKind::Orders);
}

fn resolve_combat(mut tables: Tables) {
    tables.run(StageKind::Combat);
}

fn end_turns(mut tables: Tables) {
    tables.run(StageKind::End);
}

#[derive(SystemParam)]
struct Tables<'w, 's> {
    tables: Query<
        'w,
        's,
        (
            Entity,
            &'static mut Game,
            &'static mut Playback,
            &'static mut Players,
            &'static mut Inbox,
            &'static mut Notice,
            &'static Duties,
        ),
        Without<Held>,
    >,
    ran: MessageWriter<'w, StageRan>,
}

impl Tables<'_, '_> {
    fn run(&mut self, kind: StageKind) {
        for (table, mut game, mut playback, mut players, mut inbox, mut notice, duties) in &mut self.tables {
            let Some(stage) = game.view().stage_index() else { continue };
            if game.view().stage() != Some(kind) || !playback.is_caught_up() || players.withhold_card(&game) {
                continue;
            }
            let by_human = players.human_decides(&game) && !duties.gave_last_order;
            if game.view().decision().is_none() {
                // Whatever is left of a click was meant for an activation that is over.
                if kind != StageKind::Activate {
                    inbox.0.clear();
                }
                players.go_through(kind);
                game.change(|record| record.run_stage(kind));
            } else if !inbox.0.is_empty() {
                if let Err(refusal) = game.change(|record| give_next(&mut inbox, |command| record.command(command))) {
                    *notice = Notice::Trouble(refusal.to_string());
                    inbox.0.clear();
                }
            } else {
                continue;
            }
            if kind == StageKind::Draw {
                players.card_called_for = false;
            }
            playback.enqueue(&game.news(), game.view().caption(), stage);
            if by_human && game.can_undo() && game.view().decision().is_none() && !players.confirms_cards {
                playback.allow_second_thoughts(game.view(), stage);
            }
            self.ran.write(StageRan { table, kind });
        }
    }
}

/// There is nothing to show of a unit that stands, so it is given no frame.
fn give_next(inbox: &mut Inbox, mut give: impl FnMut(Command) -> Result<(), Refusal>) -> Result<(), Refusal> {
    while let Some(command) = inbox.0.pop_front() {
        give(command)?;
        if !matches!(command, Command::Stand(_)) {
            break;
        }
    }
    Ok(())
}

fn wake_for_tables(
    tables: Query<(&Playback, Option<(&Game, &Players, &Inbox)>), Without<Held>>,
    mut awake: ResMut<Awake>,
) {
    for (playback, play) in &tables {
        let has_work = play.is_some_and(|(game, players, inbox)| {
            !inbox.0.is_empty() || !(game.view().outcome().is_some() || players.are_awaited(game))
        });
        if playback.is_moving() || (playback.is_caught_up() && has_work) {
            awake.keep();
        }
    }
}
