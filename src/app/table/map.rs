//! A campaign's map is a table too, with a game and a playback of its own kind.

use bevy::prelude::*;

use super::stages::StageSet;
use crate::{
    ai::{Player, Seats},
    app::{
        base::{
            awake::{Awake, Waking},
            markers::Held,
            messages::Notice,
        },
        playback::MapPlayback,
    },
    content::save::{CampaignSave, Saved},
    lab::play_on,
    rules::{
        campaign::{Campaign, CampaignCommand, CampaignQuestion, CampaignRefusal, CampaignView},
        record::Serial,
        sequence::StageKind,
        setup::BattleRules,
    },
};

pub fn plugin(app: &mut App) {
    for kind in [StageKind::Draw, StageKind::Orders, StageKind::Combat, StageKind::End] {
        app.add_systems(Update, run_stage(kind).in_set(StageSet(kind)));
    }
    app.add_systems(Last, wake_for_maps.in_set(Waking));
}

pub fn map_table(save: CampaignSave) -> impl Bundle {
    let playback = MapPlayback::at_end_of(&save.campaign);
    let game = MapGame { campaign: save.campaign, seats: save.players, resolves_battles: false };
    (playback, game, Notice::default())
}

#[derive(Component)]
pub struct MapGame {
    campaign: Campaign,
    pub seats: Seats,
    /// Battles are resolved at once, without asking.
    pub resolves_battles: bool,
}

impl MapGame {
    pub fn view(&self) -> CampaignView<'_> {
        self.campaign.view()
    }

    /// What a person is being asked.
    pub fn question(&self) -> Option<CampaignQuestion> {
        let (side, question) = self.campaign.decision()?;
        (self.seats.sides[side] == Player::Human).then_some(question)
    }

    /// The number of events so far.
    pub fn history(&self) -> usize {
        self.campaign.events().len()
    }

    pub fn seed(&self) -> u64 {
        self.campaign.seed()
    }

    /// As `Game::finished`.
    pub fn finished(&self) -> Option<&Campaign> {
        self.campaign.situation().outcome.map(|_| &self.campaign)
    }

    pub fn command(&mut self, command: CampaignCommand, playback: &mut MapPlayback) -> Result<(), CampaignRefusal> {
        self.campaign.command(command).inspect(|()| playback.follow(&self.campaign))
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
        match decider.and_then(|player| player.choose_on_map(self.view())) {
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
            if is_ready && game.view().stage() == Some(kind) && game.question().is_none() {
                game.go_on(kind);
                playback.follow(&game.campaign);
            }
        }
    }
}

fn wake_for_maps(maps: Query<(&MapPlayback, Option<&MapGame>), Without<Held>>, mut awake: ResMut<Awake>) {
    for (playback, game) in &maps {
        let is_waiting = game.is_none_or(|game| {
            let awaits_battle = game.view().contact().is_some() && !game.resolves_battles;
            game.view().stage().is_none() || game.question().is_some() || awaits_battle
        });
        let is_at_rest = playback.is_paused || (playback.is_caught_up() && is_waiting);
        if !is_at_rest {
            awake.keep();
        }
    }
}
