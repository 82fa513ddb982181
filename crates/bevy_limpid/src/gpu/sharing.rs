//! Declares once, in Rust, what a feature's Rust and WGSL both need: constants, structs and binding numbers.
//!
//! Each feature has a `shared.rs`, which is one call of [`shared!`]. Its WGSL imports the same names from the module of
//! the same path: `fields/waves/shared.rs` is `limpid::fields::waves::shared`.

use std::any::TypeId;

use bevy::prelude::*;

use super::Slot;
use super::shaders::add_generated;

/// Declares Rust items, and a `SHARED` that describes them for [`ShareExt::share`].
///
/// A struct followed by `as frame.name` is a block of the view's `frame` uniform: see `frame.rs`. Every struct is
/// padded to a multiple of 16 bytes, so that it may lie in a uniform or an array.
macro_rules! shared {
    (
        $(constants { $($(#[$constant_doc:meta])* $constant:ident: $constant_type:ty = $value:expr;)* })?
        $(structs { $(
            $(#[$struct_doc:meta])*
            $name:ident $(as frame.$block:ident)? {
                $(#[$first_doc:meta])* $first:ident: $first_type:ty,
                $($(#[$field_doc:meta])* $field:ident: $field_type:ty,)*
            }
        )* })?
        $(slots { $($(#[$slot_doc:meta])* $slot:ident = $declaration:expr;)* })?
    ) => {
        $($($(#[$constant_doc])* pub(crate) const $constant: $constant_type = $value;)*)?
        $($($(#[$slot_doc])* pub(crate) const $slot: $crate::gpu::Slot = $declaration;)*)?
        $($(
            $(#[$struct_doc])*
            #[derive(bevy::render::render_resource::ShaderType, Clone, Copy, Default)]
            pub(crate) struct $name {
                $(#[$first_doc])* #[shader(align(16))] pub $first: $first_type,
                $($(#[$field_doc])* pub $field: $field_type,)*
            }

            impl $crate::gpu::sharing::WgslType for $name {
                fn wgsl() -> String {
                    format!("{}::{}", SHARED.import_path(), stringify!($name))
                }
            }
        )*)?

        pub(crate) static SHARED: $crate::gpu::sharing::Shared = $crate::gpu::sharing::Shared {
            module: module_path!(),
            constants: &[$($((stringify!($constant), &$constant),)*)?],
            slots: &[$($((stringify!($slot), $slot),)*)?],
            structs: &[$($({
                use bevy::render::render_resource::{ShaderSize, ShaderType};
                use $crate::gpu::sharing::{SharedStruct, WgslType};
                SharedStruct {
                    name: stringify!($name),
                    id: std::any::TypeId::of::<$name>,
                    block: &[$(stringify!($block))?],
                    size: <$name>::SHADER_SIZE.get(),
                    fields: &[
                        (stringify!($first), <$first_type>::wgsl, <$first_type>::SHADER_SIZE.get()),
                        $((stringify!($field), <$field_type>::wgsl, <$field_type>::SHADER_SIZE.get()),)*
                    ],
                    offset: |index| <$name>::METADATA.offset(index),
                }
            },)*)?],
        };
    };
}
pub(crate) use shared;

/// One `shared.rs`.
pub(crate) struct Shared {
    pub module: &'static str,
    pub constants: &'static [(&'static str, &'static dyn WgslValue)],
    pub slots: &'static [(&'static str, Slot)],
    pub structs: &'static [SharedStruct],
}

/// Sizes and offsets are in bytes, as Rust writes the struct.
pub(crate) struct SharedStruct {
    pub name: &'static str,
    pub id: fn() -> TypeId,
    /// Its name in `frame`, if it is a block of that.
    pub block: &'static [&'static str],
    pub size: u64,
    /// Each one's name, WGSL type and size.
    pub fields: &'static [(&'static str, fn() -> String, u64)],
    pub offset: fn(usize) -> u64,
}

impl Shared {
    pub fn import_path(&self) -> String {
        self.module.replacen("bevy_limpid", "limpid", 1)
    }

    pub fn wgsl(&self) -> String {
        let constants = self.constants.iter().map(|(name, value)| format!("const {name}: {};\n", value.wgsl()));
        let slots = self.slots.iter().map(|(name, slot)| format!("const {name}: {};\n", slot.binding.wgsl()));
        let text: String = constants.chain(slots).chain(self.structs.iter().map(SharedStruct::wgsl)).collect();
        // A module cannot name itself.
        text.replace(&format!("{}::", self.import_path()), "")
    }
}

impl SharedStruct {
    fn wgsl(&self) -> String {
        let fields = self.fields.iter().map(|(name, wgsl, _)| format!("    {name}: {},\n", wgsl()));
        let end = self.fields.last().map_or(0, |(.., size)| (self.offset)(self.fields.len() - 1) + size);
        // Fields pad it, because `@size` is lost on the way to a browser.
        let padding = ('a'..).zip((end..self.size).step_by(4)).map(|(name, _)| format!("    padding_{name}: u32,\n"));
        format!("struct {} {{\n{}}}\n", self.name, fields.chain(padding).collect::<String>())
    }
}

/// All that features have shared, in order.
#[derive(Resource, Default)]
pub(crate) struct SharedModules(pub Vec<&'static Shared>);

pub(crate) trait ShareExt {
    /// Lets WGSL import what a [`shared!`] declares.
    fn share(&mut self, shared: &'static Shared) -> &mut Self;
}

impl ShareExt for App {
    fn share(&mut self, shared: &'static Shared) -> &mut Self {
        add_generated(self, &shared.import_path(), &shared.wgsl());
        self.world_mut().resource_mut::<SharedModules>().0.push(shared);
        self
    }
}

/// A constant's type and value in WGSL.
pub(crate) trait WgslValue: Sync {
    fn wgsl(&self) -> String;
}

macro_rules! values {
    ($format:literal for $($type:ty),*) => {$(
        impl WgslValue for $type {
            fn wgsl(&self) -> String {
                format!($format, self)
            }
        }
    )*};
}
values!("u32 = {}u" for u32, usize);
values!("f32 = {:?}" for f32, f64);

impl WgslValue for Vec2 {
    fn wgsl(&self) -> String {
        format!("vec2f = vec2({:?}, {:?})", self.x, self.y)
    }
}

/// A type's name in WGSL.
pub(crate) trait WgslType {
    fn wgsl() -> String;
}

macro_rules! types {
    ($($type:ty: $name:literal),*) => {$(
        impl WgslType for $type {
            fn wgsl() -> String {
                $name.into()
            }
        }
    )*};
}
types!(f32: "f32", u32: "u32", Vec2: "vec2f", Vec3: "vec3f", Vec4: "vec4f", Mat3: "mat3x3f", Mat4: "mat4x4f");
types!(UVec2: "vec2u", UVec4: "vec4u", IVec2: "vec2i");

impl<T: WgslType, const N: usize> WgslType for [T; N] {
    fn wgsl() -> String {
        format!("array<{}, {N}>", T::wgsl())
    }
}
