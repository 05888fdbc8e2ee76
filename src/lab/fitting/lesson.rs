//! One game of a judgement's schooling, and what is learnt from it.

use std::sync::Arc;

use crate::{
    ai::{Brief, Choice, Judgement, Ledger, Notes, Player, Reading, Row, Seats, Shortlist, Temperament, Verdict},
    lab::obey,
    rules::{
        battle::Battle,
        command::Decision,
        dealer::Generator,
        setup::Setup,
        side::{PerSide, Side},
        view::BattleView,
        viewer::Viewer,
    },
};

/// How far a unit answers for the whole battle, beside its own account. With more it would learn mostly noise.
const FELLOWSHIP: f32 = 0.06;

/// How a game is played and learnt from.
#[derive(Clone, Copy)]
pub struct Terms {
    /// The part of its choices that the pupil makes for itself. It leaves the rest to `regular`.
    pub independence: f32,
    /// A plan that promises this much less than the best is tried about a third as often.
    pub curiosity: f32,
    pub for_a_unit: Trace,
    pub for_the_battle: Trace,
}

/// How much a moment is held to account for the surprises that come after it.
#[derive(Clone, Copy)]
pub struct Trace {
    /// What is left of a surprise for each moment between, and if it came by luck.
    pub each_step: f32,
    pub of_luck: f32,
}

/// Somebody has orders to give, or has just given some.
struct Moment {
    reading: Reading,
    /// By unit.
    balances: Vec<f32>,
    /// Cards or dice led to it.
    is_by_luck: bool,
}

pub struct Lesson<'a> {
    judgement: &'a Judgement,
    terms: Terms,
    battle: Battle,
    notes: Notes,
    ledger: Ledger,
    luck: Generator,
    moments: Vec<Moment>,
}

impl<'a> Lesson<'a> {
    pub fn played(judgement: &'a Judgement, terms: Terms, battles: &[Arc<Setup>], seed: u64) -> Self {
        let mut luck = Generator::new(seed, u64::MAX >> 2);
        let battle = Battle::new(battles[luck.below(battles.len())].clone(), seed);
        let mut lesson = Self {
            judgement,
            terms,
            battle,
            notes: Notes::default(),
            ledger: Ledger::default(),
            luck,
            moments: Vec::new(),
        };
        lesson.play();
        lesson
    }

    fn players(&mut self) -> PerSide<Player> {
        let rival = match self.luck.below(10) {
            0 => Player::Recruit,
            1..=5 => Player::Veteran,
            _ => Player::Regular,
        };
        let side = Side::BOTH[self.luck.below(2)];
        PerSide::from_fn(|it| if it == side { Player::Veteran } else { rival })
    }

    fn play(&mut self) {
        let PerSide([red, black]) = self.players();
        let mut seats = Seats::new(red, black);
        let mut round = 0;
        loop {
            let is_fresh = self.battle.decision().is_none();
            let Some(decision) = self.battle.run_to_decision() else { break };
            if is_fresh {
                self.note(true);
            }
            let position = self.battle.position();
            if round != position.turn {
                round = position.turn;
                let mood = |_| *Temperament::ALL.get(self.luck.below(16)).unwrap_or(&Temperament::Steady);
                let leaders = Side::BOTH.into_iter().flat_map(|side| position.scenario().leaders_of(side));
                seats.temperaments = leaders.zip((0..).map(mood)).collect();
            }
            let choice = self.choose(decision, &seats);
            obey(&mut self.battle, choice.command);
            if self.battle.decision().is_none() || choice.command.is_move() || choice.aim.is_none() {
                self.note(false);
            }
        }
        self.note(true);
    }

    fn note(&mut self, is_by_luck: bool) {
        let mut reading = Reading::default();
        reading.take(&self.battle, &mut self.notes.chart);
        self.moments.push(Moment { reading, balances: self.ledger.follow(&self.battle), is_by_luck });
    }

    fn choose(&mut self, decision: Decision, seats: &Seats) -> Choice {
        let view = &self.battle.seen_by(Viewer::Side(decision.side));
        let brief = Brief { judgement: Some(self.judgement), ..seats.brief() };
        let choice = match seats.player_for(decision) {
            Player::Veteran if self.luck.fraction() < self.terms.independence => {
                Player::foregone(&mut self.notes, view, brief)
            }
            Player::Veteran => Player::Regular.consider_with(&mut self.notes, view, brief),
            player => player.consider_with(&mut self.notes, view, brief),
        };
        choice
            .unwrap_or_else(|| experiment(self.terms.curiosity, &mut self.notes, view, decision, brief, &mut self.luck))
    }

    /// The slopes that would bring each judgement nearer to what followed it.
    pub fn slopes(self) -> Vec<Row> {
        let mut slopes = vec![Row::default(); Judgement::ROWS];
        let Terms { for_a_unit, for_the_battle, .. } = self.terms;
        let mut verdicts = Vec::new();
        let mut next: Option<(f32, Vec<f32>, &Moment)> = None;
        let mut battles_account = Account::default();
        let mut accounts = vec![Account::default(); self.battle.position().units().len()];
        for moment in self.moments.iter().rev() {
            verdicts.clear();
            let lead = self.judgement.reds_lead(&moment.reading, |verdict| verdicts.push(verdict));
            let mut worths = moment.balances.clone();
            for (unit, worth) in verdicts.iter().filter_map(|it| it.unit.map(|unit| (unit, it.worth))) {
                worths[unit.index()] += worth;
            }
            if let Some((next_lead, next_worths, next)) = next {
                battles_account.step_back(next_lead - lead, next.is_by_luck, for_the_battle);
                for (account, (worth, next_worth)) in accounts.iter_mut().zip(worths.iter().zip(next_worths)) {
                    account.step_back(next_worth - worth, next.is_by_luck, for_a_unit);
                }
                let error = |verdict: &Verdict| match verdict.unit {
                    Some(unit) => {
                        (1.0 - FELLOWSHIP) * accounts[unit.index()].error + FELLOWSHIP * battles_account.error
                    }
                    None => battles_account.error,
                };
                self.judgement.add_slopes(&moment.reading, &verdicts, error, &mut slopes);
            }
            next = Some((lead, worths, moment));
        }
        slopes
    }
}

/// Of the surprises from one moment on.
#[derive(Clone, Copy, Default)]
struct Account {
    /// How far the judgement of that moment fell short.
    error: f32,
    /// What an earlier one must answer for.
    later: f32,
}

impl Account {
    fn step_back(&mut self, surprise: f32, is_by_luck: bool, trace: Trace) {
        self.error = surprise + trace.each_step * self.later;
        self.later = surprise * if is_by_luck { trace.of_luck } else { 1.0 } + trace.each_step * self.later;
    }
}

/// The more a plan promises, the likelier it is to be tried.
fn experiment(
    curiosity: f32,
    notes: &mut Notes,
    battle: &BattleView,
    decision: Decision,
    brief: Brief,
    luck: &mut Generator,
) -> Choice {
    let breadth = [3, 4, 6, 10][luck.below(4)];
    let Shortlist { instinct, entries } = Shortlist::new(notes, battle, decision, brief, breadth);
    // With this noise added, the odds of each being the best grow as e to the power of its promise.
    let drawn = entries
        .iter()
        .map(|entry| (entry.promise() - curiosity * (-luck.fraction().ln()).ln(), entry.candidate.choice));
    drawn.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(instinct, |(_, choice)| choice)
}
