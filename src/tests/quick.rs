//! Quick battles: always playable, never the same, and fair.

use std::collections::BTreeSet;

use crate::{
    ai::{Player, Seats},
    content::{
        Choices, Library, Start,
        quick::{BattleSize, Period, QuickBattle},
    },
    lab::{Batch, Tally},
    rules::{board::Cell, side::Side},
};

fn battles(period: &'static Period, seeds: u64) -> impl Iterator<Item = QuickBattle> {
    (0..seeds).flat_map(move |seed| BattleSize::ALL.map(|size| QuickBattle { period, size, mission: None, seed }))
}

#[test]
fn every_quick_battle_reads_and_is_the_same_from_either_end() {
    for battle in Period::all().iter().flat_map(|period| battles(period, 25)) {
        let file = battle.file().unwrap_or_else(|problems| panic!("{problems}\n{}", battle.text()));
        assert_eq!(Library::built_in().set_up(&file, &Choices::default()).unwrap().warnings(), [""; 0]);
        let scenario = &file.scenario;
        let board = &file.scenario.board;
        let grid = file.scenario.board.grid;
        let turned =
            |cell: Cell| Cell::new(grid.row_length(cell.row) as i8 - 1 - cell.column, grid.rows as i8 - 1 - cell.row);
        assert!(grid.cells().all(|cell| board.ground(cell) == board.ground(turned(cell))), "{}", scenario.id);
        for goal in &scenario.objectives {
            assert!(scenario.objectives.iter().any(|it| (it.cell, it.points) == (turned(goal.cell), goal.points)));
            assert!(scenario.units.iter().all(|unit| board.steps_to(goal.cell)[grid.index(unit.cell)] < u8::MAX));
        }
        let (reds, blacks) = scenario.units.split_at(scenario.units.len() / 2);
        for (red, black) in reds.iter().zip(blacks) {
            assert_eq!((turned(red.cell), red.quality, red.ability), (black.cell, black.quality, black.ability));
            assert!(red.kind == black.kind || battle.period.id == "colonial", "{}", scenario.id);
        }
        let units = reds.iter().filter(|unit| !unit.is_leader()).count();
        assert_eq!(units, [8, 12, 18][battle.size as usize]);
    }
}

#[test]
fn a_seed_fixes_the_battle_and_another_gives_other_ground() {
    let period = Period::named("Civil War").unwrap();
    assert!(battles(period, 3).all(|battle| battle.text() == battle.text()));
    let boards = battles(period, 20).map(|battle| format!("{:?}", battle.file().unwrap().scenario.board));
    assert_eq!(boards.collect::<BTreeSet<_>>().len(), 60);
}

#[test]
fn between_regulars_each_period_is_level_and_few_battles_are_drawn() {
    let play = |battle: QuickBattle| {
        let start = Start::Fresh(Library::built_in().set_up(&battle.file().unwrap(), &Choices::default()).unwrap());
        let seats = Seats::new(Player::Regular, Player::Regular);
        Batch::new(start, seats, 10 * battle.seed).tally(0..4)
    };
    for period in Period::all() {
        let tally = battles(period, 20).map(play).fold(Tally::default(), Tally::merged);
        let red_share = tally.wins[Side::Red] as f64 / (tally.games - tally.draws) as f64;
        println!("{}: {:?} and {} drawn", period.id, tally.wins, tally.draws);
        assert!((0.4..=0.6).contains(&red_share) && tally.draws * 8 < tally.games, "{}: {tally:?}", period.id);
    }
}
