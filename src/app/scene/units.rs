//! Units and leaders as figures on bases.

use std::f32::consts::PI;

use bevy::{math::vec2, prelude::*};

use super::{Layer, ease_out, places, world};
use crate::{
    app::{
        art::{Art, BaseShape, Colours, Figure, Pennant, Picture, Shows, Tag},
        base::{frame::Frame, layout::BoardLayout},
        playback::{Cue, Playback, ShotPhase},
        table::{Allegiance, At, DrawnUp, Faces, Leader, Piece, Strength},
    },
    rules::{
        board::{Cell, Facing},
        event::Event,
        ids::UnitId,
        position::Position,
        setup::Drill,
        strength::Sp,
    },
};

/// How far from its centre a unit is drawn, when it shares a cell with its enemy.
const CROWDED_REACH: f32 = 38.0;
/// The tint of troops under a marker, for those who may look.
const IN_HIDING: Color = Color::srgba(0.92, 0.95, 1.0, 0.8);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (take_stance, stand_figures, place_pieces).chain().in_set(Frame::Scene))
        .add_systems(Update, foresee_poses.in_set(Frame::Scene).run_if(resource_exists::<Art>));
}

/// All that decides which sprites a piece is made of.
#[derive(Component, Clone, Copy, PartialEq)]
struct Stance {
    figures: Sp,
    drill: Drill,
    facing: Facing,
    is_firing: bool,
    /// For a marker, the troops that the viewer knows to be under it.
    hides: Option<UnitId>,
}

/// Figures are drawn from the side, so a unit facing up or down the table looks towards its enemy's edge.
pub fn faces_left(position: &Position, id: UnitId, facing: Facing) -> bool {
    let across = [facing, position.spec(id).facing].map(|facing| BoardLayout(position.board()).direction(facing).x);
    across
        .into_iter()
        .find(|x| x.abs() > 0.1)
        .map_or(position.unit(id).side == crate::rules::side::Side::Black, |x| x < 0.0)
}

/// Which way along x is behind a unit, or behind the troops that a leader is with.
pub(super) fn rear_of(position: &Position, id: UnitId) -> f32 {
    let troops = position.at(position.unit(id).cell).troops.unwrap_or(id);
    if faces_left(position, troops, position.unit(troops).facing) { 1.0 } else { -1.0 }
}

fn foresee_poses(tables: Query<&Playback, Added<Playback>>, mut art: ResMut<Art>) {
    for playback in &tables {
        let units = playback.shown().scenario().units.iter();
        art.foresee(units.flat_map(|spec| Figure::of(spec).wardrobe()).map(Picture::Figure));
        art.foresee(
            [BaseShape::Line, BaseShape::Column, BaseShape::Square]
                .map(|shape| Picture::Base(shape, playback.shown().scenario().landscape)),
        );
    }
}

fn take_stance(
    tables: Query<&Playback, Changed<Playback>>,
    pieces: Query<(Entity, &ChildOf, &Piece, &Strength, &DrawnUp, &Faces, Option<&Stance>)>,
    mut commands: Commands,
) {
    for (entity, table, &Piece(id), strength, drawn_up, faces, old) in &pieces {
        let Ok(playback) = tables.get(table.parent()) else { continue };
        let mut stance = Stance {
            figures: strength.0,
            drill: drawn_up.0,
            facing: faces.0,
            is_firing: false,
            hides: playback.shown().troops_under(id),
        };
        match playback.current_event() {
            Some((&Event::Move { unit, facing, .. }, _)) if unit == id => stance.facing = facing,
            Some((&Event::Volley { unit, .. } | &Event::Fusillade { unit, .. }, _)) => stance.is_firing = unit == id,
            // Those who are falling have left the ranks.
            Some((&Event::Loss { unit, sp, .. }, progress)) if unit == id && progress > 0.0 => {
                stance.figures = strength.0 - sp
            }
            _ => {}
        }
        if old != Some(&stance) {
            commands.entity(entity).insert(stance).insert_if_new((Transform::default(), Visibility::default()));
        }
    }
}

fn stand_figures(
    tables: Query<&Playback>,
    pieces: Query<(Entity, &ChildOf, &Piece, &Allegiance, &Stance), Changed<Stance>>,
    mut commands: Commands,
) {
    for (entity, table, &Piece(id), &Allegiance(side), stance) in &pieces {
        let Ok(position) = tables.get(table.parent()).map(Playback::shown) else { continue };
        let spec = position.spec(id);
        let scenario = position.scenario();
        let colours = Colours::of(scenario, side);
        commands.entity(entity).despawn_related::<Children>();
        let mut add = |picture, transform, tint| {
            commands.spawn((Shows(picture), transform, Sprite { color: tint, ..default() }, ChildOf(entity)));
        };
        if position.is_marker(id) {
            let hidden = stance
                .hides
                .map(|unit| places(position.spec(unit), Drill::Line, faces_left(position, id, stance.facing)));
            let (at, size) = if hidden.is_some() { (vec2(0.0, 28.0), 0.5) } else { (vec2(0.0, 4.0), 1.1) };
            for place in hidden.into_iter().flat_map(|(men, gun)| men.into_iter().chain(gun)) {
                let stands = Layer::Standing.at(place.at).with_scale(Vec3::new(place.size, place.size, 1.0));
                add(Picture::Figure(place.figure), stands, IN_HIDING);
            }
            add(
                Picture::Painted("effects/unknown", colours),
                Layer::Strip.at(at).with_scale(Vec3::new(size, size, 1.0)),
                Color::WHITE,
            );
            add(Picture::Badge(colours), Layer::Token.at(vec2(-34.0, 33.0)), Color::WHITE);
            continue;
        }
        let shape = match stance.drill {
            _ if spec.is_leader() => BaseShape::Round(colours),
            Drill::Line => BaseShape::Line,
            Drill::Column => BaseShape::Column,
            Drill::Square => BaseShape::Square,
        };
        add(Picture::Base(shape, scenario.landscape), Layer::Base.at(Vec2::ZERO), Color::WHITE);
        let (men, gun) = places(spec, stance.drill, faces_left(position, id, stance.facing));
        for place in men.into_iter().take(stance.figures.0.into()).chain(gun) {
            let figure = if stance.is_firing { place.figure.firing() } else { place.figure };
            add(
                Picture::Figure(figure),
                Layer::Standing.at(place.at).with_scale(Vec3::new(place.size, place.size, 1.0)),
                Color::WHITE,
            );
        }
        if let Some(ability) = spec.ability {
            let stars = Layer::Plate.at(vec2(0.0, 32.0)).with_scale(Vec3::new(1.2, 1.2, 1.0));
            add(Picture::Tag(Tag::Stars(ability.0)), stars, Color::WHITE);
            add(
                Picture::Badge(colours),
                Layer::Standing.at(vec2(0.0, 17.0)).with_scale(Vec3::new(0.85, 0.85, 1.0)),
                Color::WHITE,
            );
            continue;
        }
        add(Picture::Strip(colours), Layer::Strip.at(vec2(0.0, 33.0)), Color::WHITE);
        let pennant = spec.formation.and_then(|formation| Pennant::of(scenario, formation));
        if let Some(pennant) = pennant {
            add(Picture::Tag(Tag::Pennant(pennant)), Layer::Plate.at(vec2(38.0, 32.0)), Color::WHITE);
        }
        for (at, size, tint) in pips(spec.kind.strength, stance.figures, colours, pennant.is_some()) {
            add(Picture::Pip, Layer::Strip.at(at).with_scale(Vec3::new(size, size, 1.0)), tint);
        }
        if stance.drill != Drill::Square {
            let ahead = BoardLayout(position.board()).direction(stance.facing);
            let at = vec2(0.0, 6.0)
                + ahead / ahead.abs().max_element() * vec2(50.0, if ahead.y < 0.0 { 46.0 } else { 41.0 });
            add(
                Picture::Chevron(colours),
                Layer::Token.at(at).with_rotation(Quat::from_rotation_z(-ahead.to_angle())),
                Color::WHITE,
            );
        }
    }
}

/// A pip for each figure at full strength, dark for those lost.
fn pips(full: Sp, left: Sp, colours: Colours, has_pennant: bool) -> impl Iterator<Item = (Vec2, f32, Color)> {
    let (middle, room) = if has_pennant { (-0.5, 58.0) } else { (7.0, 70.0) };
    let rows = if full.0 > 12 { 2 } else { 1 };
    let across = full.0.div_ceil(rows);
    let spacing = (room / f32::from(across)).min(8.6);
    let live = if colours.is_pale() { Color::srgb_u8(0xc8, 0x23, 0x2c) } else { Color::WHITE };
    (0..full.0).map(move |index| {
        let x = middle + (f32::from(index % across) - f32::from(across - 1) / 2.0) * spacing;
        let y = 33.2 + (f32::from(index / across) - f32::from(rows - 1) / 2.0) * 5.5;
        let size = (spacing / 8.0).min(1.0);
        if index < left.0 {
            (vec2(x, y), size, live)
        } else {
            (vec2(x, y), size * 0.6, Color::srgba(0.0, 0.0, 0.0, 0.45))
        }
    })
}

fn place_pieces(
    tables: Query<&Playback, Changed<Playback>>,
    mut pieces: Query<(&ChildOf, &Piece, &At, Has<Leader>, &mut Transform, &mut Visibility), With<Stance>>,
) {
    for (table, &Piece(id), &At(cell), is_leader, mut transform, mut visibility) in &mut pieces {
        let Ok(playback) = tables.get(table.parent()) else { continue };
        let position = playback.shown();
        let is_waiting = position.waits_to_deploy(position.unit(id).side);
        visibility.set_if_neq(if is_waiting { Visibility::Hidden } else { Visibility::Inherited });
        let rides_alone = matches!(playback.current_event(), Some((&Event::Move { unit, .. }, _)) if unit == id);
        let troops = position.at(cell).troops.filter(|_| !rides_alone || !is_leader);
        let crowding = troops.map_or(1.0, |troops| crowding(position, troops));
        *transform = match position.at(cell).troops.filter(|_| is_leader && !rides_alone) {
            // With troops he sits behind their rear corner, a little smaller.
            Some(troops) => {
                let behind = 30.0 * rear_of(position, troops);
                Transform::from_translation(world(whereabouts(playback, troops, cell) + vec2(behind, -21.0) * crowding))
                    .with_scale(Vec3::new(0.74, 0.74, 1.0))
            }
            None => Transform::from_translation(world(
                whereabouts(playback, id, cell) + Vec2::Y * if is_leader { 16.0 } else { 0.0 },
            )),
        };
        transform.scale *= Vec3::new(crowding, crowding, 1.0);
    }
}

/// Where units in melee count as sharing the defender's cell, they are drawn in it.
pub fn shared_place(position: &Position, id: UnitId) -> Option<Vec2> {
    let enemy = position.opponents(id).next().filter(|_| position.setup.properties().melees_share_a_cell)?;
    // A charger that is itself charged draws the newcomer into the same cell. Only a free unit
    // charges, so the chain has an end.
    let charged = |unit: &UnitId| position.locks.iter().find(|lock| lock.charger == *unit).map(|lock| lock.defender);
    let host = std::iter::successors(Some(id), charged).last()?;
    let [own, shared, theirs] =
        [id, host, enemy].map(|unit| BoardLayout(position.board()).centre(position.unit(unit).cell));
    Some(match id == host {
        true => shared + (shared - theirs).normalize_or_zero() * 26.0,
        false => shared + (own - shared).clamp_length_max(if enemy == host { 34.0 } else { 78.0 }),
    })
}

/// The size at which a unit, or the troops that a leader is with, are drawn.
pub(super) fn crowding(position: &Position, id: UnitId) -> f32 {
    let troops = position.at(position.unit(id).cell).troops;
    if troops.and_then(|troops| shared_place(position, troops)).is_some() { 0.66 } else { 1.0 }
}

/// Where tokens and cards gather for a unit, or for a leader and the troops that he is with.
pub fn resting_centre(position: &Position, id: UnitId) -> Vec2 {
    let cell = position.unit(id).cell;
    let troops = position.at(cell).troops.unwrap_or(id);
    shared_place(position, troops).unwrap_or(BoardLayout(position.board()).centre(cell))
}

/// The cell of whoever is drawn at a point of the board, or else the cell that the point is in.
pub fn cell_pointed_at(position: &Position, point: Vec2) -> Option<Cell> {
    let fighters = position.locks.iter().flat_map(|lock| [lock.charger, lock.defender]);
    let drawn = fighters.filter_map(|id| Some((id, (point - shared_place(position, id)?).length())));
    let nearest = drawn.filter(|&(_, distance)| distance < CROWDED_REACH).min_by(|a, b| a.1.total_cmp(&b.1));
    nearest.map(|(id, _)| position.unit(id).cell).or_else(|| BoardLayout(position.board()).cell_at(point))
}

/// The centre of a piece's base at this moment of playback.
pub fn whereabouts(playback: &Playback, id: UnitId, cell: Cell) -> Vec2 {
    let position = playback.shown();
    let layout = BoardLayout(position.board());
    let home = layout.centre(cell);
    let towards = |other: UnitId| (layout.centre(position.unit(other).cell) - home).normalize_or_zero();
    let locked = home + position.opponents(id).next().map_or(Vec2::ZERO, |enemy| towards(enemy) * 8.0);
    let locked = shared_place(position, id).unwrap_or(locked);
    let Some((step, progress)) = playback.current() else { return locked };
    match step.cue {
        Cue::Event(Event::Move { unit, ref path, .. }) if unit == id => {
            let along = progress * path.len() as f32;
            let leg = (along as usize).min(path.len() - 1);
            let from = leg.checked_sub(1).map_or(home, |last| layout.centre(path[last]));
            from.lerp(layout.centre(path[leg]), along - leg as f32) - Vec2::Y * 4.0 * (along * 2.0 * PI).sin().abs()
        }
        Cue::Event(Event::FallBack { unit, to } | Event::Escape { unit, to }) if unit == id => {
            locked.lerp(layout.centre(to), ease_out(progress))
        }
        Cue::Event(Event::Reveal { marker, .. }) if marker == id => home - Vec2::Y * 26.0 * ease_out(progress),
        Cue::Event(Event::Exit { unit }) if unit == id => {
            home + layout.direction(position.unit(id).facing) * 60.0 * progress
        }
        Cue::Event(Event::Charge { unit, target }) if unit == id => {
            home + towards(target) * (8.0 * progress + 20.0 * (progress.powi(2) * PI).sin())
        }
        Cue::Event(Event::Melee { charger, defender, .. }) if id == charger || id == defender => {
            locked
                + towards(if id == charger { defender } else { charger })
                    * 5.0
                    * ((progress * 2.0).min(1.0) * 3.0 * PI).sin().abs()
        }
        Cue::Shot(ShotPhase::Fire) => match playback.shot().filter(|scene| scene.shot.unit == id && scene.is_cannon) {
            Some(scene) => home - towards(scene.shot.target) * 12.0 * (progress.sqrt() * PI).sin(),
            None => locked,
        },
        _ => locked,
    }
}
