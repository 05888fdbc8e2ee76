//! Every unit and leader is dealt an open card, and they act from the lowest up on rolled points.

use smallvec::SmallVec;

use super::{
    Caption, CardLuck, Declared, FurtherEnding, Help, Properties, Round, Sequence, Stage, StageKind, stages::stage,
};
use crate::rules::{
    cards::{Card, PackId},
    condition::Condition,
    event::{Ending, Event, Test},
    ids::UnitId,
    options::{OptionKind, OptionSpec},
    play::Play,
    position::{Allowance, Position, Tariff, Unit},
    prose::score,
    setup::{FREED_UNITS, Setup},
    side::{PerSide, Side},
    special::HAND_LIMIT,
};

const RECOVER_ON: OptionSpec = OptionSpec {
    key: "recover-on",
    name: "Recovers on",
    help: "The D6 score with which a disorganised unit recovers. Elite troops and a leader add 1 each, and poor \
           troops take 1 away.",
    kind: OptionKind::Number { min: 2, max: 6, default: 4 },
    formerly: None,
};
const BREAK_OFF: OptionSpec = OptionSpec {
    key: "break-off",
    name: "Breaks off at (%)",
    help: "A side breaks off the battle when this percentage of its units is disorganised or destroyed.",
    kind: OptionKind::Number { min: 10, max: 100, default: 50 },
    formerly: None,
};

/// Impetuous horse rolls two of these.
const BOLTING_DIE: u8 = 12;

const DEAL: u8 = 0;
const MELEE: u8 = 1;
const IMPETUOUS: u8 = 2;
const NEXT: u8 = 3;
const ORDERS: u8 = 4;
const FIRE: u8 = 5;
const RECOVER: u8 = 6;
const STAGES: &[Stage] = &[
    stage("Deal", StageKind::Draw),
    stage("Melee", StageKind::Combat),
    stage("Bolt", StageKind::Activate),
    stage("Next", StageKind::Activate),
    stage("Orders", StageKind::Orders),
    stage("Fire", StageKind::Combat),
    stage("Rally", StageKind::End),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Redcoats {
    /// Impetuous units that have yet to move this turn.
    pub(in crate::rules) bolting: Vec<UnitId>,
    /// Whose card is being played, and the points that were rolled for it.
    pub(in crate::rules) acting: Option<(UnitId, u8)>,
}

fn everybody(position: &Position) -> impl Iterator<Item = UnitId> {
    Side::BOTH.into_iter().flat_map(|side| position.army(side))
}

/// A leader is in the melee of the troops that he is with.
fn is_free(position: &Position, id: UnitId) -> bool {
    let unit = position.unit(id);
    let in_melee = position.at(unit.cell).troops.is_some_and(|troops| position.is_locked(troops));
    !in_melee && !unit.is(Condition::Impetuous) && !unit.is(Condition::Disorganised)
}

impl Position {
    /// The units that have still to act on their cards, in the order in which they will.
    pub fn order_of_cards(&self) -> Vec<UnitId> {
        let waits = |&id: &UnitId| self.unit(id).card.is_some() && !self.unit(id).has_acted && is_free(self, id);
        let mut units: Vec<UnitId> = everybody(self).filter(waits).collect();
        // Cards sort by rank and then by the precedence of suits.
        units.sort_by_key(|&id| self.unit(id).card);
        units
    }
}

fn roll_points(play: &mut Play, unit: UnitId, count: usize, faces: u8) -> u8 {
    let dice: SmallVec<[u8; 2]> = (0..count).map(|_| play.chance.roll(faces)).collect();
    let points = dice.iter().sum();
    play.emit(Event::Points { unit, dice, faces });
    points
}

/// Rides at the nearest enemy, and charges home on reaching it.
fn bolt(play: &mut Play, unit: UnitId) {
    let state = *play.position.unit(unit);
    play.announce(state.side, [unit]);
    let allowance = Allowance::under(Tariff::Points, roll_points(play, unit, 2, BOLTING_DIE));
    let position = &play.position;
    let board = play.position.board();
    let steps = |from, enemy| board.steps_to(position.unit(enemy).cell)[board.grid.index(from)];
    let Some(quarry) = position.troops(state.side.enemy()).min_by_key(|&enemy| steps(state.cell, enemy)) else {
        return;
    };
    let best = position
        .stops(unit, allowance)
        .into_iter()
        .min_by_key(|stop| (steps(stop.cell, quarry), std::cmp::Reverse(stop.left.actions)));
    let nearer = best.filter(|stop| steps(stop.cell, quarry) < steps(state.cell, quarry));
    if let Some(route) = nearer.and_then(|stop| position.route(unit, allowance, stop.cell)) {
        play.march(unit, route, None);
    }
    let position = &play.position;
    let here = play.position.unit(unit).cell;
    let in_reach = position
        .enemies_beside(here, state.side)
        .filter(|&enemy| position.check_charge(unit, allowance, here, enemy).is_ok());
    if let Some(enemy) = in_reach.min_by_key(|&enemy| enemy != quarry) {
        play.charge(unit, enemy);
    }
}

fn recovers_on(setup: &Setup) -> u8 {
    setup.ruleset.options.count(&RECOVER_ON).unwrap_or(4)
}

/// A percentage of the side's units.
fn breaks_off_at(setup: &Setup) -> u8 {
    setup.ruleset.options.count(&BREAK_OFF).unwrap_or(50)
}

/// The further units that the side would have to have disorganised or destroyed.
fn short_of_breaking_off(position: &Position, side: Side) -> usize {
    let units = || position.scenario().regiments(side).map(|id| position.unit(id));
    let is_down = |unit: &&Unit| unit.has_fallen() || (unit.is_alive() && unit.is(Condition::Disorganised));
    (units().count() * usize::from(breaks_off_at(&position.setup)))
        .div_ceil(100)
        .saturating_sub(units().filter(is_down).count())
}

impl Redcoats {
    fn next_card(&mut self, play: &mut Play) {
        let Some(&unit) = play.position.order_of_cards().first() else {
            self.acting = None;
            play.stage = RECOVER;
            return;
        };
        let side = play.position.unit(unit).side;
        let leader = play.position.leader_for(unit);
        play.announce(side, [unit]);
        let points = roll_points(play, unit, 1, play.position.spec(unit).kind.action_die);
        self.acting = Some((unit, points));
        play.await_orders(side, leader, &[(unit, Allowance::under(Tariff::Points, points))]);
        if leader == Some(unit) {
            let position = &play.position;
            let is_beside = |id| position.board().distance(position.unit(id).cell, position.unit(unit).cell) <= 1;
            let mut followers = position.order_of_cards();
            followers.retain(|&id| position.leader_for(id) == leader && is_beside(id));
            play.invite(followers);
        }
        play.stage = ORDERS;
    }
}

impl Declared for Redcoats {
    type State = Self;

    const PROPERTIES: Properties = Properties {
        options: &[RECOVER_ON, BREAK_OFF, FREED_UNITS],
        specials: Some("heroic-leadership"),
        acts_in_groups: true,
        spends_points: true,
        retreats_disorganise: true,
        melees_share_a_cell: true,
        round: Round::ItsOwnTurn,
        card_luck: CardLuck::ActingEarly,
        ..Properties::PLAIN
    };

    fn open(play: &mut Play) -> Self {
        let packs = play.position.scenario().units.len().div_ceil(52);
        play.make_pack(PackId::Main, Card::full_pack().cycle().take(52 * packs).collect());
        Self::default()
    }

    fn explain(help: &mut Help, position: &Position) {
        help.term(
            "Deal",
            format!(
                "Each unit and leader gets an open card, unless in melee, impetuous or disorganised. A leader with a \
                 court card gains a special card, up to {HAND_LIMIT} in hand."
            ),
        );
        help.term("Melee", "Fight a round of every melee.");
        help.term("Bolt", "On the first turn, a red card makes a unit that may bolt impetuous. It rides at the nearest enemy on 2D12 points each turn, until it charges.");
        help.term(
            "Next",
            "The lowest card rolls its die for points. Aces are low, and ties go hearts, clubs, diamonds, spades.",
        );
        help.term(
            "Orders",
            "It spends them. A leader may take along his units beside him, on his roll. Then the next card acts.",
        );
        help.term("Fire", "Each shot is settled as it is ordered.");
        let recovers = score(recovers_on(&position.setup));
        help.term(
            "Rally",
            format!("A unit that fell back is disorganised until it rolls {recovers}: +1 if elite, +1 with a leader, −1 if poor. Shuffle. That is a round."),
        );
    }

    fn further_defeat(setup: &Setup) -> Option<String> {
        let share = breaks_off_at(setup);
        Some(format!("A side also loses if a round ends with {share}% of its units disorganised or destroyed."))
    }

    fn further_ending(position: &Position) -> Option<FurtherEnding> {
        Some(FurtherEnding::BreakingOff(PerSide::from_fn(|side| short_of_breaking_off(position, side))))
    }
}

impl Sequence for Redcoats {
    fn stages(&self) -> &'static [Stage] {
        STAGES
    }

    fn attack_stage(&self, play: &Play) -> u8 {
        if play.stage == MELEE { MELEE } else { FIRE }
    }

    fn draw(&mut self, play: &mut Play) {
        let units: Vec<UnitId> = everybody(&play.position).filter(|&id| is_free(&play.position, id)).collect();
        for &unit in &units {
            play.deal_card(PackId::Main, Some(unit));
        }
        for unit in units {
            if play.position.spec(unit).is_leader() && play.position.unit(unit).card.is_some_and(Card::is_court) {
                play.deal_special(unit);
            }
        }
        play.fight_melees(|_| true);
        play.stage = MELEE;
    }

    fn combat(&mut self, play: &mut Play) {
        for unit in everybody(&play.position).collect::<Vec<_>>() {
            let is_red =
                play.position.unit(unit).card.and_then(Card::suit).is_some_and(|suit| suit.side() == Side::Red);
            if play.position.turn == 1 && is_red && play.position.spec(unit).kind.impetuous {
                play.set_condition(unit, Condition::Impetuous, true);
            }
        }
        self.bolting =
            everybody(&play.position).filter(|&id| play.position.unit(id).is(Condition::Impetuous)).collect();
        self.bolting.sort_by_key(|&id| std::cmp::Reverse((play.position.unit(id).card, id)));
        play.stage = IMPETUOUS;
    }

    fn activate(&mut self, play: &mut Play) {
        match self.bolting.pop() {
            // It may have been charged by another bolter in the meantime.
            Some(unit) if play.position.unit(unit).is(Condition::Impetuous) => bolt(play, unit),
            Some(_) => {}
            None if play.stage == IMPETUOUS => play.stage = NEXT,
            None => self.next_card(play),
        }
    }

    /// A unit goes along with its leader, and gives up its own card.
    fn picked(&mut self, play: &mut Play, unit: UnitId) {
        let side = play.position.unit(unit).side;
        let leader = play.position.leader_for(unit);
        play.activate(side, leader, &[(unit, self.allowance(play, unit))]);
    }

    fn allowance(&self, play: &Play, unit: UnitId) -> Allowance {
        let points = self.acting.map_or(0, |(_, points)| points);
        Allowance::under(Tariff::Points, points.min(play.position.spec(unit).kind.action_die))
    }

    fn orders(&mut self, play: &mut Play) {
        play.stage = NEXT;
    }

    fn end(&mut self, play: &mut Play) {
        let usual = recovers_on(&play.position.setup) as i8;
        for unit in everybody(&play.position).collect::<Vec<_>>() {
            if play.position.unit(unit).is(Condition::Disorganised)
                && play.test(unit, Test::Recover, usual - play.position.steadiness(unit))
            {
                play.set_condition(unit, Condition::Disorganised, false);
            }
        }
        play.end_if_beaten(Ending::BrokeOff, |position, side| short_of_breaking_off(position, side) == 0);
        if play.position.outcome.is_none() {
            play.shuffle(PackId::Main);
            play.next_round();
        }
        play.stage = DEAL;
    }

    fn prospects(&self, play: &Play, unit: UnitId) -> Vec<(Allowance, f32)> {
        let points = |points| Allowance::under(Tariff::Points, points);
        if play.position.unit(unit).is(Condition::Impetuous) {
            let ways = |roll: u8| f32::from(BOLTING_DIE - roll.abs_diff(BOLTING_DIE + 1));
            // Its charge costs it nothing.
            let with_its_charge = |roll| points(roll + points(0).cost());
            return (2..=2 * BOLTING_DIE)
                .map(|roll| (with_its_charge(roll), ways(roll) / f32::from(BOLTING_DIE).powi(2)))
                .collect();
        }
        let faces = play.position.spec(unit).kind.action_die;
        (1..=faces).map(|roll| (points(roll), 1.0 / f32::from(faces))).collect()
    }

    fn chance_to_act_first(&self, play: &Play, unit: UnitId) -> f32 {
        let position = &play.position;
        let state = position.unit(unit);
        let waiting = position.order_of_cards();
        if let Some(&first) = waiting.iter().find(|&&id| id == unit || position.unit(id).side != state.side) {
            return f32::from(first == unit);
        }
        // Melees are fought, and bolts made, before any card of the next deal.
        if position.is_locked(unit) || state.is(Condition::Impetuous) {
            return 1.0;
        }
        let is_dealt = |id| match position.unit(id).is(Condition::Disorganised) {
            true => f32::from(7 - (recovers_on(&position.setup) as i8 - position.steadiness(id)).clamp(1, 7)) / 6.0,
            false => f32::from(is_free(position, id)),
        };
        is_dealt(unit) / (1.0 + position.army(state.side.enemy()).map(is_dealt).sum::<f32>())
    }

    fn caption(&self, play: &Play) -> Option<Caption> {
        let position = &play.position;
        Some(match (play.stage, self.acting) {
            (DEAL | MELEE, _) => {
                Caption::new("The Deal", "Each unit that is free gets an open card. Melees are fought first.")
            }
            (IMPETUOUS, _)
                if position
                    .troops(Side::Red)
                    .chain(position.troops(Side::Black))
                    .any(|id| position.unit(id).is(Condition::Impetuous)) =>
            {
                Caption::new("Impetuous Cavalry", "Horse dealt a red card on the first turn ride at the nearest enemy.")
            }
            (RECOVER, _) => {
                Caption::new("Recovery", "Disorganised units try to recover, and the cards are gathered in.")
            }
            (_, Some((unit, points))) => {
                let spec = position.spec(unit);
                let card = position.unit(unit).card?;
                let sentence = match spec.is_leader() {
                    true => format!("{} rolled {points}, and may take along his units beside him.", spec.name),
                    false => format!("{} had the lowest card, and rolled {points} for action points.", spec.name),
                };
                Caption::new(card.name(), sentence)
            }
            (_, None) => {
                Caption::new("Lowest Card First", "Aces are low, and ties go hearts, clubs, diamonds, spades.")
            }
        })
    }
}
