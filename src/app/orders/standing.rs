//! Giving standing orders, and taking them back.

use super::{ControlsItem, Proposal, Selection, intent::attack};
use crate::{
    ai::{Player, adjutant::waiting_task},
    app::{
        base::messages::Notice,
        table::{Game, Players},
    },
    rules::{
        board::Cell,
        command::Question,
        ids::UnitId,
        position::{Means, Tariff},
        standing::{LastWord, StandingOrder, Task},
        viewer::Viewer,
    },
    words::Phrase,
};

fn is_time_for_them(game: &Game) -> bool {
    game.view().tariff().is_none_or(Tariff::is_routine)
}

/// What a whole army can be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Posture {
    /// It is not for those who have something to shoot at.
    Hold,
    HoldAndFire,
}

impl Posture {
    pub const ALL: [Posture; 2] = [Posture::Hold, Posture::HoldAndFire];

    /// The orders that it would give. Those who are marching, or firing on one target, go on with that.
    pub(super) fn tasks(self, game: &Game, players: &Players) -> Vec<(UnitId, Task)> {
        let battle = game.view();
        let position = battle.position();
        let Some(decision) = battle.decision().filter(|_| is_time_for_them(game)) else { return Vec::new() };
        let has_a_shot =
            |unit| battle.threat_of(position, unit).strikes_standing().iter().any(|it| it.means == Means::Fire);
        let task = |unit| match (self, game.standing().task(unit), waiting_task(position, unit)?) {
            (Posture::HoldAndFire, None | Some(Task::Hold), Task::Hold) if position.range(unit) > 0 => {
                Some(Task::FireAtWill)
            }
            (_, None, waiting) => (!has_a_shot(unit)).then_some(waiting),
            _ => None,
        };
        let own = position.army(decision.side).filter(|&unit| players.seats.player_of(position, unit) == Player::Human);
        own.filter_map(|unit| Some((unit, task(unit)?))).collect()
    }
}

impl ControlsItem<'_, '_> {
    fn takes_standing_orders(&self) -> bool {
        self.outlook.is_asking && is_time_for_them(&self.game)
    }

    /// What the selected unit could be told to wait at.
    pub fn way_to_wait(&self) -> Option<(UnitId, Task)> {
        let unit = self.selection.unit.filter(|_| self.takes_standing_orders())?;
        Some((unit, waiting_task(self.game.view().position(), unit)?))
    }

    /// Or cancels the orders that it has.
    pub fn hold(&mut self) {
        match (self.selection.unit, self.way_to_wait()) {
            (Some(unit), _) if self.game.standing().task(unit).is_some() => self.recall(unit),
            (_, Some(task)) => self.leave_orders(&[task]),
            _ => {}
        }
    }

    pub fn take_posture(&mut self, posture: Posture) {
        self.leave_orders(&posture.tasks(&self.game, &self.players));
    }

    /// Whether the selected unit could fire now.
    pub fn has_a_target(&self) -> bool {
        !self.volleys_to_keep_up().is_empty()
    }

    fn volleys_to_keep_up(&self) -> Vec<Proposal> {
        let battle = self.game.view();
        let unit = self.selection.unit.filter(|_| self.takes_standing_orders());
        let Some((unit, allowance)) = unit.and_then(|unit| Some((unit, battle.allowance(unit)?))) else {
            return Vec::new();
        };
        let asked = Selection { keeps_firing: true, ..self.selection.clone() };
        let intents = self.outlook.targets.iter().map(|&target| attack(battle, &asked, unit, allowance, target));
        intents.flat_map(|intent| intent.proposals().to_vec()).filter(|proposal| !proposal.tasks.is_empty()).collect()
    }

    /// At the only target, or at the one that is clicked next. With none, it fires at will.
    pub fn keep_firing(&mut self) {
        let waiting = self.way_to_wait().filter(|&(unit, _)| self.game.view().position().range(unit) > 0);
        match (&self.volleys_to_keep_up()[..], waiting) {
            ([], Some((unit, _))) => self.leave_orders(&[(unit, Task::FireAtWill)]),
            ([], None) => *self.notice = Notice::Trouble("Select a unit that can shoot.".into()),
            ([only], _) => self.give(only),
            _ => {
                self.selection.keeps_firing ^= true;
                self.selection.keeps_move = false;
            }
        }
    }

    fn leave_orders(&mut self, tasks: &[(UnitId, Task)]) {
        if !tasks.is_empty() && self.can_command() {
            self.send([]);
            self.assign(tasks, false);
            self.select(None);
        }
    }

    /// `takes_card` if the first of them acts on this card.
    pub(super) fn assign(&mut self, tasks: &[(UnitId, Task)], takes_card: bool) {
        let battle = self.game.view();
        let is_picking = battle.decision().is_some_and(|decision| decision.question == Question::WhoActs);
        let order = |&(unit, task): &(UnitId, Task)| {
            let took_card_in = (takes_card && is_picking).then_some(battle.position().turn);
            (unit, StandingOrder { took_card_in, ..StandingOrder::given(battle, unit, task) })
        };
        let orders: Vec<_> = tasks.iter().map(order).collect();
        self.game.change_standing(|standing| standing.units.extend(orders));
    }

    /// The unit in this cell that is under standing orders, if they are those of the person at the screen.
    pub fn under_orders_at(&self, cell: Cell) -> Option<UnitId> {
        let battle = self.game.view();
        let viewer = self.players.seats.viewer(battle.position(), battle.decision());
        let is_his = |unit| viewer == Viewer::Side(battle.position().unit(unit).side);
        let here = self.playback.shown().at(cell);
        [here.troops, here.leader]
            .into_iter()
            .flatten()
            .find(|&unit| is_his(unit) && self.game.standing().task(unit).is_some())
    }

    pub fn recall(&mut self, unit: UnitId) {
        if self.can_command() {
            self.game.mark();
        }
        self.game.change_standing(|standing| standing.units.remove(&unit));
        let position = self.game.view().position();
        let words = format!("Orders cancelled for {}.", position.spec(unit).name);
        *self.notice = Notice::News(Phrase::naming(words, &[unit], position));
    }

    /// The person has seen how things stand, so his standing orders may go on.
    pub(super) fn have_a_word(&mut self) {
        let battle = self.game.view();
        if let Some(side) = battle.decision().map(|decision| decision.side) {
            let word = LastWord::now(battle.position(), side);
            self.game.change_standing(|standing| standing.last_word[side] = word);
        }
        self.duties.stopped.clear();
        self.duties.gave_last_order = false;
    }
}
