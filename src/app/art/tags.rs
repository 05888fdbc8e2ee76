//! Small signs that go with a unit: its formation, its leader's ability, its place in the order, its losses and its tracks.

use super::{
    drawings::Drawings,
    markers::OUTLINE,
    svg::{Svg, label},
};
use crate::rules::{ids::FormationId, setup::Scenario, strength::Sp};

/// Each with the ink that reads on it. Neighbours differ in lightness as well as in hue.
const PAINTS: [(&str, &str); 8] = [
    ("#fbf7ec", OUTLINE),
    ("#6a2fa0", "#fff"),
    ("#ff9d2e", OUTLINE),
    ("#0d6b6b", "#fff"),
    ("#8fd8ff", OUTLINE),
    ("#26242a", "#fff"),
    ("#ff9ec7", OUTLINE),
    ("#b4e04a", OUTLINE),
];

/// A formation's place in its army. It is shown as a letter, since the table has numbers enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pennant(pub u16);

impl Pennant {
    /// An army of one formation has no need of any.
    pub fn of(scenario: &Scenario, formation: FormationId) -> Option<Self> {
        let side = scenario.formations[usize::from(formation.0)].side;
        let place = scenario.formations_of(side).position(|other| other == formation)?;
        scenario.formations_of(side).nth(1).map(|_| Self(place as u16))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tag {
    Pennant(Pennant),
    /// A leader's ability.
    Stars(u8),
    /// Its place in the order of acting, from 1.
    Turn(u16),
    Loss(Sp),
    Footstep(Tread),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tread {
    /// Of the order under the pointer.
    Planned,
    /// Of a march, beyond this activation.
    Later,
    /// Of the enemy's last turn.
    Past,
    PastAttack,
}

impl Tag {
    pub(super) fn compose(self, drawings: &Drawings) -> Svg {
        match self {
            Tag::Pennant(pennant) => pennant.compose(),
            Tag::Stars(stars) => {
                let width = 5.0 + 9.0 * f32::from(stars);
                let star = |index: u8| {
                    let x = 9.0 * (f32::from(index) - f32::from(stars - 1) / 2.0);
                    format!(r#"<g transform="translate({x} 0) scale(.28)">{}</g>"#, drawings.get("effects/star").inside)
                };
                plate(width, 13.0, "#1f2a2b", "#e7c36a", (0..stars).map(star).collect())
            }
            Tag::Turn(place) => {
                let (fill, ink) = if place <= 3 { ("#ffe066", OUTLINE) } else { ("#1f2a2b", "#f4e9cd") };
                let digits = place.to_string();
                plate(12.0 + 8.0 * digits.len() as f32, 19.0, fill, OUTLINE, label(&digits, 0.0, 6.0, 19.0, ink))
            }
            Tag::Loss(sp) => {
                let words = format!("−{sp}");
                plate(
                    9.0 + 10.5 * words.chars().count() as f32,
                    21.0,
                    "#7d1922",
                    "#fbf7ec",
                    label(&words, 0.0, 6.5, 21.0, "#fff"),
                )
            }
            Tag::Footstep(tread) => footstep(tread),
        }
    }
}

impl Pennant {
    pub(super) fn compose(self) -> Svg {
        let (paint, ink) = PAINTS[usize::from(self.0) % PAINTS.len()];
        let letter = char::from(b'A' + (self.0 % 26) as u8);
        let body = format!(
            r#"<path d="M-8.5-9H8.5V6L0 11L-8.5 6Z" fill="{paint}" stroke="{OUTLINE}" stroke-width="1.2" stroke-linejoin="round"/>{}"#,
            label(&letter.to_string(), 0.0, 5.0, 17.0, ink)
        );
        Svg::centred(20.0, 24.0, body)
    }
}

fn plate(width: f32, height: f32, fill: &str, edge: &str, on_it: String) -> Svg {
    let [x, y] = [-width / 2.0, -height / 2.0];
    let body = format!(
        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{}" fill="{fill}" stroke="{edge}"/>{on_it}"#,
        -y
    );
    Svg::centred(width + 2.0, height + 2.0, body)
}

/// Points to the right.
fn footstep(tread: Tread) -> Svg {
    let (shape, colour, width) = match tread {
        Tread::Planned => ("M-4-8L5 0L-4 8", "#fff6c9", 4.5),
        Tread::Later => ("M-3-6L4 0L-3 6", "#8fc4ff", 3.0),
        Tread::Past => ("M-3.5-7L4.5 0L-3.5 7", "#ff9d2e", 3.4),
        Tread::PastAttack => ("M-8 0H6M2-3.5L6.5 0L2 3.5", "#ff4a32", 2.6),
    };
    let body = format!(
        r#"<g fill="none" stroke-linecap="round" stroke-linejoin="round"><path d="{shape}" stroke="{OUTLINE}" stroke-opacity=".75" stroke-width="{}"/><path d="{shape}" stroke="{colour}" stroke-width="{width}"/></g>"#,
        width + 2.6
    );
    Svg::centred(20.0, 24.0, body)
}
