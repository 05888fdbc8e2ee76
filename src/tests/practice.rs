//! The gunnery range.

use super::kit::assert_frequency;
use crate::{
    content::Library,
    lab::{Practice, Scoresheet},
    rules::{
        board::{Cell, Tiling},
        event::{Cause, Event},
        gun::{Circumstances, ShotOutcome},
    },
};

#[test]
fn every_gun_scores_on_the_range_as_its_odds_say() {
    for (index, gun) in Library::built_in().guns.values().enumerate() {
        let mut practice = Practice::new(gun.clone(), index as u64).unwrap();
        practice.tiling = [Tiling::Hex, Tiling::Square][index % 2];
        practice.add_target(Cell::new(3, 3)).unwrap();
        let position = practice.position();
        let mut sheet = Scoresheet::default();
        for event in (0..3000).flat_map(|_| practice.fire(&position, None).unwrap()) {
            if let Event::Shot(shot) = event {
                sheet.enter(&shot);
            }
        }
        assert_eq!(sheet.shots(), 3000);
        for (range, hits) in sheet.by_range(ShotOutcome::Hit) {
            assert_frequency(hits.count, hits.of, gun.odds(Circumstances::NONE, range)[ShotOutcome::Hit], &gun.id);
        }
    }
}

#[test]
fn the_gun_and_one_target_stay_and_a_target_out_of_range_is_not_fired_at() {
    let mut practice = Practice::new(Library::built_in().guns["path"].clone(), 1).unwrap();
    assert!(practice.remove_target(Cell::new(1, 3)).unwrap_err().contains("gun stays"));
    assert!(practice.add_target(Cell::new(5, 2)).unwrap_err().contains("already"));
    practice.remove_target(Cell::new(5, 2)).unwrap();
    assert!(practice.remove_target(Cell::new(7, 4)).unwrap_err().contains("needs one target"));
    practice.shift(Cell::new(1, 3), Cell::new(0, 4)).unwrap();
    practice.shift(Cell::new(7, 4), Cell::new(10, 4)).unwrap();
    assert_eq!(practice.fire(&practice.position(), None).unwrap_err(), "Out of range: this gun reaches 9 cells.");
}

#[test]
fn a_hit_costs_what_its_card_says_and_the_target_stays_in_its_place() {
    let mut practice = Practice::new(Library::built_in().guns["path"].clone(), 1).unwrap();
    practice.add_target(Cell::new(3, 3)).unwrap();
    let position = practice.position();
    let events: Vec<Event> = (0..100).flat_map(|_| practice.fire(&position, None).unwrap()).collect();
    let mut tolls = events.iter().filter_map(|event| match event {
        Event::Loss { sp, cause: Cause::Gun, .. } => Some(sp.0),
        _ => None,
    });
    assert_eq!(tolls.next(), Some(2));
    assert!(tolls.all(|sp| sp == 2) && !events.iter().any(|event| matches!(event, Event::FallBack { .. })));
}
