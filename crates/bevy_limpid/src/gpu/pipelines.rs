//! Makes a pipeline of a pass for each variant that asks for it, and keeps it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::core_pipeline::prepass::MOTION_VECTOR_PREPASS_FORMAT;
use bevy::mesh::VertexBufferLayout;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::shader::ShaderDefVal;

use super::{BevyGroup, Depth, Drawing, Geometry, Pass, Slot, Target, Variant, shader};

#[derive(Clone, Copy)]
pub(super) enum PipelineId {
    Compute(CachedComputePipelineId),
    Render(CachedRenderPipelineId),
}

pub(crate) struct Compiled {
    pub(super) id: PipelineId,
    pub(super) layout: BindGroupLayout,
    pub(super) slots: Vec<Slot>,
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
    fn all(&self) -> MutexGuard<'_, HashMap<Key, Arc<Compiled>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The pipeline for `pass`, which starts to compile if it is new.
    pub fn get(&self, pass: &Pass, variant: Variant, cache: &PipelineCache) -> Arc<Compiled> {
        let key @ (.., variant) = pass.key(variant);
        self.all().entry(key).or_insert_with(|| Arc::new(pass.queue(variant, cache))).clone()
    }

    /// Whether that has been asked for.
    pub fn has(&self, pass: &Pass, variant: Variant) -> bool {
        self.all().contains_key(&pass.key(variant))
    }

    /// That one if it has compiled, or else one that differs only in the optional definition.
    pub fn ready(&self, pass: &Pass, variant: Variant, cache: &PipelineCache) -> Option<Arc<Compiled>> {
        let (all, variants) = (self.all(), [variant, variant.with_optional(!variant.optional.is_set)]);
        variants.into_iter().filter_map(|it| all.get(&pass.key(it))).find(|it| it.is_ready(cache)).cloned()
    }
}

impl Pass {
    /// Variants that differ only in what the pass ignores share a pipeline.
    fn key(&self, variant: Variant) -> Key {
        let mut variant = if self.is_same_in_every_view { Variant::ANY } else { variant };
        variant.optional.is_set &= self.drawing.is_some_and(|it| matches!(it.geometry, Geometry::Instances(_)));
        if !self.filters_shadows_as_camera {
            variant.shadow_filter = Variant::ANY.shadow_filter;
        }
        (self.shader, self.entry, variant)
    }

    fn shader_defs(&self, variant: Variant) -> Vec<ShaderDefVal> {
        let writes_motion = self.drawing.is_some_and(|it| it.target == Target::Scene { writes_motion: true });
        let flags = [
            ("MULTISAMPLED", variant.samples > 1),
            ("MOTION", variant.has_motion && writes_motion),
            ("ATMOSPHERE", variant.has_atmosphere),
            ("DISTANCE_FOG", variant.has_fog && self.bevy_group == BevyGroup::Lights),
            ("MOBILE", !variant.has_compute),
            ("NO_DEPTH", !variant.can_read_depth),
            (variant.optional.name, variant.optional.is_set),
            (variant.shadow_filter, true),
        ];
        let flags = flags.into_iter().filter(|(_, is_set)| *is_set).map(|(name, _)| name);
        flags.chain(variant.defs.iter().chain(self.defs).copied()).map(ShaderDefVal::from).collect()
    }

    fn queue(&self, variant: Variant, cache: &PipelineCache) -> Compiled {
        let stages = if self.drawing.is_some() { ShaderStages::VERTEX_FRAGMENT } else { ShaderStages::COMPUTE };
        let mut slots: Vec<Slot> = self.slots.concat().into_iter().filter(|slot| (slot.is_bound)(variant)).collect();
        slots.sort_by_key(|slot| slot.binding);
        slots.dedup_by_key(|slot| slot.binding);
        let entries: Vec<BindGroupLayoutEntry> =
            slots.iter().map(|slot| slot.layout(variant).build(slot.binding, stages)).collect();
        let own_layout = BindGroupLayoutDescriptor::new("limpid", &entries);
        let label = Some(format!("limpid {} {}", self.shader, self.entry).into());
        let layout = vec![self.bevy_group.layout(variant), own_layout.clone()];
        let (shader, shader_defs) = (shader(self.shader), self.shader_defs(variant));
        let entry_point = Some(self.entry.into());
        let id = match &self.drawing {
            None => {
                let descriptor =
                    ComputePipelineDescriptor { label, layout, shader, shader_defs, entry_point, ..default() };
                PipelineId::Compute(cache.queue_compute_pipeline(descriptor))
            }
            Some(drawing) => {
                let fragment = FragmentState { shader, shader_defs, entry_point, targets: drawing.targets(variant) };
                let descriptor = RenderPipelineDescriptor { label, layout, ..drawing.descriptor(fragment, variant) };
                PipelineId::Render(cache.queue_render_pipeline(descriptor))
            }
        };
        Compiled { id, layout: cache.get_bind_group_layout(&own_layout), slots }
    }
}

impl Drawing {
    fn targets(&self, variant: Variant) -> Vec<Option<ColorTargetState>> {
        let blended = |format: &TextureFormat| Some(ColorTargetState { blend: self.blend, ..(*format).into() });
        match self.target {
            Target::Own(formats) => formats.iter().map(blended).collect(),
            Target::OwnAndViewFormat(formats) => formats.iter().chain([&variant.format]).map(blended).collect(),
            Target::OwnWithSamples(format) => vec![blended(&format)],
            Target::Scene { writes_motion } if variant.has_motion => {
                let write_mask = if writes_motion { ColorWrites::ALL } else { ColorWrites::empty() };
                let motion = ColorTargetState { write_mask, ..MOTION_VECTOR_PREPASS_FORMAT.into() };
                vec![blended(&variant.format), Some(motion)]
            }
            Target::Color | Target::Scene { .. } => vec![blended(&variant.format)],
        }
    }

    fn descriptor(&self, fragment: FragmentState, variant: Variant) -> RenderPipelineDescriptor {
        let own = VertexState {
            shader: fragment.shader.clone(),
            shader_defs: fragment.shader_defs.clone(),
            entry_point: Some("vertex".into()),
            buffers: vec![],
        };
        let vertex = match self.geometry {
            Geometry::Fullscreen => VertexState { shader: shader("gpu/fullscreen"), ..default() },
            Geometry::Own => own,
            Geometry::Instances(attributes) => {
                let layout = VertexBufferLayout::from_vertex_formats(VertexStepMode::Instance, attributes.to_vec());
                VertexState { buffers: vec![layout], ..own }
            }
        };
        let compare =
            if self.depth == Depth::Ignored { CompareFunction::Always } else { CompareFunction::GreaterEqual };
        let has_one_sample = matches!(self.target, Target::Own(_) | Target::OwnAndViewFormat(_));
        RenderPipelineDescriptor {
            vertex,
            fragment: Some(fragment),
            depth_stencil: (self.depth != Depth::Unattached).then(|| DepthStencilState {
                format: CORE_3D_DEPTH_FORMAT,
                depth_write_enabled: Some(self.depth == Depth::Written),
                depth_compare: Some(compare),
                stencil: default(),
                bias: default(),
            }),
            multisample: MultisampleState { count: if has_one_sample { 1 } else { variant.samples }, ..default() },
            ..default()
        }
    }
}
