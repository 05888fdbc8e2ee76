//! What a person can do now, worked out for each frame.

use bevy::prelude::*;

use super::{Intent, Origin, Selection, intent, intent::attack};
use crate::{
    app::{
        playback::Playback,
        table::{At, Duties, Game, Inbox, Leader, Piece, Players},
    },
    rules::{
        board::{Cell, Facing},
        command::{Command, Order, Question},
        ids::UnitId,
        position::Tariff,
        sequence::StageKind,
        view::BattleView,
    },
};

/// It is empty while playback runs or the computer decides.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Outlook {
    pub is_asking: bool,
    /// Units that have yet to act, and those that have begun.
    pub ready: Vec<UnitId>,
    pub begun: Vec<UnitId>,
    /// Where the rest of the formation would go.
    pub following: Vec<Cell>,
    pub selected: Option<UnitId>,
    pub moves: Vec<Cell>,
    pub targets: Vec<UnitId>,
    pub hovered: Option<Cell>,
    pub intent: Option<Intent>,
    pub would_face: Option<(Cell, Facing)>,
    /// The unit to describe in the side panel.
    pub inspected: Option<UnitId>,
    /// Those of the line of the log that is under the pointer.
    pub mentioned: Vec<UnitId>,
}

pub(super) fn look_ahead(
    mut tables: Query<(Entity, &Game, &Players, &mut Playback, &Inbox, &Duties, &mut Selection, &mut Outlook)>,
    pieces: Query<(&ChildOf, &Piece, &At, Has<Leader>)>,
) {
    for (table, game, players, mut playback, inbox, duties, mut selection, mut outlook) in &mut tables {
        let battle = game.view();
        // During a shot the camera carries the board about under a pointer that is at rest.
        let hovered = selection.hovered.filter(|_| playback.shot().is_none() || playback.is_paused());
        let under_pointer = pieces.iter().filter(|(owner, _, at, ..)| owner.parent() == table && Some(at.0) == hovered);
        let under_pointer = under_pointer.min_by_key(|&(.., is_leader)| is_leader).map(|(_, piece, ..)| piece.0);
        let mut ahead = Outlook { hovered, ..default() };
        if let Some(decision) = battle.decision().filter(|_| players.human_decides(game) && game.curtain().is_none()) {
            let awaited: Vec<UnitId> = battle.units_to_act().filter(|unit| !duties.excused.contains(unit)).collect();
            if inbox.0.is_empty() {
                selection.keep_up(game, &awaited);
            }
            if playback.is_caught_up() && inbox.0.is_empty() {
                ahead = outlook_for(battle, &selection, awaited);
                if !playback.recent.is_seen_by(decision.side) {
                    playback.recent.show_to(decision.side);
                }
            }
        } else if battle.stage() != Some(StageKind::Combat) {
            *selection = selection.of(None, Origin::Offered);
        }
        if playback.is_skipping && (ahead.is_asking || players.withhold_card(game) || !players.seats.has_human()) {
            playback.is_skipping = false;
        }
        let selected_here = ahead.selected.filter(|&unit| Some(battle.position().unit(unit).cell) == selection.hovered);
        ahead.inspected =
            selected_here.or(under_pointer).or(ahead.selected).or(playback.subject().filter(|_| !ahead.is_asking));
        ahead.mentioned.clone_from(&selection.mentioned);
        outlook.set_if_neq(ahead);
    }
}

fn outlook_for(battle: &BattleView, selection: &Selection, awaited: Vec<UnitId>) -> Outlook {
    let position = battle.position();
    let hovered = selection.choosing.or(selection.hovered);
    let intent = hovered.map(|cell| intent(battle, selection, cell));
    if let Some((leader, special)) = selection.special {
        let units = position
            .scenario()
            .unit_ids()
            .filter(|&target| battle.check(Command::Play { leader, special, target }).is_ok());
        let (targets, ready) = units.partition(|&id| position.unit(id).side != position.unit(leader).side);
        return Outlook { is_asking: true, targets, ready, hovered, intent, ..default() };
    }
    let (ready, begun) = awaited.into_iter().partition(|&id| battle.has_yet_to_begin(id));
    let mut outlook = Outlook { is_asking: true, ready, begun, selected: selection.unit, hovered, intent, ..default() };
    let Some((unit, allowance)) = selection.unit.and_then(|unit| Some((unit, battle.allowance(unit)?))) else {
        return outlook;
    };

    position.each_legal_order(unit, allowance, |order| {
        if let Order::Move { to, .. } = order {
            outlook.moves.push(to);
        }
    });
    let can_attack = |&enemy: &UnitId| !attack(battle, selection, unit, allowance, enemy).proposals().is_empty();
    outlook.targets = position.troops(position.unit(unit).side.enemy()).filter(can_attack).collect();
    // With one unit chosen, only those that can act along with it stay lit.
    let is_picking = battle.decision().is_some_and(|decision| decision.question == Question::WhoActs);
    let goes_along =
        |other| allowance.tariff == Tariff::MoveOnly && position.spec(other).formation == position.spec(unit).formation;
    outlook.ready.retain(|&other| other != unit && (!is_picking || goes_along(other)));
    let followers = outlook.intent.iter().flat_map(Intent::proposals).flat_map(|proposal| &proposal.followers);
    outlook.following =
        followers.filter_map(|(_, order)| if let Order::Move { to, .. } = order { Some(*to) } else { None }).collect();
    outlook.would_face = match hovered.filter(|_| !position.spec(unit).is_leader()) {
        Some(cell) if outlook.moves.contains(&cell) => {
            Some((cell, selection.facing.unwrap_or_else(|| position.facing_after(unit, cell))))
        }
        Some(cell) if cell == position.unit(unit).cell => selection.facing.map(|facing| (cell, facing)),
        _ => None,
    };
    outlook
}
