//! Missions in the editor.

use super::files::CONVOY;
use crate::{
    content::{
        Document, Library,
        draft::{Draft, DraftPiece, FieldValue, KeyPath, PieceKind, Recruit, WayToWin},
    },
    rules::{board::Cell, setup::Scenario, side::Side::*},
    tests::kit::scenario,
};

fn convoy() -> Draft {
    Draft::new(CONVOY, "sketch.toml".into())
}

#[track_caller]
fn read(draft: &Draft) -> &Scenario {
    match draft.reading() {
        Ok(Document::Scenario(file)) => &file.scenario,
        other => panic!("{:?}\n{}", other.err(), draft.text()),
    }
}

fn spot(draft: &Draft, role: PieceKind) -> DraftPiece {
    draft.pieces().into_iter().find(|piece| piece.role == role).unwrap()
}

#[test]
fn each_kind_of_line_and_a_zone_can_be_added_to_any_battle_and_taken_out_again() {
    for text in [CONVOY, Library::text_of("even-match").unwrap()] {
        let mut draft = Draft::new(text, "sketch.toml".into());
        let before = draft.victories().len();
        for way in WayToWin::ALL {
            draft.add_victory(Black, way).unwrap();
            assert_eq!(read(&draft).mission.victories.len(), before + 1);
            draft.remove_victory(&draft.victories()[before].0).unwrap();
        }
        draft.set_deploys(Black, true).unwrap();
        let scenario_now = read(&draft);
        assert!(
            scenario_now.armies[Black].zone.unwrap().contains(scenario_now.unit(scenario_now.armies[Black].chief).cell)
        );
        draft.set_deploys(Black, false).unwrap();
        assert_eq!(*read(&draft), scenario(text).scenario);
    }
}

#[test]
fn a_formation_goes_off_the_map_to_arrive_later_and_comes_back_with_its_leader() {
    let mut draft = convoy();
    let relief = Draft::formation_place(Red, 1);
    draft.place(&Recruit::Unit { side: Red, kind: "cavalry".into(), formation: 1 }, Cell::new(3, 3)).unwrap();
    draft.reinforce(&relief).unwrap();
    let awaited = |draft: &Draft| read(draft).unit_ids().filter(|&id| read(draft).arrives(id)).count();
    assert_eq!(awaited(&draft), 4);
    draft.set_arrives(Red, &relief, false).unwrap();
    assert_eq!(awaited(&draft), 0);
    draft.set_arrives(Red, &relief, true).unwrap();
    assert_eq!(awaited(&draft), 4);
    assert!(!draft.text().contains("\"}"), "{}", draft.text());
}

#[test]
fn cells_are_marked_dragged_and_unmarked_but_an_exit_keeps_its_last() {
    let mut draft = Draft::new(&CONVOY.replace("[[7, 3]]", "[7, 3]"), "sketch.toml".into());
    let dummies = KeyPath::TOP.key("black").key("dummies");
    draft.shift(&spot(&draft, PieceKind::Dummy), Cell::new(7, 2)).unwrap();
    draft.mark(&dummies, Cell::new(5, 3)).unwrap();
    assert_eq!(draft.mark(&dummies, Cell::new(9, 2)).unwrap_err(), "Nobody can stand there: it is river.");
    assert_eq!(draft.cells(&dummies), [Cell::new(7, 2), Cell::new(5, 3)]);
    draft.remove(&spot(&draft, PieceKind::Dummy)).unwrap();
    draft.mark(&dummies, Cell::new(5, 3)).unwrap();
    assert_eq!(read(&draft).units.last().unwrap().name, "Marker 1");
    assert!(draft.remove(&spot(&draft, PieceKind::Exit)).is_err());
    assert_eq!(read(&draft).mission, scenario(CONVOY).scenario.mission);
}

#[test]
fn victory_lines_follow_a_formation_or_an_objective_that_is_renamed() {
    let mut draft = convoy();
    for place in [Draft::formation_place(Red, 0), spot(&draft, PieceKind::Objective).place] {
        for name in ["Relief", "Relief Stores"] {
            draft.enter(&place.key("name"), FieldValue::Text(name.into())).unwrap();
        }
    }
    assert_eq!(read(&draft).mission, scenario(CONVOY).scenario.mission);
}
