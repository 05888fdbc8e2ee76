//! Firing by a gun's deck.

use super::{Blow, Play, fire::Blows};
use crate::rules::{
    chance::Chance,
    event::{Cause, Event},
    gun::{Flight, Method, Shot, ShotOutcome},
    ids::UnitId,
    position::Position,
    strength::Sp,
    throw::Roll,
};

/// One shot outside any battle, which leaves the position as it was.
pub fn practice_shot(position: &Position, chance: &mut Chance, unit: UnitId, target: UnitId) -> Vec<Event> {
    let mut play = Play::new(position.clone(), chance.clone(), Some(Vec::new()));
    play.turn_towards(unit, target);
    for blow in play.lay_shot(unit, target) {
        play.suffer(blow);
    }
    *chance = play.chance;
    play.events.unwrap_or_default()
}

impl Play {
    pub(super) fn lay_shot(&mut self, unit: UnitId, target: UnitId) -> Blows {
        let position = &self.position;
        let mut blows = Blows::new();
        let Some(gun) = position.gun(unit) else { return blows };
        let grid = position.board().grid;
        let from = position.unit(unit).cell;
        let to = position.unit(target).cell;
        let range = position.board().distance(from, to);
        let cause = if position.spec(unit).kind.roundshot { Cause::Gun } else { Cause::SmallArms };
        let ball = |victim, sp| Blow::Ball { unit: victim, sp, save: position.cover_save(gun, victim), cause };
        let mut cards = Vec::new();
        let mut grazed = Vec::new();
        let mut roll = None;
        let (outcome, damage, landing) = match &gun.method {
            Method::Dice { needs, damage } => {
                let rolled = roll.insert(Roll { score: self.chance.d6(), needs: needs[usize::from(range) - 1] });
                if rolled.succeeds() {
                    (ShotOutcome::Hit, *damage, Some(to))
                } else {
                    (ShotOutcome::Miss, Sp::NONE, None)
                }
            }
            Method::Cards(deck) => {
                let mut flight = Flight::new(deck, position.circumstances(from, target), range);
                let (outcome, damage) = loop {
                    let before = flight.clone();
                    let card = flight.deal(&mut self.chance.gun_cards);
                    if card.grazes > Sp::NONE && (card.stops() || flight.outcome().is_none()) {
                        let on_line = grid.cells_along(from, to).nth(cards.len());
                        let cell = on_line.and_then(|cell| before.cell_under(grid, from, to, cell));
                        let victim = cell.and_then(|cell| position.open_troops_at(cell));
                        grazed.extend(victim);
                        blows.extend(victim.map(|victim| ball(victim, card.grazes)));
                    }
                    cards.push(card.face);
                    if let Some(outcome) = flight.outcome() {
                        break (outcome, card.damage);
                    }
                };
                if flight.wants_a_card() {
                    cards.push(flight.deal(&mut self.chance.gun_cards).face);
                }
                blows.extend(flight.recoil().map(|sp| Blow::Burst { unit, sp }));
                (outcome, damage, flight.cell_under(grid, from, to, to))
            }
        };
        let struck = landing.filter(|_| damage > Sp::NONE).and_then(|cell| position.open_troops_at(cell));
        blows.extend(struck.map(|victim| ball(victim, position.gun_damage(unit, from, victim, damage))));
        self.emit(Event::Shot(Shot { unit, target, gun: gun.id.clone(), range, cards, roll, outcome, struck, grazed }));
        blows
    }
}
