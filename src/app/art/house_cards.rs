//! The cards and tokens that a house sequence makes for itself.

use std::sync::Arc;

use super::{Colours, Figure, Pennant, cards, drawings::Drawings, markers, svg::Svg};
use crate::rules::{
    cards::Card,
    sequence::Holder,
    setup::{Draw, Entry, Guise, Setup, Wing},
    side::Side,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HouseCard {
    name: Arc<str>,
    colours: Option<Colours>,
    emblem: Emblem,
    pennant: Option<Pennant>,
    is_token: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Emblem {
    Figure(Figure),
    /// Whether it is for the left, the centre and the right.
    Wings([bool; 3]),
    Drawing(&'static str),
    Badge,
}

impl HouseCard {
    pub fn of(card: Card, setup: &Setup) -> Option<Self> {
        let (entry, holder) = setup.meaning_of(card).filter(|_| card.face_index().is_none())?;
        let scenario = &setup.scenario;
        Some(Self {
            name: setup.card_name(card).into(),
            colours: holder.side(scenario).map(|side| Colours::of(scenario, side)),
            emblem: emblem(entry, holder, setup),
            pennant: if let Holder::Formation(id) = holder { Pennant::of(scenario, id) } else { None },
            is_token: setup.recipe()?.source == Draw::Bag,
        })
    }

    pub(super) fn compose(&self, drawings: &Drawings) -> Svg {
        // Red's are dark and black's are light, as their strengths are, so that they differ without colour.
        let (field, ink) = match self.colours.map(|colours| colours.side) {
            Some(Side::Red) => ("#9c1c26", "#fffdf5"),
            Some(Side::Black) => ("#f5c421", "#1a1214"),
            None => ("#27386b", "#fffdf5"),
        };
        let emblem = match self.emblem {
            Emblem::Figure(figure) => format!(
                r##"<circle r="78" fill="#c9d8dc"/><g transform="translate(0 62) scale(1.1)">{}</g>"##,
                figure.compose(drawings).body
            ),
            Emblem::Wings(wings) => wings
                .into_iter()
                .zip([-88, -28, 32])
                .map(|(is_for, x)| {
                    let opacity = if is_for { 1.0 } else { 0.18 };
                    format!(r#"<path d="M{x} 52v-70l28-36l28 36v70Z" fill="{ink}" opacity="{opacity}"/>"#)
                })
                .collect(),
            Emblem::Drawing(name) => {
                let drawing = drawings.get(name);
                format!(
                    r#"<g transform="scale({})">{}</g>"#,
                    140.0 / drawing.view_box.size().max_element(),
                    drawing.inside
                )
            }
            Emblem::Badge => self.badge(0, 0, 7.0),
        };
        let pennant =
            self.pennant.map(|it| format!(r#"<g transform="translate(74 -116) scale(2.8)">{}</g>"#, it.compose().body));
        let body = match self.is_token {
            true => format!(
                r##"<circle cx="4" cy="8" r="114" opacity=".4"/><circle r="114" fill="{field}" stroke="#2b2016" stroke-width="4"/>
<circle r="102" fill="none" stroke="{ink}" stroke-width="3"/><g transform="translate(0 -34) scale(.72)">{emblem}</g>
<g transform="translate(0 -34) scale(.76)">{}</g>"##,
                cards::name_on(&self.name, ink, 52.0)
            ),
            false => format!(
                r#"{}<rect x="-108" y="-156" width="216" height="312" rx="8" fill="{field}"/><g transform="translate(0 -30)">{emblem}</g>{}{}{}"#,
                drawings.get("cards/blank").inside,
                if self.emblem == Emblem::Badge { String::new() } else { self.badge(-78, -124, 2.4) },
                pennant.unwrap_or_default(),
                cards::name_on(&self.name, ink, 52.0),
            ),
        };
        Svg::centred(240.0, 336.0, body).scaled(cards::SCALE)
    }

    fn badge(&self, x: i32, y: i32, scale: f32) -> String {
        let placed = |colours| {
            format!(r#"<g transform="translate({x} {y}) scale({scale})">{}</g>"#, markers::badge(colours).body)
        };
        self.colours.map(placed).unwrap_or_default()
    }
}

/// No figure is taken from troops that began hidden, unless the card is their own.
fn emblem(entry: &Entry, holder: Holder, setup: &Setup) -> Emblem {
    let scenario = &setup.scenario;
    let open = || scenario.unit_ids().filter(|&id| scenario.guise(id) == Guise::Open);
    let model = match holder {
        Holder::General(id) | Holder::Unit(id) => Some(id).filter(|&id| !scenario.is_marker(id)),
        Holder::Formation(formation) => open().find(|&id| scenario.unit(id).formation == Some(formation)),
        Holder::Side(_) if entry.only.iter().any(|only| only.wing().is_some()) => {
            return Emblem::Wings([Wing::Left, Wing::Centre, Wing::Right].map(|wing| entry.is_for_wing(wing)));
        }
        Holder::Side(side) => {
            let suits = open().filter(|&id| scenario.unit(id).side == side && entry.is_for_kind(scenario.unit(id)));
            suits.min_by_key(|&id| scenario.unit(id).is_leader()).filter(|_| !entry.only.is_empty())
        }
        Holder::Nobody => return Emblem::Drawing(if entry.ends_turn { "effects/hourglass" } else { "cards/emblem" }),
    };
    model.map(|id| Figure::of(scenario.unit(id))).map_or(Emblem::Badge, |it| Emblem::Figure(it.piece().unwrap_or(it)))
}
