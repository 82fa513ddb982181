//! The description of a key, which its reader, the editor and the schema share.

use super::Field;

/// The farthest that anything may lie from the origin along an axis, m. An `f64` still holds micrometres there.
pub const MAX_COORDINATE: f64 = 1e9;

/// One key of a scene or a preset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Control {
    /// As files spell it.
    pub key: &'static str,
    /// What it holds.
    pub kind: Kind,
    /// As TOML: its default, or else an example.
    pub value: &'static str,
    /// What leaving it out means.
    pub presence: Presence,
    /// What it does.
    pub help: &'static str,
    /// The unit of its numbers, if they have one.
    pub unit: &'static str,
    /// The least and the greatest number that it accepts.
    pub limits: [f32; 2],
    /// The part of its limits that is usually of use. The editor's slider spans this.
    pub usual: Option<[f32; 2]>,
    /// Whether other keys can change its default.
    pub is_implied: bool,
    /// Whether the editor lists it first.
    pub is_main: bool,
    /// The heading that it is listed under, if any.
    pub group: &'static str,
    /// Where a table has several ways to say one thing, the way that it belongs to, from 1. Otherwise 0.
    pub way: u8,
    /// Another key of its table, and the choices of that key for which this one is allowed.
    pub only_for: Option<(&'static str, &'static [&'static str])>,
}

/// What leaving out a [`Control`] means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// The same as writing its value.
    Defaulted,
    /// Something else, which its help explains.
    Optional,
    /// An error.
    Required,
}

/// What a [`Control`] holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A number.
    Number,
    /// One number, or a list of any length.
    Numbers,
    /// A whole number.
    Whole,
    /// True or false.
    Flag,
    /// `"#rrggbb"` or `[r, g, b]`.
    Color,
    /// A list of so many numbers.
    Vector(usize),
    /// A list of so many numbers, or one number for all of them.
    Sizes(usize),
    /// A list of points, each of so many numbers.
    Points(usize),
    /// One of these names.
    Choice(&'static [&'static str]),
    /// A path.
    File,
    /// A date and a time.
    Time,
    /// A table of these keys.
    Table(&'static [Control]),
    /// A list of such tables.
    Tables(&'static [Control]),
}

impl Control {
    /// The limit of a number that has no natural one.
    pub(super) const LOOSE_LIMIT: f32 = 1e6;

    /// A key that holds a `T`.
    pub const fn of<T: Field>(key: &'static str, help: &'static str) -> Self {
        Self {
            key,
            kind: T::KIND,
            value: "",
            presence: T::PRESENCE,
            help,
            unit: "",
            limits: if matches!(T::KIND, Kind::Color) { [0.0, 1.0] } else { [f32::NEG_INFINITY, f32::INFINITY] },
            usual: None,
            is_implied: false,
            is_main: false,
            group: "",
            way: 0,
            only_for: None,
        }
    }

    /// Spelt like this in files, where that is not its field's name.
    pub const fn key(self, key: &'static str) -> Self {
        Self { key, ..self }
    }

    /// It has no default. The editor starts from this value.
    pub const fn example(self, value: &'static str) -> Self {
        Self { value, presence: Presence::Optional, ..self }
    }

    /// It must be given. The error shows this example.
    pub const fn required(self, value: &'static str) -> Self {
        Self { value, presence: Presence::Required, ..self }
    }

    /// Its default depends on other keys, and is `value` when they are left out.
    pub const fn implied(self, value: &'static str) -> Self {
        Self { value, presence: Presence::Defaulted, is_implied: true, ..self }
    }

    /// A number outside these is an error.
    pub const fn limits(self, low: f32, high: f32) -> Self {
        Self { limits: [low, high], ..self }
    }

    /// The editor's slider spans only these.
    pub const fn usual(self, low: f32, high: f32) -> Self {
        Self { usual: Some([low, high]), ..self }
    }

    /// A usual range that a file may go far beyond, though not below zero unless `low` is.
    pub const fn loosely(self, low: f32, high: f32) -> Self {
        self.usual(low, high).limits(if low < 0.0 { -Self::LOOSE_LIMIT } else { 0.0 }, Self::LOOSE_LIMIT)
    }

    /// Degrees, which may wind round many times.
    pub const fn angle(self) -> Self {
        self.limits(-Self::LOOSE_LIMIT, Self::LOOSE_LIMIT).usual(0.0, 360.0)
    }

    /// A place in the world.
    pub const fn coordinates(self) -> Self {
        self.limits(-MAX_COORDINATE as f32, MAX_COORDINATE as f32).usual(-50.0, 50.0)
    }

    /// A vector for which one number may stand. A `Vec3` with this is not a colour.
    pub const fn or_one_number(self) -> Self {
        Self { kind: Kind::Sizes(if let Kind::Vector(length) = self.kind { length } else { 3 }), ..self }
    }

    /// The editor lists it first.
    pub const fn main(self) -> Self {
        Self { is_main: true, ..self }
    }

    /// Listed under a heading.
    pub const fn under(self, group: &'static str) -> Self {
        Self { group, ..self }
    }

    /// Part of one way to say a thing. Keys of different ways conflict.
    pub const fn way(self, way: u8) -> Self {
        Self { way, ..self }
    }

    /// An error unless `key` has one of these choices.
    pub const fn only_for(self, key: &'static str, choices: &'static [&'static str]) -> Self {
        Self { only_for: Some((key, choices)), ..self }
    }

    /// Its usual range, or else its limits.
    pub fn span(&self) -> [f32; 2] {
        self.usual.unwrap_or(self.limits)
    }

    /// Whether a table cannot hold both.
    pub fn conflicts_with(&self, other: &Self) -> bool {
        self.way != 0 && other.way != 0 && self.way != other.way
    }

    /// The keys of its table or tables.
    pub fn keys(&self) -> &'static [Self] {
        match self.kind {
            Kind::Table(keys) | Kind::Tables(keys) => keys,
            _ => &[],
        }
    }
}
