// Grass, scrub and forest, as tones and bumps. The numbers are tuned by eye.

#import terrain::patterns::{PEBBLES, RIPPLES, pattern, shifted}
#import terrain::ground::{Cover, Ground, blend, level_cover, ramp}

const LUSH_GRASS = vec3(0.05, 0.08, 0.026);
const DRY_GRASS = vec3(0.125, 0.11, 0.052);
const DUNE_GRASS = vec3(0.115, 0.12, 0.062);
const SOIL = vec3(0.09, 0.068, 0.042);
const SCRUB = vec3(0.03, 0.045, 0.02);
const FOREST = vec3(0.015, 0.028, 0.014);

// Plants start just above a lake or a river, but only behind a beach, and there in tufts.
fn vegetation_share(here: Ground) -> f32 {
    if here.is_coast {
        let tufts = 0.5 * here.plot.height + 0.5 * here.clump.height + 0.45 * here.clump.tone + 0.55 * here.speck.tone;
        let vigour = 0.5 * (min(here.height, 16.0) - 6.0) + 0.4 * here.region.tone;
        let softness = 0.5 + 0.6 * ramp(0.1, 2.0, here.pixel);
        return ramp(-softness, softness, vigour + tufts) * ramp(2.6, 3.8, here.height);
    }
    let raggedness = 0.1 * (here.region.tone + here.plot.height) + 0.07 * here.clump.height + 0.04 * here.speck.tone;
    return ramp(0.3, 0.45, here.height + raggedness) * ramp(0.02, 0.14, here.height);
}

fn vegetation(here: Ground) -> Cover {
    var cover = grass(here);
    let sheltered = select(ramp(0.6, 3.0, here.height), ramp(5.0, 12.0, here.height), here.is_coast);

    let thicket = 0.55 * here.region.tone + 0.6 * here.plot.height + 0.3 * here.clump.height + 4.0 * here.hollowness;
    let scrub = level_cover(
        SCRUB * exp(0.25 * here.clump.tone + 0.25 * here.speck.height + 0.15 * here.plot.tone),
        0.22 * here.clump.slope + 0.25 * here.speck.slope + 0.1 * here.plot.slope,
    );
    let overgrown = ramp(-0.2, 1.1, thicket + 0.25 * here.clump.tone) * sheltered * ramp(0.8, 0.5, here.altitude);
    cover = blend(cover, scrub, 0.85 * overgrown);

    // Painted crowns pass for trees only from afar.
    let windswept = select(0.0, 1.05, here.is_coast);
    let stand = 0.35 + 0.8 * here.region.height + 0.4 * here.plot.tone + 3.0 * here.hollowness - windswept;
    let habitat = ramp(0.0, 16.0, here.height) * ramp(0.6, 0.2, here.altitude);
    let wooded = ramp(-0.2, 0.2, stand + 3.0 * habitat - 2.7) * ramp(0.1, 0.5, here.pixel);
    if wooded > 0.0 {
        let crowns = pattern(PEBBLES, shifted(here.top_down, vec2(3.0 * here.region.height)), 170.0, 0.6);
        let albedo = FOREST * exp(0.2 * crowns.tone + 0.3 * crowns.height + 0.15 * here.region.tone);
        cover = blend(cover, level_cover(albedo, 0.35 * crowns.slope), wooded);
    }
    return cover;
}

fn grass(here: Ground) -> Cover {
    let dryness = select(0.3, 0.5, here.is_coast) + 0.5 * here.altitude - 2.0 * here.hollowness
        + 0.16 * here.region.tone + 0.14 * here.plot.tone + 0.12 * here.clump.height + 0.1 * here.speck.tone;
    var albedo = mix(LUSH_GRASS, DRY_GRASS, saturate(dryness));
    if here.is_coast {
        albedo = mix(albedo, DUNE_GRASS, ramp(13.0, 6.0, here.height));
    }
    let worn = ramp(1.3, 2.2, 0.7 * here.clump.tone - 0.5 * here.speck.height + here.steepness);
    albedo = mix(albedo, SOIL, 0.7 * worn);
    albedo *= exp(0.2 * here.speck.tone + 0.12 * here.speck.height + 0.1 * here.clump.tone);
    let slope = 0.15 * here.speck.slope + 0.1 * here.clump.slope + 0.04 * here.plot.slope;
    if here.pixel < 0.2 {
        let blades = pattern(RIPPLES, here.top_down, 7.0, 0.0);
        albedo *= exp(0.42 * blades.tone * ramp(0.2, 0.1, here.pixel));
    }
    return level_cover(albedo, slope);
}
