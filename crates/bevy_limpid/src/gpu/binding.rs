//! Fills the slots that a pass asks for.

use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderDevice;
use bevy::render::texture::{FallbackImage, GpuImage};
use bevy::render::view::{ViewDepthTexture, ViewTarget};

use super::painter::Painter;
use super::pass::Pass;
use super::slots::Slot;

/// Resources for the slots that are a pass's own, or in place of the usual ones.
pub(crate) type Bound<'a> = [(Slot, BindingResource<'a>)];

impl Painter<'_> {
    /// What a slot usually holds. One that is not in use holds a stand-in, which no shader then reads.
    fn resource(&self, slot: Slot) -> Option<BindingResource<'_>> {
        let (view, fields, targets) = (self.view, self.fields, &self.view.targets);
        let (path, forward) = (usize::from(view.variant.is_forward), view.forward.as_ref());
        let blank = self.world.resource::<FallbackImage>();
        let mirror = self
            .setting
            .mirror
            .and_then(|mirror| self.world.get::<ViewTarget>(mirror).zip(self.world.get::<ViewDepthTexture>(mirror)));
        let texture: &TextureView = match slot {
            Slot::View => return view.uniform.binding(),
            Slot::Sea => return view.sea.binding(),
            Slot::Shore => return view.shore.binding(),
            Slot::Bodies => return Some(view.bodies.first()?.buffer()?.as_entire_binding()),
            Slot::Charts => return Some(fields.charts[path].as_ref()?.words.binding()),
            Slot::Bursts => return view.bursts.buffer().map(|it| it.as_entire_binding()),
            Slot::Trochoids => return view.trochoids.buffer().map(|it| it.as_entire_binding()),
            Slot::ViewWords => return Some(view.words.words.binding()),
            Slot::Sky => return Some(view.sky.light.as_entire_binding()),
            Slot::Bounds => return Some(targets.bounds.as_entire_binding()),
            Slot::Repeating => return Some(fields.repeating.into_binding()),
            Slot::Anisotropic => return Some(fields.anisotropic[path].into_binding()),
            Slot::Clamping => return Some(fields.clamping.into_binding()),
            Slot::Nearest => return Some(fields.nearest.into_binding()),
            Slot::Displacement => &fields.displacement.whole,
            Slot::Slopes => &fields.slopes.whole,
            Slot::Patterns => &fields.patterns.view,
            Slot::Caustics => fields.caustics.as_ref().map_or(&blank.d2_array.texture_view, |it| &it.maps.whole),
            Slot::Nearby => forward.map_or(&view.nearby.maps.whole, |it| &it.rings.maps.whole),
            Slot::SkyMaps => &view.sky.maps.whole,
            Slot::SkyCube => {
                let image =
                    self.setting.cube.and_then(|cube| cube.loaded(self.world.resource::<RenderAssets<GpuImage>>()));
                &image.unwrap_or(&blank.cube).texture_view
            }
            Slot::HazeMap => &view.sky.haze.whole,
            Slot::Ceilings => view.ceilings.as_ref().map_or(&blank.d2_array.texture_view, |it| &it.map.whole),
            Slot::Mask => targets.mask.get().map_or(&blank.d2.texture_view, |it| &it[0].view),
            Slot::ViewColor => self.target.main_texture_view(),
            Slot::ViewDepth => self.depth.view(),
            Slot::SceneColor => forward.map_or(&targets.color.view, |it| &it.scene.view),
            Slot::Pixels | Slot::WritablePixels => &targets.pixels.whole,
            Slot::SampleDepth => &targets.sample_depth.view,
            // Bevy needs its second picture only once post-processing begins.
            Slot::Footprints => self.target.main_texture_other_view(),
            Slot::Pyramid => &targets.pyramid.whole,
            Slot::Froxels => targets.froxels.get().map_or(&blank.d3.texture_view, |it| &it[0].view),
            Slot::MirrorColor => mirror.map_or(&blank.d2.texture_view, |(color, _)| color.main_texture_view()),
            Slot::MirrorDepth => mirror.map_or(&fields.blank_depth.view, |(_, depth)| depth.view()),
            Slot::Layer => targets.layers.get().map_or(&blank.d2.texture_view, |it| &it[0].view),
            Slot::Filter => targets.layers.get().map_or(&blank.d2.texture_view, |it| &it[1].view),
            _ => return None,
        };
        Some(texture.into_binding())
    }

    pub(super) fn bind(&self, pass: &Pass, layout: &BindGroupLayout, bound: &Bound) -> Option<BindGroup> {
        let entry = |slot: Slot| {
            let own = bound.iter().find(|(it, _)| *it == slot).map(|(_, resource)| resource.clone());
            Some(BindGroupEntry { binding: slot as u32, resource: own.or_else(|| self.resource(slot))? })
        };
        let entries: Vec<BindGroupEntry> = pass.bound_slots(self.view.variant).map(entry).collect::<Option<_>>()?;
        Some(self.world.resource::<RenderDevice>().create_bind_group(pass.entry, layout, &entries))
    }
}
