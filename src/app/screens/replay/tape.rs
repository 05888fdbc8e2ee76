//! A replay is a table that shows a game's events again, from any point.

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
        view::Witness,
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
    /// For a battle: it has seen the events up to the cursor.
    witness: Option<Witness>,
}

pub fn open(_: &mut World, luggage: Luggage) -> Option<Arrival> {
    let Luggage::Replay(game, from) = luggage else { return None };
    let replay = |game, strength, turning_points| Replay {
        game,
        strength,
        turning_points,
        cursor: 0,
        sought: Some(from),
        witness: None,
    };
    Some(match &game {
        Saved::Battle(save) => {
            let Review { strength, turning_points, .. } = Review::of(&save.record);
            let playback = Playback::still(witness_of(save).position());
            Arrival::with((playback, replay(game, strength, turning_points)))
        }
        Saved::Campaign(save) => {
            let strength = review::strength_in_campaign(&save.campaign);
            let playback = MapPlayback::after(save.campaign.situation().theatre.clone(), &[]);
            Arrival::with((playback, replay(game, strength, Vec::new())))
        }
    })
}

/// A battle that is not over is replayed with its secrets kept.
fn witness_of(save: &Save) -> Witness {
    let battle = save.record.battle();
    let viewer = match battle.outcome() {
        Some(_) => Viewer::Umpire,
        None => save.players.viewer(battle.position(), battle.decision()),
    };
    Witness::new(save.record.opening(), viewer)
}

impl Replay {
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
        let players = self.game.players().clone();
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
        let Replay { game, witness, .. } = &mut *replay;
        let cursor = match (&*game, playbacks, sought) {
            (Saved::Battle(save), (Some(mut playback), _), Some(point)) => {
                let witness = witness.insert(witness_of(save));
                let opening = witness.position();
                let seen = witness.follow(&save.record.events()[..point]);
                playback.become_other(Playback::after(opening, &seen, &[], caption(&save.record, point)));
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
                let Some(witness) = witness else { continue };
                let events = save.record.events();
                let is_card = matches!(
                    events[now],
                    Event::Card { .. } | Event::Cut(_) | Event::Activate { .. } | Event::Rules { .. }
                );
                let caption = if is_card { caption(&save.record, next) } else { playback.caption().clone() };
                playback.enqueue(&witness.follow(&events[..next]), caption, 0);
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
