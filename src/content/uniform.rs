//! Uniforms: which figures stand for a unit, and how they are painted.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Problems, Source, checker::Checker};

/// A colour written as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Rgb(pub [u8; 3]);

impl TryFrom<String> for Rgb {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        let value = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, red, green, blue] = value.ok_or(format!("`{text}` is not a colour like #2a5ce0"))?.to_be_bytes();
        Ok(Self([red, green, blue]))
    }
}

impl std::fmt::Display for Rgb {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Uniform {
    pub name: String,
    /// For the edges of the army's bases.
    pub colour: Rgb,
    pub flag: String,
    pub paint: BTreeMap<String, Rgb>,
    pub looks: BTreeMap<String, Look>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    pub hat: String,
    /// Optional parts of the drawings that these men do not wear.
    #[serde(default)]
    pub hide: Vec<String>,
    /// One for each strength point. The last repeats.
    pub figures: Vec<String>,
    /// Takes the place of the last figure during a volley.
    pub firing: Option<String>,
    /// The gun that the figures serve.
    pub piece: Option<String>,
    #[serde(default)]
    pub paint: BTreeMap<String, Rgb>,
}

impl Uniform {
    pub(super) fn read(source: &Source) -> Result<Self, Problems> {
        Checker::open(source).map(|(uniform, _)| uniform)
    }
}
