//! The ground, what stands on it, and the objectives.

use std::sync::Arc;

use bevy::{math::vec2, prelude::*};

use super::{Layer, Lens};
use crate::{
    app::{
        art::{Art, CellMark, Colours, Picture, Shows},
        base::{frame::Frame, layout::BoardLayout},
        playback::Playback,
    },
    rules::{
        board::{Cell, Terrain},
        dealer::Generator,
        setup::{Landscape, Scenario, Setup},
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (lay_ground, make_room, show_holders).chain().in_set(Frame::Scene))
        .add_systems(Update, spread_groundwork.after(Frame::Scene).before(Frame::Art).run_if(resource_exists::<Art>));
}

/// The picture that a table's pieces stand on.
#[derive(Component, PartialEq)]
pub struct Groundwork(pub Picture);

#[derive(Component)]
struct Cloth;

/// The set-up that the table's scenery was put out for.
#[derive(Component)]
struct Dressed(Arc<Setup>);

#[derive(Component)]
struct Dressing;

/// The old ground stays under the new until that has been painted.
fn spread_groundwork(
    tables: Query<(Entity, &Groundwork)>,
    mut cloths: Query<(Entity, &ChildOf, &Shows, &mut Transform), With<Cloth>>,
    art: Res<Art>,
    mut commands: Commands,
) {
    for (table, Groundwork(picture)) in &tables {
        let is_spread = cloths.iter().any(|(_, owner, shows, _)| owner.parent() == table && shows.0 == *picture);
        for (cloth, _, shows, mut transform) in cloths.iter_mut().filter(|(_, owner, ..)| owner.parent() == table) {
            transform.set_if_neq(Layer::Ground.at(if shows.0 == *picture { Vec2::ZERO } else { Vec2::NEG_Y * 0.1 }));
            if shows.0 != *picture && is_spread && !art.is_busy() {
                commands.entity(cloth).despawn();
            }
        }
        if !is_spread {
            commands.spawn((Cloth, Shows(picture.clone()), Layer::Ground.at(Vec2::ZERO), ChildOf(table)));
        }
    }
}

/// Scenery that is lifted off while figures stand in its cell, as it would be on a real table.
#[derive(Component)]
struct MakesRoom(Cell);

#[derive(Component)]
struct ObjectiveStar(usize);

/// Where things stand in a cell, from the back. Those above `BEHIND_FIGURES` leave room for a base.
const TREE_PLACES: [Vec2; 8] = [
    vec2(0.0, -24.0),
    vec2(-35.0, -12.0),
    vec2(35.0, -12.0),
    vec2(-10.0, 8.0),
    vec2(18.0, 14.0),
    vec2(-36.0, 27.0),
    vec2(38.0, 29.0),
    vec2(-2.0, 43.0),
];
const HOUSE_PLACES: [Vec2; 4] = [vec2(-24.0, -12.0), vec2(26.0, -10.0), vec2(-24.0, 33.0), vec2(25.0, 38.0)];
const BEHIND_FIGURES: f32 = -9.0;

fn trees(landscape: Landscape) -> &'static [&'static str] {
    match landscape {
        Landscape::Europe => &["tree-1", "tree-2", "tree-3", "tree-1", "tree-2", "tree-3", "tree-4", "fir-1"],
        Landscape::America => &["tree-1", "tree-2", "tree-3", "fir-1", "fir-2"],
        Landscape::Desert => &["palm", "thorn", "thorn"],
        Landscape::Veldt => &["thorn", "thorn", "tree-3", "palm"],
        Landscape::Steppe => &["poplar", "tree-3", "fir-2"],
        Landscape::Winter => &["fir-1", "fir-2"],
    }
}

fn litter(landscape: Landscape) -> &'static [&'static str] {
    match landscape {
        Landscape::Desert | Landscape::Winter => &["rock-1", "rock-2"],
        Landscape::Veldt | Landscape::Steppe => &["rock-1", "reeds", "bush-1"],
        Landscape::Europe | Landscape::America => {
            &["flowers", "flowers", "flowers", "rock-1", "rock-2", "bush-1", "bush-2"]
        }
    }
}

fn houses(landscape: Landscape) -> [&'static str; 4] {
    match landscape {
        Landscape::Desert | Landscape::Veldt => ["mud-tower", "mud-house-1", "mud-house-2", "mud-house-1"],
        Landscape::Winter | Landscape::Steppe => ["house-2", "house-1", "house-3", "house-2"],
        Landscape::Europe => ["church", "house-1", "house-2", "house-3"],
        Landscape::America => ["farmhouse-1", "barn", "tree-3", "farmhouse-2"],
    }
}

/// The scenery of one cell, each piece with its place and size.
pub fn scenery(terrain: Terrain, landscape: Landscape, generator: &mut Generator) -> Vec<(&'static str, Vec2, f32)> {
    let mut any = |names: &[&'static str], place: Vec2, stray: f32, size: f32| {
        let nudge = (vec2(generator.fraction(), generator.fraction()) - 0.5) * vec2(stray, stray.min(5.0));
        (names[generator.below(names.len())], place + nudge, size * (0.92 + 0.16 * generator.fraction()))
    };
    match terrain {
        Terrain::Wood => TREE_PLACES.map(|place| any(trees(landscape), place, 6.0, 0.84)).to_vec(),
        Terrain::Village => {
            houses(landscape).into_iter().zip(HOUSE_PLACES).map(|(name, place)| (name, place, 1.0)).collect()
        }
        Terrain::Works if landscape == Landscape::Veldt => {
            [-25.0, 25.0].into_iter().flat_map(|x| [-18.0, 52.0].map(|y| ("wagon", vec2(x, y), 0.9))).collect()
        }
        Terrain::Works => {
            [-34.0, 0.0, 34.0].into_iter().flat_map(|x| [-16.0, 48.0].map(|y| ("gabions", vec2(x, y), 1.0))).collect()
        }
        Terrain::Marsh => TREE_PLACES.map(|place| any(&["reeds"], place, 14.0, 1.0)).to_vec(),
        Terrain::Impassable => [vec2(-20.0, -4.0), vec2(24.0, 6.0), vec2(-4.0, 36.0)]
            .map(|place| any(&["crag-1", "crag-2"], place, 6.0, 1.0))
            .to_vec(),
        Terrain::Field => [-18.0, 18.0].map(|x| ("fence", vec2(x, 38.0), 1.0)).to_vec(),
        Terrain::Open => {
            let stray = any(litter(landscape), vec2(0.0, 24.0), 70.0, 0.75);
            if generator.below(3) == 0 { vec![stray] } else { Vec::new() }
        }
        Terrain::Road | Terrain::River | Terrain::Bridge | Terrain::Ford => Vec::new(),
    }
}

fn lay_ground(
    mut tables: Query<(Entity, &Playback, &mut Lens, Option<&Dressed>), Changed<Playback>>,
    old: Query<(Entity, &ChildOf), With<Dressing>>,
    mut commands: Commands,
) {
    for (table, playback, mut lens, dressed) in &mut tables {
        let setup = &playback.shown().setup;
        let scenario = playback.shown().scenario();
        let is_alike = |other: &Scenario| {
            (&other.board, other.landscape, &other.objectives)
                == (&scenario.board, scenario.landscape, &scenario.objectives)
        };
        if dressed.is_some_and(|Dressed(last)| Arc::ptr_eq(last, setup) || is_alike(&last.scenario)) {
            continue;
        }
        old.iter().filter(|(_, owner)| owner.parent() == table).for_each(|(piece, _)| commands.entity(piece).despawn());
        let board = &scenario.board;
        let landscape = scenario.landscape;
        let layout = BoardLayout(board);
        let ground = Picture::Ground(Arc::new((board.clone(), landscape)));
        commands.entity(table).insert((Groundwork(ground), Dressed(setup.clone())));
        lens.reframe(layout.extent());
        for cell in board.grid.cells() {
            // One for each cell, so that painting one in the editor leaves the others as they were.
            let mut generator = Generator::new(cell.column as u64, cell.row as u64);
            let terrain = board.terrain(cell);
            for (name, place, size) in scenery(terrain, landscape, &mut generator) {
                let transform = behind_figures(layout.centre(cell) + place).with_scale(Vec3::new(size, size, 1.0));
                let mut piece = commands.spawn((Dressing, Shows(Picture::Scenery(name)), transform, ChildOf(table)));
                piece.insert_if(MakesRoom(cell), || place.y > BEHIND_FIGURES && terrain != Terrain::Works);
            }
        }
        for (index, objective) in scenario.objectives.iter().enumerate() {
            let centre = layout.centre(objective.cell);
            let outline = Picture::Cell(board.grid.tiling, CellMark::Objective);
            for cell in objective.cells() {
                commands.spawn((
                    Dressing,
                    Shows(outline.clone()),
                    Layer::Crater.at(layout.centre(cell)),
                    ChildOf(table),
                ));
            }
            let star = Picture::Objective { points: objective.points, holder: None };
            commands.spawn((
                Dressing,
                ObjectiveStar(index),
                Shows(star),
                Layer::Plate.at(centre + vec2(0.0, 50.0)),
                ChildOf(table),
            ));
        }
    }
}

fn make_room(tables: Query<&Playback, Changed<Playback>>, mut scenery: Query<(&ChildOf, &MakesRoom, &mut Visibility)>) {
    for (table, &MakesRoom(cell), mut visibility) in &mut scenery {
        if let Ok(playback) = tables.get(table.parent()) {
            let is_empty = playback.shown().at(cell) == default();
            visibility.set_if_neq(if is_empty { Visibility::Inherited } else { Visibility::Hidden });
        }
    }
}

fn show_holders(tables: Query<&Playback, Changed<Playback>>, mut stars: Query<(&ChildOf, &ObjectiveStar, &mut Shows)>) {
    for (table, &ObjectiveStar(index), mut shows) in &mut stars {
        if let Ok(position) = tables.get(table.parent()).map(Playback::shown) {
            let holder = position.holders[index].map(|side| Colours::of(position.scenario(), side));
            shows
                .set_if_neq(Shows(Picture::Objective { points: position.scenario().objectives[index].points, holder }));
        }
    }
}

/// Where a piece of scenery stands. Level with a figure, it would otherwise hide him or not by the
/// order in which the two were spawned.
fn behind_figures(feet: Vec2) -> Transform {
    let mut transform = Layer::Standing.at(feet);
    transform.translation.z = Layer::Standing.at(feet - Vec2::Y * 0.25).translation.z;
    transform
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scenery_is_behind_a_figure_that_is_level_with_it_and_before_one_that_is_further_back() {
        for y in [0.0, 432.0, 6000.0] {
            let scenery = behind_figures(vec2(7.0, y)).translation;
            let [level, further_back] = [y, y - 1.0].map(|y| Layer::Standing.at(vec2(7.0, y)).translation);
            assert_eq!(scenery.truncate(), level.truncate());
            assert!(further_back.z < scenery.z && scenery.z < level.z);
        }
    }
}
