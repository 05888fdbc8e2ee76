//! Random boards, armies and options, and the list of battles that property tests play.

use std::sync::Arc;

use rayon::prelude::*;

use super::kit::{At, Sketch};
use crate::{
    ai::{Player, Seats},
    content::{
        Choices, Library,
        quick::{BattleSize, MissionChoice, MissionKind, Period, QuickBattle},
    },
    rules::{
        battle::Battle,
        command::Command,
        dealer::Generator,
        options::{OptionKind, OptionSpec},
        setup::{Directive, Setup},
        side::Side,
    },
};

pub fn one_of<T: Clone>(luck: &mut Generator, all: &[T]) -> T {
    all[luck.below(all.len())].clone()
}

fn any_value(luck: &mut Generator, spec: &OptionSpec) -> String {
    match spec.kind {
        OptionKind::Choice(words) => one_of(luck, words).into(),
        OptionKind::Number { min, max, .. } | OptionKind::Based { min, max, .. } | OptionKind::Derived { min, max } => {
            (min + luck.below((max - min + 1) as usize) as i16).to_string()
        }
    }
}

/// A third of the ruleset's options at any value allowed, in a battle of up to 12 rounds.
fn any_choices(luck: &mut Generator, ruleset: &str) -> Choices {
    let library = Library::built_in();
    let mut options = Vec::new();
    for spec in library.rulesets[ruleset].ruleset.sequence.all_options() {
        if luck.below(3) == 0 {
            options.push((spec.key.into(), any_value(luck, spec)));
        }
    }
    options.push(("rounds".into(), (1 + luck.below(12)).to_string()));
    let gun = one_of(luck, &library.guns.keys().collect::<Vec<_>>());
    Choices { ruleset: Some(ruleset.into()), gun: Some(gun.clone()), options, ..Choices::default() }
}

/// Hexes for an even seed and squares for an odd one.
pub fn sketch(seed: u64, ruleset: &str) -> Sketch {
    let luck = &mut Generator::new(seed, 1000);
    let columns = 4 + luck.below(7) as i8;
    let rows = 4 + luck.below(5) as i8;
    let mut sketch = Sketch::sized(["hex", "square"][seed as usize % 2], columns, rows);
    let letters = one_of(luck, &["......:RWVEBFM~X", "..RRRRVBW", ".........W", ".~X.WM"]).as_bytes();
    let heights: &[u8] = one_of(luck, &[&[0][..], &[0, 0, 1], &[0, 0, 1, 1, 2, 3]]);
    let mut free: Vec<At> = (0..rows).flat_map(|row| (0..columns).map(move |column| [column, row])).collect();
    for &at in &free {
        sketch = sketch.ground(one_of(luck, letters).into(), &[at]).height(one_of(luck, heights), &[at]);
    }
    for side in Side::BOTH {
        for index in 0..2 + luck.below(6) {
            let at = free.swap_remove(luck.below(free.len()));
            sketch = sketch.ground(one_of(luck, &['.', 'R', 'R', 'W', 'E']), &[at]);
            let ability = 1 + luck.below(5) as u8;
            if index == 0 {
                sketch = sketch.chief(side, ability, at);
                continue;
            }
            let leader = sketch.piece_count();
            sketch = match luck.below(4) {
                0 => any_troops(luck, sketch.subordinate(side, ability, at), side, at)
                    .with(&format!("leader = {leader}")),
                1 => any_troops(luck, sketch, side, at).brigaded(),
                _ => any_troops(luck, sketch, side, at),
            };
        }
    }
    for _ in 0..luck.below(3) {
        let at = free.swap_remove(luck.below(free.len()));
        sketch = sketch.ground('V', &[at]).objective(at, 1 + luck.below(20) as u8);
    }
    let Choices { gun, options, .. } = any_choices(luck, ruleset);
    options.iter().fold(sketch.ruleset(ruleset).gun(&gun.unwrap()), |sketch, (key, value)| sketch.set(key, value))
}

fn any_troops(luck: &mut Generator, sketch: Sketch, side: Side, at: At) -> Sketch {
    let kinds = [
        ("infantry", 3),
        ("rifles", 3),
        ("cavalry", 2),
        ("gun", 1),
        ("light-foot", 1),
        ("warriors", 2),
        ("camelry", 2),
        ("machine-gun", 1),
    ];
    let (kind, drills) = one_of(luck, &kinds);
    sketch
        .unit(side, kind, at)
        .with(&format!("formation = '{}'", one_of(luck, &["line", "column", "square"][..drills])))
        .with(&format!("quality = '{}'", one_of(luck, &["poor", "average", "elite"])))
        .with(&format!("strength = {}", 1 + luck.below(8)))
}

/// A random battle with some of everything that a mission can have, on ground that makes it awkward.
/// It is drawn again until `check` would pass it.
fn mission_sketch(seed: u64, ruleset: &str) -> Sketch {
    let luck = &mut Generator::new(seed, 1002);
    loop {
        let columns = 9 + luck.below(5) as i8;
        let rows = 4 + luck.below(4) as i8;
        let mut sketch = Sketch::sized(["hex", "square"][seed as usize % 2], columns, rows);
        let cells = || (0..rows).flat_map(|row| (0..columns).map(move |column| [column, row]));
        for at in cells() {
            sketch = sketch.ground(if at[1] == 1 { 'R' } else { one_of(luck, b"......RWWWVEM").into() }, &[at]);
        }
        let mut lines = Vec::new();
        for side in Side::BOTH {
            let mut free: Vec<At> =
                cells().filter(|at| if side == Side::Red { at[0] < 3 } else { at[0] >= columns - 3 }).collect();
            let mut take = |luck: &mut Generator| free.swap_remove(luck.below(free.len()));
            let anywhere = |luck: &mut Generator| [luck.below(columns as usize), luck.below(rows as usize)];
            sketch = sketch.chief(side, 1 + luck.below(5) as u8, take(luck));
            for _ in 0..2 + luck.below(2) {
                let at = take(luck);
                let is_late = luck.below(4) == 0;
                let leader = (is_late && luck.below(2) == 0).then_some(sketch.piece_count());
                if leader.is_some() {
                    sketch = sketch.subordinate(side, 3, at).arriving("");
                }
                sketch = match luck.below(7) {
                    0 => sketch.unit(side, one_of(luck, &["garrison", "fixed-gun"]), at),
                    1 if !is_late => sketch.ground('R', &[at]).unit(side, "wagon", at),
                    _ => any_troops(luck, sketch, side, at),
                };
                sketch = leader.into_iter().fold(sketch, |sketch, leader| sketch.with(&format!("leader = {leader}")));
                if is_late {
                    let entries = [anywhere(luck), anywhere(luck)];
                    sketch = sketch.arriving(&format!(
                        "round = {}, on = {}, at = {entries:?}",
                        1 + luck.below(3),
                        1 + luck.below(5)
                    ));
                } else if luck.below(4) == 0 {
                    sketch = sketch.posted(&format!("places = {:?}", take(luck)));
                }
                if luck.below(2) == 0 {
                    sketch = sketch.posted("hidden = true");
                }
                if luck.below(3) == 0 {
                    sketch =
                        sketch.posted(&format!("orders = {:?}", [0; 2].map(|_| one_of(luck, &Directive::ALL).name())));
                }
                if luck.below(3) == 0 {
                    let at = take(luck);
                    sketch = any_troops(luck, sketch, side, at).brigaded();
                }
            }
            sketch = sketch.army(side, &format!("dummies = {:?}", [take(luck), take(luck)]));
            if luck.below(5) == 0 {
                sketch = sketch
                    .army(side, &format!("deploy = {{ from = {:?}, to = {:?} }}", anywhere(luck), anywhere(luck)));
            }
            let aims = [
                "hold = 'ground'".into(),
                format!("exit = {{ units = {}, at = {:?} }}", 1 + luck.below(2), [anywhere(luck), anywhere(luck)]),
                format!("destroy = {{ units = {} }}", 1 + luck.below(2)),
            ];
            lines.extend(
                (luck.below(4) > 0).then(|| format!("{{ side = '{}', {} }}", side.colour(), one_of(luck, &aims))),
            );
        }
        sketch = sketch.wide_objective([columns / 2, 1], &[[columns / 2, 2], [columns / 2 - 1, 1]]);
        sketch = sketch
            .head(&format!("victory = [{}]", lines.join(", ")))
            .head(one_of(luck, &["", "otherwise = 'red'", "otherwise = 'black'"]));
        if sketch.is_sound() {
            let Choices { gun, options, .. } = any_choices(luck, ruleset);
            return options
                .iter()
                .fold(sketch.ruleset(ruleset).gun(&gun.unwrap()), |sketch, (key, value)| sketch.set(key, value));
        }
    }
}

pub struct Trial {
    /// Enough to play it again.
    pub name: String,
    pub setup: Arc<Setup>,
    pub seed: u64,
    seats: Seats,
}

impl Trial {
    fn new(battle: &str, ruleset: &str, seed: u64, pairing: u64, setup: Arc<Setup>) -> Self {
        let player = |bit: u64| if pairing & bit == 0 { Player::Regular } else { Player::Random };
        Self {
            name: format!("{battle} under {ruleset}, seed {seed}"),
            setup,
            seed,
            seats: Seats::new(player(1), player(2)),
        }
    }

    pub fn is_between_regulars(&self) -> bool {
        self.seats.sides.0 == [Player::Regular; 2]
    }

    pub fn choose(&self, battle: &Battle) -> Command {
        self.seats.player_for(battle.decision().unwrap()).choose(battle).unwrap()
    }
}

/// On threads of its own, so that a failure is printed with the test that it belongs to.
pub fn each(trials: Vec<Trial>, test: impl Fn(&Trial) + Send + Sync) {
    rayon::ThreadPoolBuilder::new().build().unwrap().install(|| trials.par_iter().for_each(test));
}

/// Under every ruleset: `shipped` games of the built-in battles, `made_up` random battles, and some missions.
/// The built-in battles take turns, so a bigger library costs no more time. Of three games of one,
/// two have random options. Every pairing of players takes its turn too.
pub fn trials(shipped: u64, made_up: u64) -> Vec<Trial> {
    let library = Library::built_in();
    let battles: Vec<_> = library.scenarios.iter().collect();
    let mut trials = Vec::new();
    for (ruleset, place) in library.rulesets.keys().zip(0..) {
        let mut add =
            |battle: &str, seed, pairing, setup| trials.push(Trial::new(battle, ruleset, seed, pairing, setup));
        for seed in place * shipped..(place + 1) * shipped {
            let lap = seed / battles.len() as u64;
            let index = seed % battles.len() as u64;
            let choices = match (lap + index) % 3 {
                0 => Choices { ruleset: Some(ruleset.clone()), ..Choices::default() },
                _ => any_choices(&mut Generator::new(seed, 1000), ruleset),
            };
            let (id, file) = battles[index as usize];
            add(id, seed, lap + index, library.set_up(file, &choices).unwrap());
        }
        for seed in place * made_up..(place + 1) * made_up {
            add("a random battle", seed, seed / 2, sketch(seed, ruleset).setup());
        }
    }
    trials.extend(missions(shipped.min(12), made_up / 4));
    trials
}

/// Under every ruleset: `quick` missions, of each kind in turn, and `made_up` random ones.
pub fn missions(quick: u64, made_up: u64) -> Vec<Trial> {
    let library = Library::built_in();
    let mut trials = Vec::new();
    for (ruleset, place) in library.rulesets.keys().zip(0..) {
        for seed in place * quick..(place + 1) * quick {
            let luck = &mut Generator::new(seed, 1003);
            let kind = MissionKind::ALL[seed as usize % MissionKind::ALL.len()];
            let period = &Period::all()[luck.below(Period::all().len())];
            let battle = QuickBattle {
                period,
                size: one_of(luck, &BattleSize::ALL[..2]),
                mission: Some(MissionChoice::Only(kind)),
                seed,
            };
            let file = battle.file().unwrap();
            let setup =
                library.set_up(&file, &Choices { ruleset: Some(ruleset.clone()), ..Choices::default() }).unwrap();
            trials.push(Trial::new(&file.scenario.id, ruleset, seed, luck.bits().into(), setup));
        }
        for seed in place * made_up..(place + 1) * made_up {
            trials.push(Trial::new("a random mission", ruleset, seed, seed / 2, mission_sketch(seed, ruleset).setup()));
        }
    }
    trials
}
