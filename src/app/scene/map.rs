//! A campaign's map as sprites.

use std::sync::Arc;

use bevy::{math::vec2, prelude::*};

use super::{Groundwork, Layer, Lens, Marks, ease_out, world};
use crate::{
    app::{
        art::{BaseShape, CellMark, Colours, Figure, Picture, Shows, map},
        base::{frame::Frame, markers::ClubNight},
        orders::map::{MapChoice, MapIntent, map_intent},
        playback::MapPlayback,
        table::{Allegiance, At, DivisionPiece, MapGame, Mustered, Seeming, Strength},
    },
    rules::campaign::{CampaignCommand, CampaignEvent, CampaignQuestion, Situation},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (unroll_map, stand_figures, place_formations, mark_squares).chain().in_set(Frame::Scene));
}

fn unroll_map(mut tables: Query<(Entity, &Mustered, &mut Lens), Changed<Mustered>>, mut commands: Commands) {
    for (table, Mustered(theatre), mut lens) in &mut tables {
        commands.entity(table).insert(Groundwork(Picture::Map(Arc::new(map::Sheet::of(theatre)))));
        lens.reframe(map::extent(&theatre.map));
    }
}

/// Each town's name and its holder's badge, over any figures that stand near.
fn town_marks(situation: &Situation, club: ClubNight) -> impl Iterator<Item = (Picture, Transform)> {
    let nations = &situation.theatre.nations;
    let grid = situation.theatre.map.grid;
    // A larger map is seen from further off.
    let lettering = (grid.rows.max(grid.columns / 3 * 2) * 2).clamp(16, 26);
    let lettering = if club.0 { lettering * 3 / 2 } else { lettering };
    situation.theatre.towns.iter().zip(&situation.holders).flat_map(move |(town, &holder)| {
        let is_capital = nations.0.iter().any(|nation| nation.capital == town.cell);
        let is_garrisoned = situation.at(town.cell).is_some();
        let at = |x, y| Layer::Token.at(map::centre(town.cell) + vec2(x, y));
        let size = lettering + if is_capital { 3 } else { 0 };
        let name = Picture::TownName { name: town.name.as_str().into(), size };
        let badge = holder.map(|side| Picture::Badge(Colours::of_uniform(&nations[side].uniform, side)));
        // In club mode it must clear a garrison's large plate as well.
        let lines = if club.0 && is_garrisoned { 1.2 } else { 0.75 };
        let is_flanked =
            grid.neighbours(town.cell).any(|cell| cell.row == town.cell.row && situation.at(cell).is_some());
        let drop = lines * f32::from(size) + if is_capital || is_garrisoned || is_flanked { 36.0 } else { 20.0 };
        // A name at the map's edge is set in from the border.
        let overhang =
            |squares: f32| (0.3 * f32::from(size) * town.name.chars().count() as f32 - squares * map::SQUARE).max(0.0);
        let from_left = f32::from(town.cell.column) + 0.5;
        let inset = overhang(from_left) - overhang(f32::from(grid.columns) - from_left);
        [(name, at(inset, drop))].into_iter().chain(badge.map(|badge| (badge, at(-26.0, -26.0))))
    })
}

fn stand_figures(
    tables: Query<&MapPlayback>,
    formations: Query<
        (Entity, &ChildOf, &DivisionPiece, &Allegiance, &Strength, &Seeming),
        Or<(Changed<Strength>, Changed<Seeming>)>,
    >,
    mut commands: Commands,
) {
    for (entity, table, &DivisionPiece(id), &Allegiance(side), &Strength(strength), &seeming) in &formations {
        let Ok(theatre) = tables.get(table.parent()).map(|playback| &playback.shown().theatre) else { continue };
        let spec = theatre.division(id);
        let nation = &theatre.nations[side];
        let colours = Colours::of_uniform(&nation.uniform, side);
        let figure = Figure::wearing(&nation.uniform, &spec.units[1].kind.look)
            .facing(nation.capital.column > theatre.nations[side.enemy()].capital.column);
        let faint = || Sprite {
            color: Color::WHITE.with_alpha(if seeming == Seeming::Dummy { 0.35 } else { 1.0 }),
            ..default()
        };
        let sized = |transform: Transform, size: f32| transform.with_scale(Vec3::new(size, size, 1.0));
        commands
            .entity(entity)
            .despawn_related::<Children>()
            .insert_if_new((Transform::default(), Visibility::default()))
            .insert(children![
                (
                    Shows(Picture::Base(BaseShape::Round(colours), theatre.landscape)),
                    faint(),
                    sized(Layer::Base.at(vec2(0.0, 10.0)), 0.8)
                ),
                (
                    Shows(Picture::Figure(figure.numbered(0))),
                    faint(),
                    sized(Layer::Standing.at(vec2(-9.0, 11.0)), 0.84)
                ),
                (Shows(Picture::Figure(figure)), faint(), sized(Layer::Standing.at(vec2(10.0, 13.0)), 0.84)),
                (
                    Shows(Picture::Counter { badge: spec.badge.as_str().into(), strength, colours }),
                    Layer::Strip.at(vec2(0.0, 25.0))
                ),
            ]);
        let (label, size, at) = match seeming {
            Seeming::Open => continue,
            Seeming::Marker => ("?", 34, vec2(25.0, -18.0)),
            Seeming::Dummy => ("dummy", 17, vec2(0.0, -8.0)),
        };
        commands
            .entity(entity)
            .with_child((Shows(Picture::TownName { name: label.into(), size }), Layer::Strip.at(at)));
    }
}

fn place_formations(
    tables: Query<&MapPlayback>,
    mut formations: Query<(&ChildOf, &DivisionPiece, &At, &mut Transform)>,
) {
    for (table, &DivisionPiece(id), &At(cell), mut transform) in &mut formations {
        let place = match tables.get(table.parent()).ok().and_then(MapPlayback::current) {
            Some((
                &(CampaignEvent::March { formation, to, .. } | CampaignEvent::Retreat { formation, to, .. }),
                progress,
            )) if formation == id => map::centre(cell).lerp(map::centre(to), ease_out(progress)),
            _ => map::centre(cell),
        };
        transform.set_if_neq(Transform::from_translation(world(place)));
    }
}

fn mark_squares(mut tables: Query<(&MapPlayback, Option<(&MapGame, &MapChoice)>, &mut Marks)>, club: Res<ClubNight>) {
    for (playback, play, mut marks) in &mut tables {
        let Some((game, choice)) = play else {
            marks.set_if_neq(Marks(town_marks(playback.shown(), *club).collect()));
            continue;
        };
        let campaign = game.view();
        let situation = playback.shown();
        let cell_of = |id| situation.division(id).cell;
        let mut squares: Vec<_> = choice.hovered.map(|cell| (cell, CellMark::Hovered)).into_iter().collect();
        if let Some(question) = game.question().filter(|_| playback.is_caught_up()) {
            squares.extend(choice.formation.map(|id| (cell_of(id), CellMark::Selected)));
            for command in campaign.legal_commands() {
                let is_shown =
                    |formation| choice.formation == Some(formation) || question == CampaignQuestion::WhomToFight;
                squares.extend(match command {
                    CampaignCommand::Feint { formation, to } => {
                        (choice.feints && is_shown(formation)).then_some((to, CellMark::Reachable))
                    }
                    _ if choice.feints => None,
                    CampaignCommand::March { formation, to } if is_shown(formation) => Some((
                        to,
                        if campaign.foes_of(command).is_empty() { CellMark::Reachable } else { CellMark::Target },
                    )),
                    CampaignCommand::Attack { formation, enemy } if is_shown(formation) => {
                        Some((cell_of(enemy), CellMark::Target))
                    }
                    CampaignCommand::March { formation, .. }
                    | CampaignCommand::Attack { formation, .. }
                    | CampaignCommand::Disband(formation) => {
                        choice.formation.is_none().then(|| (cell_of(formation), CellMark::Ready))
                    }
                    CampaignCommand::End => None,
                });
            }
        }
        squares.sort_by_key(|&(cell, mark)| (cell, mark as u8));
        squares.dedup();
        let lit = squares.into_iter().map(|(cell, mark)| (Picture::Square(mark), Layer::Mark.at(map::centre(cell))));
        let mut wanted: Vec<_> = lit.chain(town_marks(situation, *club)).collect();
        let hovered =
            choice.hovered.filter(|_| game.question().is_some()).map(|cell| map_intent(campaign, choice, cell));
        let command = choice
            .proposed
            .or(hovered.and_then(|intent| if let MapIntent::Give(command) = intent { Some(command) } else { None }));
        if let Some((formation, to)) = command.and_then(|it| it.marcher().zip(it.destination())) {
            let colours = Colours::of_uniform(
                &situation.theatre.nations[situation.division(formation).side].uniform,
                situation.division(formation).side,
            );
            let route: Vec<Vec2> = [cell_of(formation)]
                .into_iter()
                .chain(campaign.route(formation, to).unwrap_or_default())
                .map(map::centre)
                .collect();
            let arrow = |leg: &[Vec2]| {
                Layer::Token
                    .at(leg[0].lerp(leg[1], 0.62))
                    .with_rotation(Quat::from_rotation_z(-(leg[1] - leg[0]).to_angle()))
            };
            wanted.extend(route.windows(2).map(|leg| (Picture::Chevron(colours), arrow(leg))));
        }
        if let Some(fight) = campaign.contact().filter(|_| playback.is_caught_up()) {
            let between = map::centre(cell_of(fight.attacker)).midpoint(map::centre(cell_of(fight.defender)));
            wanted.push((Picture::Drawing("effects/sabres"), Layer::Token.at(between)));
        }
        marks.set_if_neq(Marks(wanted));
    }
}
