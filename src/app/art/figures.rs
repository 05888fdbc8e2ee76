//! A toy soldier: a drawing, dressed and painted for its army.

use bevy::math::{Rect, Vec2};

use super::{
    drawings::Drawings,
    svg::{SHADE, Svg},
};
use crate::{
    content::{
        Library,
        uniform::{Look, Uniform},
    },
    rules::setup::UnitSpec,
};

/// A man drawn 100 tall stands this much of that on the board.
const SCALE: f32 = 0.5;
/// A dark line round the whole figure, which parts it from the man behind at the size of a cell.
const OUTLINE: &str = r##"<filter id="outline"><feGaussianBlur in="SourceAlpha" stdDeviation=".9"/>
<feColorMatrix values="0 0 0 0 .08 0 0 0 0 .05 0 0 0 0 .06 0 0 0 3.2 0"/><feComposite in="SourceGraphic"/></filter>"##;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Figure {
    uniform: &'static str,
    look: &'static str,
    drawing: &'static str,
    pub faces_left: bool,
}

impl Figure {
    /// The rank and file of a unit. A save may name a uniform or look that has since gone, and
    /// then any will do.
    pub fn of(spec: &UnitSpec) -> Self {
        Self::wearing(&spec.uniform, &spec.kind.look)
    }

    pub fn wearing(uniform: &str, look: &str) -> Self {
        let uniforms = &Library::built_in().uniforms;
        let found = uniforms.get_key_value(uniform).or(uniforms.first_key_value()).and_then(|(uniform, dress)| {
            let (look, kit) = dress.looks.get_key_value(look).or(dress.looks.first_key_value())?;
            Some(Self { uniform, look, drawing: kit.figures.last()?, faces_left: false })
        });
        found.expect("every built-in uniform has a look with a figure")
    }

    pub fn uniform(self) -> &'static Uniform {
        &Library::built_in().uniforms[self.uniform]
    }

    fn kit(self) -> &'static Look {
        &self.uniform().looks[self.look]
    }

    pub fn facing(self, faces_left: bool) -> Self {
        Self { faces_left, ..self }
    }

    /// The figure for one strength point. The first is the last to fall.
    pub fn numbered(self, index: usize) -> Self {
        self.kit().figures.get(index).map_or(self, |drawing| Self { drawing, ..self })
    }

    pub fn firing(self) -> Self {
        let kit = self.kit();
        let is_rank_and_file = kit.figures.last().is_some_and(|last| last == self.drawing);
        kit.firing.as_ref().filter(|_| is_rank_and_file).map_or(self, |drawing| Self { drawing, ..self })
    }

    /// Whether its piece is a load, and not a gun.
    pub fn is_baggage(self) -> bool {
        self.look == "wagon"
    }

    pub fn has_firearm(self) -> bool {
        self.kit().firing.is_some() || self.look == "camel"
    }

    /// The gun that these figures serve.
    pub fn piece(self) -> Option<Self> {
        self.kit().piece.as_ref().map(|drawing| Self { drawing, ..self })
    }

    /// Every pose of this look, each way.
    pub fn wardrobe(self) -> impl Iterator<Item = Self> {
        let poses = (0..self.kit().figures.len()).map(move |index| self.numbered(index));
        poses.chain([self.firing()]).chain(self.piece()).flat_map(|pose| [pose.facing(false), pose.facing(true)])
    }

    pub(super) fn compose(self, drawings: &Drawings) -> Svg {
        let uniform = self.uniform();
        let kit = self.kit();
        let drawing = drawings.get(&format!("figures/{}", self.drawing));
        let paint = uniform.paint.iter().chain(&kit.paint);
        let paint: String =
            paint.map(|(slot, colour)| format!(".{slot}{{fill:{colour}}}.{slot}-line{{stroke:{colour}}}")).collect();
        let hidden: String = kit.hide.iter().map(|part| format!(".{part}{{display:none}}")).collect();
        let hat = &drawings.get(&format!("hats/{}", kit.hat)).inside;
        let flag = &drawings.get(&format!("flags/{}", uniform.flag)).inside;
        let way = if self.faces_left { -1.0 } else { 1.0 };
        let flip = Vec2::new(way, 1.0);
        let bounds = Rect::from_corners(drawing.view_box.min * flip, drawing.view_box.max * flip);
        let spread = bounds.width().min(110.0) * 0.5 + 8.0;
        let body = format!(
            r##"<style>{paint}{hidden}.part{{filter:url(#gloss)}}.flat{{stroke:none}}</style>
<defs>{}{OUTLINE}{SHADE}<g id="hat">{hat}</g><g id="flag">{flag}</g></defs>
<ellipse cx="8" cy="0" rx="{spread}" ry="8" fill="url(#shade)"/>
<g transform="scale({way} 1)" filter="url(#outline)" stroke="#1a1214" stroke-width=".8" stroke-linejoin="round">{}</g>"##,
            gloss(way),
            drawing.inside,
        );
        Svg::new(bounds.union(Rect::new(8.0 - spread, -8.0, 8.0 + spread, 8.0)).inflate(2.0), body).scaled(SCALE)
    }
}

/// Shade at lower right and a streak at upper left, whichever way the figure faces.
fn gloss(way: f32) -> String {
    format!(
        r##"<filter id="gloss" x="-20%" y="-20%" width="140%" height="140%">
<feGaussianBlur in="SourceAlpha" stdDeviation="1.2" result="soft"/><feOffset dx="{}" dy="-1.2" result="lit"/>
<feFlood flood-color="#17102a" flood-opacity=".44"/><feComposite in2="lit" operator="out" result="shade"/>
<feComponentTransfer in="soft" result="core"><feFuncA type="linear" slope="14" intercept="-12.8"/></feComponentTransfer>
<feOffset dx="{}" dy=".6" result="moved"/><feComposite in="core" in2="moved" operator="out" result="rim"/>
<feFlood flood-color="#fff" flood-opacity=".55"/><feComposite in2="rim" operator="in" result="streak"/>
<feMerge><feMergeNode in="shade"/><feMergeNode in="streak"/></feMerge><feComposite in2="SourceGraphic" operator="atop"/></filter>"##,
        -1.6 * way,
        0.8 * way,
    )
}
