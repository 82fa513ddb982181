//! Which layers make each cue and each shore.
//!
//! Times are seconds, pitches Hz and radii metres. A number with no source is tuned by spectrogram.

use super::bubble::Ring;
use super::track::{Envelope, Track};
use super::{Cue, FALL_SECONDS, Sound};
use crate::ShoreMaterial;
use crate::shared::GRAVITY;

pub(super) fn play(sound: &Sound) -> Vec<f32> {
    let strength = Strength(if sound.strength.is_nan() { 0.0 } else { sound.strength.clamp(0.0, 1.0) });
    let mut track = Track::new(sound.seed);
    let (wash, loudness) = match sound.cue {
        Cue::Enter => (enter(&mut track, strength), 0.22),
        Cue::Leave => (leave(&mut track, strength), 0.1),
        Cue::Splash => (splash(&mut track, strength), 0.15),
        Cue::Break => (breaker(&mut track, strength), 0.22),
        Cue::Fall => (fall(&mut track, strength), 0.1),
    };
    match sound.material {
        Some(ShoreMaterial::Sand) => sand(&mut track, strength, wash),
        Some(ShoreMaterial::Rock | ShoreMaterial::Rubble) => rock(&mut track, strength, wash),
        Some(ShoreMaterial::Mud) => mud(&mut track, strength, wash),
        None => {}
    }
    // 18 dB, far less than the real range, so that a pebble and a car fit in one mix.
    track.finish(loudness * strength.mix(0.125, 1.0))
}

#[derive(Clone, Copy)]
struct Strength(f32);

impl Strength {
    /// From the weakest event's value to the strongest's, by equal ratios.
    fn mix(self, weakest: f32, strongest: f32) -> f32 {
        weakest * (strongest / weakest).powf(self.0)
    }
}

/// How a cue's water meets the shore.
#[derive(Clone, Copy)]
struct Wash {
    /// When it hits, and how hard.
    strike: f32,
    force: f32,
    /// When it runs off.
    drain: Envelope,
}

fn envelope(start: f32, attack: f32, decay: f32) -> Envelope {
    Envelope { start, attack, decay }
}

/// The sharp, broad crack of water being hit.
fn slap(track: &mut Track, by: Strength, start: f32, level: f32) {
    track.noise(envelope(start, 0.001, by.mix(0.004, 0.035)), [by.mix(3500.0, 1100.0), by.mix(2000.0, 500.0)], level);
}

/// Drops that fall back. Each ticks, and only some trap a bubble.
fn patter(track: &mut Track, by: Strength, when: Envelope, level: f32) {
    track.ticks(when, by.mix(20.0, 900.0), [by.mix(2500.0, 900.0), 8000.0], 1.5 * level);
    track.plinks(when, by.mix(6.0, 130.0), [0.7e-3, by.mix(2e-3, 6e-3)], level);
    track.noise(when, [by.mix(3500.0, 1400.0), 3500.0], by.mix(0.02, 0.35) * level);
}

/// An impact, then the note of the cavity as it pinches off, then the spray (after Franz 1959).
fn enter(track: &mut Track, by: Strength) -> Wash {
    let body_radius = by.mix(0.01, 0.8);
    // Duclaux and others (2007): the cavity closes after about 2 √(R/g), whatever the speed.
    let pinch_off = 2.0 * (body_radius / GRAVITY as f32).sqrt();
    slap(track, by, 0.0, by.mix(0.7, 1.4));
    track.noise(
        envelope(0.0, 0.004, by.mix(0.008, 0.2)),
        [by.mix(900.0, 110.0), by.mix(700.0, 60.0)],
        by.mix(0.2, 2.0),
    );
    let crown = envelope(0.0, 0.25 * pinch_off, 0.6 * pinch_off);
    track.noise(crown, [by.mix(3000.0, 700.0), by.mix(4000.0, 1500.0)], by.mix(0.05, 0.7));

    let cavity = by.mix(3.5e-3, 45e-3) * (1.0 + 0.1 * track.random.noise());
    track.ring(pinch_off, Ring::of_bubble(cavity, Ring::SURFACING), by.mix(1.2, 2.6));
    let plume = envelope(pinch_off, by.mix(0.005, 0.06), by.mix(0.04, 0.4));
    track.noise(plume, [by.mix(1200.0, 130.0), by.mix(1800.0, 350.0)], by.mix(0.02, 1.1));
    track.bubbles(plume, by.mix(5.0, 70.0), by.mix(2.5e-3, 22e-3), by.mix(0.6, 2.0));

    let fall = envelope(1.3 * pinch_off, pinch_off, by.mix(0.06, 0.45));
    patter(track, by, fall, by.mix(0.25, 0.7));
    track.fizz(fall, by.mix(10.0, 500.0), 0.3);
    Wash { strike: 0.0, force: 1.0, drain: fall }
}

/// Water closes behind the thing and sheets off it, and the streams thin to drips.
fn leave(track: &mut Track, by: Strength) -> Wash {
    let sheet = envelope(0.0, by.mix(0.03, 0.25), by.mix(0.04, 0.3));
    track.noise(sheet, [by.mix(1600.0, 350.0), by.mix(3500.0, 1400.0)], by.mix(0.3, 0.7));
    track.bubbles(sheet, by.mix(8.0, 60.0), by.mix(3e-3, 20e-3), 2.5);
    let streams = envelope(0.5 * sheet.attack, sheet.attack, by.mix(0.06, 0.45));
    patter(track, by, streams, 1.0);
    let drips = envelope(2.0 * sheet.attack, sheet.attack, by.mix(0.2, 0.9));
    track.plinks(drips, by.mix(8.0, 70.0), [1.2e-3, by.mix(2.5e-3, 5e-3)], 3.0);
    Wash { strike: sheet.attack, force: 0.4, drain: streams }
}

/// A sheet tears into spray, which lands after its flight of 2 v / g.
fn splash(track: &mut Track, by: Strength) -> Wash {
    let flight = 2.0 * by.mix(0.7, 4.0) / GRAVITY as f32;
    slap(track, by, 0.0, 0.7);
    let tear = envelope(0.0, 0.08 * flight, 0.2 * flight);
    track.noise(tear, [by.mix(2200.0, 500.0), by.mix(4500.0, 2000.0)], by.mix(0.4, 1.0));
    track.bubbles(tear, by.mix(6.0, 40.0), by.mix(3e-3, 16e-3), 2.0);
    let fall = envelope(0.5 * flight, 0.5 * flight, 0.45 * flight);
    patter(track, by, fall, 1.2);
    Wash { strike: 0.0, force: 0.8, drain: fall }
}

/// The crest spills and lands, the bore roars up the shore, and its foam fizzes away.
///
/// Heavy surf has broad peaks at 100 to 500 Hz and 1 to 7 kHz (Melville and others 1996, by hydrophone).
fn breaker(track: &mut Track, by: Strength) -> Wash {
    let landing = by.mix(0.15, 0.7);
    track.noise(envelope(0.0, landing, 0.5 * landing), [by.mix(1800.0, 1100.0), by.mix(1200.0, 500.0)], 0.35);
    // Clouds of bubbles swing as one, far below the pitch of any of them.
    let plunge = envelope(0.7 * landing, 0.3 * landing, by.mix(0.1, 0.7));
    track.noise(plunge, [by.mix(600.0, 160.0), by.mix(450.0, 90.0)], by.mix(0.1, 0.9));
    let bore = envelope(0.6 * landing, 0.7 * landing, by.mix(0.2, 1.2));
    track.noise(bore, [by.mix(1100.0, 380.0), by.mix(1800.0, 750.0)], by.mix(0.35, 1.0));
    track.bubbles(bore, by.mix(90.0, 260.0), by.mix(4.5e-3, 16e-3), by.mix(2.6, 1.6));
    let foam = envelope(landing, 2.0 * landing, by.mix(0.25, 1.2));
    track.noise(foam, [by.mix(2800.0, 1800.0), 4000.0], by.mix(0.1, 0.25));
    track.fizz(foam, by.mix(150.0, 1500.0), 0.4);
    Wash { strike: landing, force: 1.0, drain: envelope(2.5 * landing, 2.5 * landing, by.mix(0.22, 0.9)) }
}

/// A steady roar: low from the plunge pool's clouds of bubbles, and high from drops on its surface.
fn fall(track: &mut Track, by: Strength) -> Wash {
    let roar = envelope(0.0, 2.0 * FALL_SECONDS, 1.2 * FALL_SECONDS);
    track.noise(roar, [by.mix(700.0, 110.0); 2], by.mix(0.1, 1.0));
    track.noise(roar, [by.mix(1800.0, 550.0); 2], by.mix(0.4, 0.9));
    track.noise(roar, [by.mix(4500.0, 2500.0); 2], by.mix(0.3, 0.35));
    track.bubbles(roar, by.mix(400.0, 250.0), by.mix(5e-3, 16e-3), by.mix(2.6, 0.8));
    Wash { strike: roar.attack, force: 0.0, drain: roar }
}

/// The backwash hisses into the sand and rolls its stones.
fn sand(track: &mut Track, by: Strength, Wash { drain, force, .. }: Wash) {
    track.noise(drain, [4000.0, 6000.0], 0.25 * force);
    track.ticks(drain, 1500.0 * drain.decay, [by.mix(2500.0, 1500.0), 7000.0], 1.2 * force);
}

/// Water slaps the face and squeezes a pocket of air against it, and slaps again as it falls back.
fn rock(track: &mut Track, by: Strength, Wash { strike, force, drain }: Wash) {
    slap(track, by, strike, 2.0 * force);
    track.noise(
        envelope(strike, 0.008, by.mix(0.04, 0.35)),
        [by.mix(300.0, 80.0), by.mix(220.0, 50.0)],
        by.mix(0.8, 2.0) * force,
    );
    track.ring(strike, Ring::of_bubble(by.mix(12e-3, 60e-3), 0.0), by.mix(1.0, 2.0) * force);
    for level in [0.8, 0.5] {
        let start = drain.start + drain.attack * track.random.unit();
        slap(track, by, start, level * force);
    }
}

/// Mud damps the small bubbles, and lets large ones out one at a time.
fn mud(track: &mut Track, by: Strength, Wash { drain, force, .. }: Wash) {
    track.plinks(drain, by.mix(4.0, 18.0), [by.mix(5e-3, 12e-3), by.mix(10e-3, 30e-3)], by.mix(1.5, 2.5) * force);
    track.dull(by.mix(1300.0, 700.0));
}
