//! What Rust and WGSL share must mean the same to both.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::RenderApp;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Module, TypeInner};

use crate::WaterRenderPlugin;
use crate::gpu::FrameLayout;
use crate::gpu::sharing::{Shared, SharedModules};

fn all_shared() -> (Vec<&'static Shared>, FrameLayout) {
    let mut app = App::new();
    app.init_resource::<Assets<Shader>>().insert_sub_app(RenderApp, SubApp::new());
    app.add_plugins(WaterRenderPlugin);
    let layout = app.sub_app(RenderApp).world().resource::<FrameLayout>().clone();
    (app.world().resource::<SharedModules>().0.clone(), layout)
}

/// The generated modules as one, with each struct bound as a uniform, whose rules of layout are the strictest.
fn as_one_module(all: &[&Shared], frame: &FrameLayout) -> Module {
    let mut text: String = all.iter().map(|it| it.wgsl()).chain([frame.wgsl()]).collect();
    for (index, it) in all.iter().flat_map(|it| it.structs).enumerate() {
        text += &format!("@group(2) @binding({index}) var<uniform> bound_{index}: {};\n", it.name);
    }
    let text = all.iter().fold(text, |text, it| text.replace(&format!("{}::", it.import_path()), ""));
    let module = naga::front::wgsl::parse_str(&text).unwrap_or_else(|error| panic!("{}", error.emit_to_string(&text)));
    Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
    module
}

/// Its size, and each member's name and offset.
fn layout_of(module: &Module, name: &str) -> (u64, Vec<(String, u64)>) {
    let (_, found) = module.types.iter().find(|(_, it)| it.name.as_deref() == Some(name)).unwrap();
    let TypeInner::Struct { members, span } = &found.inner else { panic!("{name} is no struct") };
    ((*span).into(), members.iter().map(|it| (it.name.clone().unwrap(), it.offset.into())).collect())
}

#[test]
fn every_struct_has_the_same_layout_in_rust_and_in_wgsl() {
    let (all, frame) = all_shared();
    let (module, structs) = (as_one_module(&all, &frame), || all.iter().flat_map(|it| it.structs));
    assert!(structs().count() > 40);
    for it in structs() {
        let (size, members) = layout_of(&module, it.name);
        let in_rust: Vec<_> =
            it.fields.iter().enumerate().map(|(at, (name, ..))| (name.to_string(), (it.offset)(at))).collect();
        assert_eq!((size, &members[..in_rust.len()]), (it.size, &in_rust[..]), "{}", it.name);
    }

    let (size, blocks) = layout_of(&module, "Frame");
    let mut end = 0;
    for (it, (name, offset)) in structs().filter(|it| !it.block.is_empty()).zip(blocks) {
        assert_eq!((it.block[0], end), (name.as_str(), offset));
        end += it.size;
    }
    // WebGL2's limit.
    assert!(size == end && size <= 16_384);
}

#[test]
fn no_two_slots_share_a_number_unless_their_passes_fill_them() {
    const FIRST_OF_A_FEATURES_OWN: u32 = 60;
    let mut taken = HashMap::new();
    for (name, slot) in
        all_shared().0.iter().flat_map(|it| it.slots).filter(|it| it.1.binding < FIRST_OF_A_FEATURES_OWN)
    {
        assert_eq!(taken.insert(slot.binding, name), None, "{name}");
    }
    assert!(taken.len() > 30);
}
