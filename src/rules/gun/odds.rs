//! The exact odds of a shot, from any point in its flight.

use std::ops::Index;

use super::{Burst, Course, Flight, GunCard, ShotOutcome, flight::landing};
use crate::rules::strength::Sp;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShotOdds {
    chances: [f64; ShotOutcome::ALL.len()],
    /// The mean loss to a target in the open.
    pub mean_damage: f64,
    /// That the last card stops the ball, and still hurts the target.
    explodes_on_it: f64,
    /// The mean loss to the gun itself.
    pub mean_recoil: f64,
}

/// What the ball does to whoever stands in one cell on the straight line to the target.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Graze {
    pub chance: f64,
    pub mean_damage: f64,
}

impl Index<ShotOutcome> for ShotOdds {
    type Output = f64;

    fn index(&self, outcome: ShotOutcome) -> &f64 {
        &self.chances[outcome as usize]
    }
}

impl ShotOdds {
    pub(super) fn of_a_die(needs: u8, damage: Sp) -> Self {
        let mut odds = Self::default();
        let hit = f64::from(7 - needs) / 6.0;
        odds.add(ShotOutcome::Hit, hit);
        odds.add(ShotOutcome::Miss, 1.0 - hit);
        Self { mean_damage: hit * f64::from(damage.0), ..odds }
    }

    /// What the card of a hit costs, to the nearest figure where cards differ.
    pub fn usual_damage(&self) -> Sp {
        Sp((self.mean_damage / self[ShotOutcome::Hit].max(f64::EPSILON)).round() as u16)
    }

    /// That a target in the open loses anybody.
    pub fn chance_of_harm(&self) -> f64 {
        self[ShotOutcome::Hit] + self.explodes_on_it
    }

    pub fn burst_is_likelier_than_hit(&self) -> bool {
        self[ShotOutcome::Burst] > self[ShotOutcome::Hit]
    }

    fn add(&mut self, outcome: ShotOutcome, chance: f64) {
        self.chances[outcome as usize] += chance;
    }
}

/// Cards that are alike in what they do to the ball's course, as means over them.
#[derive(Clone, Copy, Default)]
struct Class {
    count: usize,
    hits: f64,
    damage: f64,
    graze: Graze,
}

impl Class {
    fn of<'a>(cards: impl Iterator<Item = &'a GunCard> + Clone) -> Self {
        let count = cards.clone().count();
        let mean =
            |of: fn(&GunCard) -> u16| cards.clone().map(|card| f64::from(of(card))).sum::<f64>() / count.max(1) as f64;
        Self {
            count,
            hits: mean(|card| card.damage.0.min(1)),
            damage: mean(|card| card.damage.0),
            graze: Graze { chance: mean(|card| card.grazes.0.min(1)), mean_damage: mean(|card| card.grazes.0) },
        }
    }
}

impl Flight {
    pub fn odds(&self) -> ShotOdds {
        let mut odds = ShotOdds::default();
        match self.outcome() {
            Some(outcome) => odds.add(outcome, 1.0),
            None => odds = self.odds_on_the_way().last().map_or(odds, |(odds, _)| *odds),
        }
        odds
    }

    /// For each card still to be laid: the odds if it were the last, and its graze if it were not.
    ///
    /// Every order of the unseen cards is equally likely, so those before it matter only as a
    /// count of deviations, and it is as likely to be any one card of its class as another.
    pub(super) fn odds_on_the_way(&self) -> Vec<(ShotOdds, Graze)> {
        let class = |is_in: fn(&GunCard) -> bool| Class::of(self.unseen.iter().filter(move |card| is_in(card)));
        let stopping = class(GunCard::stops);
        let veering = class(|card| card.veer().is_some());
        let straight = class(|card| card.course == Course::Straight);
        // The chance that the ball is still flying, by the deviations from now on.
        let mut flying = vec![1.0];
        let mut stopped = ShotOdds::default();
        let mut at_each_card = Vec::new();
        for gone in 0..usize::from(self.range - self.laid) {
            let left = self.unseen.len().saturating_sub(gone).max(1) as f64;
            let before = stopped;
            let stops = flying.iter().sum::<f64>() * stopping.count as f64 / left;
            if gone == 0 && self.laid == 0 {
                stopped = self.stopped_at_once()
            } else {
                stopped.add(ShotOutcome::Short, stops)
            }

            let mut odds = if self.target.is_some() { before } else { stopped };
            let mut graze = Graze::default();
            let mut flying_on = vec![0.0; flying.len() + 1];
            for (deviations, &chance) in flying.iter().enumerate() {
                let is_wide = usize::from(self.deviations) + deviations >= self.wide_after.into();
                let on_line = f64::from(!is_wide);
                let share = |class: Class, used: usize| chance * class.count.saturating_sub(used) as f64 / left;
                let [veers, flies, is_stopped] =
                    [share(veering, deviations), share(straight, gone - deviations), share(stopping, 0)];
                flying_on[deviations + 1] += veers;
                flying_on[deviations] += flies;
                for (class, chance) in [(veering, veers), (straight, flies), (stopping, is_stopped)] {
                    graze.chance += on_line * chance * class.graze.chance;
                    graze.mean_damage += on_line * chance * class.graze.mean_damage;
                }
                if let Some(target) = self.target {
                    odds.add(landing(target, is_wide), chance);
                    odds.mean_damage += on_line * chance * f64::from(target.damage.0);
                    continue;
                }
                odds.mean_damage += on_line * is_stopped * stopping.graze.mean_damage;
                odds.explodes_on_it += on_line * is_stopped * stopping.graze.chance;
                for (class, chance) in [(veering, veers), (straight, flies)] {
                    odds.add(ShotOutcome::Wide, (1.0 - on_line) * chance);
                    odds.add(ShotOutcome::Hit, on_line * chance * class.hits);
                    odds.add(ShotOutcome::Miss, on_line * chance * (1.0 - class.hits));
                    odds.mean_damage += on_line * chance * class.damage;
                }
            }
            flying = flying_on;
            at_each_card.push((odds, graze));
        }
        at_each_card
    }

    /// The part of the odds that is settled by a first card which stops the shot.
    fn stopped_at_once(&self) -> ShotOdds {
        let mut odds = ShotOdds::default();
        let size = self.unseen.len() as f64;
        let all_grazes: f64 = self.unseen.iter().map(|card| f64::from(card.grazes.0)).sum();
        for card in self.unseen.iter().filter(|card| card.stops()) {
            let bursts = card.course == Course::Bursts;
            odds.add(if bursts { ShotOutcome::Burst } else { ShotOutcome::Short }, 1.0 / size);
            let recoil = match self.burst {
                Burst::Costs(sp) => f64::from(sp.0),
                Burst::Draws => (all_grazes - f64::from(card.grazes.0)) / (size - 1.0).max(1.0),
            };
            odds.mean_recoil += f64::from(bursts) * recoil / size;
        }
        odds
    }
}
