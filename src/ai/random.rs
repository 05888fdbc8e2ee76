//! `random`: each legal command is as likely as any other.

use super::Brief;
use crate::rules::{battle::BattleState, command::Command, dealer::Generator};

pub fn choose(battle: &BattleState, brief: Brief, luck: &mut Generator) -> Command {
    let is_allowed = |command| match command {
        Command::Order(unit, _) | Command::Activate(unit) | Command::Play { leader: unit, .. } => {
            let may_move = || brief.may_move(battle.position(), unit) && battle.check(command).is_ok();
            brief.covers(unit) && (!command.is_move() || may_move())
        }
        Command::TurnOver(unit) | Command::Stand(unit) => brief.covers(unit),
        Command::Delegate(_) | Command::End => true,
    };
    // Drawing again after a blocked move is as fair as listing only the open ones, and quicker.
    let mut commands = battle.likely_commands();
    loop {
        let command = commands.swap_remove(luck.below(commands.len()));
        if is_allowed(command) {
            return command;
        }
    }
}
