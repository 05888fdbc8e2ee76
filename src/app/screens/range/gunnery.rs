//! The gunnery range is a table with a gun and targets, and no game.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::{
    app::{
        base::{awake::Awake, frame::Frame, markers::Held, messages::Notice},
        playback::{Playback, ShotScene},
        scene::FallOfShot,
    },
    lab::{Practice, Scoresheet, Staging},
    rules::{board::Cell, event::Event, gun::Shot, view::Witness, viewer::Viewer},
};

const QUICK_SHOTS_A_SECOND: f32 = 25.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, serve_the_gun.in_set(Frame::Stages));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Firing {
    Ceased,
    /// At this cell, or at the next target.
    Once(Option<Cell>),
    /// This many more, with no cards shown.
    Quickly(u32),
    WithoutEnd,
}

#[derive(Component)]
pub struct Gunnery {
    pub practice: Practice,
    /// The key of the deck in the gun.
    pub loaded: String,
    pub firing: Firing,
    pub sheets: BTreeMap<String, Scoresheet>,
    /// It is scored only once it has been seen.
    in_flight: Option<Shot>,
    /// For the next shot, which is then not scored.
    staging: Option<Staging>,
    pub last_shot: Option<Shot>,
}

pub fn range(key: &str, practice: Practice) -> (Playback, Gunnery, Notice) {
    let playback = Playback::still(practice.position());
    let gunnery = Gunnery {
        practice,
        loaded: key.into(),
        firing: Firing::Ceased,
        sheets: default(),
        in_flight: None,
        staging: None,
        last_shot: None,
    };
    (playback, gunnery, Notice::None)
}

impl Gunnery {
    fn score(&mut self) {
        if let Some(shot) = self.in_flight.take() {
            self.sheets.entry(self.loaded.clone()).or_default().enter(&shot);
        }
    }

    /// Changes the range, with any shot in the air counted first.
    pub fn change<T>(&mut self, playback: &mut Playback, work: impl FnOnce(&mut Self) -> T) -> T {
        self.score();
        let result = work(self);
        playback.become_other(Playback::still(self.practice.position()));
        result
    }

    /// Fires once, with everybody back on his feet.
    pub fn show_shot(&mut self, playback: &mut Playback, staging: Option<Staging>) {
        self.change(playback, |it| it.staging = staging);
        self.firing = Firing::Once(None);
    }

    fn fire(&mut self, playback: &mut Playback, at: Option<Cell>) -> Result<Vec<Event>, String> {
        playback.is_staged = self.staging.is_some();
        let events = match self.staging.take() {
            Some(staging) => self.practice.stage(playback.shown(), &staging)?,
            None => self.practice.fire(playback.shown(), at)?,
        };
        self.last_shot =
            events.iter().find_map(|event| if let Event::Shot(shot) = event { Some(shot.clone()) } else { None });
        self.in_flight = self.last_shot.clone().filter(|_| !playback.is_staged);
        Ok(events)
    }
}

fn serve_the_gun(
    mut tables: Query<(Entity, &mut Gunnery, &mut Playback, &mut Notice), Without<Held>>,
    mut falls: MessageWriter<FallOfShot>,
    mut awake: ResMut<Awake>,
) {
    for (table, mut gunnery, mut playback, mut notice) in &mut tables {
        if playback.is_caught_up() || playback.awaits_going_on() {
            gunnery.score();
        }
        if !playback.is_caught_up() {
            continue;
        }
        let position = playback.shown();
        if position
            .scenario()
            .unit_ids()
            .any(|id| 2 * position.unit(id).strength.0 <= position.spec(id).kind.strength.0)
        {
            gunnery.change(&mut playback, |_| ());
        }
        let mut fire = || match gunnery.firing {
            Firing::Ceased => Ok(()),
            Firing::Quickly(left) => {
                let now = ((playback.tick * QUICK_SHOTS_A_SECOND).ceil() as u32).min(left);
                gunnery.firing = if left > now { Firing::Quickly(left - now) } else { Firing::Ceased };
                (0..now).try_for_each(|_| {
                    gunnery.fire(&mut playback, None)?;
                    let scene = gunnery.in_flight.as_ref().and_then(|shot| ShotScene::new(shot, playback.shown()));
                    falls.write_batch(scene.map(|scene| FallOfShot { table, scene }));
                    gunnery.score();
                    Ok(())
                })
            }
            firing @ (Firing::Once(_) | Firing::WithoutEnd) => {
                let at = if let Firing::Once(at) = firing { at } else { None };
                gunnery.firing = if firing == Firing::WithoutEnd { firing } else { Firing::Ceased };
                let events = gunnery.fire(&mut playback, at)?;
                let caption = playback.caption().clone();
                let seen = Witness::new(playback.shown().clone(), Viewer::Umpire).follow(&events);
                playback.enqueue(&seen, caption, 0);
                Ok::<(), String>(())
            }
        };
        if let Err(refusal) = fire() {
            *notice = Notice::Trouble(refusal);
            gunnery.firing = Firing::Ceased;
        }
        if gunnery.firing != Firing::Ceased && playback.is_running() {
            awake.keep();
        }
    }
}
