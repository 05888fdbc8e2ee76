//! The editor's changes to a file: what they mean, and what they leave alone.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::{
    content::{
        Document, Library,
        draft::{Brush, Draft, DraftPiece, FieldValue, KeyPath, PieceKind, Recruit},
        shelf::Shelf,
    },
    rules::{
        board::{Cell, Facing, Terrain, Tiling},
        dealer::Generator,
        setup::Scenario,
        side::Side,
        stored::{Stored, StoredScenario, StoredTheatre},
    },
};

fn draft(text: &str) -> Draft {
    Draft::new(text, "draft.toml".into())
}

fn scenario(draft: &Draft) -> &Scenario {
    match draft.reading() {
        Ok(Document::Scenario(file)) => &file.scenario,
        other => panic!("{:?}\n{}", other.err(), draft.text()),
    }
}

fn piece(draft: &Draft, name: &str) -> DraftPiece {
    draft.pieces().into_iter().find(|piece| piece.name == name).unwrap()
}

fn meaning(draft: &Draft) -> String {
    match draft.reading().unwrap() {
        Document::Scenario(file) => json!([StoredScenario::of(&file.scenario), file.ruleset, file.gun, file.options]),
        Document::Campaign(file) => json!([StoredTheatre::of(&file.theatre), file.ruleset, file.gun]),
        _ => panic!("not a draft"),
    }
    .to_string()
}

fn shipped() -> impl Iterator<Item = &'static str> {
    let library = Library::built_in();
    library.scenarios.keys().chain(library.campaigns.keys()).map(|id| Library::text_of(id).unwrap())
}

fn comments(text: &str) -> Vec<&str> {
    let mut comments: Vec<&str> = text.lines().filter_map(|line| Some(&line[line.find('#')?..])).collect();
    comments.sort();
    comments
}

#[test]
fn every_shipped_file_is_saved_as_it_was_and_means_the_same_after_changes_are_reversed() {
    let folder = TempDir::new().unwrap();
    for text in shipped() {
        let mut draft = draft(text);
        let before = meaning(&draft);
        let board = draft.board().unwrap();
        let pieces = draft.pieces();
        let is_free = |&cell: &Cell| board.terrain(cell) == Terrain::Open && pieces.iter().all(|it| it.cell != cell);
        let free = board.grid.cells().find(is_free).unwrap();
        for brush in [
            Brush::Terrain(Terrain::Wood),
            Brush::Height(3),
            Brush::Terrain(Terrain::Open),
            Brush::Height(board.height(free)),
        ] {
            draft.paint(&[free], brush).unwrap();
        }
        for piece in [&pieces[0], &pieces[pieces.len() - 1]] {
            draft.shift(piece, free).unwrap();
            draft.shift(piece, piece.cell).unwrap();
        }
        assert_eq!(meaning(&draft), before);
        while draft.can_undo() {
            draft.undo();
        }
        draft.save_on(&Shelf::at(folder.path())).unwrap();
        assert_eq!(fs::read_to_string(draft.path()).unwrap(), text);
    }
}

#[test]
fn a_battle_is_built_from_a_blank_one() {
    let mut draft = draft(Draft::blank(false));
    draft.paint(&[Cell::new(5, 4), Cell::new(5, 5)], Brush::Terrain(Terrain::Village)).unwrap();
    draft.paint(&[Cell::new(3, 2)], Brush::Height(1)).unwrap();
    draft.place(&Recruit::Unit { side: Side::Red, kind: "gun".into(), formation: 1 }, Cell::new(3, 2)).unwrap();
    let leader = draft.place(&Recruit::Leader(Side::Red), Cell::new(3, 2)).unwrap();
    draft.place(&Recruit::Objective, Cell::new(5, 4)).unwrap();
    let formation = piece(&draft, "Gun 1").place.parent().parent();
    draft.enter(&formation.key("leader"), FieldValue::Text("General 1".into())).unwrap();
    draft.enter(&leader.key("name"), FieldValue::Text("Old \"Iron\" Zoë".into())).unwrap();

    let built = scenario(&draft);
    assert_eq!((built.board.terrain(Cell::new(5, 5)), built.board.height(Cell::new(3, 2))), (Terrain::Village, 1));
    assert_eq!(
        (&*built.formations[1].name, &*built.unit(built.formations[1].leader).name),
        ("Brigade 2", "Old \"Iron\" Zoë")
    );
    assert_eq!((built.objectives[0].cell, built.units.len()), (Cell::new(5, 4), 6));
    assert!(
        draft.text().contains("units = [\n    { name = \"Gun 1\", type = \"gun\", at = [3, 2] },\n]"),
        "{}",
        draft.text()
    );

    draft.transfer(&piece(&draft, "Red Infantry"), 1).unwrap();
    assert_eq!(draft.formations(Side::Red), ["Brigade 2"]);
    draft.remove(&piece(&draft, "Old \"Iron\" Zoë")).unwrap();
    assert_eq!(scenario(&draft).formations[0].leader, scenario(&draft).armies[Side::Red].chief);
}

#[test]
fn a_change_that_would_spoil_the_battle_is_refused_with_the_reason() {
    let mut draft = draft(Draft::blank(false));
    let unit = piece(&draft, "Red Infantry");
    let before = draft.text().to_string();
    let refusals = [
        (draft.paint(&[unit.cell], Brush::Terrain(Terrain::River)), "could not stand there"),
        (draft.place(&Recruit::Leader(Side::Black), unit.cell).map(drop), "taken by Red Infantry"),
        (draft.shift(&unit, Cell::new(40, 0)), "off the map"),
        (draft.remove(&unit), "the last of its kind"),
        (draft.reshape(Tiling::Hex, 8, 9), "would be off the map"),
        (draft.reshape(Tiling::Hex, 65, 9), "from 3 to 64"),
    ];
    for (result, reason) in refusals {
        assert!(result.as_ref().is_err_and(|it| it.contains(reason)), "{result:?}");
    }
    assert_eq!((draft.text(), draft.can_undo(), draft.has_unsaved_work()), (&*before, false, false));
}

#[test]
fn a_new_grid_turns_the_units_to_edges_that_it_has() {
    let mut draft = draft(Draft::blank(false));
    draft.enter(&piece(&draft, "Red Infantry").place.key("facing"), FieldValue::Text("north-east".into())).unwrap();
    draft.reshape(Tiling::Square, 14, 10).unwrap();
    let built = scenario(&draft);
    assert_eq!((built.board.grid.columns, built.board.grid.rows, built.units[1].facing), (14, 10, Facing::North));
}

#[test]
fn typing_is_undone_as_one_change_and_a_problem_lasts_only_until_then() {
    let mut draft = draft(Draft::blank(false));
    let title = KeyPath::TOP.key("title");
    for text in ["My Battl", "My", ""] {
        draft.enter(&title, FieldValue::Text(text.into())).unwrap();
    }
    assert!(draft.reading().unwrap_err().to_string().starts_with("draft.toml:1: a name or title"));
    draft.undo();
    assert_eq!((&*scenario(&draft).title, draft.can_undo()), ("My Battle", false));
    draft.redo();
    assert_eq!(draft.title(), "");
}

#[test]
fn no_run_of_changes_loses_a_comment_or_spoils_the_file() {
    for (seed, text) in (0..).zip([Draft::blank(false), Draft::blank(true), Library::text_of("first-shots").unwrap()]) {
        let remark = |(index, line): (usize, &str)| match line {
            _ if line.ends_with("},") || line.starts_with("name") => format!("{line} # after {index}\n"),
            _ if line.starts_with('[') || line.starts_with("rounds") => format!("# above {index}\n{line}\n"),
            _ => format!("{line}\n"),
        };
        let text = text.lines().enumerate().map(remark).collect::<String>().replace("\nrounds", "\nRounds");
        let mut draft = draft(&text);
        let luck = &mut Generator::new(seed, 0);
        for _ in 0..150 {
            let cell = Cell::new(luck.below(8) as i8, luck.below(5) as i8);
            let side = Side::BOTH[luck.below(2)];
            let pieces: Vec<DraftPiece> = draft.pieces().into_iter().filter(|it| it.role != PieceKind::Town).collect();
            let piece = &pieces[luck.below(pieces.len())];
            _ = match (luck.below(9), draft.is_campaign()) {
                (0, _) => draft.paint(&[cell], Brush::Terrain(Terrain::River)),
                (1, _) => draft.shift(piece, cell),
                (2 | 3, _) => draft.remove(piece),
                (4, true) => draft.add_regiment(piece),
                (5, true) => draft.place(&Recruit::Town, cell).map(drop),
                (_, true) => draft.place(&Recruit::Division(side), cell).map(drop),
                (4, _) if piece.role == PieceKind::Unit => draft.transfer(piece, luck.below(3)),
                (4, _) => draft.enter(
                    &KeyPath::TOP.key("rounds"),
                    [FieldValue::Absent, FieldValue::Number(9)][luck.below(2)].clone(),
                ),
                (5, _) => draft.place(&[Recruit::Leader(side), Recruit::Objective][luck.below(2)], cell).map(drop),
                _ => draft
                    .place(&Recruit::Unit { side, kind: "cavalry".into(), formation: luck.below(3) }, cell)
                    .map(drop),
            };
            assert!(draft.reading().is_ok(), "{:?}\n{}", draft.reading().err(), draft.text());
            assert_eq!(comments(draft.text()), comments(&text), "{}", draft.text());
        }
    }
}

#[test]
fn a_file_that_another_program_has_changed_is_not_overwritten() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("mine.toml");
    fs::write(&path, Draft::blank(false).replace('\n', "\r\n")).unwrap();
    let mut draft = Draft::open(&path).unwrap();
    draft.paint(&[Cell::new(0, 0)], Brush::Height(1)).unwrap();
    draft.save().unwrap();
    fs::write(&path, "# theirs").unwrap();
    assert!(draft.save().unwrap_err().to_string().contains("changed by another program"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "# theirs");
}

#[test]
fn a_leader_whose_name_passes_through_anothers_keeps_his_own_formations_and_takes_none() {
    let second = "{ name = 'Soult', ability = 1, at = [1, 0] }]\n[[red.formations]]\nname = 'Rear'\nleader = 'Soult'
units = [{ name = 'Line', type = 'infantry', at = [1, 2] }]";
    let mut draft = draft(&super::files::SCENARIO.replace("[0, 0] }]", &format!("[0, 0] }}, {second}")));
    let name = piece(&draft, "Soult").place.key("name");
    for typed in 0..=6 {
        draft.enter(&name, FieldValue::Text("Ney II"[..typed].into())).unwrap();
    }
    let built = scenario(&draft);
    let leaders: Vec<_> = built.formations[..2].iter().map(|it| (&*it.name, &*built.unit(it.leader).name)).collect();
    assert_eq!(leaders, [("Rear", "Ney II"), ("Van", "Ney")]);
}

#[test]
fn a_campaign_that_had_no_options_can_be_given_a_peace() {
    let mut draft = draft(include_str!("../../tests/fixtures/format-1/two-duchies.toml"));
    draft.enter(&KeyPath::TOP.key("options").key("peace"), FieldValue::Number(12)).unwrap();
    let Ok(Document::Campaign(file)) = draft.reading() else { panic!("{}", draft.text()) };
    assert_eq!(file.theatre.advantage_to_win(), Some(12));
}
