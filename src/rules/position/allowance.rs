use crate::rules::command::Refusal;

/// What actions can be spent on. Under all but `Actions`, a charge waits for the melee stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tariff {
    /// The base rules.
    Actions,
    /// As the base rules, but small arms fire as often as there are actions.
    FreeFire,
    /// A cell, a shot or a charge costs 2, and anything else 1.
    Points,
    MoveOnly,
    /// A target is picked now, and everybody fires together.
    FireOnly,
    /// One shot at the unit that has charged it, or a try at withdrawing.
    Defence,
    /// Before the battle: anywhere in its side's zone, in any formation, for nothing.
    Deployment,
}

impl Tariff {
    /// Whether it is for an ordinary turn, in which a standing order can take the place of a person.
    pub fn is_routine(self) -> bool {
        !matches!(self, Tariff::Defence | Tariff::Deployment)
    }
}

/// What an activated unit may still do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    pub tariff: Tariff,
    /// Or action points.
    pub actions: u8,
    pub acted: bool,
    pub moved: bool,
    pub fired: bool,
    pub jammed: bool,
    /// It can move no further.
    pub halted: bool,
    /// Its last order was a move, so a charge is free.
    pub free_charge: bool,
    /// The extra cells for a column that it has used.
    pub column_cells: u8,
}

impl Allowance {
    pub const SPENT: Allowance = Allowance::of(0);

    pub const fn of(actions: u8) -> Self {
        Self::under(Tariff::Actions, actions)
    }

    pub const fn under(tariff: Tariff, actions: u8) -> Self {
        Self {
            tariff,
            actions,
            acted: false,
            moved: false,
            fired: false,
            jammed: false,
            halted: false,
            free_charge: false,
            column_cells: 0,
        }
    }

    /// Of a move, a shot or a charge.
    pub fn cost(self) -> u8 {
        if self.tariff == Tariff::Points { 2 } else { 1 }
    }

    /// What being hastened adds to it, and being delayed takes from it.
    pub fn haste(self) -> u8 {
        if self.tariff == Tariff::Points { 4 } else { 1 }
    }

    pub fn after_spending(self, actions: u8) -> Self {
        Self { actions: self.actions.saturating_sub(actions), acted: true, free_charge: false, ..self }
    }

    /// Whether it still has a move to give up for the sake of its aim.
    pub fn can_aim(self) -> bool {
        (!self.acted || self.tariff == Tariff::FreeFire) && self.actions >= 2 * self.cost()
    }

    /// The actions beyond the first that count towards its fire.
    pub fn further_actions(self, aimed: bool) -> u8 {
        match (aimed, self.tariff) {
            (true, Tariff::FreeFire) => self.actions.saturating_sub(1),
            _ => aimed.into(),
        }
    }

    /// What it has for its fire. Where moving has a stage to itself, that comes afterwards.
    pub fn when_it_fires(self) -> Self {
        match self.tariff {
            Tariff::MoveOnly => Self { tariff: Tariff::FireOnly, actions: 2, ..self },
            _ => self,
        }
    }

    pub(in crate::rules) fn check_manoeuvre(self) -> Result<(), Refusal> {
        match self.tariff {
            Tariff::FireOnly => Err(Refusal::NotMovingTime),
            Tariff::Defence => Err(Refusal::Defending),
            _ => Ok(()),
        }
    }
}
