//! Whether `even-match` is fair, and a varied game.

use std::sync::Arc;

use crate::{
    ai::{
        Player::{self, *},
        Seats,
    },
    content::{Choices, Library, Start},
    lab::{Batch, Tally},
    rules::{
        board::{Cell, Facing},
        event::Cause,
        ids::{FormationId, UnitId},
        setup::{Setup, UnitSpec},
        side::Side,
    },
};

fn even_match() -> Arc<Setup> {
    let library = Library::built_in();
    library.set_up(&library.scenarios["even-match"], &Choices::default()).unwrap()
}

fn batch(red: Player, black: Player) -> Batch {
    Batch::new(Start::Fresh(even_match()), Seats::new(red, black), 1)
}

#[test]
fn regular_beats_random_nineteen_times_in_twenty_from_either_side() {
    for (side, batch) in [(Side::Red, batch(Regular, Random)), (Side::Black, batch(Random, Regular))] {
        let tally = batch.tally(0..1000);
        assert!(tally.wins[side] >= 950, "{tally:?}");
    }
}

#[test]
fn between_regulars_the_sides_are_level_and_every_arm_matters() {
    let tally = batch(Regular, Regular).tally(0..1000);
    let red_share = tally.wins[Side::Red] as f64 / (tally.games - tally.draws) as f64;
    assert!((0.45..=0.55).contains(&red_share), "{tally:?}");
    assert!((15_000..=50_000).contains(&tally.shots), "{tally:?}");
    for cause in [Cause::SmallArms, Cause::Melee, Cause::Gun] {
        assert!(tally.share(crate::rules::position::LostTo::Arms(cause)) >= 0.1, "{cause:?} in {tally:?}");
    }
}

#[test]
fn a_batch_is_the_same_on_any_number_of_threads_and_with_or_without_events() {
    let batch = batch(Regular, Random);
    let one_by_one = (0..24).map(|game| batch.record(game).1).fold(Tally::default(), Tally::merged);
    for threads in [1, 2, 7] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(|| batch.tally(0..24)), one_by_one);
    }
}

#[test]
fn even_match_is_an_exact_mirror() {
    let scenario = &even_match().scenario;
    let board = &scenario.board;
    let grid = scenario.board.grid;
    let mirror = |cell: Cell| Cell::new(grid.row_length(cell.row) as i8 - 1 - cell.column, cell.row);
    assert!(grid.short_odd_rows);
    for cell in grid.cells() {
        assert_eq!(board.ground(cell), board.ground(mirror(cell)), "{cell}");
    }
    for objective in &scenario.objectives {
        assert_eq!((objective.cell, objective.holder), (mirror(objective.cell), None));
    }
    let (reds, blacks) = scenario.units.split_at(scenario.units.len() / 2);
    let brigades = scenario.formations.len() / 2;
    for (red, black) in reds.iter().zip(blacks) {
        let image = UnitSpec {
            name: black.name.clone(),
            uniform: black.uniform.clone(),
            side: Side::Black,
            cell: mirror(red.cell),
            facing: Facing::West,
            formation: red.formation.map(|id| FormationId(id.0 + brigades as u16)),
            ..red.clone()
        };
        assert_eq!((red.side, red.facing, &image), (Side::Red, Facing::East, black));
    }
    for (red, black) in scenario.formations.iter().zip(&scenario.formations[brigades..]) {
        assert_eq!(UnitId(red.leader.0 + reds.len() as u16), black.leader);
    }
}

#[test]
fn under_each_house_sequence_both_sides_win_and_skill_tells() {
    let written = Library::built_in().rulesets.iter().filter(|(_, file)| file.ruleset.recipe.is_some());
    assert_eq!(written.clone().count(), 5);
    for (id, _) in written {
        let wins = |battle: &str, red, black, games| {
            let start = Start::Fresh(super::kit::shipped(&format!("{battle} ruleset={id}")));
            Batch { start, ..batch(red, black) }.tally(0..games).wins
        };
        let level = wins("even-match", Regular, Regular, 100);
        assert!(level.0.iter().all(|&wins| wins >= 30), "{id}: {level:?}");
        let skilled =
            [wins("trebia", Regular, Random, 20)[Side::Red], wins("trebia", Random, Regular, 20)[Side::Black]];
        assert!(skilled.iter().all(|&wins| wins >= 16), "{id}: {skilled:?}");
    }
}
