//! Reads the public WGSL import in a compute pass, as a game would, and brings its answers back to the CPU.

use bevy::prelude::*;
use bevy_limpid::prelude::*;
use limpid::render::Renderer;

use super::compute::Kernel;

const SHADER: &str = "
#import limpid::water::{water_at, water_caustics, water_daylight, water_fog, water_from, water_height}

@group(0) @binding(0) var<storage, read_write> rows: array<array<vec4f, 9>>;
@group(0) @binding(1) var water: texture_2d_array<u32>;

@compute @workgroup_size(1)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let point = rows[id.x][0].xyz;
    let surface = water_at(water, point.xz);
    let carried = water_from(water, point.xz);
    let fog = water_fog(water, point);
    rows[id.x] = array(
        vec4(surface.position, f32(surface.is_wet)),
        vec4(surface.displacement, surface.foam),
        vec4(surface.normal, surface.depth),
        vec4(surface.velocity, water_height(water, point.xz)),
        vec4(carried.position, 0.0),
        vec4(carried.displacement, 0.0),
        vec4(water_daylight(water, point), water_caustics(water, point)),
        vec4(fog.added, 0.0),
        vec4(fog.kept, 0.0),
    );
}";

type Row = [Vec4; 9];

/// What every function of the import says of one point.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub position: Vec3,
    pub displacement: Vec3,
    pub normal: Vec3,
    pub velocity: Vec3,
    pub foam: f32,
    pub depth: f32,
    pub is_wet: bool,
    pub height: f32,
    /// The position and the displacement from `water_from`.
    pub carried_to: Vec3,
    pub carried_by: Vec3,
    /// In lux, if the last frame was drawn for its radiance.
    pub daylight: Vec3,
    pub caustics: f32,
    /// In cd/m², likewise.
    pub added: Vec3,
    pub kept: Vec3,
}

impl Reading {
    fn new(row: Row, exposure: f32) -> Self {
        assert!(row.iter().all(|it| it.is_finite()), "an answer is not finite: {row:?}");
        Self {
            position: row[0].xyz(),
            is_wet: row[0].w == 1.0,
            displacement: row[1].xyz(),
            foam: row[1].w,
            normal: row[2].xyz(),
            depth: row[2].w,
            velocity: row[3].xyz(),
            height: row[3].w,
            carried_to: row[4].xyz(),
            carried_by: row[5].xyz(),
            daylight: row[6].xyz() / exposure,
            caustics: row[6].w,
            added: row[7].xyz() / exposure,
            kept: row[8].xyz(),
        }
    }
}

pub struct Gauge(Kernel);

impl Gauge {
    /// Turns the [`WaterTexture`] on. The gauge is ready once a frame has been drawn.
    pub fn new(renderer: &mut Renderer) -> Self {
        let image = renderer.world_mut().get_resource_or_init::<WaterTexture>().image();
        Self(Kernel::new(renderer, SHADER, Some(image)))
    }

    /// Reads the texture as the last frame left it.
    pub fn read(&self, renderer: &mut Renderer, points: &[Vec3]) -> Vec<Reading> {
        let exposure = renderer.radiance_exposure().exposure();
        let rows: Vec<Row> = points.iter().map(|point| [point.extend(0.0); 9]).collect();
        self.0.run(renderer, &rows).into_iter().map(|row| Reading::new(row, exposure)).collect()
    }
}
