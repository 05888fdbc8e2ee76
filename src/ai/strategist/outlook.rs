//! What a map is worth to a side, in towns: those that it holds or threatens, the safety of both capitals, and its men.

use super::{
    odds::Odds,
    sketch::{Corps, Sketch},
};
use crate::rules::{
    board::Cell,
    campaign::{Situation, squares_of},
    cards::PackId,
    side::{PerSide, Side},
};

/// The most squares that one card gives.
pub const A_KING: usize = 5;

/// In towns.
const A_CAPITAL: f32 = 14.0;

#[derive(Clone, Copy)]
pub struct Generalship {
    /// The least chance at which it fights, while it is not losing the war.
    least_odds: f32,
    /// How much more it asks of a formation that has men still to come back, or that has just fought the same enemy.
    pub patience: f32,
    /// The share of a town's worth that it counts for being able to take it.
    reach: f32,
    /// In towns: for a formation that a stronger enemy could fall on, and for a figure.
    wariness: f32,
    figure: f32,
}

impl Generalship {
    pub const REGULAR: Self = Self { least_odds: 0.5, patience: 0.35, reach: 0.5, wariness: 2.0, figure: 0.08 };
    /// Bolder, since it looks at the enemy's reply before it moves.
    pub const VETERAN: Self = Self { least_odds: 0.3, patience: 0.0, reach: 0.85, wariness: 0.5, figure: 0.14 };
}

/// All that stays the same while one decision is weighed.
#[derive(Clone, Copy)]
pub struct Outlook {
    pub style: Generalship,
    /// By squares: the chance that a side's next card gives at least so many.
    dash: PerSide<[f32; A_KING + 1]>,
    /// From 0, for a side that is content, to 1 for one that is losing and out of time.
    need: PerSide<f32>,
}

/// The chance of a battle, to a side's mind, that makes it worth fighting.
fn eagerness(chance: f32, least: f32) -> f32 {
    chance * ((chance - least) * 10.0 + 1.0).clamp(0.0, 1.0)
}

/// How much nearer to its goal a formation is than one that is out of the war. It falls off slowly, so that far towns
/// still draw.
fn nearness(squares: f32) -> f32 {
    let falling = 1.0 / (1.0 + squares / 5.0);
    falling * falling
}

impl Outlook {
    pub fn of(situation: &Situation, style: Generalship) -> Self {
        Self {
            style,
            dash: PerSide::from_fn(|side| dash(situation, side)),
            need: PerSide::from_fn(|side| need(situation, side)),
        }
    }

    pub fn with(&self, style: Generalship) -> Self {
        Self { style, ..*self }
    }

    /// The squares that a side's next card might give, each with its chance.
    pub fn cards_of(&self, side: Side) -> impl Iterator<Item = (u8, f32)> {
        let at_least = move |squares: usize| self.dash[side].get(squares).copied().unwrap_or(0.0);
        let exactly = (1..=A_KING).map(move |squares| (squares as u8, at_least(squares) - at_least(squares + 1)));
        exactly.filter(|&(_, chance)| chance > 0.0)
    }

    /// It refuses a battle with less chance than this, except to free its capital.
    pub fn least_odds(&self, side: Side) -> f32 {
        self.style.least_odds - 0.2 * self.need[side] - 0.12 * self.desperation(side)
    }

    /// Only near the end of a war that it is not winning.
    fn desperation(&self, side: Side) -> f32 {
        (5.0 * self.need[side] - 4.0).max(0.0)
    }

    pub fn worth(&self, sketch: &Sketch, side: Side) -> f32 {
        let enemy = side.enemy();
        let caution = 1.0 - 0.6 * self.need[side];
        // A side that will lose anyway has less to fear for its capital, unless the enemy is in it.
        let is_invaded = sketch.is_in_the_capital(enemy) && !sketch.is_in_the_capital(side);
        let [hope, fear] = if is_invaded { [0.3, 2.0] } else { [1.0, 1.0 - 0.8 * self.desperation(side)] };
        let capitals = hope * self.menace(sketch, side) - fear * self.menace(sketch, enemy);
        let danger = self.danger(sketch, side);
        self.towns(sketch, side)
            + A_CAPITAL * capitals
            + caution * (self.men(sketch, side) - self.style.wariness * danger)
            - 0.6 * self.men(sketch, enemy)
    }

    /// An enemy who is halted makes every march seem shorter.
    fn nearness(&self, sketch: &Sketch, side: Side, squares: u8) -> f32 {
        let card_in_hand = self.dash[side].get(usize::from(squares)).copied().unwrap_or(0.0);
        let marching = nearness(f32::from(squares) / (1.0 + 0.3 * sketch.halts[side.enemy()]));
        (0.85 * marching + 0.15 * card_in_hand) / (1.0 + sketch.halts[side])
    }

    /// Each town counts for the formation that is best placed to take it. So the army spreads out, and a formation
    /// likes a square from which it threatens two.
    fn towns(&self, sketch: &Sketch, side: Side) -> f32 {
        let theatre = sketch.theatre;
        let mut worth = 0.0;
        for (town, &holder) in theatre.towns.iter().zip(&sketch.holders) {
            let squares = theatre.map.marches_to(town.cell);
            let away = |corps: &Corps| squares[theatre.map.grid.index(corps.cell)];
            for (claimant, sign) in [(side, 1.0), (side.enemy(), -1.0)] {
                if holder == Some(claimant) {
                    worth += sign;
                    continue;
                }
                let guard = sketch.army(claimant.enemy()).min_by_key(|corps| away(corps));
                let cover = guard.map_or(0.0, |it| it.likelihood * self.nearness(sketch, it.side, away(it)));
                let claims = sketch.army(claimant).map(|corps| {
                    let access = guard.filter(|it| away(it) <= 1).map_or(1.0, |it| self.access(sketch, corps, it));
                    corps.likelihood * access * self.nearness(sketch, claimant, away(corps))
                });
                let (best, all) = claims.fold((0.0, 0.0), |(best, all), claim| (claim.max(best), all + claim));
                let swing = if holder.is_some() { 2.0 } else { 1.0 };
                worth += sign * swing * self.style.reach * (best + 0.1 * (all - best)) * (1.0 - 0.4 * cover);
            }
        }
        worth
    }

    /// The chance of getting past a guard, once it has its men back.
    fn access(&self, sketch: &Sketch, corps: &Corps, guard: &Corps) -> f32 {
        let attacker = Corps { cell: guard.cell, ..corps.rested() };
        let chance = Odds::of(sketch.theatre, &attacker, guard, [0.0; 2]).chance;
        1.0 - guard.likelihood * (1.0 - eagerness(chance, self.least_odds(corps.side)).max(0.3 * chance))
    }

    /// How near the side is to taking the enemy's capital, from 0 to 1.
    fn menace(&self, sketch: &Sketch, side: Side) -> f32 {
        let theatre = sketch.theatre;
        let capital: Cell = theatre.nations[side.enemy()].capital;
        let away = |corps: &Corps| theatre.distance(corps.cell, capital);
        let Some(guard) = sketch.army(side.enemy()).min_by_key(|corps| away(corps)) else { return 1.0 };
        // Two lone formations would otherwise sit at home for ever.
        let can_spare_a_guard = sketch.army(side.enemy()).map(|it| it.likelihood).sum::<f32>() > 1.0;
        let threat = |corps: &Corps| {
            let near = self.nearness(sketch, side, away(corps));
            let storm =
                near * near * 0.4 * self.access(sketch, corps, &Corps { cell: capital, likelihood: 1.0, ..*guard });
            let start = f32::from(away(guard)) - f32::from(away(corps)) + 4.0 * sketch.halts[guard.side] + 1.0;
            let is_first = 0.5 + 0.5 * start / (2.0 + start.abs());
            // A Joker may halt the guard for long enough to be passed from any distance.
            let on_a_joker = if can_spare_a_guard { 0.06 * nearness(f32::from(away(corps)) / 8.0) } else { 0.0 };
            let open = (near * is_first + on_a_joker).max(storm);
            corps.likelihood
                * match (away(corps), away(guard)) {
                    (0, squares) => {
                        1.0 - 0.4 * self.nearness(sketch, guard.side, squares - 1) * sketch.odds(guard, corps).chance
                    }
                    (_, 0) => guard.likelihood * storm + (1.0 - guard.likelihood) * open,
                    _ => open,
                }
        };
        sketch.army(side).map(threat).fold(0.0, f32::max)
    }

    /// Losses cost more once the pool cannot pay for them.
    fn men(&self, sketch: &Sketch, side: Side) -> f32 {
        let reserve = sketch.reserves[side];
        let figures: f32 = sketch.army(side).map(|corps| corps.likelihood * (corps.strength + corps.owed)).sum();
        self.style.figure * (figures + reserve + 1.3 * reserve.min(0.0))
    }

    /// From enemies that could fall on its formations, and would expect to win.
    fn danger(&self, sketch: &Sketch, side: Side) -> f32 {
        let from = |corps: &Corps, enemy: &Corps| match sketch.theatre.distance(enemy.cell, corps.cell) {
            squares if usize::from(squares) > A_KING + 1 => 0.0,
            squares => {
                let chance = Odds::of(sketch.theatre, enemy, corps, [0.0; 2]).chance;
                enemy.likelihood
                    * self.nearness(sketch, enemy.side, squares.saturating_sub(1))
                    * (chance - 0.5).max(0.0)
            }
        };
        sketch.army(side).map(|corps| sketch.army(side.enemy()).map(|it| from(corps, it)).fold(0.0, f32::max)).sum()
    }
}

/// By the cards that have not been seen.
fn dash(situation: &Situation, side: Side) -> [f32; A_KING + 1] {
    let unseen = situation.pack(PackId::Main).into_iter().flat_map(|pack| &pack.unseen);
    let own = unseen.filter(|card| card.suit().is_some_and(|suit| suit.side() == side)).filter_map(|card| card.rank());
    let squares: Vec<usize> = own.map(|rank| squares_of(rank).unwrap_or(1).into()).collect();
    std::array::from_fn(|least| match squares.len() {
        0 => 1.0 / (1 << least.saturating_sub(1)) as f32,
        cards => squares.iter().filter(|&&given| given >= least).count() as f32 / cards as f32,
    })
}

fn need(situation: &Situation, side: Side) -> f32 {
    let theatre = &situation.theatre;
    let towns = situation.towns_held(side) as f32 - situation.towns_held(side.enemy()) as f32;
    let advantage = f32::from(situation.advantage[side]) - f32::from(situation.advantage[side.enemy()]);
    let turns_left = f32::from(theatre.turns.saturating_sub(situation.turn) + 1);
    let time_gone = f32::from(situation.turn) / f32::from(theatre.turns);
    let near_peace = theatre.advantage_to_win().map_or(0.0, |needed| -advantage / f32::from(needed));
    if advantage + towns * turns_left > 0.0 { 0.0 } else { 0.3 + 0.7 * (1.1 * time_gone).max(near_peace).min(1.0) }
}
