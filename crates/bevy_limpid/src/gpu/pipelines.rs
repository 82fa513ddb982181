//! Makes a pipeline of a pass for each variant that asks for it, and keeps it.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::core_pipeline::prepass::MOTION_VECTOR_PREPASS_FORMAT;
use bevy::light::ShadowFilteringMethod;
use bevy::mesh::VertexBufferLayout;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::shader::ShaderDefVal;

use super::pass::{Charting, Depth, Drawing, Geometry, Pass, Target, Variant, shadow_filter};
use super::shaders::shader;
use super::slots::Slot;
use crate::light::SceneGroup;
use crate::surface::PATCH_CELLS;
use crate::view::targets::PIXELS_FORMAT;

#[derive(Clone, Copy)]
pub(crate) enum PipelineId {
    Compute(CachedComputePipelineId),
    Render(CachedRenderPipelineId),
}

pub(crate) struct Compiled {
    pub id: PipelineId,
    pub layout: BindGroupLayout,
}

impl Compiled {
    pub fn is_ready(&self, cache: &PipelineCache) -> bool {
        match self.id {
            PipelineId::Compute(id) => cache.get_compute_pipeline(id).is_some(),
            PipelineId::Render(id) => cache.get_render_pipeline(id).is_some(),
        }
    }
}

/// A shader, its entry point and its variant.
type Key = (&'static str, &'static str, Variant);

/// Every pass that has been asked for, in every variant.
#[derive(Resource, Default)]
pub(crate) struct Pipelines(Mutex<HashMap<Key, Arc<Compiled>>>);

impl Pipelines {
    /// The pipeline for `pass`, which starts to compile if it is new.
    pub fn get(&self, pass: &Pass, variant: Variant, cache: &PipelineCache) -> Arc<Compiled> {
        let key @ (.., variant) = pass.key(variant);
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.entry(key).or_insert_with(|| Arc::new(pass.queue(variant, cache))).clone()
    }

    /// Whether that has been asked for.
    pub fn has(&self, pass: &Pass, variant: Variant) -> bool {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).contains_key(&pass.key(variant))
    }

    /// That one if it has compiled, or else one that differs only in whether it keeps places dry.
    pub fn ready(&self, pass: &Pass, variant: Variant, cache: &PipelineCache) -> Option<Arc<Compiled>> {
        let all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let variants = [variant, Variant { has_dry_places: !variant.has_dry_places, ..variant }];
        variants.into_iter().filter_map(|it| all.get(&pass.key(it))).find(|it| it.is_ready(cache)).cloned()
    }
}

impl Pass {
    /// Variants that differ only in what the pass ignores share a pipeline.
    fn key(&self, mut variant: Variant) -> Key {
        variant.has_dry_places &= self.is_of_patches();
        if !self.matches_shadows {
            variant.shadow_filter = shadow_filter(ShadowFilteringMethod::Hardware2x2);
        }
        (self.shader, self.entry, variant)
    }

    fn defs(&self, variant: Variant) -> Vec<ShaderDefVal> {
        let flags = [
            ("MULTISAMPLED", variant.samples > 1),
            (
                "MOTION",
                variant.has_motion && self.drawing.as_ref().is_some_and(|it| it.target == Target::PictureAndMotion),
            ),
            ("ATMOSPHERE", variant.has_atmosphere),
            ("DISTANCE_FOG", variant.has_fog && self.scene == SceneGroup::Lights),
            ("CHARTS", variant.charts != Charting::None),
            ("COAST", variant.charts == Charting::Coast),
            ("FORWARD", variant.is_forward),
            ("NO_DEPTH", !variant.can_read_depth),
            ("WRITES_PIXELS", self.slots.contains(&Slot::WritablePixels)),
            ("DRY_PLACES", variant.has_dry_places),
            (variant.shadow_filter, true),
        ];
        let flags = flags.into_iter().filter(|(_, is_set)| *is_set).map(|(name, _)| name.into());
        flags.chain([ShaderDefVal::UInt("PATCH_CELLS".into(), PATCH_CELLS.into())]).collect()
    }

    fn queue(&self, variant: Variant, cache: &PipelineCache) -> Compiled {
        let stages = if self.drawing.is_some() { ShaderStages::VERTEX_FRAGMENT } else { ShaderStages::COMPUTE };
        let entries: Vec<BindGroupLayoutEntry> =
            self.bound_slots(variant).map(|slot| slot.layout(variant).build(slot as u32, stages)).collect();
        let own_layout = BindGroupLayoutDescriptor::new("limpid", &entries);
        let (label, shader_defs) = (Some(format!("limpid {} {}", self.shader, self.entry).into()), self.defs(variant));
        let (layout, entry_point) = (vec![self.scene.layout(variant), own_layout.clone()], Some(self.entry.into()));
        let id = match &self.drawing {
            None => PipelineId::Compute(cache.queue_compute_pipeline(ComputePipelineDescriptor {
                label,
                layout,
                shader: shader(self.shader),
                shader_defs,
                entry_point,
                ..default()
            })),
            Some(drawing) => {
                let fragment = FragmentState {
                    shader: shader(self.shader),
                    shader_defs,
                    entry_point,
                    targets: drawing.targets(variant),
                };
                PipelineId::Render(cache.queue_render_pipeline(RenderPipelineDescriptor {
                    label,
                    layout,
                    ..drawing.descriptor(fragment, variant)
                }))
            }
        };
        Compiled { id, layout: cache.get_bind_group_layout(&own_layout) }
    }
}

impl Drawing {
    fn targets(&self, variant: Variant) -> Vec<Option<ColorTargetState>> {
        let picture = ColorTargetState { blend: self.blend, ..variant.format.into() };
        match self.target {
            Target::Nothing => vec![],
            Target::Own(format) | Target::OwnWithSamples(format) => {
                vec![Some(ColorTargetState { blend: self.blend, ..format.into() })]
            }
            Target::Samples => [PIXELS_FORMAT, PIXELS_FORMAT, variant.format].map(|it| Some(it.into())).into(),
            Target::PictureAndMotion if variant.has_motion => {
                vec![Some(picture), Some(MOTION_VECTOR_PREPASS_FORMAT.into())]
            }
            // It shares the surface's pass.
            Target::Picture
                if variant.has_motion
                    && variant.is_forward
                    && self.depth != Depth::Unattached
                    && self.blend == Self::SPRITES.blend =>
            {
                let unwritten =
                    ColorTargetState { write_mask: ColorWrites::empty(), ..MOTION_VECTOR_PREPASS_FORMAT.into() };
                vec![Some(picture), Some(unwritten)]
            }
            Target::Picture | Target::PictureAndMotion => vec![Some(picture)],
        }
    }

    fn descriptor(&self, fragment: FragmentState, variant: Variant) -> RenderPipelineDescriptor {
        let own = VertexState {
            shader: fragment.shader.clone(),
            shader_defs: fragment.shader_defs.clone(),
            entry_point: Some("vertex".into()),
            buffers: vec![],
        };
        let patch = [VertexFormat::Float32x2, VertexFormat::Float32, VertexFormat::Float32x2, VertexFormat::Uint32];
        let vertex = match self.geometry {
            Geometry::Fullscreen => VertexState { shader: shader("frame/fullscreen"), ..default() },
            Geometry::Patches => VertexState {
                buffers: vec![VertexBufferLayout::from_vertex_formats(VertexStepMode::Instance, patch)],
                ..own
            },
            Geometry::Own => own,
        };
        RenderPipelineDescriptor {
            vertex,
            fragment: Some(fragment),
            depth_stencil: (self.depth != Depth::Unattached).then(|| DepthStencilState {
                format: CORE_3D_DEPTH_FORMAT,
                depth_write_enabled: Some(self.depth == Depth::Written),
                depth_compare: Some(if self.depth == Depth::Ignored {
                    CompareFunction::Always
                } else {
                    CompareFunction::GreaterEqual
                }),
                stencil: default(),
                bias: default(),
            }),
            multisample: MultisampleState {
                count: match self.target {
                    Target::Nothing | Target::Own(_) | Target::Samples => 1,
                    _ => variant.samples,
                },
                ..default()
            },
            ..default()
        }
    }
}
