//! The macros that declare keys.

use std::path::Path;

use super::{Control, Document, Field};

/// Declares a struct whose fields are the keys of a table.
///
/// ```
/// limpid_core::keys! {
///     /// A spring.
///     #[derive(Clone)]
///     pub struct Spring {
///         /// The water that it gives.
///         discharge: f32 = 5, "m³/s", limits(0.0, 1e4), usual(0.1, 50.0);
///         ["Size"]
///         /// Its radius. The default is one cell.
///         radius: Option<f32>, "m", example("2"), limits(0.01, 100.0);
///     }
/// }
/// assert_eq!(Spring::default().discharge, 5.0);
/// ```
///
/// A key has its help, its name, a type that is a [`Field`], and then any of these, in order:
/// - Its default, as TOML. Without one it has its type's, such as `None` or an empty list.
/// - Its unit.
/// - Calls of [`Control`]'s methods.
///
/// `["Heading"]` groups the keys after it in the editor. Two clauses may follow the struct. `check f;` names a function
/// that checks several fields together. `also a, b;` adds the controls of keys that are read by hand.
#[doc(hidden)]
#[macro_export]
macro_rules! keys {
    ($(#[$meta:meta])* $vis:vis struct $name:ident { $($keys:tt)* } $($clauses:tt)*) => {
        $crate::keys!(@grouped $(#[$meta])* $vis struct $name { [""] $($keys)* } $($clauses)*);
    };
    (@default $control:ident) => { Default::default() };
    (@default $control:ident $value:expr) => { $crate::keys::parse_default($control) };
    (@grouped $(#[$meta:meta])* $vis:vis struct $name:ident { $([$group:literal] $(
        $(#[doc = $help:literal])+
        $key:ident: $type:ty $(= $value:expr)? $(, $unit:literal)? $(, $option:ident $arguments:tt)*;
    )*)* } $(check $check:path;)? $(also $($other:expr),+;)?) => {
        $(#[$meta])*
        $vis struct $name {
            $($($(#[doc = $help])+ $(#[doc = concat!(" Unit: ", $unit, ".")])? pub $key: $type,)*)*
        }

        const _: () = {
            use $crate::keys::{Control, Field, Kind, Table, Value};
            use $crate::{InputError, OutOfRange};

            impl Default for $name {
                fn default() -> Self {
                    static DEFAULT: std::sync::LazyLock<$name> = std::sync::LazyLock::new(|| {
                        #[allow(unused_variables)]
                        let [$($($key,)*)* ..] = $name::CONTROLS;
                        $name { $($($key: $crate::keys!(@default $key $($value)?),)*)* }
                    });
                    Clone::clone(&DEFAULT)
                }
            }

            impl $name {
                /// The keys of its table.
                pub const CONTROLS: &[Control; [$($(stringify!($key),)*)* $($(stringify!($other)),+)?].len()] = &[
                    $($(Control {
                        value: stringify!($($value)?),
                        unit: concat!($($unit)?),
                        group: $group,
                        ..Control::of::<$type>(stringify!($key), concat!($($help),+).trim_ascii())
                    }$(.$option $arguments)*,)*)*
                    $($($other),+)?
                ];

                /// Checks that every value is finite and within its limits.
                pub fn validate(&self) -> Result<(), OutOfRange> {
                    let [$($($key,)*)* ..] = Self::CONTROLS;
                    $($(Field::check(&self.$key, $key)?;)*)*
                    $($check(self)?;)?
                    Ok(())
                }

                /// This, a `share` of the way to `to`. A value that cannot be mixed is that of the nearer.
                #[must_use]
                pub fn blend(&self, to: &Self, share: f32) -> Self {
                    Self { $($($key: Field::mix(&self.$key, &to.$key, share),)*)* }
                }

                /// The defaults, with each key of `table` in place of its own.
                #[doc(hidden)]
                pub fn from_table(table: Table) -> Result<Self, InputError> {
                    Self::default().overridden_by(table)
                }

                /// This, with each key of `table` in place of its own.
                #[doc(hidden)]
                pub fn overridden_by(self, table: Table) -> Result<Self, InputError> {
                    table.allow(Self::CONTROLS)?;
                    let [$($($key,)*)* ..] = Self::CONTROLS;
                    let all = Self { $($($key: table.field($key)?.unwrap_or(self.$key),)*)* };
                    $(table.locate($check(&all))?;)?
                    Ok(all)
                }

                /// `key = value` for each field that can be written.
                #[doc(hidden)]
                pub fn entries(&self) -> Vec<String> {
                    let [$($($key,)*)* ..] = Self::CONTROLS;
                    let each = [$($(Field::to_toml(&self.$key, $key).map(|it| format!("{} = {it}", $key.key)),)*)*];
                    each.into_iter().flatten().collect()
                }
            }

            impl Field for $name {
                const KIND: Kind = Kind::Table(Self::CONTROLS);
                fn read(value: Value, _: &Control) -> Result<Self, InputError> {
                    Self::from_table(value.table()?)
                }
                fn check(&self, _: &Control) -> Result<(), OutOfRange> {
                    self.validate()
                }
                fn mix(&self, to: &Self, share: f32) -> Self {
                    self.blend(to, share)
                }
                fn to_toml(&self, _: &Control) -> Option<String> {
                    Some(format!("{{ {} }}", self.entries().join(", ")))
                }
            }
        };
    };
}

/// Makes a type a [`Field`] that is chosen by name, in any letter case.
#[doc(hidden)]
#[macro_export]
macro_rules! choices {
    ($type:ty { $($name:literal => $value:expr),+ $(,)? }) => {
        impl $type {
            /// Each choice, with its name in files.
            pub(crate) const NAMED: &'static [(&'static str, Self)] = &[$(($name, $value)),+];
        }

        impl $crate::keys::Field for $type {
            const KIND: $crate::keys::Kind = $crate::keys::Kind::Choice(&[$($name),+]);
            fn read(value: $crate::keys::Value, _: &$crate::keys::Control) -> Result<Self, $crate::InputError> {
                value.choice(Self::NAMED)
            }
        }
    };
}

/// A key's default, read as if a file gave it, so that the two cannot differ.
///
/// It panics on a mistake in the declaration, whatever the input, so any test that uses the struct finds that.
pub fn parse_default<T: Field>(control: &Control) -> T {
    let text = format!("default = {}", control.value);
    let read = Document::parse(&text, Path::new(control.key))
        .and_then(|document| document.root().read("default", |value| T::read(value, control)));
    read.expect("a key's default is valid").expect("the text has this key")
}
