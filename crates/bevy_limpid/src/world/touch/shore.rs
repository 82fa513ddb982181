//! Watches the ocean's shore near each listener, for waves that break on it.

use bevy::math::{DVec2, DVec3, I64Vec2};
use bevy::prelude::*;
use limpid_core::{Body, Ground, ShoreMaterial};

use super::events::{Happening, Reporter, ShoreListener, WaterEventKind};
use super::splashes::Source;
use super::{Burst, Disturbances};
use crate::world::space::Placements;
use crate::world::water::WaterState;
use crate::{Mirror, WaterClock, WaterStats};

/// The step of the lattice on which the shore is looked for, m, and how many steps it reaches from a listener.
const SPACING: f64 = 3.0;
const REACH: i64 = 24;
/// Listeners are snapped to every this many nodes, so that the shore is seldom searched again.
const STRIDE: i64 = 4;
/// The number of places that are watched for each listener, nearest first.
const MOST_POSTS: usize = 96;
/// How many times a second the water is sampled.
const RATE: f64 = 10.0;
/// A crest lower than this, m, does not count as breaking. Set by eye.
const LOWEST_CREST: f32 = 0.04;
/// A crest lower than this, m, throws no spray. Set by eye.
const LOWEST_SPRAY: f32 = 0.15;

/// One place on the shore.
struct Post {
    node: I64Vec2,
    waterline: DVec2,
    /// Where the water is as deep as the waves are high.
    offshore: DVec2,
    slope: f32,
    /// The height above the still level at the last sample, m. `None` from a crest until the next trough.
    rising: Option<f32>,
}

#[derive(Default)]
pub(super) struct Watch {
    posts: Vec<Post>,
    /// What they were found for: the ground, the level, the height of the waves and the listeners' nodes.
    found_for: Option<(Ground, f32, f32, Vec<I64Vec2>)>,
    /// The index of the last sample, and the log's epoch then.
    looked: Option<(i64, u32)>,
}

impl Post {
    /// Where the shore crosses the lattice between `node` and the next along `step`.
    fn find(node: I64Vec2, step: I64Vec2, depth: impl Fn(DVec2) -> Option<f32>, wave_height: f32) -> Option<Self> {
        let [a, b] = [node, node + step].map(|node| node.as_dvec2() * SPACING);
        let is_wet = depth(a)? > 0.0;
        let halve = |[a, b]: [DVec2; 2], _| match depth(a.midpoint(b)).is_some_and(|it| it > 0.0) == is_wet {
            true => [a.midpoint(b), b],
            false => [a, a.midpoint(b)],
        };
        let [waterline, _] = (is_wet != (depth(b)? > 0.0)).then(|| (0..4).fold([a, b], halve))?;
        let deepening = |axis: DVec2| Some(f64::from(depth(waterline + axis)? - depth(waterline - axis)?));
        let seaward = DVec2::new(deepening(DVec2::X)?, deepening(DVec2::Y)?).try_normalize()?;
        let mut walk = (0..22).map(|step| 0.5 * 1.25_f64.powi(step)).map(|way| (way, waterline + way * seaward));
        let (way, offshore) = walk.find(|(_, place)| depth(*place).is_some_and(|it| it >= wave_height.max(0.3)))?;
        Some(Self { node: 2 * node + step, waterline, offshore, slope: depth(offshore)? / way as f32, rising: None })
    }
}

impl Watch {
    fn find_posts(&mut self, ground: &Ground, level: f32, wave_height: f32, listeners: Vec<I64Vec2>) {
        let wanted = Some((ground.clone(), level, wave_height, listeners.clone()));
        if std::mem::replace(&mut self.found_for, wanted.clone()) == wanted {
            return;
        }
        let former = std::mem::take(&mut self.posts);
        let depth = |place: DVec2| Some(level - ground.height_at(place)?);
        for middle in listeners {
            let nodes = (-REACH..REACH).flat_map(|z| (-REACH..REACH).map(move |x| middle + I64Vec2::new(x, z)));
            let edges = nodes.flat_map(|node| I64Vec2::AXES.map(|step| (node, step)));
            let mut posts: Vec<Post> =
                edges.filter_map(|(at, step)| Post::find(at, step, depth, wave_height)).collect();
            posts.retain(|post| self.posts.iter().all(|other| other.node != post.node));
            posts.sort_by_key(|post| post.node.distance_squared(2 * middle));
            self.posts.extend(posts.into_iter().take(MOST_POSTS));
        }
        for post in &mut self.posts {
            post.rising = former.iter().find(|other| other.node == post.node).and_then(|other| other.rising);
        }
    }
}

pub(super) fn watch(
    listeners: Query<Entity, (Or<(With<Camera3d>, With<ShoreListener>)>, Without<Mirror>)>,
    (state, clock, stats): (Res<WaterState>, Res<WaterClock>, Res<WaterStats>),
    (placements, mut reporter): (Placements, Reporter),
    mut log: ResMut<Disturbances>,
    mut watch: Local<Watch>,
) {
    /// After the clock jumps, this many seconds are replayed: enough for a long wave to rise and its spray to fall.
    const RUN_UP: f64 = 5.0 + Burst::LONGEST_LIFE;
    let (_timer, now) = (stats.time(), clock.now());
    let coast = state.waters.as_ref().and_then(|waters| Some((waters, waters.body(Body::OCEAN)?)));
    let Some((waters, ocean)) = coast.filter(|(_, ocean)| ocean.water_map.is_some()) else {
        return *watch = default();
    };
    let wave_height = (waters.sea().extent(now, 4.0) as f32 * 4.0).ceil() / 4.0;
    let places = listeners.iter().map(|entity| placements.of(entity).translation).filter(|it| it.is_finite());
    let nodes =
        places.map(|it| (it.xz().clamp_length_max(1e9) / (SPACING * STRIDE as f64)).round().as_i64vec2() * STRIDE);
    watch.find_posts(waters.ground(), ocean.level, wave_height, nodes.collect());

    let (latest, earliest) = ((now * RATE + 1e-4).floor() as i64, ((now - RUN_UP) * RATE) as i64);
    let looked = watch.looked.replace((latest, log.epoch)).filter(|&(at, epoch)| epoch == log.epoch && at >= earliest);
    if looked.is_none() {
        watch.posts.iter_mut().for_each(|post| post.rising = None);
    }
    let spots: Vec<DVec2> = watch.posts.iter().map(|post| post.offshore).collect();
    for look in (looked.map_or(earliest, |(at, _)| at) + 1..=latest).filter(|_| !spots.is_empty()) {
        let (seconds, water) = (look as f64 / RATE, waters.at(look as f64 / RATE));
        for (post, height) in watch.posts.iter_mut().zip(water.heights(&spots)) {
            let height = height.map_or(0.0, |height| height - ocean.level);
            let crest = post.rising.filter(|&last| last > height && last > LOWEST_CREST.max(0.12 * wave_height));
            post.rising = Some(height).filter(|_| crest.is_none() && (post.rising.is_some() || height < 0.0));
            let Some(crest) = crest else { continue };
            let material =
                waters.ground().material_at(post.waterline).unwrap_or(ShoreMaterial::likely(post.slope, 2.0 * crest));
            let is_wall = ShoreMaterial::likely(post.slope, wave_height) == ShoreMaterial::Rock;
            let place = if is_wall { post.waterline } else { post.offshore };
            let position = DVec3::new(place.x, (ocean.level + 0.5 * crest).into(), place.y);
            if is_wall && crest > LOWEST_SPRAY {
                let source =
                    Source { origin: position, seconds, amount: 1.0, seed: post.node.dot(I64Vec2::new(1, 977)) as u32 };
                log.dash(source, (post.offshore - post.waterline).normalize().as_vec2(), crest, SPACING as f32);
            }
            // A wave holds ρga²/2 for each square metre, and one about 40 crests long breaks along 10 m or so.
            let energy = 2e6 * crest.powi(3);
            if looked.is_some() {
                let (kind, material) = (WaterEventKind::Broke, Some(material));
                reporter.report(Happening { kind, entity: None, position, seconds, energy, material }, &water);
            }
        }
    }
}
