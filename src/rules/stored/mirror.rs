//! The way from a value that the rules run on to its stored form, and back.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Serialize, de::DeserializeOwned};

use crate::rules::{
    board::{Cell, Facing},
    campaign::DivisionId,
    cards::{Card, PackId},
    event::Cause,
    gun::{Arsenal, Face},
    ids::UnitId,
    setup::{Directive, Drill, Recipe, SequenceId},
    side::{PerSide, Side},
    special::{Special, SpecialId},
    strength::Sp,
};

pub trait Stored: Serialize + DeserializeOwned {
    type Live;

    fn of(live: &Self::Live) -> Self;

    fn restore(self) -> Result<Self::Live, Unrestorable>;
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unrestorable {
    #[error("its turn sequence has no stage named `{0}`")]
    UnknownStage(String),
    #[error("its map has {found} cells instead of {wanted}")]
    WrongArea { found: usize, wanted: usize },
}

/// Declares stored types that have the same fields or variants as live ones. It names every one
/// of them, so a change to a live type does not compile until its stored form has been thought about.
macro_rules! mirror {
    () => {};
    (
        $visibility:vis struct $stored:ident for $live:ident { $($(#[$note:meta])* $field:ident: $kind:ty,)* }
        $($rest:tt)*
    ) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        $visibility struct $stored { $($(#[$note])* $field: $kind,)* }

        impl Stored for $stored {
            type Live = $live;

            fn of($live { $($field,)* }: &$live) -> Self {
                Self { $($field: Stored::of($field),)* }
            }

            fn restore(self) -> Result<$live, $crate::rules::stored::Unrestorable> {
                Ok($live { $($field: self.$field.restore()?,)* })
            }
        }

        mirror! { $($rest)* }
    };
    (
        $visibility:vis enum $stored:ident for $live:ident {
            $($variant:ident $(($($part:ident: $part_kind:ty),*))? $({ $($field:ident: $kind:ty),* })?,)*
        }
        $($rest:tt)*
    ) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "kebab-case")]
        $visibility enum $stored { $($variant $(($($part_kind),*))? $({ $($field: $kind),* })?,)* }

        impl Stored for $stored {
            type Live = $live;

            fn of(live: &$live) -> Self {
                match live {
                    $($live::$variant $(($($part),*))? $({ $($field),* })? => {
                        Self::$variant $(($(Stored::of($part)),*))? $({ $($field: Stored::of($field)),* })?
                    })*
                }
            }

            fn restore(self) -> Result<$live, $crate::rules::stored::Unrestorable> {
                Ok(match self {
                    $(Self::$variant $(($($part),*))? $({ $($field),* })? => {
                        $live::$variant $(($($part.restore()?),*))? $({ $($field: $field.restore()?),* })?
                    })*
                })
            }
        }

        mirror! { $($rest)* }
    };
    ($visibility:vis struct $stored:ident($kind:ty) for $live:ident; $($rest:tt)*) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        $visibility struct $stored($kind);

        impl Stored for $stored {
            type Live = $live;

            fn of(live: &$live) -> Self {
                Self(Stored::of(&live.0))
            }

            fn restore(self) -> Result<$live, $crate::rules::stored::Unrestorable> {
                self.0.restore().map($live)
            }
        }

        mirror! { $($rest)* }
    };
}

/// Lets live values be sent to a worker, in their stored form.
macro_rules! sent_as_stored {
    ($($live:ty: $stored:ty),* $(,)?) => {$(
        impl serde::Serialize for $live {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$stored>::of(self).serialize(serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $live {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$stored>::deserialize(deserializer)?.restore().map_err(serde::de::Error::custom)
            }
        }
    )*};
}

pub(crate) use mirror;
pub(crate) use sent_as_stored;

macro_rules! as_they_are {
    ($($kind:ty),*) => {$(
        impl Stored for $kind {
            type Live = Self;

            fn of(live: &Self) -> Self {
                live.to_owned()
            }

            fn restore(self) -> Result<Self, Unrestorable> {
                Ok(self)
            }
        }
    )*};
}

as_they_are!(bool, i8, i16, u8, u16, u64, usize, String);
// The event log fixes the form of these.
as_they_are!(Arsenal, Card, Cause, Cell, DivisionId, Drill, Face, Facing, PackId, SequenceId);
as_they_are!(Arc<Recipe>, Directive, Side, Sp, Special, SpecialId, UnitId);

impl<S: Stored> Stored for Option<S> {
    type Live = Option<S::Live>;

    fn of(live: &Self::Live) -> Self {
        live.as_ref().map(S::of)
    }

    fn restore(self) -> Result<Self::Live, Unrestorable> {
        self.map(S::restore).transpose()
    }
}

impl<S: Stored> Stored for Vec<S> {
    type Live = Vec<S::Live>;

    fn of(live: &Self::Live) -> Self {
        live.iter().map(S::of).collect()
    }

    fn restore(self) -> Result<Self::Live, Unrestorable> {
        self.into_iter().map(S::restore).collect()
    }
}

impl<S: Stored> Stored for Box<S> {
    type Live = Box<S::Live>;

    fn of(live: &Self::Live) -> Self {
        Box::new(S::of(live))
    }

    fn restore(self) -> Result<Self::Live, Unrestorable> {
        (*self).restore().map(Box::new)
    }
}

impl<S: Stored> Stored for Arc<S> {
    type Live = Arc<S::Live>;

    fn of(live: &Self::Live) -> Self {
        Arc::new(S::of(live))
    }

    fn restore(self) -> Result<Self::Live, Unrestorable> {
        Arc::into_inner(self).expect("a stored value is never shared").restore().map(Arc::new)
    }
}

impl<S: Stored> Stored for PerSide<S> {
    type Live = PerSide<S::Live>;

    fn of(live: &Self::Live) -> Self {
        PerSide(live.0.each_ref().map(S::of))
    }

    fn restore(self) -> Result<Self::Live, Unrestorable> {
        let [red, black] = self.0;
        Ok(PerSide([red.restore()?, black.restore()?]))
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    type Live = (A::Live, B::Live);

    fn of(live: &Self::Live) -> Self {
        (A::of(&live.0), B::of(&live.1))
    }

    fn restore(self) -> Result<Self::Live, Unrestorable> {
        Ok((self.0.restore()?, self.1.restore()?))
    }
}

impl<S: Stored> Stored for BTreeMap<UnitId, S> {
    type Live = BTreeMap<UnitId, S::Live>;

    fn of(live: &Self::Live) -> Self {
        live.iter().map(|(&unit, value)| (unit, S::of(value))).collect()
    }

    fn restore(self) -> Result<Self::Live, Unrestorable> {
        self.into_iter().map(|(unit, value)| Ok((unit, value.restore()?))).collect()
    }
}
