//! The stylised look's maps of ripples and caustics: generated, or the artist's own.

use std::sync::{Arc, LazyLock};

use bevy::ecs::message::MessageCursor;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::WaterLook;
use crate::world::images::painting_of;
use crate::world::noise::{SIZE, distance_to_wall, fractal};

/// Row by row: a normal's x and y, the caustics, and the cells of the foam, each from 0 to 1.
pub(crate) type StyleTexels = Arc<[Vec4]>;

/// The RMS slope of the generated normals. The stylised look's WGSL has the same number.
pub(crate) const MAP_SLOPE: f32 = 0.3;

fn place_of(index: usize) -> Vec2 {
    vec2((index % SIZE) as f32, (index / SIZE) as f32) / SIZE as f32
}

/// Sizes and shapes are set by eye.
static GENERATED: LazyLock<StyleTexels> = LazyLock::new(|| {
    let places = || (0..SIZE * SIZE).map(place_of);
    let heights: Vec<f32> = places().map(|at| fractal(at, IVec2::new(7, 9), 3, 0.33, 13)).collect();
    let slope = |index: usize| {
        let (x, z) = (index % SIZE, index / SIZE);
        vec2(heights[z * SIZE + (x + 1) % SIZE], heights[(z + 1) % SIZE * SIZE + x]) - heights[index]
    };
    let usual =
        ((0..SIZE * SIZE).map(|index| slope(index).length_squared()).sum::<f32>() / (SIZE * SIZE) as f32).sqrt();
    let texel = |(index, at): (usize, Vec2)| {
        let normal = (slope(index) * vec2(-1.0, 1.0) * MAP_SLOPE / usual).extend(1.0).normalize();
        let bent = at + 0.05 * Vec2::from_array([14, 15].map(|seed| fractal(at, IVec2::splat(7), 2, 0.4, seed)));
        let wall = distance_to_wall(bent, 6);
        (0.5 + 0.5 * normal.xy()).extend(0.12 + 0.88 * (-7.0 * wall).exp()).extend((1.7 * wall).min(1.0))
    };
    places().enumerate().map(texel).collect()
});

pub(crate) fn generated_maps() -> StyleTexels {
    GENERATED.clone()
}

/// A stylised body's maps, packed together. It is `None` for any other body.
#[derive(Component, Default)]
pub(crate) struct PaintedMaps(pub Option<StyleTexels>);

type Key = [Option<AssetId<Image>>; 2];

fn texels_of(maps: [Option<&Image>; 2]) -> StyleTexels {
    let [normals, caustics] = maps.map(|image| painting_of(image?));
    if normals.is_none() && caustics.is_none() {
        return GENERATED.clone();
    }
    let texel = |(index, generated): (usize, &Vec4)| {
        let at = place_of(index) + 0.5 / SIZE as f32 - 0.5;
        let normal = normals.as_ref().map_or(generated.xy(), |map| map.at(at).xy());
        normal.extend(caustics.as_ref().map_or(generated.z, |map| map.at(at).x)).extend(generated.w)
    };
    GENERATED.iter().enumerate().map(texel).collect()
}

/// Bodies with the same images share their texels. A map that has yet to load is the generated one.
pub(super) fn paint_maps(
    mut bodies: Query<(&WaterLook, &mut PaintedMaps)>,
    (images, events): (Option<Res<Assets<Image>>>, Option<Res<Messages<AssetEvent<Image>>>>),
    (mut cursor, mut made): (Local<MessageCursor<AssetEvent<Image>>>, Local<HashMap<Key, StyleTexels>>),
) {
    let (Some(images), Some(events)) = (images, events) else { return };
    let mut former = std::mem::take(&mut *made);
    for event in cursor.read(&events) {
        former.retain(|key, _| !key.iter().flatten().any(|id| event.is_modified(*id)));
    }
    for (look, mut maps) in &mut bodies {
        let key: Key =
            [&look.normal_map, &look.caustic_map].map(|it| Some(it.as_ref()?.id()).filter(|id| images.contains(*id)));
        let make = || former.remove(&key).unwrap_or_else(|| texels_of(key.map(|id| images.get(id?))));
        maps.0 = look.stylized.is_some().then(|| made.entry(key).or_insert_with(make).clone());
    }
}
