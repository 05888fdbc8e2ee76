//! A replay is a table that shows a game's events again, from any point.

use std::ops::Range;

use bevy::prelude::*;

use crate::{
    app::{
        base::{awake::Awake, frame::Frame, markers::Held, states::Screen},
        navigation::{Arrival, GoTo, Luggage, WayBack},
        playback::{MapPlayback, Playback},
    },
    content::save::{CampaignSave, Save, Saved},
    launch::fresh_seed,
    review::{self, Moment, Review, TurningPoint},
    rules::{
        campaign::{CampaignEvent, PastBattle},
        event::Event,
        record::Record,
        sequence::Caption,
        view::{SeenEvent, Witness},
        viewer::Viewer,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, run_on.in_set(Frame::Stages));
}

#[derive(Component)]
pub struct Replay {
    pub game: Saved,
    pub strength: Vec<Moment>,
    pub turning_points: Vec<TurningPoint>,
    /// The events that have been shown, or are being.
    pub cursor: usize,
    /// A point to jump to.
    pub sought: Option<usize>,
    pub viewer: Viewer,
    /// All that the viewer may see of a battle's events.
    seen: Vec<SeenEvent>,
}

pub fn open(_: &mut World, luggage: Luggage) -> Option<Arrival> {
    let Luggage::Replay(game, from) = luggage else { return None };
    let mut replay = Replay {
        game,
        strength: Vec::new(),
        turning_points: Vec::new(),
        cursor: 0,
        sought: None,
        viewer: Viewer::Umpire,
        seen: Vec::new(),
    };
    Some(match &replay.game {
        Saved::Battle(save) => {
            let playback = Playback::still(save.record.opening());
            replay.watch_as(first_viewer(save));
            Arrival::with((playback, Replay { sought: Some(from), ..replay }))
        }
        Saved::Campaign(save) => {
            let strength = review::strength_in_campaign(&save.campaign);
            let playback = MapPlayback::after(&save.campaign, 0);
            Arrival::with((playback, Replay { sought: Some(from), strength, ..replay }))
        }
    })
}

/// A battle that is not over is replayed with its secrets kept.
fn first_viewer(save: &Save) -> Viewer {
    let battle = save.record.battle();
    match battle.outcome() {
        Some(_) => Viewer::Umpire,
        None if save.players.need_a_curtain(battle.position()) => Viewer::Onlooker,
        None => save.players.viewer(battle.position(), battle.decision()),
    }
}

impl Replay {
    /// Whether it is of a battle that had markers, and is over.
    pub fn may_be_watched_as_anybody(&self) -> bool {
        matches!(&self.game, Saved::Battle(save) if save.record.battle().position().scenario().has_markers())
            && self.game.is_over()
    }

    pub fn watch_as(&mut self, viewer: Viewer) {
        let Saved::Battle(save) = &self.game else { return };
        let events = save.record.events();
        self.seen = Witness::new(save.record.opening(), viewer).follow(events);
        let review = Review::as_seen(&save.record.opening(), &self.seen, events.len());
        self.strength = review.strength;
        self.turning_points = review.turning_points;
        self.viewer = viewer;
        self.sought = Some(self.cursor);
    }

    /// From a campaign's replay into that of one of its battles.
    pub fn to_battle(&self, battle: &PastBattle) -> GoTo {
        let save = Save { players: self.game.players().clone(), record: Record::clone(&battle.record) };
        let way_back = WayBack::new("Back to the map", GoTo::replay(self.game.clone(), battle.at, self.game.clone()));
        GoTo::screen(Screen::REPLAY).with(Luggage::Replay(save.into(), 0)).returning(way_back)
    }

    pub fn length(&self) -> usize {
        match &self.game {
            Saved::Battle(save) => save.record.events().len(),
            Saved::Campaign(save) => save.campaign.events().len(),
        }
    }

    /// The next point, or the last, at which a card is about to turn or a unit to be given an order.
    pub fn neighbour(&self, is_forward: bool) -> usize {
        let is_stop = |&index: &usize| match &self.game {
            Saved::Battle(_) => self.seen_in(index..index + 1).iter().any(|it| begins_something(it.event())),
            Saved::Campaign(save) => matches!(save.campaign.events()[index], CampaignEvent::Card { .. }),
        };
        match is_forward {
            true => (self.cursor + 1..self.length()).find(is_stop).unwrap_or(self.length()),
            false => (0..self.cursor).rfind(is_stop).unwrap_or(0),
        }
    }

    fn seen_in(&self, events: Range<usize>) -> &[SeenEvent] {
        let place = |event| self.seen.partition_point(|it| it.at() < event);
        &self.seen[place(events.start)..place(events.end)]
    }

    /// The game from the cursor on, with fresh cards and dice.
    pub fn branch(&self) -> Option<Saved> {
        let mut players = self.game.players().clone();
        players.is_honest = false;
        let seed = fresh_seed();
        Some(match &self.game {
            Saved::Battle(save) => {
                Save { players, record: save.record.rewound_to(self.cursor)?.with_other_luck(seed) }.into()
            }
            Saved::Campaign(save) => Saved::Campaign(Box::new(CampaignSave::new(
                players,
                save.campaign.rewound_to(self.cursor)?.with_other_luck(seed),
            ))),
        })
    }
}

fn begins_something(event: &Event) -> bool {
    use Event::*;
    matches!(
        event,
        Card { unit: None, .. }
            | Cut(_)
            | Activate { .. }
            | Move { .. }
            | Volley { .. }
            | Fusillade { .. }
            | Shot(_)
            | Charge { .. }
            | Reveal { .. }
            | Rules { .. }
    )
}

fn caption(record: &Record, events: usize) -> Caption {
    record.rewound_to(events).map_or_else(|| Caption::new("Replay", ""), |then| then.battle().caption())
}

fn run_on(
    mut tables: Query<(&mut Replay, AnyOf<(&mut Playback, &mut MapPlayback)>, Has<Held>)>,
    mut awake: ResMut<Awake>,
) {
    for (mut replay, playbacks, is_held) in &mut tables {
        let sought = replay.sought.take().map(|point| point.min(replay.length()));
        let now = replay.cursor;
        let next = replay.neighbour(true);
        let cursor = match (&replay.game, playbacks, sought) {
            (Saved::Battle(save), (Some(mut playback), _), Some(point)) => {
                playback.become_other(Playback::after(
                    save.record.opening(),
                    replay.seen_in(0..point),
                    &[],
                    caption(&save.record, point),
                ));
                point
            }
            (Saved::Campaign(save), (_, Some(mut map)), Some(point)) => {
                map.become_other(MapPlayback::after(&save.campaign, point));
                point
            }
            _ if is_held || now == next => continue,
            (Saved::Battle(save), (Some(mut playback), _), _) if playback.is_caught_up() && playback.is_running() => {
                let seen = replay.seen_in(now..next);
                let is_card = matches!(
                    seen.first().map(SeenEvent::event),
                    Some(Event::Card { .. } | Event::Cut(_) | Event::Activate { .. } | Event::Rules { .. })
                );
                let caption = if is_card { caption(&save.record, next) } else { playback.caption().clone() };
                playback.enqueue(seen, caption, 0);
                next
            }
            (Saved::Campaign(save), (_, Some(mut map)), _) if map.is_caught_up() && !map.is_paused => {
                map.follow_as_far_as(&save.campaign, next);
                next
            }
            _ => continue,
        };
        replay.cursor = cursor;
        awake.keep();
    }
}
