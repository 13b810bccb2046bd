//! Whole numbers that carry their limits in their type.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{ValueError, deserialize_text, parse_integer, serialize_text};

fn parse_within<T: TryFrom<i64>>(text: &str, min: i64, max: i64) -> Result<T, ValueError> {
    parse_integer(text)
        .filter(|value| (min..=max).contains(value))
        .and_then(|value| T::try_from(value).ok())
        .ok_or_else(|| ValueError::new(text, &format!("is not a whole number from {min} to {max}")))
}

macro_rules! bounded {
    ($(#[$meta:meta])* $name:ident($inner:ty)) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name<const MIN: $inner, const MAX: $inner>($inner);

        impl<const MIN: $inner, const MAX: $inner> $name<MIN, MAX> {
            /// The lowest value allowed.
            pub const MIN: $inner = MIN;
            /// The highest value allowed.
            pub const MAX: $inner = MAX;

            /// The nearest value within the limits.
            #[must_use]
            pub fn clamped(value: $inner) -> Self {
                Self(value.clamp(MIN, MAX))
            }

            /// The number.
            #[must_use]
            pub fn get(self) -> $inner {
                self.0
            }
        }

        /// The value nearest to 0.
        impl<const MIN: $inner, const MAX: $inner> Default for $name<MIN, MAX> {
            fn default() -> Self {
                Self::clamped(0)
            }
        }

        impl<const MIN: $inner, const MAX: $inner> FromStr for $name<MIN, MAX> {
            type Err = ValueError;

            fn from_str(text: &str) -> Result<Self, ValueError> {
                parse_within(text, MIN.into(), MAX.into()).map(Self)
            }
        }

        impl<const MIN: $inner, const MAX: $inner> fmt::Display for $name<MIN, MAX> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl<const MIN: $inner, const MAX: $inner> Serialize for $name<MIN, MAX> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serialize_text(self, Some(self.0.into()), serializer)
            }
        }

        impl<'de, const MIN: $inner, const MAX: $inner> Deserialize<'de> for $name<MIN, MAX> {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserialize_text(deserializer)
            }
        }
    };
}

bounded! {
    /// A whole number from `MIN` to `MAX`.
    Whole(u32)
}

bounded! {
    /// A whole number from `MIN` to `MAX` that may be negative.
    Signed(i32)
}

/// The length of a Monte Carlo run.
pub type Trials = Whole<1, 100_000_000>;
