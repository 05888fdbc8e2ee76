use super::*;
use crate::{
    app::{
        art::{Colours, Figure, Pennant, Picture, Tag, Tread, coverage},
        base::layout::BoardLayout,
        scene,
    },
    rules::{
        board::Terrain, cards::Card, condition::Condition, dealer::Generator, ids::UnitId, setup::Landscape,
        side::Side, standing::Task, strength::Sp,
    },
};

fn assert_drawn(pictures: impl IntoIterator<Item = Picture>, least: f32) {
    for picture in pictures {
        assert!(coverage(&picture) > least, "{picture:?} is blank");
    }
}

#[test]
fn every_figure_of_every_uniform_can_be_drawn() {
    for (id, uniform) in &Library::built_in().uniforms {
        let poses = uniform.looks.keys().flat_map(|look| Figure::wearing(id, look).wardrobe());
        assert_drawn(poses.map(Picture::Figure), 0.2);
    }
}

#[test]
fn every_card_piece_of_scenery_and_effect_can_be_drawn() {
    let faces = Card::full_pack();
    assert_drawn(
        faces.chain([Card::Joker]).chain((1..=3).map(Card::Actions)).map(Some).chain([None]).map(Picture::Card),
        0.9,
    );
    assert_drawn(scene::effect_pictures(), 0.1);
    assert_drawn(Card::full_pack().map(Picture::Tab).chain(Condition::ALL.map(Picture::Condition)), 0.6);
    let treads = [Tread::Planned, Tread::Later, Tread::Past, Tread::PastAttack].map(Tag::Footstep);
    let tags = [Tag::Pennant(Pennant(0)), Tag::Pennant(Pennant(30)), Tag::Stars(5), Tag::Turn(120), Tag::Loss(Sp(12))];
    assert_drawn(tags.into_iter().chain(treads).map(Picture::Tag), 0.1);
    let tasks = [Task::Hold, Task::FireAtWill, Task::KeepFiring(UnitId(0)), Task::March([0, 0].into()), Task::Stay];
    assert_drawn(tasks.map(scene::task_token), 0.5);
    assert_drawn(
        ["effects/danger", "effects/village", "effects/fallen", "effects/boon", "effects/bane"].map(Picture::Drawing),
        0.1,
    );
    let figure = Figure::wearing("france-1809", "leader");
    let colours = Colours::of(&setup("even-match", "solferino").scenario, Side::Red);
    assert_drawn(["effects/unknown", "effects/exit", "effects/entry"].map(|name| Picture::Painted(name, colours)), 0.1);
    assert_drawn([Picture::Sign { words: "<Exit> & 0/2".into(), sides: [colours].into() }], 0.6);
    assert_drawn(
        ["Ney", "Émile <de> Horse & Foot"].map(|name| Picture::General {
            name: name.into(),
            figure,
            colours,
            formations: [(Some(Pennant(2)), name.into())].into(),
        }),
        0.9,
    );

    use Terrain::*;
    let mut generator = Generator::new(0, 0);
    let mut names = std::collections::BTreeSet::new();
    for landscape in Landscape::ALL {
        for terrain in [Open, Field, Wood, Village, Works, Marsh, Impassable].repeat(100) {
            names.extend(scene::scenery(terrain, landscape, &mut generator).into_iter().map(|(name, ..)| name));
        }
    }
    assert_drawn(names.into_iter().map(Picture::Scenery), 0.1);
}

#[test]
fn every_battlefield_is_painted_to_its_edges_and_each_cell_is_picked_where_it_is_drawn() {
    for file in Library::built_in().scenarios.values() {
        let board = &file.scenario.board;
        assert_drawn([Picture::Ground(Arc::new((board.clone(), file.scenario.landscape)))], 0.99);
        let layout = BoardLayout(board);
        for cell in board.grid.cells() {
            assert_eq!(layout.cell_at(layout.centre(cell)), Some(cell));
            assert!(layout.field().contains(layout.centre(cell)));
        }
        assert_eq!(layout.cell_at(layout.extent().min), None);
    }
}

#[test]
fn every_card_of_a_house_sequence_has_a_face() {
    for ruleset in ["order-bag", "tea-break", "three-wings", "by-arm"] {
        let position = crate::rules::position::Position::with_packs_made_up(setup("lakeside-ambush", ruleset));
        let faces: Vec<_> = position.packs[0].cards().map(|card| Picture::of_card(card, &position.setup)).collect();
        assert!(faces.iter().all(|face| matches!(face, Picture::House(_))), "{ruleset}");
        assert_drawn(faces.into_iter().chain([Picture::Drawing("cards/bag")]), 0.4);
    }
}
