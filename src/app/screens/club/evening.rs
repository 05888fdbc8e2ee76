//! The programme that is being given, and the tables of each stop.

use bevy::prelude::*;

use crate::{
    ai::{Player, Seats},
    app::{
        base::{markers::ClubNight, messages::Toast, states::Screen},
        dialogs::add_stop::Snapshot,
        navigation::{Arrival, GoTo, Luggage, WayBack},
        playback::Playback,
        screens::{
            lab::Experiment,
            range::{Gunnery, range},
        },
        table::{Game, table},
    },
    content::{
        Library, Problems, Start,
        programme::{Programme, Shoot, Show, Stop},
        save::{Save, Saved},
    },
    lab::{Comparison, Practice, Staging, play_on},
    launch::fresh_seed,
};

/// It outlasts the screen, so that the presenter can leave and come back to the same place.
#[derive(Resource)]
pub struct Evening {
    pub programme: Programme,
    /// Of each stop.
    pub headings: Vec<String>,
    pub at: usize,
    /// Which of the stop's shots is on show.
    pub shot: usize,
    /// The stops made so far.
    pub visits: usize,
    /// Spent at this stop, or on this shot, at normal speed.
    pub seconds: f32,
    pub is_paused: bool,
    pub(super) scene: Scene,
    /// The stop's battles as they stood when the presenter left them, from the left.
    parked: Vec<Save>,
}

/// What a stop has come to, apart from its tables.
#[derive(Default)]
pub(super) struct Scene {
    pub caption: String,
    pub seed: u64,
    pub stagings: Vec<Option<Staging>>,
    pub experiment: Option<Experiment>,
    /// It is shown on its own screen, after a page with its caption.
    pub campaign: Option<Saved>,
}

/// A table's place on the screen, from the left.
#[derive(Component, Clone, Copy)]
pub struct Exhibit(pub usize);

pub fn way_back() -> WayBack {
    WayBack::new("Back to the tour", GoTo::screen(Screen::CLUB))
}

fn regulars() -> Seats {
    Seats::new(Player::Regular, Player::Regular)
}

impl Evening {
    fn of(programme: Programme) -> Self {
        Self {
            headings: programme.stops.iter().map(|stop| stop.heading(Library::built_in())).collect(),
            programme,
            at: 0,
            shot: 0,
            visits: 1,
            seconds: 0.0,
            is_paused: false,
            scene: default(),
            parked: Vec::new(),
        }
    }

    pub fn stop(&self) -> &Stop {
        &self.programme.stops[self.at]
    }

    /// The screen must then be opened again.
    pub(super) fn turn_to(&mut self, at: usize) {
        self.at = at;
        self.shot = 0;
        self.visits += 1;
        self.seconds = 0.0;
        self.parked.clear();
    }

    fn lay(&mut self) -> Result<Arrival, Problems> {
        let library = Library::built_in();
        let stop = self.stop().clone();
        let seed = if self.parked.is_empty() { stop.seed.unwrap_or_else(fresh_seed) } else { self.scene.seed };
        self.scene = Scene { caption: stop.caption.clone(), seed, ..default() };
        let mut usual_caption = String::new();
        let mut arrival = Arrival::default();
        match &stop.show {
            Show::Text => {}
            Show::Shot { outcomes, .. } => {
                let Shoot { gun, range: cells, cards } = stop.shoot(library)?;
                let by_cards = (!cards.is_empty()).then_some(Staging::Cards(cards));
                let by_outcomes: Vec<_> = outcomes.iter().map(|&outcome| Some(Staging::Outcome(outcome))).collect();
                self.scene.stagings = if outcomes.is_empty() { vec![by_cards] } else { by_outcomes };
                usual_caption = gun.summary.clone();
                let key = stop.choices.gun.clone().unwrap_or_else(|| gun.id.clone());
                let (mut playback, mut gunnery, notice) = range(&key, Practice::new(gun, seed)?.at_range(cells));
                gunnery.show_shot(&mut playback, self.scene.stagings[self.shot].clone());
                arrival = Arrival::with((playback, gunnery, notice, Exhibit(0)));
            }
            Show::Lab { question, games } => {
                let start = |choices: &_| library.start(&stop.battle, choices);
                let comparison = Comparison::of(
                    question.clone(),
                    start,
                    &stop.choices,
                    &regulars(),
                    stop.seed.unwrap_or(1),
                    (*games).into(),
                )?;
                self.scene.experiment = Some(Experiment::begin(comparison));
            }
            Show::Battle { .. } | Show::Pair { .. } => {
                let starts = stop.starts(library)?;
                usual_caption = match &starts[..] {
                    [start] => start.rules().ruleset.summary,
                    _ => format!("{}, twice over, from seed {seed}.", starts[0].billing().0),
                };
                for (place, start) in starts.iter().enumerate() {
                    match self.parked.get(place).cloned().map_or_else(|| begun(&stop, start, seed), Saved::from) {
                        Saved::Battle(save) => arrival = arrival.and((table(*save), Exhibit(place))),
                        campaign => self.scene.campaign = Some(campaign),
                    }
                }
            }
        }
        if self.scene.caption.is_empty() {
            self.scene.caption = usual_caption;
        }
        Ok(arrival)
    }
}

fn begun(stop: &Stop, start: &Start, seed: u64) -> Saved {
    let mut game = start.game(regulars(), seed, stop.seed.is_none());
    // Or a visitor's play would be kept in place of the game that the stop was made from.
    *game.serial_mut() = None;
    if let (Saved::Battle(save), &Show::Battle { after: after @ 1.. }) = (&mut game, &stop.show) {
        save.record.with_battle(|battle| play_on(battle, &save.players, after.into()));
    }
    game
}

/// Keeps the stop's battles as they stand. One that a visitor has taken over goes back to the computer.
pub(super) fn park(world: &mut World) {
    let mut games: Vec<_> =
        world.query::<(&Exhibit, &Game)>().iter(world).map(|(at, game)| (at.0, game.save_alone(&regulars()))).collect();
    games.sort_by_key(|&(place, _)| place);
    let Some(mut evening) = world.get_resource_mut::<Evening>() else { return };
    for (place, game) in games {
        let Saved::Battle(save) = game else { continue };
        match evening.parked.get_mut(place) {
            Some(parked) => *parked = *save,
            None => evening.parked.push(*save),
        }
    }
}

pub(super) fn open(world: &mut World, luggage: Luggage) -> Option<Arrival> {
    match luggage {
        Luggage::Programme(programme) => world.insert_resource(Evening::of(*programme)),
        // A visitor may have played on.
        _ if !world.get_resource::<Evening>()?.parked.is_empty() => park(world),
        _ => {}
    }
    world.insert_resource(ClubNight(true));
    // A stop whose file has gone since it was tried is only a page, and the evening goes on.
    let laid = world.resource_mut::<Evening>().lay();
    Some(laid.map_err(|problems| world.insert_resource(Toast::trouble(problems.to_string()))).unwrap_or_default())
}

/// The stop with the seed that it has had. A battle alone is taken from where it stands.
pub(super) fn snapshot(world: &mut World) -> Result<Snapshot, String> {
    let game = world.query::<&Game>().single(world).ok().map(|game| game.save_alone(&regulars()));
    let evening = world.resource::<Evening>();
    let name = evening.headings[evening.at].clone();
    let caption = evening.stop().caption.clone();
    match game.or(evening.scene.campaign.clone()) {
        Some(game) => Snapshot::of_game(game).map(|it| Snapshot { name, stop: Stop { caption, ..it.stop }, ..it }),
        None => {
            let seed =
                matches!(evening.stop().show, Show::Pair { .. } | Show::Shot { .. }).then_some(evening.scene.seed);
            Ok(Snapshot {
                name,
                stop: Stop { seed: seed.or(evening.stop().seed), ..evening.stop().clone() },
                enclosure: None,
            })
        }
    }
}

/// Puts the stop's shot on its table afresh.
pub(super) fn fire_again(world: &mut World) {
    let mut evening = world.resource_mut::<Evening>();
    evening.seconds = 0.0;
    let staging = evening.scene.stagings.get(evening.shot).cloned().flatten();
    for (mut gunnery, mut playback) in world.query::<(&mut Gunnery, &mut Playback)>().iter_mut(world) {
        gunnery.show_shot(&mut playback, staging.clone());
    }
}
