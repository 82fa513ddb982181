// Bare rock, and the scree and snow of high ground. The numbers are tuned by eye.

#import terrain::patterns::{FRACTURES, Footprint, MOTTLE, PEBBLES, Pattern, pattern, shifted}
#import terrain::ground::{Cover, Ground, level_cover, ramp}

const GREY_ROCK = vec3(0.105, 0.11, 0.113);
const BROWN_ROCK = vec3(0.145, 0.12, 0.088);
const LICHEN = vec3(0.12, 0.13, 0.065);
const ALGAE = vec3(0.04, 0.042, 0.022);
const SCREE = vec3(0.15, 0.148, 0.138);
const SNOW = vec3(0.72, 0.75, 0.8);
// The normal of the bedding planes.
const BEDDING = vec3(0.24, 0.96, 0.14);
// A tile of facets narrower than this is left out.
const FEWEST_PIXELS = 24.0;

fn rock_share(here: Ground) -> f32 {
    // Waves and streams strip the ground beside them, and frost the heights.
    let scoured = ramp(select(2.0, 7.0, here.is_coast), 1.0, here.height);
    let exposure = here.steepness + (0.9 + 2.0 * scoured) * here.ruggedness - 0.7 * here.hollowness
        + 0.42 * ramp(0.2, 1.0, here.altitude) + 0.3 * scoured + select(0.0, 0.12, here.is_coast);
    let raggedness = 0.05 * here.region.tone + 0.07 * here.plot.tone + 0.04 * here.clump.tone + 0.02 * here.speck.tone;
    return ramp(1.12, 1.22, exposure + raggedness);
}

fn rock(here: Ground) -> Cover {
    // Mapped along each axis that the surface faces, so that cliffs are not smeared.
    var weights = max(abs(here.normal) - 0.42, vec3(0.0));
    weights *= weights;
    weights /= weights.x + weights.y + weights.z;
    var tone = 0.0;
    var bump = vec3(0.0);
    if weights.x > 0.0 {
        let face = fractured(here, mat2x3(vec3(0.0, 0.0, 1.0), 1.5 * BEDDING));
        tone += weights.x * face.tone;
        bump += weights.x * vec3(0.0, face.slope.y, face.slope.x);
    }
    if weights.y > 0.0 {
        let face = fractured(here, mat2x3(vec3(1.0, 0.0, 0.0), vec3(0.0, 0.0, 1.0)));
        tone += weights.y * face.tone;
        bump += weights.y * vec3(face.slope.x, 0.0, face.slope.y);
    }
    if weights.z > 0.0 {
        let face = fractured(here, mat2x3(vec3(1.0, 0.0, 0.0), 1.5 * BEDDING));
        tone += weights.z * face.tone;
        bump += weights.z * vec3(face.slope, 0.0);
    }

    let folded = vec2(0.0, 5.0 * here.region.height + 0.4 * here.plot.height);
    let beds = projected(here, mat2x3(vec3(0.1, 0.0, 0.07), BEDDING));
    let strata = pattern(MOTTLE, shifted(beds, folded), 47.0, 0.0);
    bump += 0.16 * strata.slope.y * BEDDING;
    let rust = select(0.25, 0.45, here.is_coast) + 0.25 * strata.height + 0.2 * here.region.tone;
    var albedo = mix(GREY_ROCK, BROWN_ROCK, saturate(rust));
    let lichened = ramp(0.3, 1.6, 0.7 * here.clump.tone + 0.5 * here.speck.tone) * ramp(0.5, 0.9, here.normal.y);
    albedo = mix(albedo, LICHEN, 0.6 * lichened * ramp(0.3, 2.0, here.height));
    let tide_mark = select(0.0, 1.3, here.is_coast) * (1.0 + 0.2 * here.clump.height);
    albedo = mix(albedo, ALGAE, select(0.3, 0.75, here.is_coast) * ramp(0.6, -0.6, here.height - tide_mark));
    return Cover(albedo * exp(0.27 * tone + 0.12 * strata.tone - 0.8 * saturate(here.hollowness)), bump);
}

// The pixel's footprint, projected on the plane of two `axes`.
fn projected(here: Ground, axes: mat2x3<f32>) -> Footprint {
    return Footprint(here.position * axes, here.per_column * axes, here.per_row * axes);
}

// Facets from hundreds of metres wide down to centimetres, as far as the pixel resolves them.
fn fractured(here: Ground, axes: mat2x3<f32>) -> Pattern {
    let footprint = projected(here, axes);
    var sum = Pattern(0.0, vec2(0.0), 0.0);
    for (var tile = 2263.0; tile > max(0.5, FEWEST_PIXELS * here.pixel); tile /= 7.3) {
        // From close by, the largest would only be stains.
        let pixels = tile / here.pixel;
        let weight = ramp(12000.0, 1500.0, pixels) * ramp(FEWEST_PIXELS, 2.0 * FEWEST_PIXELS, pixels);
        if weight > 0.0 {
            let facets = pattern(FRACTURES, footprint, tile, 0.0);
            sum.slope += 0.33 * weight * facets.slope;
            sum.tone += weight * facets.tone;
        }
    }
    return sum;
}

// Scree gathers in gullies near its angle of repose, and covers the ground above the plants.
fn scree_share(here: Ground) -> f32 {
    let chute = ramp(0.45, 0.7, here.steepness) * (0.35 + 5.0 * here.hollowness) * ramp(0.02, 0.3, here.altitude);
    let barren = 1.3 * ramp(0.5, 1.05, here.altitude);
    return ramp(0.65, 1.0, chute + barren + 0.16 * here.region.tone + 0.08 * here.plot.tone);
}

fn scree(here: Ground) -> Cover {
    let stones = pattern(PEBBLES, shifted(here.top_down, vec2(here.region.height)), 23.0, 0.9);
    let tone = 0.15 * stones.tone + 0.12 * stones.height + 0.1 * here.plot.tone + 0.08 * here.region.tone;
    return level_cover(SCREE * exp(tone), 0.25 * stones.slope + 0.06 * here.plot.slope);
}

// Snow lies lower in hollows and on northern slopes, and slides off cliffs.
fn snow_share(here: Ground) -> f32 {
    let shelter = 1.1 * here.hollowness - 0.16 * here.normal.z - 0.6 * ramp(0.55, 1.15, here.steepness);
    let depth = min(here.altitude, 1.35) + shelter + 0.09 * here.region.tone + 0.04 * here.plot.tone;
    return ramp(0.98, 1.03, depth) * ramp(0.4, 0.6, here.altitude);
}

fn snow(here: Ground) -> Cover {
    return level_cover(SNOW, 0.04 * here.plot.slope + 0.03 * here.clump.slope);
}
