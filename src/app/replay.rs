//! A replay is a table that shows a game's events again, from any point.

use bevy::prelude::*;

use super::{
    Frame,
    campaign::MapPlayback,
    playback::Playback,
    redraw::Awake,
    screens::{Screen, lay, show_game},
    table::Held,
};
use crate::{
    content::save::{CampaignSave, Save, Saved},
    launch::fresh_seed,
    review::{self, Moment, Review, TurningPoint},
    rules::{
        campaign::{CampaignEvent, PastBattle},
        event::Event,
        record::Record,
        sequence::Caption,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, run_on.in_set(Frame::Stages));
}

#[derive(Component)]
pub struct Replay {
    pub game: Saved,
    pub origin: Origin,
    pub strength: Vec<Moment>,
    pub turning_points: Vec<TurningPoint>,
    /// The events that have been shown, or are being.
    pub cursor: usize,
    /// A point to jump to.
    pub sought: Option<usize>,
}

/// What leaving a replay goes back to.
#[derive(Clone)]
pub enum Origin {
    Game(Saved),
    /// The replay of this campaign, at this point.
    Campaign(Saved, usize),
}

impl Command for Origin {
    type Out = ();

    fn apply(self, world: &mut World) {
        match self {
            Origin::Game(game) => show_game(game).apply(world),
            Origin::Campaign(war, point) => show_replay(war.clone(), war, point).apply(world),
        }
    }
}

pub fn show_replay(game: Saved, origin: Saved, from: usize) -> impl Command<Out = ()> {
    show(game, Origin::Game(origin), from)
}

fn show(game: Saved, origin: Origin, from: usize) -> impl Command<Out = ()> {
    move |world: &mut World| {
        let (table, strength, turning_points) = match &game {
            Saved::Battle(save) => {
                let Review { strength, turning_points, .. } = Review::of(&save.record);
                (lay(world, Screen::Replay, Playback::still(save.record.opening())), strength, turning_points)
            }
            Saved::Campaign(save) => {
                let map = MapPlayback::after(save.campaign.situation().theatre.clone(), &[]);
                (lay(world, Screen::Replay, map), review::strength_in_campaign(&save.campaign), Vec::new())
            }
        };
        world.entity_mut(table).insert(Replay {
            game,
            origin,
            strength,
            turning_points,
            cursor: 0,
            sought: Some(from),
        });
    }
}

impl Replay {
    /// Goes from a campaign's replay into that of one of its battles.
    pub fn show_battle(&self, battle: &PastBattle) -> impl Command<Out = ()> + use<> {
        let save = Save { players: self.game.players().clone(), record: Record::clone(&battle.record) };
        show(save.into(), Origin::Campaign(self.game.clone(), battle.at), 0)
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
            Saved::Battle(save) => begins_something(&save.record.events()[index]),
            Saved::Campaign(save) => matches!(save.campaign.events()[index], CampaignEvent::Card { .. }),
        };
        match is_forward {
            true => (self.cursor + 1..self.length()).find(is_stop).unwrap_or(self.length()),
            false => (0..self.cursor).rfind(is_stop).unwrap_or(0),
        }
    }

    /// The game from the cursor on, with fresh cards and dice.
    pub fn branch(&self) -> Option<Saved> {
        let (players, seed) = (self.game.players().clone(), fresh_seed());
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
        let (now, next) = (replay.cursor, replay.neighbour(true));
        let cursor = match (&replay.game, playbacks, sought) {
            (Saved::Battle(save), (Some(mut playback), _), Some(point)) => {
                let events = &save.record.events()[..point];
                playback.become_other(Playback::after(save.record.opening(), events, caption(&save.record, point)));
                point
            }
            (Saved::Campaign(save), (_, Some(mut map)), Some(point)) => {
                map.become_other(MapPlayback::after(
                    save.campaign.situation().theatre.clone(),
                    &save.campaign.events()[..point],
                ));
                point
            }
            _ if is_held || now == next => continue,
            (Saved::Battle(save), (Some(mut playback), _), _) if playback.is_caught_up() && playback.is_running() => {
                let events = &save.record.events()[now..next];
                let is_card = matches!(
                    events[0],
                    Event::Card { .. } | Event::Cut(_) | Event::Activate { .. } | Event::Rules { .. }
                );
                let caption = if is_card { caption(&save.record, next) } else { playback.caption().clone() };
                playback.enqueue(events, caption, 0);
                next
            }
            (Saved::Campaign(save), (_, Some(mut map)), _) if map.is_caught_up() && !map.is_paused => {
                map.follow_events(&save.campaign.events()[..next]);
                next
            }
            _ => continue,
        };
        replay.cursor = cursor;
        awake.keep();
    }
}
