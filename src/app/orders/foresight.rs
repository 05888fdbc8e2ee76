//! What lies ahead: the odds of the order under the pointer, and what the enemy could do. It is worked out
//! only when the game or the pointer has moved on.

use bevy::prelude::*;

use super::{
    Intent, Outlook, Posture, Selection,
    intent::attack,
    odds::{Forecast, forecast, strike_of},
};
use crate::{
    ai::Player,
    app::table::{Game, Players, Revision},
    rules::{
        board::Cell,
        ids::UnitId,
        position::{Position, Strike},
        standing::Task,
        threat::Menace,
        view::BattleView,
    },
};

/// A unit is in danger if one blow has this chance of breaking it, or the second chance of drawing blood.
const LIKELY_TO_BREAK: f32 = 0.2;
const LIKELY_TO_BLEED: f32 = 0.65;
/// Where none is, the unit that runs the worst risk is marked, if that is as great as this.
const WORTH_A_WARNING: f32 = 0.3;
/// More marks than this would say nothing.
const MOST_IN_DANGER: usize = 3;

#[derive(Component, Default)]
pub struct Foresight {
    /// One for each way in which the click could be meant.
    pub forecasts: Vec<Forecast>,
    /// The chance of a loss to write over each of these units: the enemy's, and the player's own.
    pub targets: Vec<(UnitId, f32)>,
    pub victims: Vec<(UnitId, f32)>,
    /// Of the enemy under the pointer, or of his whole army.
    pub menace: Menace,
    /// The worst first.
    pub endangered: Vec<UnitId>,
    /// The worst blow that the inspected unit could suffer or, if it is the enemy's, give.
    pub worst_blow: Option<Strike>,
    /// The chance that an inspected enemy may act before the player does again.
    pub acts_first: Option<f32>,
    /// How far the inspected unit could move, now or when it next acts.
    pub furthest: Option<u8>,
    pub tasks: Vec<(UnitId, Task)>,
    /// Where the inspected unit is marching to.
    pub goal: Option<Cell>,
    /// Those that would do anything.
    pub postures: Vec<Posture>,
    asked: Selection,
    known: Option<Known>,
}

/// What depends on the game alone.
struct Known {
    about: Revision,
    dangers: Vec<Strike>,
    postures: Vec<Posture>,
    whole_menace: Option<Menace>,
}

/// For ranking blows.
pub fn gravity(position: &Position, strike: Strike) -> f32 {
    strike.chance + 2.0 * position.chance_to_break(strike)
}

pub fn gravest(position: &Position, strikes: impl Iterator<Item = Strike>) -> Option<Strike> {
    strikes.max_by(|&a, &b| gravity(position, a).total_cmp(&gravity(position, b)))
}

pub(super) fn foresee(mut tables: Query<(Ref<Game>, Ref<Outlook>, &Players, &Selection, &mut Foresight)>) {
    for (game, outlook, players, selection, mut foresight) in &mut tables {
        if !game.is_changed() && !outlook.is_changed() && foresight.asked == *selection {
            continue;
        }
        let battle = game.view();
        let known = foresight.known.take().filter(|known| known.about == game.revision());
        let is_followed =
            |unit| players.seats.player_of(battle.position(), unit) == Player::Human && battle.outcome().is_none();
        let tasks = game.standing().units.iter().map(|(&unit, order)| (unit, order.task));
        let tasks = tasks.filter(|&(unit, _)| is_followed(unit)).collect();
        let goal = match outlook.inspected.and_then(|unit| game.standing().task(unit)) {
            Some(Task::March(goal)) => Some(goal),
            _ => None,
        };
        *foresight = Foresight { tasks, goal, asked: selection.clone(), ..default() };
        let Some(decision) = battle.decision().filter(|_| outlook.is_asking) else { continue };
        foresight.forecasts =
            outlook.intent.iter().flat_map(Intent::proposals).map(|it| forecast(battle, it)).collect();
        if battle.position().deploying.is_some() {
            continue;
        }
        let mut known = known.unwrap_or_else(|| Known {
            about: game.revision(),
            dangers: battle.dangers_to_army(decision.side),
            postures: Posture::ALL.into_iter().filter(|it| !it.tasks(&game, players).is_empty()).collect(),
            whole_menace: None,
        });
        foresight.postures.clone_from(&known.postures);
        foresight.look_at_targets(battle, &outlook, selection);
        foresight.look_at_the_enemy(battle, &outlook, selection.shows_threat, &mut known);
        foresight.known = Some(known);
    }
}

/// Each target once, with the best chance.
fn likeliest(strikes: impl Iterator<Item = Strike>) -> Vec<(UnitId, f32)> {
    let mut chances: Vec<_> = strikes.map(|strike| (strike.target, strike.chance)).collect();
    chances.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
    chances.dedup_by_key(|&mut (target, _)| target);
    chances
}

impl Foresight {
    /// Whether it tells of one enemy's threat, rather than of an order against him.
    pub fn is_about_an_enemy(&self) -> bool {
        self.acts_first.is_some() && self.forecasts.is_empty()
    }

    /// Those of the selected unit, or else of one that is only pointed at.
    fn look_at_targets(&mut self, battle: &BattleView, outlook: &Outlook, selection: &Selection) {
        let position = battle.position();
        let unit = outlook.selected.or(outlook.inspected).filter(|_| selection.special.is_none());
        let Some((unit, allowance)) = unit.and_then(|unit| Some((unit, battle.allowance(unit)?))) else { return };
        self.targets = match self.forecasts.first().and_then(|forecast| forecast.strikes_there.as_ref()) {
            Some(strikes) => likeliest(strikes.iter().copied()),
            None => {
                let enemies = position.troops(position.unit(unit).side.enemy());
                let intents = enemies.map(|target| attack(battle, selection, unit, allowance, target));
                let proposals = intents.flat_map(|intent| intent.proposals().to_vec());
                likeliest(proposals.filter_map(|proposal| strike_of(battle, &proposal)))
            }
        };
    }

    fn look_at_the_enemy(&mut self, battle: &BattleView, outlook: &Outlook, shows_all: bool, known: &mut Known) {
        let position = battle.position();
        let Some(side) = battle.decision().map(|decision| decision.side) else { return };
        let dangers = || known.dangers.iter().copied();
        let is_grave =
            |&strike: &Strike| strike.chance >= LIKELY_TO_BLEED || position.chance_to_break(strike) >= LIKELY_TO_BREAK;
        let mut grave: Vec<Strike> = dangers().filter(is_grave).collect();
        if grave.is_empty() {
            grave.extend(gravest(position, dangers().filter(|strike| strike.chance >= WORTH_A_WARNING)));
        }
        grave.sort_by(|&a, &b| gravity(position, b).total_cmp(&gravity(position, a)));
        for strike in grave {
            if self.endangered.len() < MOST_IN_DANGER && !self.endangered.contains(&strike.target) {
                self.endangered.push(strike.target);
            }
        }
        if let Some(unit) = outlook.inspected {
            let threat = battle.threat_of(position, unit);
            self.furthest =
                Some(battle.allowance(unit).map_or_else(|| threat.furthest(), |left| position.furthest(unit, left)));
            self.worst_blow =
                gravest(position, dangers().filter(|strike| [strike.unit, strike.target].contains(&unit)));
            if position.unit(unit).side != side {
                self.acts_first = Some(battle.chance_to_act_first(unit));
                // Over a target, the player's own attack is what matters.
                if self.forecasts.is_empty() {
                    threat.mark(&mut self.menace);
                    self.victims = likeliest(dangers().filter(|strike| strike.unit == unit));
                    self.targets.clear();
                    return;
                }
            }
        }
        if shows_all {
            self.victims = likeliest(dangers());
            let whole = known.whole_menace.get_or_insert_with(|| {
                let mut menace = Menace::default();
                position.troops(side.enemy()).for_each(|enemy| battle.threat_of(position, enemy).mark(&mut menace));
                menace
            });
            self.menace = whole.clone();
        }
    }
}
