//! The switches of the surface's shading.

use crate::DebugView;
use crate::gpu::shared;

shared! {
    constants {
        /// The values of [`Shading::debug`]. Any other shows the caustics.
        WIREFRAME: u32 = DebugView::Wireframe as u32;
        NORMALS: u32 = DebugView::Normals as u32;
        DEPTH: u32 = DebugView::Depth as u32;
        FOAM: u32 = DebugView::Foam as u32;
        FLOW: u32 = DebugView::Flow as u32;
        WIND: u32 = DebugView::Wind as u32;
        REFLECTION_SOURCE: u32 = DebugView::ReflectionSource as u32;
    }
    structs {
        Shading as frame.shading {
            /// Whether reflections are traced through the scene.
            has_screen_rays: u32,
            has_contact_foam: u32,
            debug: u32,
        }
    }
}
