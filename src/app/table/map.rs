//! A campaign's map is a table too, with a game and a playback of its own kind.

use std::{sync::Arc, task::Poll};

use bevy::prelude::*;

use super::{stages::StageSet, strategy::Staff};
use crate::{
    ai::{Player, Seats},
    app::{
        base::{
            awake::{Awake, Waking},
            frame::Frame,
            markers::Held,
            messages::Notice,
        },
        playback::MapPlayback,
    },
    content::save::{CampaignSave, Saved},
    lab::play_on,
    rules::{
        campaign::{
            Campaign, CampaignCommand, CampaignQuestion, CampaignRefusal, CampaignView, Fought, ImpossibleResult,
            TableResult,
        },
        record::Serial,
        sequence::StageKind,
        setup::{BattleRules, Setup},
        side::Side,
        viewer::Viewer,
    },
};

/// In seconds: the pause after a march that could still be undone.
const SECOND_THOUGHTS: f32 = 1.0;

pub fn plugin(app: &mut App) {
    for kind in [StageKind::Draw, StageKind::Orders, StageKind::Combat, StageKind::End] {
        app.add_systems(Update, run_stage(kind).in_set(StageSet(kind)));
    }
    app.add_systems(Update, let_time_pass.in_set(Frame::Players)).add_systems(Last, wake_for_maps.in_set(Waking));
}

pub fn map_table(save: CampaignSave) -> impl Bundle {
    let playback = MapPlayback::at_end_of(&save.campaign);
    let game = MapGame {
        campaign: save.campaign,
        seats: save.players,
        resolves_battles: false,
        confirms_cards: false,
        is_card_called_for: false,
        returns: 0,
        grace: 0.0,
        at_the_screen: None,
        staff: default(),
    };
    (playback, game, Notice::default())
}

#[derive(Component)]
pub struct MapGame {
    campaign: Campaign,
    pub seats: Seats,
    /// Battles are resolved at once, without asking.
    pub resolves_battles: bool,
    /// The next card waits to be called for, while a march can be undone.
    pub confirms_cards: bool,
    is_card_called_for: bool,
    returns: u32,
    /// What is left of `SECOND_THOUGHTS`.
    grace: f32,
    /// Between two people, the side that last raised the curtain.
    at_the_screen: Option<Side>,
    staff: Staff,
}

impl MapGame {
    pub fn view(&self) -> CampaignView<'_> {
        self.campaign.seen_by(self.viewer())
    }

    fn viewer(&self) -> Viewer {
        match (self.seats.lone_human(), self.seats.has_human()) {
            (Some(side), _) => Viewer::Side(side),
            (None, false) => Viewer::Umpire,
            // Both come to the screen for a battle.
            (None, true) => self
                .at_the_screen
                .filter(|_| self.curtain().is_none() && self.campaign.battle().is_none())
                .map_or(Viewer::Onlooker, Viewer::Side),
        }
    }

    /// The side that must decide, and has yet to say that the other is not looking.
    pub fn curtain(&self) -> Option<Side> {
        let are_both_people = self.seats.sides.0.iter().all(|&player| player == Player::Human);
        let (side, _) = self.campaign.decision().filter(|_| self.campaign.situation().theatre.hides_movement())?;
        (are_both_people && self.at_the_screen != Some(side)).then_some(side)
    }

    pub fn raise_curtain(&mut self) {
        self.at_the_screen = self.curtain().or(self.at_the_screen);
    }

    /// What a person is being asked.
    pub fn question(&self) -> Option<CampaignQuestion> {
        let (side, question) = self.campaign.decision()?;
        (self.seats.sides[side] == Player::Human && self.curtain().is_none()).then_some(question)
    }

    /// The number of events so far.
    pub fn history(&self) -> usize {
        self.campaign.events().len()
    }

    /// How often it has gone back, after which a history of the same length may be another.
    pub fn returns(&self) -> u32 {
        self.returns
    }

    pub fn seed(&self) -> u64 {
        self.campaign.seed()
    }

    /// As `Game::finished`.
    pub fn finished(&self) -> Option<&Campaign> {
        self.campaign.situation().outcome.map(|_| &self.campaign)
    }

    pub fn command(&mut self, command: CampaignCommand, playback: &mut MapPlayback) -> Result<(), CampaignRefusal> {
        self.campaign.command(command)?;
        playback.follow(&self.campaign);
        self.is_card_called_for = command == CampaignCommand::End;
        self.grace =
            if self.can_undo() && self.campaign.stage() == Some(StageKind::Orders) { SECOND_THOUGHTS } else { 0.0 };
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        self.campaign.side_that_may_undo().is_some_and(|side| self.seats.sides[side] == Player::Human)
    }

    pub fn undo(&mut self, playback: &mut MapPlayback) -> bool {
        let before = self.can_undo().then(|| self.campaign.undone()).flatten();
        before.map(|before| self.go_back_to(before, playback)).is_some()
    }

    fn go_back_to(&mut self, campaign: Campaign, playback: &mut MapPlayback) {
        self.campaign = campaign;
        self.staff = default();
        self.returns += 1;
        self.grace = 0.0;
        playback.become_other(MapPlayback::at_end_of(&self.campaign));
    }

    pub fn has_a_result_to_correct(&self) -> bool {
        self.campaign.has_a_result_to_correct()
    }

    /// The battle whose result could be corrected, and that result.
    pub fn result_to_correct(&self) -> Option<(Arc<Setup>, TableResult)> {
        let (before, result) = self.campaign.before_its_result()?;
        Some((before.view().battle_at_hand()?, result))
    }

    /// From a real table. One that is refused changes nothing, even if it was to be a correction.
    pub fn enter_result(
        &mut self,
        result: &TableResult,
        is_a_correction: bool,
        playback: &mut MapPlayback,
    ) -> Result<(), ImpossibleResult> {
        let before = match is_a_correction {
            true => self.campaign.before_its_result().ok_or(ImpossibleResult::NoBattle)?.0,
            false => self.campaign.clone(),
        };
        let mut after = before.clone();
        after.enter_result(result)?;
        self.go_back_to(before, playback);
        self.campaign = after;
        self.is_card_called_for = false;
        playback.follow(&self.campaign);
        Ok(())
    }

    /// Whether the game waits for a person to say that it may go on.
    pub fn withholds_card(&self) -> bool {
        let is_between_moves = self.question().is_none()
            && self.curtain().is_none()
            && matches!(self.campaign.stage(), Some(StageKind::Orders));
        let could_repent = || self.has_a_result_to_correct() || (self.confirms_cards && self.can_undo());
        is_between_moves && !self.is_card_called_for && could_repent()
    }

    pub fn call_for_card(&mut self) {
        self.is_card_called_for = true;
        self.grace = 0.0;
    }

    /// Whether nothing will happen until a person does something.
    pub fn is_waiting(&self) -> bool {
        let awaits_battle = self.view().contact().is_some() && !self.resolves_battles;
        self.campaign.stage().is_none()
            || self.question().is_some()
            || self.curtain().is_some()
            || awaits_battle
            || self.withholds_card()
    }

    pub fn battles_fought(&self) -> Vec<Fought> {
        self.campaign.battles_fought()
    }

    pub fn change_rules(&mut self, rules: BattleRules) {
        self.campaign.change_rules(rules);
    }

    /// Has the computer fight what is left of the battle, for both sides.
    pub fn resolve_battle(&mut self) {
        let seats = self.seats.in_haste();
        if let Some(record) = self.campaign.battle_mut() {
            record.with_battle(|battle| play_on(battle, &seats, u64::MAX));
        }
    }

    pub fn save(&self) -> Saved {
        self.save_for_battle(None)
    }

    pub fn save_for_battle(&self, battle_players: Option<Seats>) -> Saved {
        let save = CampaignSave { players: self.seats.clone(), campaign: self.campaign.clone(), battle_players };
        Saved::Campaign(Box::new(save))
    }

    pub(super) fn serial_mut(&mut self) -> &mut Option<Serial> {
        &mut self.campaign.serial
    }

    fn go_on(&mut self, kind: StageKind) {
        let decider = self.campaign.decision().map(|(side, _)| self.seats.sides[side]);
        let asked = decider.map_or(Poll::Ready(None), |player| self.staff.command_of(player, &self.campaign));
        let Poll::Ready(command) = asked else { return };
        match command {
            Some(command) => _ = self.campaign.command(command).inspect_err(|refusal| error!("{command:?}: {refusal}")),
            None if self.resolves_battles && self.view().contact().is_some() => self.resolve_battle(),
            None => _ = self.campaign.run_stage(kind),
        }
    }
}

fn run_stage(kind: StageKind) -> impl Fn(Query<(&mut MapGame, &mut MapPlayback), Without<Held>>) {
    move |mut tables| {
        for (mut game, mut playback) in &mut tables {
            let is_ready = playback.is_caught_up() && !playback.is_paused;
            if is_ready && game.view().stage() == Some(kind) && game.grace <= 0.0 && !game.is_waiting() {
                game.go_on(kind);
                playback.follow(&game.campaign);
            }
        }
    }
}

fn let_time_pass(mut tables: Query<(&mut MapGame, &MapPlayback), Without<Held>>, time: Res<Time>) {
    for (mut game, playback) in tables.iter_mut().filter(|(game, _)| game.grace > 0.0) {
        if playback.is_caught_up() && !playback.is_paused {
            game.grace -= time.delta_secs().min(SECOND_THOUGHTS / 10.0) * playback.speed;
        }
    }
}

fn wake_for_maps(maps: Query<(&MapPlayback, Option<&MapGame>), Without<Held>>, mut awake: ResMut<Awake>) {
    for (playback, game) in &maps {
        let is_waiting = game.is_none_or(MapGame::is_waiting);
        let is_at_rest = playback.is_paused || (playback.is_caught_up() && is_waiting);
        if !is_at_rest {
            awake.keep();
        }
    }
}
