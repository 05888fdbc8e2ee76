//! What the enemy has done since a person last had the table.

use std::ops::Range;

use crate::rules::{
    board::Cell,
    event::Event,
    ids::UnitId,
    position::Position,
    side::{PerSide, Side},
    strength::Sp,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    /// A side has the card, whatever it does with it.
    Turn,
    /// From the first cell to the last.
    Went(Vec<Cell>),
    /// A unit of either side was driven back, or a leader got away.
    Fled([Cell; 2]),
    Attacked {
        from: Cell,
        to: Cell,
    },
    Lost(UnitId, Sp),
}

#[derive(Clone, Debug, Default)]
pub struct Recent {
    /// Each with the side whose doing it was.
    happenings: Vec<(Side, Happening)>,
    looks: PerSide<Option<Look>>,
    /// The side that was last asked for an order.
    watcher: Option<Side>,
}

/// How far the battle had got when a side was last asked, and the enemy's turn that it was then shown.
#[derive(Clone, Debug)]
struct Look {
    until: usize,
    turn: Range<usize>,
}

impl Recent {
    /// `position` is from before the event.
    pub(super) fn note(&mut self, event: &Event, position: &Position) {
        let side_of = |unit| position.unit(unit).side;
        let cell_of = |unit| position.unit(unit).cell;
        let doer = self.happenings.last().map(|&(side, _)| side);
        let attack =
            |unit, target| (Some(side_of(unit)), Happening::Attacked { from: cell_of(unit), to: cell_of(target) });
        let (side, happening) = match *event {
            _ if position.deploying.is_some() => return,
            Event::Activate { side, .. } | Event::Pass { side } => (Some(side), Happening::Turn),
            Event::Play { leader, .. } => (Some(side_of(leader)), Happening::Turn),
            Event::Move { unit, ref path, .. } => {
                (Some(side_of(unit)), Happening::Went([&[cell_of(unit)], &path[..]].concat()))
            }
            Event::FallBack { unit, to } | Event::Escape { unit, to } => (doer, Happening::Fled([cell_of(unit), to])),
            Event::Volley { unit, target, .. } | Event::Fusillade { unit, target, .. } => attack(unit, target),
            Event::Charge { unit, target } => attack(unit, target),
            Event::Shot(ref shot) => attack(shot.unit, shot.target),
            Event::Loss { unit, sp, .. } => (doer, Happening::Lost(unit, sp)),
            _ => return,
        };
        self.happenings.extend(side.map(|side| (side, happening)));
    }

    /// The enemy's latest turn: from the first thing that he did after the side's last look.
    fn turn_seen_by(&self, side: Side) -> Range<usize> {
        let all = &self.happenings;
        // In a game that has just been opened, it last looked when it last acted.
        let last_own =
            || all[..all.iter().rposition(|(by, _)| *by != side).unwrap_or(0)].iter().rposition(|(by, _)| *by == side);
        let look = self.looks[side].clone().unwrap_or_else(|| Look { until: last_own().unwrap_or(0), turn: 0..0 });
        let first = (look.until..all.len()).find(|&index| all[index].0 != side);
        let Some(first) = first else { return look.turn };
        // Where both sides fire at once, the losses come after the side's own volleys too.
        let last = (first..all.len()).rfind(|&index| all[index].0 != side).unwrap_or(first);
        first..(last..all.len()).find(|&index| all[index] == (side, Happening::Turn)).unwrap_or(all.len())
    }

    pub fn is_seen_by(&self, side: Side) -> bool {
        self.watcher == Some(side) && self.looks[side].as_ref().is_some_and(|look| look.until == self.happenings.len())
    }

    pub fn show_to(&mut self, side: Side) {
        self.looks[side] = Some(Look { until: self.happenings.len(), turn: self.turn_seen_by(side) });
        self.watcher = Some(side);
    }

    /// After an undo, or a change of viewer, which tells the same battle again.
    pub(super) fn keep_looks_of(&mut self, earlier: &Recent) {
        let end = self.happenings.len();
        let within =
            |look: Look| Look { until: look.until.min(end), turn: look.turn.start.min(end)..look.turn.end.min(end) };
        self.looks = PerSide::from_fn(|side| earlier.looks[side].clone().map(within));
        self.watcher = earlier.watcher;
    }

    /// What he did, and all that was lost meanwhile. There is nothing where nobody is playing.
    pub fn enemys_turn(&self) -> impl Iterator<Item = &Happening> {
        let turn = self.watcher.map_or(0..0, |side| self.turn_seen_by(side));
        let is_news = |(by, happening): &&(Side, Happening)| {
            Some(*by) != self.watcher || matches!(happening, Happening::Lost(..))
        };
        self.happenings[turn].iter().filter(is_news).map(|(_, happening)| happening)
    }

    pub fn lost_by(&self, is_counted: impl Fn(UnitId) -> bool) -> Sp {
        let lost = |happening: &Happening| match *happening {
            Happening::Lost(unit, sp) if is_counted(unit) => sp,
            _ => Sp::NONE,
        };
        self.enemys_turn().map(lost).sum()
    }
}
