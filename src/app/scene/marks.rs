//! Lit cells, and the facing that a move will end with. It gathers the tracks and tokens too.

use bevy::prelude::*;

use super::{Layer, landmarks::landmarks, tokens::tokens, tracks::tracks};
use crate::{
    app::{
        art::{Art, CellMark, Colours, Picture, Shows},
        base::{frame::Frame, layout::BoardLayout, markers::ClubNight},
        orders::{Foresight, Outlook},
        playback::Playback,
    },
    rules::event::Event,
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

fn foresee_marks(tables: Query<&Playback, Added<Playback>>, mut art: ResMut<Art>) {
    use CellMark::*;
    for playback in &tables {
        let tiling = playback.shown().board().grid.tiling;
        art.foresee(
            [Ready, Begun, Halo, Selected, Reachable, Target, TargetHalo, Hovered]
                .map(|mark| Picture::Cell(tiling, mark)),
        );
    }
}

fn marks(playback: &Playback, outlook: &Outlook, foresight: &Foresight, club: ClubNight) -> Marks {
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
    // One enemy's threat has the board to itself, and his army's lies under the player's own marks.
    let is_about_an_enemy = foresight.is_about_an_enemy();
    cells.extend(outlook.moves.iter().filter(|_| !is_about_an_enemy).map(|&cell| (cell, CellMark::Reachable)));
    for forecast in &foresight.forecasts {
        let run_up = forecast.route.last().filter(|&&end| Some(end) != outlook.hovered);
        cells.extend(run_up.map(|&end| (end, CellMark::Selected)));
        cells.extend(forecast.onward.last().map(|&goal| (goal, CellMark::Goal)));
    }
    cells.extend(foresight.goal.map(|goal| (goal, CellMark::Goal)));
    cells.extend(outlook.targets.iter().copied().chain(under_fire).map(|id| (cell_of(id), CellMark::Target)));
    cells.extend(outlook.hovered.map(|cell| (cell, CellMark::Hovered)));
    // A leader and his troops share a cell, which is lit once.
    cells.sort_by_key(|&(cell, mark)| (cell, mark as u8));
    cells.dedup();

    let mut marks: Vec<_> = cells
        .into_iter()
        .map(|(cell, mark)| (Picture::Cell(tiling, mark), Layer::Mark.at(layout.centre(cell))))
        .collect();
    for (cells, mark, depth) in
        [(&foresight.menace.shot, CellMark::Shot, 1.0), (&foresight.menace.charged, CellMark::Charged, 2.0)]
    {
        let place = |&cell| Layer::Crater.at(layout.centre(cell)) * Transform::from_xyz(0.0, 0.0, depth);
        marks.extend(cells.iter().map(|cell| (Picture::Cell(tiling, mark), place(cell))));
    }
    // In a crowd, the light under the selected unit is hidden by its neighbours.
    marks.extend(
        outlook.selected.map(|id| (Picture::Cell(tiling, CellMark::Halo), Layer::Strip.at(layout.centre(cell_of(id))))),
    );
    let haloed = outlook.targets.iter().copied().chain(foresight.targets.iter().map(|&(id, _)| id));
    let mut halos: Vec<_> = haloed.map(|id| (cell_of(id), CellMark::TargetHalo)).collect();
    halos.extend(outlook.mentioned.iter().map(|&id| (cell_of(id), CellMark::Mentioned)));
    halos.sort_by_key(|&(cell, mark)| (cell, mark as u8));
    halos.dedup();
    marks.extend(
        halos.into_iter().map(|(cell, mark)| (Picture::Cell(tiling, mark), Layer::Strip.at(layout.centre(cell)))),
    );
    marks.extend(landmarks(position, club));
    marks.extend(tracks(playback, foresight));
    marks.extend(tokens(playback, outlook, foresight));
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

fn mark_battles(mut tables: Query<(&Playback, Option<(&Outlook, &Foresight)>, &mut Marks)>, club: Res<ClubNight>) {
    let without_a_game: (Outlook, Foresight) = default();
    for (playback, play, mut shown) in &mut tables {
        let (outlook, foresight) = play.unwrap_or((&without_a_game.0, &without_a_game.1));
        shown.set_if_neq(marks(playback, outlook, foresight, *club));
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
