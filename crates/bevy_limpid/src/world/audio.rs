//! Sound that follows the [`WaterEvent`]s. It is synthesised, so there are no files to ship.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bevy::audio::{AddAudioSource, ChannelCount, Decodable, SampleRate, Source, SpatialScale, Volume};
use bevy::prelude::*;
use bevy::tasks::Task;
use bevy::tasks::futures::check_ready;
use limpid_core::sound::{Cue, Muffler, SAMPLE_RATE, Sound};

use crate::world::background;
use crate::{DisturberSystems, WaterEvent, WaterEventKind, WaterQuery, WaterSpace};

/// Plays each [`WaterEvent`] from where it happened, for the `SpatialListener`, muffled while that is under water.
/// It does nothing in an app with no `AudioPlugin` or no listener.
pub struct WaterAudioPlugin;

/// How the water sounds.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Resource, Default)]
#[type_path = "bevy_limpid::audio"]
pub struct WaterAudio {
    /// From 0, silence, to 1.
    pub volume: f32,
    /// No more sounds than this play at once.
    pub most_voices: usize,
}

impl Default for WaterAudio {
    fn default() -> Self {
        Self { volume: 1.0, most_voices: 16 }
    }
}

/// Whether the listener is under water, shared with the audio thread.
#[derive(Resource, Clone, Default)]
struct Ears(Arc<AtomicBool>);

#[derive(Asset, TypePath, Clone)]
struct Clip {
    samples: Arc<[f32]>,
    ears: Ears,
}

/// A sound on its way to the speakers, or being made.
#[derive(Component)]
struct Voice(Option<Task<Vec<f32>>>);

struct Playing {
    clip: Clip,
    played: usize,
    muffler: Muffler,
}

impl Decodable for Clip {
    type Decoder = Playing;

    fn decoder(&self) -> Playing {
        Playing { clip: self.clone(), played: 0, muffler: default() }
    }
}

impl Iterator for Playing {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let sample = *self.clip.samples.get(self.played)?;
        self.played += 1;
        Some(self.muffler.filter(sample, self.clip.ears.0.load(Ordering::Relaxed)))
    }
}

impl Source for Playing {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(SAMPLE_RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        Some(Duration::from_secs_f64(self.clip.samples.len() as f64 / f64::from(SAMPLE_RATE)))
    }
}

impl Plugin for WaterAudioPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<WaterAudio>();
        if app.is_plugin_added::<bevy::audio::AudioPlugin>() {
            app.add_audio_source::<Clip>().init_resource::<Ears>();
            app.add_systems(PostUpdate, (listen, play).chain().after(DisturberSystems));
        }
    }
}

fn listen(
    mut commands: Commands,
    mut events: MessageReader<WaterEvent>,
    (listeners, voices): (Query<&GlobalTransform, With<SpatialListener>>, Query<(), With<Voice>>),
    (settings, space, ears): (Res<WaterAudio>, Res<WaterSpace>, Res<Ears>),
    water: WaterQuery,
    mut seed: Local<u32>,
) {
    let Some(listener) = listeners.iter().next().filter(|_| settings.volume > 0.0) else { return events.clear() };
    ears.0.store(water.depth_at(listener.translation()).is_some(), Ordering::Relaxed);
    // A sound is at full volume within this many of the game's units, and falls off beyond.
    let near = |event: &WaterEvent| (2.0 + 28.0 * event.strength.powi(2)) / space.checked().unit();
    let faintness = |event: &WaterEvent| event.position.distance(listener.translation()) / near(event);
    let mut heard: Vec<&WaterEvent> = events.read().filter(|event| faintness(event) < 30.0).collect();
    heard.sort_by(|a, b| faintness(a).total_cmp(&faintness(b)));
    for event in heard.into_iter().take(settings.most_voices.saturating_sub(voices.iter().len())) {
        let cue = match event.kind {
            WaterEventKind::Entered => Cue::Enter,
            WaterEventKind::Left => Cue::Leave,
            WaterEventKind::Splashed => Cue::Splash,
            WaterEventKind::Broke => Cue::Break,
            WaterEventKind::Fell => Cue::Fall,
        };
        *seed = seed.wrapping_add(1);
        let sound = Sound { cue, strength: event.strength, material: event.material, seed: *seed };
        commands.spawn((
            Voice(Some(background::spawn(move || sound.samples()))),
            Transform::from_translation(event.position),
            PlaybackSettings::DESPAWN
                .with_spatial(true)
                .with_spatial_scale(SpatialScale::new(near(event).recip()))
                .with_volume(Volume::Linear(settings.volume.min(1.0))),
        ));
    }
}

fn play(
    mut commands: Commands,
    mut voices: Query<(Entity, &mut Voice)>,
    mut clips: ResMut<Assets<Clip>>,
    ears: Res<Ears>,
) {
    for (entity, mut voice) in &mut voices {
        if let Some(samples) = voice.0.as_mut().and_then(check_ready) {
            voice.0 = None;
            commands
                .entity(entity)
                .try_insert(AudioPlayer(clips.add(Clip { samples: samples.into(), ears: ears.clone() })));
        }
    }
}
