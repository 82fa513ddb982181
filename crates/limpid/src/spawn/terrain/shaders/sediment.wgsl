// Loose ground by the water and under it: sand, shingle, mud and weed. The numbers are tuned by eye.

#import terrain::patterns::{PEBBLES, RIPPLES, pattern, shifted}
#import terrain::ground::{Cover, Ground, blend, level_cover, ramp}

const SAND = vec3(0.41, 0.35, 0.25);
const DARK_SAND = vec3(0.25, 0.215, 0.16);
const MUD = vec3(0.1, 0.088, 0.055);
const WEED = vec3(0.03, 0.05, 0.018);
const WRACK = vec3(0.05, 0.036, 0.018);
const COOL_STONE = vec3(0.105, 0.118, 0.12);
const WARM_STONE = vec3(0.155, 0.133, 0.088);

fn sediment(here: Ground) -> Cover {
    var cover: Cover;
    if here.is_coast {
        cover = sand(here);
    } else {
        let silted = ramp(0.7, 2.6, -here.height + 0.45 * here.plot.height + 0.15 * here.clump.tone);
        cover = blend(shingle(here), mud(here), silted);
    }
    let weed = WEED * exp(0.3 * here.clump.tone + 0.25 * here.speck.height + 0.2 * here.plot.tone);
    return blend(cover, level_cover(weed, 0.2 * here.speck.slope), weed_share(here));
}

// Weed grows in beds, below the reach of the waves and above the dark.
fn weed_share(here: Ground) -> f32 {
    let shallowest = select(1.0, 4.0, here.is_coast);
    let habitat = ramp(0.4 * shallowest, 1.6 * shallowest, -here.height) * ramp(22.0, 9.0, -here.height);
    let beds = 0.8 * here.region.height + 0.55 * here.plot.tone + 0.25 * here.clump.height + 6.0 * here.ruggedness;
    return 0.85 * ramp(0.6, 1.3, beds - 3.0 * (1.0 - habitat)) * ramp(0.0, 0.2, habitat);
}

fn sand(here: Ground) -> Cover {
    // Waves ripple the bed and wind the dry sand, while the swash planes what lies between.
    let submerged = ramp(-0.3, -1.0, here.height);
    let blown = ramp(1.4, 2.4, here.height + 0.2 * here.plot.height);
    let bent = shifted(here.top_down, vec2(0.15 * here.plot.height, 0.0));
    let ripples = pattern(RIPPLES, bent, select(3.7, 11.0, here.height < 0.0), 0.2);
    let rippled = (submerged + 0.6 * blown) * ramp(-1.6, 0.8, here.plot.tone);
    let grain = pattern(RIPPLES, here.top_down, 0.9, 1.1).tone;

    // The swash sorts dark grains into bands along the contours.
    let contour = here.height + 0.05 * here.plot.height + 0.012 * here.clump.height;
    let swashed = (1.0 - submerged) * (1.0 - blown);
    let bands = sin(9.0 * contour) * sin(3.7 * contour) * swashed * ramp(3.0, 0.5, here.pixel);
    let darkness = 0.4 - 0.25 * blown + 0.12 * here.region.tone + 0.09 * here.plot.height + 0.22 * bands;
    var albedo = mix(SAND, DARK_SAND, saturate(darkness));
    albedo *= 1.0 + 0.09 * grain + 0.035 * here.speck.tone + 0.03 * here.clump.tone + 0.05 * rippled * ripples.height;
    let slope = 0.14 * rippled * ripples.slope + (0.012 + 0.06 * blown) * (here.clump.slope + 0.7 * here.speck.slope);
    var cover = level_cover(albedo, slope);

    // The highest waves leave a line of wrack and stones.
    let strand = ramp(0.22, 0.0, abs(contour - 1.75)) * ramp(-1.0, 1.0, here.plot.tone);
    let litter = ramp(1.7, 2.2, 0.7 * here.clump.tone + 0.6 * here.speck.height + 1.9 * strand - 0.6);
    cover.albedo = mix(cover.albedo, WRACK, max(0.85 * litter, 0.12 * strand));
    let stony = ramp(0.05, 0.14, here.ruggedness + 0.015 * here.clump.height) * ramp(3.0, 1.5, here.height);
    if stony > 0.0 {
        cover = blend(cover, shingle(here), stony);
    }
    return cover;
}

// Gravel, with cobbles lying on it in drifts.
fn shingle(here: Ground) -> Cover {
    let bent = shifted(here.top_down, vec2(0.04 * here.plot.height, 0.3 * here.region.height));
    let gravel = pattern(PEBBLES, bent, 1.9, 0.4);
    let cobbles = pattern(PEBBLES, bent, 7.1, 2.0);
    let cobbled = ramp(0.0, 0.3, cobbles.height - 0.2 + 0.45 * here.plot.tone);
    let tone = mix(gravel.tone, cobbles.tone, cobbled);
    let gap_shade = mix(0.35, 1.0, ramp(-1.7, 0.2, mix(gravel.height, cobbles.height + 0.3, cobbled)));
    let stone = mix(COOL_STONE, WARM_STONE, saturate(0.5 + 0.4 * sin(4.0 * tone) + 0.15 * here.plot.height));
    let staining = 0.08 * here.speck.tone + 0.12 * here.clump.tone + 0.1 * here.plot.tone;
    let albedo = stone * gap_shade * exp(0.3 * tone + staining);
    return level_cover(albedo, 0.42 * mix(gravel.slope, cobbles.slope, cobbled));
}

fn mud(here: Ground) -> Cover {
    let albedo = MUD * exp(0.12 * here.plot.tone + 0.08 * here.clump.tone + 0.05 * here.speck.tone);
    return level_cover(albedo, 0.05 * here.clump.slope + 0.03 * here.speck.slope);
}
