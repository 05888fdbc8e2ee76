//! A table's battle. Nothing outside `table` gets more of it than the table's viewer may know.

use bevy::prelude::*;

use super::{Inbox, Players};
use crate::{
    ai::Seats,
    app::{
        base::frame::Frame,
        playback::{Playback, Playing},
    },
    content::save::{CampaignSave, Save, Saved},
    lab::play_on,
    rules::{
        battle::Battle,
        cards::Card,
        command::{Command, Refusal},
        dealer::Dealer,
        record::{Record, Serial},
        sequence::StageKind,
        setup::BattleRules,
        side::Side,
        standing::StandingOrders,
        view::{BattleView, SeenEvent, Witness},
        viewer::Viewer,
    },
    words::{Dispatch, war},
};

pub fn plugin(app: &mut App) {
    // Before the stages as well, because a skip catches playback up between one frame and the next.
    app.add_systems(Update, change_viewer.in_set(Frame::Players))
        .add_systems(Update, change_viewer.in_set(Frame::Playback).after(Playing));
}

/// The authority. It may be a step ahead of what the table shows.
#[derive(Component)]
pub struct Game {
    record: Record,
    /// The campaign that this battle is part of, as it was when the battle began.
    campaign: Option<Box<CampaignSave>>,
    witness: Witness,
    view: BattleView<'static>,
    /// The computer's reasons, each with the number of events before it.
    remarks: Vec<(usize, Dispatch)>,
    revision: Revision,
    /// Between two people, the side that last raised the curtain, and the one that it waits for.
    at_the_screen: Option<Side>,
    curtain: Option<Side>,
}

/// Counts the changes to a game, so that an answer to an earlier state of it is known for one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision(u32);

impl Game {
    pub(super) fn open(record: Record, seats: &Seats, campaign: Option<Box<CampaignSave>>) -> (Self, Playback) {
        let battle = record.battle();
        let viewer = match seats.need_a_curtain(battle.position()) {
            true => Viewer::Onlooker,
            false => seats.viewer(battle.position(), battle.decision()),
        };
        let mut game = Self {
            witness: Witness::new(record.opening(), viewer),
            view: battle.seen_by(viewer).into_owned(),
            record,
            campaign,
            remarks: Vec::new(),
            revision: Revision::default(),
            at_the_screen: None,
            curtain: None,
        };
        let playback = game.told_to(viewer);
        (game, playback)
    }

    pub fn view(&self) -> &BattleView<'static> {
        &self.view
    }

    pub fn viewer(&self) -> Viewer {
        self.witness.viewer()
    }

    /// The side that must decide, and has yet to say that the other is not looking.
    pub fn curtain(&self) -> Option<Side> {
        self.curtain
    }

    pub fn raise_curtain(&mut self) {
        self.at_the_screen = self.curtain.take().or(self.at_the_screen);
    }

    /// Between two people at one screen, the view changes only once playback has caught up.
    pub fn is_seen_by_decider(&self) -> bool {
        self.view.decision().is_some_and(|decision| self.witness.viewer() == Viewer::Side(decision.side))
    }

    /// The number of events so far.
    pub fn history(&self) -> usize {
        self.record.events().len()
    }

    /// For the player to note down.
    pub fn seed(&self) -> u64 {
        self.record.battle().seed()
    }

    pub fn is_in_campaign(&self) -> bool {
        self.campaign.is_some()
    }

    /// What the map will make of the battle, once it is over.
    pub fn consequence(&self) -> Option<String> {
        let situation = self.campaign.as_ref()?.campaign.situation();
        let meeting = situation.meeting?;
        Some(match self.view.outcome()?.winner {
            Some(winner) => war::consequence(&situation.theatre, &meeting, winner),
            None => format!(
                "A draw is the attacker's loss. {}",
                war::consequence(&situation.theatre, &meeting, meeting.defending_side())
            ),
        })
    }

    /// There is none before the end, when there are no more secrets.
    pub fn finished(&self) -> Option<&Record> {
        self.view.outcome().map(|_| &self.record)
    }

    /// The cards that a person has put on top of the pack.
    pub fn stacked_cards(&self) -> Vec<Card> {
        self.record.battle().stacked_cards().collect()
    }

    pub fn restack(&mut self, change: impl FnOnce(&mut Dealer)) {
        self.change(|record| record.restack(change));
    }

    pub fn mark(&mut self) {
        self.record.mark();
    }

    pub fn standing(&self) -> &StandingOrders {
        &self.record.standing
    }

    pub fn change_standing<T>(&mut self, change: impl FnOnce(&mut StandingOrders) -> T) -> T {
        self.revision.0 += 1;
        change(&mut self.record.standing)
    }

    pub fn can_undo(&self) -> bool {
        self.record.can_undo()
    }

    pub fn undo(&mut self, playback: &mut Playback) -> bool {
        self.can_undo() && self.jump(playback, Record::undo)
    }

    pub fn change_rules(&mut self, rules: BattleRules, playback: &mut Playback) {
        self.jump(playback, |record| record.change_rules(rules));
    }

    /// Has the computer fight what is left, for both sides.
    pub fn resolve(&mut self, seats: &Seats, playback: &mut Playback) {
        self.jump(playback, |record| record.with_battle(|battle| play_on(battle, &seats.in_haste(), u64::MAX)));
    }

    /// With its campaign, if it has one.
    pub fn save(&self, seats: &Seats) -> Saved {
        let Some(mut save) = self.campaign.clone() else { return self.save_alone(seats) };
        if let Some(battle) = save.campaign.battle_mut() {
            battle.clone_from(&self.record);
        }
        save.battle_players = Some(seats.clone());
        Saved::Campaign(save)
    }

    pub fn save_alone(&self, seats: &Seats) -> Saved {
        self.alone(seats).into()
    }

    pub(super) fn alone(&self, seats: &Seats) -> Save {
        Save { players: seats.clone(), record: self.record.clone() }
    }

    #[cfg(test)]
    pub fn record(&self) -> &Record {
        &self.record
    }

    pub(super) fn serial_mut(&mut self) -> &mut Option<Serial> {
        self.campaign.as_mut().map_or(&mut self.record.serial, |save| &mut save.campaign.serial)
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    pub(super) fn is_where(&self, double: &Double) -> bool {
        *self.record.battle() == double.0
    }

    pub(super) fn remark(&mut self, line: Dispatch) {
        self.remarks.push((self.history(), line));
    }

    pub(super) fn change<T>(&mut self, work: impl FnOnce(&mut Record) -> T) -> T {
        let result = work(&mut self.record);
        self.view = self.record.battle().seen_by(self.witness.viewer()).into_owned();
        self.revision.0 += 1;
        result
    }

    /// What has happened since it was last asked.
    pub(super) fn news(&mut self) -> Vec<SeenEvent> {
        self.witness.follow(self.record.events())
    }

    /// A change that is shown at once, instead of being played.
    fn jump<T>(&mut self, playback: &mut Playback, work: impl FnOnce(&mut Record) -> T) -> T {
        let result = self.change(work);
        let history = self.history();
        self.remarks.retain(|&(at, _)| at < history);
        playback.become_other(self.told_to(self.witness.viewer()));
        result
    }

    fn told_to(&mut self, viewer: Viewer) -> Playback {
        self.witness = Witness::new(self.record.opening(), viewer);
        self.view = self.record.battle().seen_by(viewer).into_owned();
        Playback::after(self.witness.position(), &self.news(), &self.remarks, self.view.caption())
    }
}

/// A copy of a battle, with its cards and dice to come, that can be played on ahead. It shows only a decider's view.
pub(super) struct Double(Battle);

impl Double {
    pub fn of(game: &Save) -> Self {
        Self(game.record.battle().clone())
    }

    pub fn deciders_view(&self) -> Option<BattleView<'_>> {
        Some(self.0.seen_by(Viewer::Side(self.0.decision()?.side)))
    }

    /// There is none while somebody must decide, or once the battle is over.
    pub fn run_a_stage(&mut self) -> Option<StageKind> {
        let kind = self.0.stage()?;
        self.change(|battle| battle.run_stage(kind)).then_some(kind)
    }

    pub fn command(&mut self, command: Command) -> Result<(), Refusal> {
        self.change(|battle| battle.command(command))
    }

    /// A record takes these from its battle too, so the two stay equal.
    fn change<T>(&mut self, work: impl FnOnce(&mut Battle) -> T) -> T {
        let result = work(&mut self.0);
        self.0.take_events();
        self.0.take_commands();
        result
    }
}

fn change_viewer(mut tables: Query<(&mut Game, &Players, &Inbox, &mut Playback)>) {
    for (mut game, players, inbox, mut playback) in tables.iter_mut().filter(|(.., playback)| playback.is_caught_up()) {
        let position = game.view.position();
        let (viewer, stranger) = match players.seats.viewer(position, game.view.decision()) {
            Viewer::Side(side) if game.at_the_screen != Some(side) && players.seats.need_a_curtain(position) => {
                (Viewer::Onlooker, Some(side))
            }
            viewer => (viewer, None),
        };
        // Nobody need come to the screen for a standing order.
        let curtain = stranger.filter(|_| inbox.0.is_empty() && players.human_decides(&game));
        if curtain != game.curtain {
            game.curtain = curtain;
        }
        if viewer != game.witness.viewer() {
            playback.become_other(game.told_to(viewer));
        }
    }
}
