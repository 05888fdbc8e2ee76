//! Marks on the ground: the route of an order, the enemy's last moves and attacks, and where units fell.

use bevy::prelude::*;

use super::Layer;
use crate::{
    app::{
        art::{Colours, Picture, Tag, Tread},
        base::layout::BoardLayout,
        orders::Foresight,
        playback::{Happening, Playback},
    },
    rules::{board::Cell, strength::Sp},
};

const FALLEN: Picture = Picture::Drawing("effects/fallen");
/// About a quarter of a cell.
const STRIDE: f32 = 27.0;

pub(super) fn tracks(playback: &Playback, foresight: &Foresight) -> Vec<(Picture, Transform)> {
    let position = playback.shown();
    let layout = BoardLayout(position.board());
    let mut marks = Vec::new();
    for id in
        position.scenario().unit_ids().filter(|&id| position.unit(id).has_fallen() && !position.spec(id).is_leader())
    {
        let centre = layout.centre(position.unit(id).cell);
        let colours = Colours::of(position.scenario(), position.unit(id).side);
        marks.push((FALLEN, Layer::Crater.at(centre)));
        marks.push((
            Picture::Badge(colours),
            Layer::Crater.at(centre + Vec2::Y * 16.0).with_scale(Vec3::new(0.8, 0.8, 1.0)),
        ));
        let lost = playback.recent.lost_by(|unit| unit == id);
        marks.extend(
            (lost > Sp::NONE).then(|| (Picture::Tag(Tag::Loss(lost)), Layer::Token.at(centre - Vec2::Y * 28.0))),
        );
    }
    // A route of the player's own would be lost among the enemy's.
    if foresight.forecasts.iter().all(|forecast| forecast.route.is_empty()) {
        for happening in playback.recent.enemys_turn() {
            match *happening {
                Happening::Went(ref cells) => marks.extend(footsteps(layout, cells, Tread::Past)),
                Happening::Fled(cells) => marks.extend(footsteps(layout, &cells, Tread::Past)),
                Happening::Attacked { from, to } => marks.extend(footsteps(layout, &[from, to], Tread::PastAttack)),
                Happening::Turn | Happening::Lost(..) => {}
            }
        }
    }
    if let Some(forecast) = foresight.forecasts.iter().find(|forecast| !forecast.route.is_empty()) {
        marks.extend(footsteps(layout, &forecast.route, Tread::Planned));
        marks.extend(footsteps(layout, &forecast.onward, Tread::Later));
    }
    marks
}

fn footsteps(layout: BoardLayout, cells: &[Cell], tread: Tread) -> Vec<(Picture, Transform)> {
    let leg = |pair: &[Cell]| {
        let [from, to] = [pair[0], pair[1]].map(|cell| layout.centre(cell));
        let steps = (from.distance(to) / STRIDE).round().max(1.0);
        let turn = Quat::from_rotation_z(-(to - from).to_angle());
        let step =
            move |index: u16| Layer::Track.at(from.lerp(to, (f32::from(index) + 0.5) / steps)).with_rotation(turn);
        (0..steps as u16).map(move |index| (Picture::Tag(Tag::Footstep(tread)), step(index)))
    };
    cells.windows(2).flat_map(leg).collect()
}
