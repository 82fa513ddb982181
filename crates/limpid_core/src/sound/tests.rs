use std::f32::consts::TAU;
use std::ops::Range;

use rustfft::FftPlanner;
use rustfft::num_complex::Complex;

use super::bubble::Ring;
use super::*;
use crate::ShoreMaterial::{Mud, Rock, Sand};
use crate::random::Random;

const CUES: [Cue; 4] = [Cue::Enter, Cue::Leave, Cue::Splash, Cue::Break];

/// Each frequency, Hz, with its energy.
fn spectrum(samples: &[f32]) -> Vec<(f32, f32)> {
    let size = samples.len().next_power_of_two();
    let mut bins: Vec<_> = samples.iter().map(Complex::from).collect();
    bins.resize(size, Complex::ZERO);
    FftPlanner::<f32>::new().plan_fft_forward(size).process(&mut bins);
    (0..size / 2).map(|bin| (bin as f32 * RATE / size as f32, bins[bin].norm_sqr())).collect()
}

/// The mean of a function of frequency, weighted by energy.
fn spectral_mean(samples: &[f32], of: impl Fn(f32) -> f32) -> f32 {
    let bins = spectrum(samples);
    bins.iter().map(|&(hz, energy)| of(hz) * energy).sum::<f32>() / bins.iter().map(|bin| bin.1).sum::<f32>()
}

fn centroid(samples: &[f32]) -> f32 {
    spectral_mean(samples, |hz| hz)
}

fn share(samples: &[f32], band: Range<f32>) -> f32 {
    spectral_mean(samples, |hz| band.contains(&hz).into())
}

fn energy(samples: &[f32]) -> f32 {
    samples.iter().map(|sample| sample * sample).sum()
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn bubble(radius: f32, rise: f32) -> Vec<f32> {
    let ring = Ring::of_bubble(radius, rise);
    let mut samples = vec![0.0; (ring.seconds() * RATE) as usize];
    ring.add_to(&mut samples, 1.0);
    samples
}

fn tone(hz: f32) -> impl Iterator<Item = f32> {
    (0..SAMPLE_RATE).map(move |index| (TAU * hz * index as f32 / RATE).sin())
}

#[test]
fn a_bubble_rings_at_minnaerts_pitch() {
    for radius in [0.001, 0.003, 0.008] {
        let loudest = spectrum(&bubble(radius, 0.0)).into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        assert!((loudest.0 * radius / 3.26 - 1.0).abs() < 0.02, "{radius} m rings at {} Hz", loudest.0);
    }
}

#[test]
fn a_surfacing_bubble_rises_in_pitch_as_it_dies_away() {
    for radius in [0.002, 0.05] {
        let samples = bubble(radius, Ring::SURFACING);
        let (early, late) = samples.split_at(samples.len() / 2);
        let crossings = |half: &[f32]| half.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count() as f32;
        // The halves' middles are 1.73 and 5.18 time constants in.
        assert!((crossings(late) / crossings(early) - 1.518 / 1.173).abs() < 0.06, "{radius} m");
        assert!((energy(early) / energy(late) / 1000.0 - 1.0).abs() < 0.1, "{radius} m");
    }
}

#[test]
fn sizes_follow_their_power_law() {
    let mut random = Random::new(1);
    let doubled = (0..10_000).filter(|_| random.power_law([1.0, 100.0], 10.0 / 3.0) > 2.0).count();
    assert!((doubled as f32 / 10_000.0 - 2.0_f32.powf(-7.0 / 3.0)).abs() < 0.015);
}

#[test]
fn stronger_is_louder_longer_and_lower() {
    for (cue, seed) in CUES.into_iter().flat_map(|cue| [(cue, 1), (cue, 2)]) {
        let sounds = [0.0, 0.5, 1.0].map(|strength| Sound { cue, strength, material: None, seed }.samples());
        for (weak, strong) in sounds.iter().zip(&sounds[1..]) {
            assert!(energy(strong) > 4.0 * energy(weak) && peak(strong) > peak(weak), "{cue:?}");
            assert!(strong.len() > weak.len() * 3 / 2, "{cue:?}");
            assert!(centroid(strong) < centroid(weak), "{cue:?}");
        }
    }
}

#[test]
fn heavy_surf_peaks_in_the_hundreds_of_hertz() {
    let samples = Sound { cue: Cue::Break, strength: 1.0, material: None, seed: 1 }.samples();
    assert!(share(&samples, 100.0..1000.0) > 0.6);
}

#[test]
fn a_waterfalls_sounds_add_up_to_a_steady_roar() {
    let beat = (FALL_SECONDS * RATE) as usize;
    let mut roar = vec![0.0; 30 * beat];
    for seed in 0..16 {
        let samples = Sound { cue: Cue::Fall, strength: 0.8, material: None, seed }.samples();
        roar[seed as usize * beat..].iter_mut().zip(samples).for_each(|(sum, sample)| *sum += sample);
    }
    // The mean over the beats, for each quarter of one, leaves out the random surges.
    let quarters = |first: usize| roar[4 * beat..16 * beat].chunks_exact(beat / 4).skip(first).step_by(4);
    let levels: Vec<f32> = (0..4).map(|first| quarters(first).map(energy).sum()).collect();
    let (least, most) = (levels.iter().copied().fold(f32::MAX, f32::min), peak(&levels));
    assert!(most < 1.26 * least, "it throbs by more than 1 dB: {levels:?}");
}

#[test]
fn sand_hisses_rock_booms_and_mud_is_dull() {
    let [open, sand, rock, mud] = [None, Some(Sand), Some(Rock), Some(Mud)]
        .map(|material| Sound { cue: Cue::Break, strength: 0.6, material, seed: 3 }.samples());
    let hiss = |samples: &[f32]| share(samples, 4000.0..RATE);
    let drain = |samples: &[f32]| energy(&samples[2 * SAMPLE_RATE as usize..]);
    assert!(hiss(&sand) > 1.5 * hiss(&open) && drain(&sand) > 2.0 * drain(&open));
    assert!(share(&rock, 0.0..200.0) > 2.0 * share(&open, 0.0..200.0));
    assert!(hiss(&mud) < 0.02 * hiss(&open) && centroid(&mud) < 0.6 * centroid(&open));
}

#[test]
fn every_sound_is_bounded_centred_and_ends_in_silence() {
    let cues = CUES.into_iter().chain([Cue::Fall]);
    for (cue, material) in cues.flat_map(|cue| [None, Some(Sand), Some(Rock), Some(Mud)].map(|m| (cue, m))) {
        for (strength, seed) in [(f32::NAN, 0), (-1.0, 1), (0.4, 2), (f32::INFINITY, u32::MAX)] {
            let sound = Sound { cue, strength, material, seed };
            let samples = sound.samples();
            let (height, count) = (peak(&samples), samples.len());
            assert!(samples.iter().all(|sample| sample.is_finite()) && (0.02..0.95).contains(&height), "{sound:?}");
            assert!((samples.iter().sum::<f32>() / count as f32).abs() < 1e-3 * height, "{sound:?}");
            assert!(samples[0] == 0.0 && peak(&samples[..3]) < 0.02 * height, "{sound:?}");
            assert!(samples[count - 1] == 0.0 && peak(&samples[count - 100..]) < 0.01 * height, "{sound:?}");
        }
    }
}

#[test]
fn the_seed_alone_decides_the_sound() {
    let sound = Sound { cue: Cue::Splash, strength: 0.3, material: None, seed: 7 };
    assert_eq!(sound.samples(), sound.samples());
    assert_ne!(sound.samples(), Sound { seed: 8, ..sound }.samples());
}

#[test]
fn under_water_the_treble_goes_and_the_bass_stays() {
    let gain_db = |hz| {
        let mut muffler = Muffler::default();
        let heard: Vec<f32> = tone(hz).map(|sample| muffler.filter(sample, true)).collect();
        10.0 * (energy(&heard) / (RATE / 2.0)).log10()
    };
    assert!(gain_db(4000.0) < -30.0 && gain_db(100.0).abs() < 0.5);
}

#[test]
fn the_muffler_glides_and_leaves_air_alone() {
    let (mut muffler, mut last) = (Muffler::default(), 0.0);
    for (index, sample) in tone(300.0).enumerate() {
        let heard = muffler.filter(sample, (10_000..20_000).contains(&index));
        assert!((heard - last).abs() < 1.05 * TAU * 300.0 / RATE, "a click at {index}");
        assert!((10_000..24_000).contains(&index) || heard == sample);
        last = heard;
    }
}

#[test]
fn the_muffler_outlives_a_bad_sample() {
    let mut muffler = Muffler::default();
    assert!([f32::NAN, f32::INFINITY, 0.5].into_iter().all(|sample| muffler.filter(sample, true).is_finite()));
}
