//! The weights of a judgement, and the sums that they are used in. Each kind of part has one layer of neurons.

use serde::{Deserialize, Serialize};

use super::{Kind, Part, Reading, armies, objectives, sign, units};
use crate::rules::{
    dealer::Generator,
    ids::UnitId,
    side::{PerSide, Side},
};

const NEURONS: usize = 24;
/// What is left of a neuron's sum below zero.
const LEAK: f32 = 0.1;

/// A weight for each neuron.
pub type Row = [f32; NEURONS];

/// For each kind of part in turn: a row for each circumstance, a row for each of its inputs, and one for its output.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    pub rows: Vec<Row>,
}

/// What one part of a reading came to.
pub struct Verdict {
    pub unit: Option<UnitId>,
    /// In red's favour.
    pub worth: f32,
    sums: Row,
}

impl Kind {
    const ALL: [Kind; 6] = [Kind::Foot, Kind::Mounted, Kind::Gun, Kind::Leader, Kind::Objective, Kind::Army];

    const fn inputs(self) -> usize {
        match self {
            Kind::Foot | Kind::Mounted | Kind::Gun => units::INPUTS,
            Kind::Leader => units::LEADERS_INPUTS,
            Kind::Objective => objectives::INPUTS,
            Kind::Army => armies::INPUTS,
        }
    }
}

/// Where each kind's rows begin, and where the last end.
const FIRST_ROWS: [usize; Kind::ALL.len() + 1] = {
    let mut first = [0; Kind::ALL.len() + 1];
    let mut kind = 0;
    while kind < Kind::ALL.len() {
        first[kind + 1] = first[kind] + armies::CIRCUMSTANCES + Kind::ALL[kind].inputs() + 1;
        kind += 1;
    }
    first
};

impl Kind {
    fn first_row(self) -> usize {
        FIRST_ROWS[self as usize]
    }

    fn first_input(self) -> usize {
        self.first_row() + armies::CIRCUMSTANCES
    }

    fn output(self) -> usize {
        self.first_input() + self.inputs()
    }
}

impl Part {
    fn inputs(&self) -> &[f32] {
        &self.inputs[..self.kind.inputs()]
    }
}

#[inline(always)]
fn add(sums: &mut Row, row: &Row, scale: f32) {
    for neuron in 0..NEURONS {
        sums[neuron] += row[neuron] * scale;
    }
}

#[inline]
fn weighed(mut sums: Row, rows: &[Row], inputs: &[f32]) -> Row {
    for (row, &input) in rows.iter().zip(inputs) {
        add(&mut sums, row, input);
    }
    sums
}

#[inline(always)]
fn slope(sum: f32) -> f32 {
    if sum > 0.0 { 1.0 } else { LEAK }
}

impl Judgement {
    pub const ROWS: usize = FIRST_ROWS[Kind::ALL.len()];

    pub fn unfitted(luck: &mut Generator) -> Self {
        let mut rows: Vec<Row> =
            (0..Self::ROWS).map(|_| [0.0; NEURONS].map(|_| 0.5 * (luck.fraction() - 0.5))).collect();
        Kind::ALL.into_iter().map(Kind::output).for_each(|row| rows[row] = rows[row].map(|it| 0.3 * it));
        Self { rows }
    }

    pub fn lead_of(&self, side: Side, reading: &Reading) -> f32 {
        sign(side) * self.reds_lead(reading, |_| {})
    }

    /// What is sure, and what is only judged.
    pub fn parts_of_the_lead(&self, side: Side, reading: &Reading) -> [f32; 2] {
        let sure = reading.sure_lead(side);
        [sure, self.lead_of(side, reading) - sure]
    }

    /// `note` is given each part's verdict in turn.
    #[inline]
    pub fn reds_lead(&self, reading: &Reading, mut note: impl FnMut(Verdict)) -> f32 {
        let backgrounds = PerSide::from_fn(|side| {
            Kind::ALL.map(|kind| weighed([0.0; NEURONS], &self.rows[kind.first_row()..], &reading.circumstances[side]))
        });
        let mut leads = [0.0; NEURONS];
        for part in &reading.parts {
            let sums = weighed(
                backgrounds[part.side][part.kind as usize],
                &self.rows[part.kind.first_input()..],
                part.inputs(),
            );
            let output = &self.rows[part.kind.output()];
            let scale = sign(part.side) * part.scale;
            let outputs: Row =
                std::array::from_fn(|neuron| scale * output[neuron] * sums[neuron] * slope(sums[neuron]));
            add(&mut leads, &outputs, 1.0);
            note(Verdict { unit: part.unit, worth: outputs.iter().sum(), sums });
        }
        reading.lead + leads.iter().sum::<f32>()
    }

    /// Adds to each of `slopes` how fast each verdict would grow with its weight, times how far it fell short.
    pub fn add_slopes(
        &self,
        reading: &Reading,
        verdicts: &[Verdict],
        error: impl Fn(&Verdict) -> f32,
        slopes: &mut [Row],
    ) {
        let mut backgrounds = PerSide([[[0.0; NEURONS]; Kind::ALL.len()]; 2]);
        for (part, verdict @ Verdict { sums, .. }) in reading.parts.iter().zip(verdicts) {
            let scale = error(verdict) * sign(part.side) * part.scale;
            let output = &self.rows[part.kind.output()];
            let through: Row = std::array::from_fn(|neuron| scale * output[neuron] * slope(sums[neuron]));
            add(&mut slopes[part.kind.output()], &sums.map(|sum| sum * slope(sum)), scale);
            add(&mut backgrounds[part.side][part.kind as usize], &through, 1.0);
            for (row, &input) in slopes[part.kind.first_input()..].iter_mut().zip(part.inputs()) {
                add(row, &through, input);
            }
        }
        for (backgrounds, circumstances) in backgrounds.0.iter().zip(&reading.circumstances.0) {
            for (kind, through) in Kind::ALL.into_iter().zip(backgrounds) {
                slopes[kind.first_row()..].iter_mut().zip(circumstances).for_each(|(row, &it)| add(row, through, it));
            }
        }
    }
}
