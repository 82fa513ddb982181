//! The types that a key can hold.

use std::array;
use std::path::PathBuf;

use glam::{DVec2, DVec3, EulerRot, FloatExt, Quat, UVec2, Vec2, Vec3};

use super::{Control, Kind, Presence, Value, hex_of};
use crate::{InputError, OutOfRange};

/// The type of a key's field. A [`Vec3`] is a colour, and a [`Quat`] is three angles in degrees.
pub trait Field: Clone {
    /// What a file writes for it.
    const KIND: Kind;
    /// What leaving it out means.
    const PRESENCE: Presence = Presence::Defaulted;

    /// Reads it, within the control's limits.
    fn read(value: Value, control: &Control) -> Result<Self, InputError>;

    /// Checks a value that a program has set against the control's limits.
    fn check(&self, _: &Control) -> Result<(), OutOfRange> {
        Ok(())
    }

    /// This, a `share` of the way to `to`.
    fn mix(&self, to: &Self, share: f32) -> Self {
        if share < 0.5 { self } else { to }.clone()
    }

    /// As TOML, for the types that a blended preset holds.
    fn to_toml(&self, _: &Control) -> Option<String> {
        None
    }
}

/// To four significant figures.
pub(crate) fn rounded(number: f32) -> f32 {
    format!("{number:.3e}").parse().unwrap_or(number)
}

impl Field for f32 {
    const KIND: Kind = Kind::Number;
    fn read(value: Value, control: &Control) -> Result<Self, InputError> {
        value.within(control.limits).map(|number| number as f32)
    }
    fn check(&self, control: &Control) -> Result<(), OutOfRange> {
        // A program may set a colour brighter than a file can.
        let [low, high] = if control.kind == Kind::Color { [0.0, Control::LOOSE_LIMIT] } else { control.limits };
        OutOfRange::check(control.key, *self, low..=high)
    }
    fn mix(&self, to: &Self, share: f32) -> Self {
        self.lerp(*to, share)
    }
    fn to_toml(&self, _: &Control) -> Option<String> {
        Some(format!("{:?}", rounded(*self)))
    }
}

macro_rules! vector_fields {
    ($($type:ty: [$scalar:ty; $length:literal], $kind:expr;)*) => {$(
        impl Field for $type {
            const KIND: Kind = $kind;
            fn read(value: Value, control: &Control) -> Result<Self, InputError> {
                value.numbers::<$length>(control).map(|all| all.map(|it| it as $scalar).into())
            }
            fn check(&self, control: &Control) -> Result<(), OutOfRange> {
                (0..$length).try_for_each(|index| (self[index] as f32).check(control))
            }
            fn mix(&self, to: &Self, share: f32) -> Self {
                array::from_fn::<_, $length, _>(|index| self[index].lerp(to[index], share.into())).into()
            }
            fn to_toml(&self, control: &Control) -> Option<String> {
                let all: [f32; $length] = array::from_fn(|index| self[index] as f32);
                Some(match control.kind {
                    Kind::Color => format!("\"{}\"", hex_of(Vec3::from_slice(&all))),
                    _ => format!("{:?}", all.map(rounded)),
                })
            }
        }
    )*};
}

vector_fields! {
    [f32; 2]: [f32; 2], Kind::Vector(2);
    Vec2: [f32; 2], Kind::Vector(2);
    DVec2: [f64; 2], Kind::Vector(2);
    DVec3: [f64; 3], Kind::Vector(3);
    Vec3: [f32; 3], Kind::Color;
}

impl Field for UVec2 {
    const KIND: Kind = Kind::Vector(2);
    fn read(value: Value, control: &Control) -> Result<Self, InputError> {
        let pair = DVec2::read(value, control)?;
        if pair == pair.round() { Ok(pair.as_uvec2()) } else { Err(value.is_not("two whole numbers", "[513, 257]")) }
    }
}

/// Right-handed turns about the world's X, then Y, then Z.
impl Field for Quat {
    const KIND: Kind = Kind::Vector(3);
    fn read(value: Value, control: &Control) -> Result<Self, InputError> {
        let [x, y, z] = value.numbers(control)?.map(|degrees| (degrees % 360.0).to_radians() as f32);
        Ok(Self::from_euler(EulerRot::XYZEx, x, y, z))
    }
}

impl Field for u64 {
    const KIND: Kind = Kind::Whole;
    fn read(value: Value, _: &Control) -> Result<Self, InputError> {
        value.whole_number()
    }
}

impl Field for bool {
    const KIND: Kind = Kind::Flag;
    fn read(value: Value, _: &Control) -> Result<Self, InputError> {
        value.flag()
    }
    fn to_toml(&self, _: &Control) -> Option<String> {
        Some(self.to_string())
    }
}

/// A file that exists.
impl Field for PathBuf {
    const KIND: Kind = Kind::File;
    fn read(value: Value, _: &Control) -> Result<Self, InputError> {
        value.file()
    }
}

impl<T: Field> Field for Option<T> {
    const KIND: Kind = T::KIND;
    const PRESENCE: Presence = Presence::Optional;
    fn read(value: Value, control: &Control) -> Result<Self, InputError> {
        T::read(value, control).map(Some)
    }
    fn check(&self, control: &Control) -> Result<(), OutOfRange> {
        self.iter().try_for_each(|it| it.check(control))
    }
    fn to_toml(&self, control: &Control) -> Option<String> {
        self.as_ref()?.to_toml(control)
    }
}

/// A list of numbers, points or tables. One number or one table is a list of one.
impl<T: Field> Field for Vec<T> {
    const KIND: Kind = match T::KIND {
        Kind::Number => Kind::Numbers,
        Kind::Vector(length) => Kind::Points(length),
        Kind::Table(keys) => Kind::Tables(keys),
        _ => panic!("a list holds numbers, points or tables"),
    };
    fn read(value: Value, control: &Control) -> Result<Self, InputError> {
        if value.items().is_none() && matches!(Self::KIND, Kind::Points(_)) {
            return Err(value.is_not("a list", control.value));
        }
        value.one_or_more().into_iter().map(|item| T::read(item, control)).collect()
    }
    fn check(&self, control: &Control) -> Result<(), OutOfRange> {
        self.iter().try_for_each(|it| it.check(control))
    }
    fn to_toml(&self, control: &Control) -> Option<String> {
        let lines: Option<String> = self.iter().map(|it| Some(format!("  {},\n", it.to_toml(control)?))).collect();
        Some(format!("[\n{}]", lines?))
    }
}
