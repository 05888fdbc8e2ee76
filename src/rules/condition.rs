use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Condition {
    Shaken,
    Disorganised,
    Impetuous,
    Hastened,
    Delayed,
    Jammed,
    Sighted,
    Furious,
    Sheltered,
    Tired,
}

impl Condition {
    pub const ALL: [Condition; 10] = {
        use Condition::*;
        [Shaken, Disorganised, Impetuous, Hastened, Delayed, Jammed, Sighted, Furious, Sheltered, Tired]
    };

    /// What `Sighted` adds to fire, and `Furious` to melee.
    pub const BONUS: i8 = 2;

    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn meaning(self) -> &'static str {
        self.words().1
    }

    /// What a unit did in coming by it.
    pub fn onset(self) -> &'static str {
        self.words().2
    }

    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Condition::Shaken => ("shaken", "may not advance or fire", "wavered"),
            Condition::Disorganised => ("disorganised", "gets no card until it recovers", "became disorganised"),
            Condition::Impetuous => ("impetuous", "rides at the nearest enemy", "turned impetuous"),
            Condition::Hastened => ("hastened", "has more to spend when it next acts", "quickened the pace"),
            Condition::Delayed => ("without orders", "has less to spend when it next acts", "went without orders"),
            Condition::Jammed => ("jammed", "cannot fire when it next acts", "suffered a jam"),
            Condition::Sighted => ("taking aim", "fires better next time", "took aim"),
            Condition::Furious => ("furious", "fights better in its next round", "grew furious"),
            Condition::Sheltered => ("dug in", "has cover until it moves", "dug in"),
            Condition::Tired => ("tired", "has acted in this round", "tired"),
        }
    }

    pub fn is_welcome(self) -> bool {
        matches!(self, Condition::Hastened | Condition::Sighted | Condition::Furious | Condition::Sheltered)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(into = "Vec<Condition>")]
pub struct Conditions(u16);

impl Conditions {
    pub fn has(self, condition: Condition) -> bool {
        self.0 & 1 << condition as u8 != 0
    }

    pub fn set(&mut self, condition: Condition, holds: bool) {
        self.0 = self.0 & !(1 << condition as u8) | u16::from(holds) << condition as u8;
    }

    pub fn iter(self) -> impl Iterator<Item = Condition> {
        Condition::ALL.into_iter().filter(move |&condition| self.has(condition))
    }
}

impl From<Conditions> for Vec<Condition> {
    fn from(conditions: Conditions) -> Self {
        conditions.iter().collect()
    }
}
