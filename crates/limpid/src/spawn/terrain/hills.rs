//! Endless hills for the apron: one patch, worked out once and mirrored.

use bevy::math::{Vec2, Vec4, vec2, vec4};

use crate::landform::{Noise, mountains};

/// Samples along the patch's side, a power of two.
const SIDE: usize = 512;
/// Tuned by eye: the distance between ridges, and the patch's side, over the hills' height.
const RIDGE_SPACING: f32 = 5.0;
const SPAN: f32 = 22.0;

pub(super) struct Hills {
    heights: Vec<f32>,
}

impl Hills {
    pub fn new(noise: Noise) -> Self {
        let place = |index: usize| vec2((index % SIDE) as f32, (index / SIDE) as f32) * (SPAN / SIDE as f32);
        Self { heights: (0..SIDE * SIDE).map(|index| mountains(noise, place(index), RIDGE_SPACING)).collect() }
    }

    /// From 0 to about 1, with `at` in the same unit. A cubic spline leaves no creases between the samples.
    pub fn height(&self, at: Vec2) -> f32 {
        let place = (at / SPAN + 0.5).abs() * SIDE as f32;
        let (column, row) = (place.x as usize, place.y as usize);
        let (across, down) = (spline_weights(place.x - column as f32), spline_weights(place.y - row as f32));
        let mut sum = 0.0;
        for step in 0..4 {
            let line = &self.heights[mirrored(row + step) * SIDE..];
            let sample = |offset: usize| line[mirrored(column + offset)];
            sum += down[step] * across.dot(vec4(sample(0), sample(1), sample(2), sample(3)));
        }
        sum
    }
}

#[inline]
fn mirrored(index: usize) -> usize {
    if index & SIDE == 0 { index % SIDE } else { SIDE - 1 - index % SIDE }
}

/// Of a uniform cubic B-spline.
fn spline_weights(t: f32) -> Vec4 {
    let inner = |t: f32| 4.0 - 3.0 * t * t * (2.0 - t);
    vec4((1.0 - t).powi(3), inner(t), inner(1.0 - t), t.powi(3)) / 6.0
}
