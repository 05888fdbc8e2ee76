//! A pack for each army. Both fire, both cut, and each in turn moves formations and draws, until
//! an Ace stops it or a Joker hands its pack to the enemy.

mod explanation;
mod options;
mod packs;
pub(in crate::rules) mod phase;
mod terms;

pub use packs::{MOST_TIES, cut as cut_packs};
use phase::{Phase, Turnup};
pub use terms::{Establishment, PackTerms, takes_the_initiative};

use super::{Caption, CardLuck, Declared, Help, Properties, Round, Sequence, Stage, StageKind, stages::stage};
use crate::rules::{
    cards::{Card, PackId, Rank},
    condition::Condition,
    event::Event,
    ids::{FormationId, UnitId},
    play::Play,
    position::{Allowance, Position, Presence, Tariff},
    setup::Setup,
    side::{PerSide, Side},
    strength::Sp,
};

const AIM: u8 = 0;
const FIRE: u8 = 1;
const CUT: u8 = 2;
const CHOOSE: u8 = 3;
const MOVE: u8 = 4;
const DRAW: u8 = 5;
const MELEE: u8 = 6;
const MORALE: u8 = 7;
const STAGES: &[Stage] = &[
    stage("Aim", StageKind::Orders),
    stage("Fire", StageKind::Combat),
    stage("Cut", StageKind::Draw),
    stage("Pick", StageKind::Activate),
    stage("Move", StageKind::Orders),
    stage("Draw", StageKind::Draw),
    stage("Melee", StageKind::Combat),
    stage("Morale", StageKind::End),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct InitiativePacks {
    /// The sides that have yet to pick targets, the next last.
    pub(in crate::rules) to_aim: Vec<Side>,
    /// The sides that have yet to have their phase, the next last. `None` until the cut.
    pub(in crate::rules) to_move: Option<Vec<Side>>,
    pub(in crate::rules) phase: Option<Phase>,
    /// Formations that have moved this turn.
    pub(in crate::rules) moved: Vec<FormationId>,
    /// A general excuses the draw after the move being made.
    pub(in crate::rules) is_led: bool,
    /// Each unit's strength when the turn began.
    pub(in crate::rules) strengths: Vec<Sp>,
}

fn cut(play: &mut Play) -> Side {
    let bonus = PerSide::from_fn(|side| packs::command_bonus(&play.position.setup, side));
    for _ in 0..MOST_TIES {
        let cut = packs::cut(&play.position.packs, bonus, &mut play.chance.turn_cards);
        play.emit(Event::Cut(cut));
        if let Some(winner) = cut.winner() {
            return winner;
        }
    }
    play.toss()
}

fn can_move(play: &Play, unit: UnitId) -> bool {
    !play.position.is_locked(unit) && !play.deeds[unit.index()].stood
}

impl InitiativePacks {
    fn begin_turn(play: &mut Play) -> Self {
        let position = &play.position;
        let strength = |id| match position.unit(id).presence {
            Presence::Hidden => position.spec(id).kind.strength,
            _ => position.unit(id).strength,
        };
        let strengths = position.scenario().unit_ids().map(strength).collect();
        let mut turn = Self { strengths, ..Self::default() };
        play.deeds.fill(Default::default());
        if play.position.setup.ruleset.options.is_on(&options::OPENING_FIRE) {
            turn.begin_fire(play)
        } else {
            play.stage = CUT
        }
        turn
    }

    fn begin_fire(&mut self, play: &mut Play) {
        self.to_aim = vec![Side::Black, Side::Red];
        play.stage = AIM;
    }

    fn ask_for_targets(play: &mut Play, side: Side) {
        let allowance = |unit: UnitId| {
            let moved = play.deeds[unit.index()].moved;
            Allowance { moved, acted: moved, ..Allowance::under(Tariff::FireOnly, 2) }
        };
        let unfired = play.position.troops(side).filter(|unit| !play.deeds[unit.index()].fired);
        let units: Vec<_> = unfired.map(|unit| (unit, allowance(unit))).collect();
        play.await_orders(side, play.position.chiefs[side], &units);
    }

    fn cut_and_shuffle(&mut self, play: &mut Play) {
        for side in Side::BOTH {
            let cards = packs::own_pack(&play.position, side);
            if play.position.pack(PackId::of(side)).is_some_and(|pack| !pack.consists_of(&cards)) {
                play.emit(Event::Pack { pack: PackId::of(side), cards });
            }
        }
        let winner = cut(play);
        for pack in play.position.packs.iter().map(|pack| pack.id).collect::<Vec<_>>() {
            play.shuffle(pack);
        }
        self.to_move = Some(vec![winner.enemy(), winner]);
        self.next_phase(play);
    }

    fn next_phase(&mut self, play: &mut Play) {
        self.phase = self.to_move.as_mut().and_then(Vec::pop).map(|side| Phase::open(play, side));
        if self.phase.is_some() { self.offer(play) } else { play.stage = MORALE }
    }

    fn offer(&self, play: &mut Play) {
        if let Some(phase) = self.phase.as_ref().filter(|phase| !phase.is_over()) {
            let position = &play.position;
            let is_free =
                |&id: &UnitId| can_move(play, id) && position.spec(id).formation.is_some_and(|it| phase.may_move(it));
            let units: Vec<UnitId> = position.troops(phase.mover).filter(is_free).collect();
            play.offer(phase.mover, play.position.chiefs[phase.mover], units);
        }
        play.stage = CHOOSE;
    }
}

impl Declared for InitiativePacks {
    type State = Self;

    const PROPERTIES: Properties = Properties {
        options: options::ALL,
        acts_in_groups: true,
        shaken_for: Some("through the next turn"),
        shuffles_routinely: true,
        round: Round::ItsOwnTurn,
        card_luck: CardLuck::MovingOn,
        ..Properties::PLAIN
    };

    fn open(play: &mut Play) -> Self {
        for side in Side::BOTH {
            play.make_pack(PackId::of(side), packs::own_pack(&play.position, side));
        }
        if let Some(cards) = packs::terms(&play.position.setup).third_pack() {
            play.make_pack(PackId::Third, cards);
        }
        Self::begin_turn(play)
    }

    fn explain(help: &mut Help, position: &Position) {
        explanation::explain(help, position);
    }

    fn warnings(setup: &Setup) -> Vec<String> {
        packs::terms(setup).warnings(PerSide::from_fn(|side| setup.scenario.formations_of(side).count()))
    }
}

impl InitiativePacks {
    /// Whether a general would spare this unit's formation the draw after its move.
    fn is_excused(&self, position: &Position, unit: UnitId) -> bool {
        let formation = position.spec(unit).formation;
        let is_led = |id| position.spec(id).formation == formation && position.escort(id).is_some();
        formation.is_some_and(|formation| !self.moved.contains(&formation))
            && position.troops(position.unit(unit).side).any(is_led)
            && packs::terms(&position.setup).generals_lead()
    }
}

impl Sequence for InitiativePacks {
    fn stages(&self) -> &'static [Stage] {
        STAGES
    }

    fn attack_stage(&self, play: &Play) -> u8 {
        play.stage
    }

    fn draw(&mut self, play: &mut Play) {
        match &mut self.phase {
            Some(phase) => {
                phase.draw(play, self.is_led);
                self.offer(play);
            }
            None => self.cut_and_shuffle(play),
        }
    }

    /// The formation moves with its general, and the commander-in-chief may ride with any.
    fn picked(&mut self, play: &mut Play, unit: UnitId) {
        let position = &play.position;
        let (Some(phase), Some(formation)) = (&mut self.phase, position.spec(unit).formation) else { return };
        let side = phase.mover;
        let leader = position.leader_for(unit);
        let is_in_it = |id| position.spec(id).formation == Some(formation);
        phase.note_move(formation);
        self.is_led = self.is_excused(position, unit);
        self.moved.push(formation);
        let moves =
            |&id: &UnitId| (is_in_it(id) && can_move(play, id)) || [leader, position.chiefs[side]].contains(&Some(id));
        let units: Vec<_> = position.army(side).filter(moves).map(|id| (id, self.allowance(play, id))).collect();
        play.activate(side, leader, &units);
        play.stage = MOVE;
    }

    /// The phase is over.
    fn passed(&mut self, play: &mut Play) {
        let is_last = self.to_move.as_ref().is_none_or(Vec::is_empty);
        if is_last || play.position.setup.ruleset.options.is(&options::COMBAT, "phase") {
            self.phase = None;
            self.begin_fire(play);
        } else {
            self.next_phase(play);
        }
    }

    fn allowance(&self, _: &Play, _: UnitId) -> Allowance {
        Allowance::under(Tariff::MoveOnly, 1)
    }

    fn orders(&mut self, play: &mut Play) {
        if play.stage == MOVE {
            play.stage = DRAW;
        } else if let Some(side) = self.to_aim.pop() {
            Self::ask_for_targets(play, side);
        } else {
            play.loose_held_fire();
            play.stage = FIRE;
        }
    }

    fn combat(&mut self, play: &mut Play) {
        if play.stage == MELEE {
            self.next_phase(play);
        } else if self.to_move.is_none() {
            play.stage = CUT;
        } else {
            play.fight_melees(|_| true);
            play.stage = MELEE;
        }
    }

    fn end(&mut self, play: &mut Play) {
        for side in Side::BOTH {
            for unit in play.position.troops(side).collect::<Vec<_>>() {
                let state = play.position.unit(unit);
                // Where losses test a unit's nerve at once, this is its chance to recover.
                let must_test = match play.position.tests_nerve() {
                    true => state.is(Condition::Shaken),
                    false => state.strength < self.strengths[unit.index()],
                };
                if must_test {
                    play.test_morale(unit);
                } else {
                    play.set_condition(unit, Condition::Shaken, false);
                }
            }
        }
        play.next_round();
        *self = Self::begin_turn(play);
    }

    /// To act, here, is to move: everybody fires together.
    fn chance_to_act_first(&self, play: &Play, unit: UnitId) -> f32 {
        let position = &play.position;
        let side = position.unit(unit).side;
        let may_move = can_move(play, unit);
        let has_the_next_phase = match self.to_move.iter().flatten().rfind(|&&next| next != side || may_move) {
            Some(&next) => f32::from(next == side),
            None => packs::chance_to_win_the_cut(position, side),
        };
        let Some(phase) = &self.phase else { return has_the_next_phase };
        if phase.has_free_move || (play.stage == MOVE && self.is_led) {
            return 0.0;
        }
        let pack = phase.pack(position);
        let unseen = position.pack(pack).map_or(&[][..], |pack| &pack.unseen);
        let goes_first_after = |&card: &Card| match card {
            Card::Playing(Rank::ACE, _) => has_the_next_phase,
            card if phase.is_lost_by(card, pack) => {
                if may_move {
                    1.0
                } else {
                    has_the_next_phase
                }
            }
            _ => 0.0,
        };
        match unseen.len() {
            0 => has_the_next_phase,
            cards => unseen.iter().map(goes_first_after).sum::<f32>() / cards as f32,
        }
    }

    fn hazard(&self, position: &Position, unit: UnitId) -> f32 {
        let Some(phase) = self.phase.as_ref().filter(|phase| !phase.has_free_move && !self.is_excused(position, unit))
        else {
            return 0.0;
        };
        let pack = phase.pack(position);
        let unseen = position.pack(pack).map_or(&[][..], |pack| &pack.unseen);
        unseen.iter().filter(|&&card| phase.is_lost_by(card, pack)).count() as f32 / unseen.len().max(1) as f32
    }

    fn caption(&self, play: &Play) -> Option<Caption> {
        let position = &play.position;
        let Some(phase) = &self.phase else {
            return Some(match (play.stage, &self.to_move) {
                (AIM | FIRE, None) => Caption::new(
                    "Opening Fire",
                    "Both sides pick targets, and all fire at once. A unit fires once a turn.",
                ),
                (AIM | FIRE, _) => {
                    Caption::new("Late Fire", "Units that have not fired this turn may do so now, before the melee.")
                }
                (CUT, _) => {
                    Caption::new("The Cut", "Both sides cut and add their command bonus. The higher moves first.")
                }
                _ if position.tests_nerve() => Caption::new(
                    "Melee and Morale",
                    "Melees are fought, and shaken units test their morale to recover.",
                ),
                _ => Caption::new(
                    "Melee and Morale",
                    "Melees are fought, and units that have lost figures test their morale.",
                ),
            });
        };
        let army = position.army_name(phase.mover);
        let card = position.card.map(|(_, card)| card.name()).unwrap_or_default();
        Some(match phase.last {
            Turnup::Opening => Caption::new(
                "The Initiative",
                format!("It lies with {army}: move one formation, and then draw a card."),
            ),
            Turnup::MoveOn => {
                Caption::new(card, format!("It lets {army} move that formation again, or go on to another."))
            }
            Turnup::FreeMove => {
                Caption::new(card, format!("A high card gives {army} two moves before the next is drawn."))
            }
            Turnup::Reshuffled => {
                Caption::new(card, format!("The used cards are shuffled back in, and {army} may move on."))
            }
            Turnup::Excused => Caption::new("No Card to Draw", format!("That move was free, and {army} may move on.")),
            Turnup::Stolen if phase.pack(position) == PackId::Third => {
                Caption::new(card, format!("The initiative is stolen by {army}, with the third pack."))
            }
            Turnup::Stolen => {
                Caption::new(card, format!("The initiative is stolen by {army}, with the rest of this pack."))
            }
            Turnup::StolenBack => Caption::new(card, format!("The initiative is stolen back by {army}.")),
            Turnup::Ace => Caption::new(card, "An Ace ends the phase."),
            Turnup::OutOfCards => Caption::new("No Cards Left", "An empty pack ends the phase."),
        })
    }
}
