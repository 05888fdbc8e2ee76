//! Who decides for each side and each general.

use std::{collections::BTreeMap, str::FromStr};

use super::{Brief, Choice, Effort, Notes, Player, Temperament};
use crate::rules::{
    battle::Battle,
    command::Decision,
    ids::UnitId,
    position::Position,
    side::{PerSide, Side},
    viewer::Viewer,
};

/// Who decides for each leader: the side's player, unless the leader has one of his own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seats {
    pub sides: PerSide<Player>,
    pub leaders: BTreeMap<UnitId, Player>,
    /// By leader. Any other is steady.
    pub temperaments: BTreeMap<UnitId, Temperament>,
    /// The people have bound themselves to one save, a pack that they cannot stack and a seed that they cannot see.
    pub is_honest: bool,
}

/// As in `human,veteran`.
impl FromStr for Seats {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let player = |name: &str| {
            let found = Player::ALL.into_iter().find(|player| player.name().eq_ignore_ascii_case(name.trim()));
            found.ok_or_else(|| format!("`{name}` is not a player; use {}", Player::ALL.map(Player::name).join(", ")))
        };
        match text.split(',').collect::<Vec<_>>()[..] {
            [red, black] => Ok(Seats::new(player(red)?, player(black)?)),
            _ => Err("give two players, red's first, such as regular,random".into()),
        }
    }
}

impl Seats {
    pub fn new(red: Player, black: Player) -> Self {
        Self { sides: PerSide([red, black]), leaders: BTreeMap::new(), temperaments: BTreeMap::new(), is_honest: false }
    }

    fn player_under(&self, side: Side, leader: Option<UnitId>) -> Player {
        leader.and_then(|leader| self.leaders.get(&leader)).copied().unwrap_or(self.sides[side])
    }

    pub fn player_for(&self, decision: Decision) -> Player {
        self.player_under(decision.side, decision.leader)
    }

    pub fn player_of(&self, position: &Position, unit: UnitId) -> Player {
        self.player_under(position.unit(unit).side, position.leader_for(unit))
    }

    pub fn brief(&self) -> Brief<'_> {
        Brief { temperaments: &self.temperaments, ..Brief::PLAIN }
    }

    #[cfg(test)]
    pub fn choose(&self, battle: &Battle) -> Option<Choice> {
        self.choose_with(&mut Notes::default(), battle, Effort::USUAL)
    }

    /// The answer to the battle's decision, unless it is a person's.
    pub fn choose_with(&self, notes: &mut Notes, battle: &Battle, effort: Effort) -> Option<Choice> {
        let decision = battle.decision()?;
        self.player_for(decision).consider_with(
            notes,
            &battle.seen_by(Viewer::Side(decision.side)),
            Brief { effort, ..self.brief() },
        )
    }

    /// Whose view the screen shows. People who share it see a hand only while its side decides.
    pub fn viewer(&self, position: &Position, decision: Option<Decision>) -> Viewer {
        match Side::BOTH.map(|side| self.has_a_person(position, side)) {
            [false, false] => Viewer::Umpire,
            [true, false] => Viewer::Side(Side::Red),
            [false, true] => Viewer::Side(Side::Black),
            [true, true] => decision.map_or(Viewer::Onlooker, |decision| Viewer::Side(decision.side)),
        }
    }

    fn has_a_person(&self, position: &Position, side: Side) -> bool {
        let mut generals = self.leaders.iter().filter(|&(&leader, _)| position.unit(leader).side == side);
        self.sides[side] == Player::Human || generals.any(|(_, &player)| player == Player::Human)
    }

    /// Whether people who share the screen have more to keep from each other than a glance would give away.
    pub fn need_a_curtain(&self, position: &Position) -> bool {
        let has_secrets = |side| position.hidden_units(side) > 0;
        Side::BOTH.into_iter().any(has_secrets) && Side::BOTH.into_iter().all(|side| self.has_a_person(position, side))
    }

    /// With `regular` in each person's place.
    pub fn all_computer(&self) -> Self {
        let mut seats = self.clone();
        let players = seats.sides.0.iter_mut().chain(seats.leaders.values_mut());
        players.filter(|player| **player == Player::Human).for_each(|player| *player = Player::Regular);
        seats
    }

    /// For a result that is wanted at once: a veteran would take seconds over it.
    pub fn in_haste(&self) -> Self {
        let mut seats = self.all_computer();
        let players = seats.sides.0.iter_mut().chain(seats.leaders.values_mut());
        players.filter(|player| **player == Player::Veteran).for_each(|player| *player = Player::Regular);
        seats
    }

    pub fn has(&self, player: Player) -> bool {
        self.sides.0.iter().chain(self.leaders.values()).any(|&seated| seated == player)
    }

    pub fn has_human(&self) -> bool {
        self.has(Player::Human)
    }

    /// The side of a person who is playing against the computer.
    pub fn lone_human(&self) -> Option<Side> {
        let is_human = |side: Side| self.sides[side] == Player::Human;
        Side::BOTH.into_iter().find(|&side| is_human(side) && !is_human(side.enemy()))
    }
}
