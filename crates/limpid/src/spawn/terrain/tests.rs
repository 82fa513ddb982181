use bevy::math::dvec2;
use bevy::platform::collections::HashSet;
use limpid_core::Heightmap;

use super::ground::Ground;
use super::*;
use crate::scene::Camera;

/// A shore that rises to the east, with cells so twisted that two triangles each would be 4 cm out.
fn twisted_shore() -> Heightmap {
    let twist = |at: Vec2| 0.04 * (std::f32::consts::PI * (at.x / 2.0 + at.y / 3.0)).cos();
    Heightmap::from_fn(uvec2(41, 22), vec2(2.0, 3.0), |at| at.x / 15.0 + twist(at + vec2(0.0, 1.5))).unwrap()
}

fn triangles(heightmap: &Heightmap) -> Vec<[Vec3; 3]> {
    let chunks = mesh::chunks(&Ground::new(heightmap, &|_| 0.0), &Camera::default());
    chunks.iter().flat_map(|chunk| chunk.triangles().unwrap()).map(|triangle| triangle.vertices).collect()
}

#[test]
fn the_mesh_follows_the_heightmap_at_the_waterline() {
    let heightmap = twisted_shore();
    // Not the centroids, where a cell's twist cancels.
    let points = triangles(&heightmap).into_iter().map(|[a, b, c]| 0.45 * a + 0.5 * b + 0.05 * c);
    let by_the_water = points.filter(|point| point.y.abs() < 0.9);
    let errors = by_the_water.filter_map(|point| Some((heightmap.height_at(point.xz().as_dvec2())? - point.y).abs()));
    let worst = errors.reduce(f32::max).unwrap();
    assert!(worst < 0.008, "{worst} m");
}

#[test]
fn a_rough_mesh_faces_up_has_no_cracks_and_keeps_to_its_budget() {
    let rough = |at: Vec2| (1.7 * at.x).sin() * (2.3 * at.y).sin();
    let triangles = triangles(&Heightmap::from_fn(UVec2::splat(1500), Vec2::ONE, rough).unwrap());
    assert!(triangles.len() < 1_100_000, "{}", triangles.len());
    assert!(triangles.iter().all(|&[a, b, c]| (b - a).cross(c - a).y > 0.0));

    let bits = |point: Vec3| point.to_array().map(f32::to_bits);
    let edges = || triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
    let known: HashSet<_> = edges().map(|(start, end)| (bits(start), bits(end))).collect();
    let mut unshared = edges().filter(|&(start, end)| !known.contains(&(bits(end), bits(start))));
    assert_eq!(unshared.find(|(start, _)| start.xz().length() < 5000.0), None);
}

#[test]
fn the_apron_meets_the_edge_then_sinks_at_sea_and_rises_on_land() {
    let heightmap = twisted_shore();
    let ground = Ground::new(&heightmap, &|_| 0.0);
    for edge in [dvec2(-40.0, 7.0), dvec2(40.0, -20.0), dvec2(11.0, 31.5), dvec2(-40.0, -31.5)] {
        assert!((ground.height(1.0001 * edge) - ground.height(edge)).abs() < 0.01, "at {edge}");
    }
    let fall = ground.height(dvec2(-40.0, 0.0)) - ground.height(dvec2(-240.0, 0.0));
    assert!((15.0..25.0).contains(&fall), "{fall} m in 200 m");
    assert!(ground.height(dvec2(2000.0, 0.0)) > 3.0);
}

#[test]
fn the_floor_takes_in_the_apron_and_slabs_of_sand_but_no_jetty() {
    let lagoon = Floor::of(&Scene::load("lagoon").unwrap());
    // Under the jetty, the sand is 1.7 m down, and it rises to the south at 3.5°.
    for z in [0.0, 100.0] {
        let height = lagoon.height_at(dvec2(-5.0, z)).unwrap();
        assert!((height - (-1.7 + z as f32 * 3.5_f32.to_radians().tan())).abs() < 0.01, "{height} m at {z}");
    }
    assert_eq!(lagoon.height_at(dvec2(201.0, 0.0)), None);

    let scene = Scene::load("river").unwrap();
    let (floor, level_near) = (Floor::of(&scene), scene.level_near());
    let drawn = Ground::new(&scene.terrain.as_ref().unwrap().heightmap, &level_near);
    for at in [dvec2(9.0, 11.0), dvec2(-3000.0, 500.0)] {
        assert_eq!(floor.height_at(at), Some(drawn.height(at)));
    }
}
