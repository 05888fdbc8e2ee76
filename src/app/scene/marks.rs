//! Lit cells, the facing that a move will end with, and the tokens beside units.

use bevy::prelude::*;

use super::{
    Layer,
    units::{resting_centre, shared_place},
};
use crate::{
    app::{
        art::{Art, CellMark, Colours, Picture, Shows},
        base::{frame::Frame, layout::BoardLayout},
        orders::Outlook,
        playback::Playback,
    },
    rules::{board::Cell, condition::Condition, event::Event, ids::UnitId, position::Position},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (foresee_marks, mark_battles).in_set(Frame::Scene).run_if(resource_exists::<Art>))
        .add_systems(Update, show_marks.after(Frame::Scene).before(Frame::Art));
}

/// What is marked on a table now, so that it is respawned only when it changes.
#[derive(Component, Default, PartialEq)]
pub struct Marks(pub Vec<(Picture, Transform)>);

#[derive(Component)]
struct Mark;

const SABRES: Picture = Picture::Drawing("effects/sabres");
const HOURGLASS: Picture = Picture::Drawing("effects/hourglass");
const SHIELD: Picture = Picture::Drawing("effects/shield");

fn foresee_marks(tables: Query<&Playback, Added<Playback>>, mut art: ResMut<Art>) {
    use CellMark::*;
    for playback in &tables {
        let tiling = playback.shown().board().grid.tiling;
        art.foresee([Ready, Begun, Halo, Selected, Reachable, Target, Hovered].map(|mark| Picture::Cell(tiling, mark)));
    }
}

fn marks(playback: &Playback, outlook: &Outlook) -> Marks {
    let position = playback.shown();
    let layout = BoardLayout(position.board());
    let tiling = position.board().grid.tiling;
    let cell_of = |id| position.unit(id).cell;
    let under_fire = match playback.current_event() {
        Some((&Event::Volley { target, .. } | &Event::Fusillade { target, .. }, _)) => Some(target),
        _ => playback.shot().map(|scene| scene.shot.target),
    };
    let is_moving = matches!(playback.current_event(), Some((Event::Move { .. }, _)));
    let active = position
        .active
        .iter()
        .copied()
        .filter(|&id| !playback.is_caught_up() && !is_moving && position.unit(id).is_alive());
    let mut cells: Vec<_> = outlook.ready.iter().map(|&id| (cell_of(id), CellMark::Ready)).collect();
    cells.extend(outlook.begun.iter().map(|&id| (cell_of(id), CellMark::Begun)));
    cells.extend(outlook.selected.map(|id| (cell_of(id), CellMark::Selected)));
    cells.extend(
        active.map(|id| (cell_of(id), if position.active.len() > 1 { CellMark::Begun } else { CellMark::Selected })),
    );
    cells.extend(outlook.following.iter().map(|&cell| (cell, CellMark::Selected)));
    cells.extend(outlook.moves.iter().map(|&cell| (cell, CellMark::Reachable)));
    cells.extend(outlook.targets.iter().copied().chain(under_fire).map(|id| (cell_of(id), CellMark::Target)));
    cells.extend(outlook.hovered.map(|cell| (cell, CellMark::Hovered)));
    // A leader and his troops share a cell, which is lit once.
    cells.sort_by_key(|&(cell, mark)| (cell, mark as u8));
    cells.dedup();

    let mut marks: Vec<_> = cells
        .into_iter()
        .map(|(cell, mark)| (Picture::Cell(tiling, mark), Layer::Mark.at(layout.centre(cell))))
        .collect();
    // In a crowd, the light under the selected unit is hidden by its neighbours.
    marks.extend(
        outlook.selected.map(|id| (Picture::Cell(tiling, CellMark::Halo), Layer::Strip.at(layout.centre(cell_of(id))))),
    );
    for lock in &position.locks {
        let between = layout.centre(cell_of(lock.charger)).midpoint(layout.centre(cell_of(lock.defender)));
        let shared = shared_place(position, lock.charger).zip(shared_place(position, lock.defender));
        marks.push((
            SABRES,
            Layer::Token.at(shared.map_or(between + Vec2::Y * 8.0, |(a, b)| a.midpoint(b) - Vec2::Y * 36.0)),
        ));
    }

    for id in position.scenario().unit_ids().filter(|&id| position.unit(id).is_alive()) {
        let centre = resting_centre(position, id);
        let unit = position.unit(id);
        // Most units are tired most of the time, so that has a small token instead of a label.
        if unit.is(Condition::Tired) {
            let is_with_troops = position.at(unit.cell).troops.is_some_and(|troops| troops != id);
            let corner = if is_with_troops { Vec2::new(-34.0, -34.0) } else { Vec2::new(36.0, 17.0) };
            marks.push((HOURGLASS, Layer::Token.at(centre + corner)));
        }
        let above_the_token = u8::from(unit.is(Condition::Tired))..;
        for (condition, row) in unit.conditions.iter().filter(|&it| it != Condition::Tired).zip(above_the_token) {
            marks.push((
                Picture::Condition(condition),
                Layer::Token.at(centre + Vec2::Y * (14.0 - 20.0 * f32::from(row))),
            ));
        }
    }
    if let Some(id) = outlook.inspected.filter(|_| playback.is_caught_up()) {
        let may_go_there = |cell: &Cell| outlook.selected == Some(id) && outlook.moves.contains(cell);
        let cell = outlook.hovered.filter(may_go_there).unwrap_or(cell_of(id));
        let shield = |other| (SHIELD, Layer::Token.at(layout.centre(cell).midpoint(layout.centre(other))));
        marks.extend(bonds(position, id, cell).into_iter().filter(|&other| other != cell).map(shield));
    }
    if let Some(((cell, facing), unit)) = outlook.would_face.zip(outlook.selected) {
        let ahead = layout.direction(facing);
        let arrow =
            Layer::Token.at(layout.centre(cell) + ahead * 36.0).with_rotation(Quat::from_rotation_z(-ahead.to_angle()));
        marks.push((
            Picture::Chevron(Colours::of(position.scenario(), position.unit(unit).side)),
            arrow.with_scale(Vec3::new(1.3, 1.3, 1.0)),
        ));
    }
    Marks(marks)
}

/// The cells of those who would steady the unit in this cell, or whom a leader would steady from it.
fn bonds(position: &Position, id: UnitId, cell: Cell) -> Vec<Cell> {
    let cell_of = |other| position.unit(other).cell;
    if !position.tests_nerve() || !position.unit(id).is_alive() {
        Vec::new()
    } else if position.spec(id).is_leader() {
        let is_in_reach =
            |other: &Cell| position.board().distance(cell, *other) <= position.numbers().leader_reach as u8;
        position.troops(position.unit(id).side).map(cell_of).filter(is_in_reach).collect()
    } else {
        let leader = position.leader_near(id, cell).filter(|&leader| position.escort(id) != Some(leader));
        position.supporters(id, cell).chain(leader).map(cell_of).collect()
    }
}

fn mark_battles(mut tables: Query<(&Playback, Option<&Outlook>, &mut Marks)>) {
    for (playback, outlook, mut shown) in &mut tables {
        shown.set_if_neq(marks(playback, outlook.unwrap_or(&Outlook::default())));
    }
}

fn show_marks(
    tables: Query<(Entity, &Marks), Changed<Marks>>,
    old: Query<(Entity, &ChildOf), With<Mark>>,
    mut commands: Commands,
) {
    for (table, marks) in &tables {
        for (mark, _) in old.iter().filter(|(_, owner)| owner.parent() == table) {
            commands.entity(mark).despawn();
        }
        for (picture, transform) in &marks.0 {
            commands.spawn((Mark, Shows(picture.clone()), *transform, ChildOf(table)));
        }
    }
}
