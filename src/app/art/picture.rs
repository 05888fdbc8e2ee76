use std::sync::Arc;

use bevy::math::{Rect, Vec2};

use super::{
    BaseShape, CellMark, Colours, Figure, Pennant, Tag, cards,
    drawings::Drawings,
    ground,
    house_cards::HouseCard,
    map, markers,
    svg::{SHADE, Svg},
};
use crate::rules::{
    board::{Board, Tiling},
    cards::Card,
    condition::Condition,
    gun::{Face, GunCard},
    setup::{Landscape, Setup},
    strength::Sp,
};

/// Anything that can be drawn. Equal pictures share one raster.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Picture {
    /// A drawing just as it is, such as `effects/ball`.
    Drawing(&'static str),
    /// The same, with its class `coat` in an army's colour.
    Painted(&'static str, Colours),
    /// A few words on a plate, after the badges of the sides that they are for.
    Sign {
        words: Arc<str>,
        sides: Arc<[Colours]>,
    },
    /// A drawing from `scenery/`, with its shadow.
    Scenery(&'static str),
    Figure(Figure),
    /// A face, or the back.
    Card(Option<Card>),
    /// A gun's card that is not a playing card. It is read lying lengthwise, with the ball going its way.
    Tile {
        card: GunCard,
        is_target: bool,
        westward: bool,
    },
    /// The card that names a general.
    General {
        name: Arc<str>,
        figure: Figure,
        colours: Colours,
        formations: Arc<[(Option<Pennant>, String)]>,
    },
    House(HouseCard),
    /// A card small enough to lie by a base, with one large index.
    Tab(Card),
    Condition(Condition),
    Tag(Tag),
    Base(BaseShape, Landscape),
    /// The front edge of a base, with its badge.
    Strip(Colours),
    Badge(Colours),
    Chevron(Colours),
    Pip,
    /// A soft shadow, 100 across.
    Shade,
    Cell(Tiling, CellMark),
    Objective {
        points: u16,
        holder: Option<Colours>,
    },
    Ground(Arc<(Board, Landscape)>),
    Map(Arc<map::Sheet>),
    TownName {
        name: Arc<str>,
        size: u8,
    },
    Square(CellMark),
    Counter {
        badge: Arc<str>,
        strength: Sp,
        colours: Colours,
    },
    Tabletop,
}

impl Picture {
    pub fn of_card(card: Card, setup: &Setup) -> Self {
        let Card::General(id) = card else {
            return HouseCard::of(card, setup).map_or(Picture::Card(Some(card)), Picture::House);
        };
        let scenario = &setup.scenario;
        let spec = scenario.unit(id);
        Picture::General {
            name: spec.name.as_str().into(),
            figure: Figure::of(spec),
            colours: Colours::of(scenario, spec.side),
            formations: scenario
                .formations_under(id)
                .map(|it| (Pennant::of(scenario, it), scenario.formations[usize::from(it.0)].name.clone()))
                .collect(),
        }
    }

    pub fn of_gun_card(card: GunCard, is_target: bool, westward: bool) -> Self {
        match card.face {
            Face::Card(card) => Picture::Card(Some(card)),
            Face::Tile(_) => Picture::Tile { card, is_target, westward },
        }
    }

    pub(super) fn is_large(&self) -> bool {
        matches!(self, Picture::Ground(_) | Picture::Map(_))
    }

    pub(super) fn compose(&self, drawings: &Drawings) -> Svg {
        match self {
            Picture::Drawing(name) => {
                let drawing = drawings.get(name);
                Svg::new(drawing.view_box, drawing.inside.clone())
            }
            Picture::Painted(name, colours) => {
                let drawing = drawings.get(name);
                Svg::new(drawing.view_box, format!("<style>.coat{{fill:{}}}</style>{}", colours.paint, drawing.inside))
            }
            Picture::Sign { words, sides } => markers::sign(words, sides),
            Picture::Scenery(name) => scenery(drawings, name),
            Picture::Figure(figure) => figure.compose(drawings),
            Picture::Card(card) => cards::compose(drawings, *card),
            Picture::General { name, figure, colours, formations } => {
                cards::general(drawings, name, *figure, *colours, formations)
            }
            &Picture::Tile { card, is_target, westward } => cards::tile(drawings, card, is_target, westward),
            Picture::House(card) => card.compose(drawings),
            Picture::Tab(card) => cards::tab(drawings, *card),
            Picture::Condition(condition) => markers::condition(*condition),
            Picture::Tag(tag) => tag.compose(drawings),
            Picture::Base(shape, landscape) => markers::base(*shape, *landscape),
            Picture::Strip(colours) => markers::strip(*colours),
            Picture::Badge(colours) => markers::badge(*colours),
            Picture::Chevron(colours) => markers::chevron(*colours),
            Picture::Pip => markers::pip(),
            Picture::Shade => Svg::centred(100.0, 100.0, format!(r#"{SHADE}<circle r="50" fill="url(#shade)"/>"#)),
            Picture::Cell(tiling, mark) => markers::cell(*tiling, *mark),
            Picture::Objective { points, holder } => markers::objective(drawings, *points, *holder),
            Picture::Ground(field) => ground::compose(&field.0, field.1),
            Picture::Map(sheet) => sheet.compose(drawings),
            Picture::Counter { badge, strength, colours } => map::counter(badge, *strength, *colours),
            Picture::TownName { name, size } => map::town_name(name, (*size).into()),
            Picture::Square(mark) => map::square(*mark),
            Picture::Tabletop => ground::tabletop(),
        }
    }
}

fn scenery(drawings: &Drawings, name: &str) -> Svg {
    let drawing = drawings.get(&format!("scenery/{name}"));
    let size = drawing.view_box.size();
    let shadow = Rect::from_center_half_size(
        Vec2::new(size.y * 0.2, 1.0),
        Vec2::new(size.x * 0.5 + size.y * 0.2, 3.0 + size.y * 0.14),
    );
    let centre = shadow.center();
    let radii = shadow.half_size();
    let shade = format!(
        r#"<ellipse cx="{}" cy="{}" rx="{}" ry="{}" fill="url(#shade)"/>"#,
        centre.x, centre.y, radii.x, radii.y
    );
    Svg::new(drawing.view_box.union(shadow), format!("{SHADE}{shade}{}", drawing.inside))
}
