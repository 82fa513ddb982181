// Grass, scrub and forest, as tones and bumps. The numbers are tuned by eye.
#define_import_path terrain::vegetation

#import terrain::patterns::{PEBBLES, RIPPLES, pattern, shifted}
#import terrain::site::{Cover, Site, blend, level_cover, ramp}

const LUSH_GRASS = vec3(0.05, 0.08, 0.026);
const DRY_GRASS = vec3(0.125, 0.11, 0.052);
const DUNE_GRASS = vec3(0.115, 0.12, 0.062);
const SOIL = vec3(0.09, 0.068, 0.042);
const SCRUB = vec3(0.03, 0.045, 0.02);
const FOREST = vec3(0.015, 0.028, 0.014);

// Plants start just above a lake or a river, but only behind a beach, and there in tufts.
fn vegetation_share(site: Site) -> f32 {
    if site.is_coast {
        let tufts = 0.5 * site.plot.height + 0.5 * site.clump.height + 0.45 * site.clump.tone + 0.55 * site.speck.tone;
        let vigour = 0.5 * (min(site.height, 16.0) - 6.0) + 0.4 * site.region.tone;
        let softness = 0.5 + 0.6 * ramp(0.1, 2.0, site.pixel);
        return ramp(-softness, softness, vigour + tufts) * ramp(2.6, 3.8, site.height);
    }
    let raggedness = 0.1 * (site.region.tone + site.plot.height) + 0.07 * site.clump.height + 0.04 * site.speck.tone;
    return ramp(0.3, 0.45, site.height + raggedness) * ramp(0.02, 0.14, site.height);
}

fn vegetation(site: Site) -> Cover {
    var cover = grass(site);
    let sheltered = select(ramp(0.6, 3.0, site.height), ramp(5.0, 12.0, site.height), site.is_coast);

    let thicket = 0.55 * site.region.tone + 0.6 * site.plot.height + 0.3 * site.clump.height + 4.0 * site.hollowness;
    let scrub = level_cover(
        SCRUB * exp(0.25 * site.clump.tone + 0.25 * site.speck.height + 0.15 * site.plot.tone),
        0.22 * site.clump.slope + 0.25 * site.speck.slope + 0.1 * site.plot.slope,
    );
    let overgrown = ramp(-0.2, 1.1, thicket + 0.25 * site.clump.tone) * sheltered * ramp(0.8, 0.5, site.altitude);
    cover = blend(cover, scrub, 0.85 * overgrown);

    // Painted crowns pass for trees only from afar.
    let windswept = select(0.0, 1.05, site.is_coast);
    let stand = 0.35 + 0.8 * site.region.height + 0.4 * site.plot.tone + 3.0 * site.hollowness - windswept;
    let habitat = ramp(0.0, 16.0, site.height) * ramp(0.6, 0.2, site.altitude);
    let wooded = ramp(-0.2, 0.2, stand + 3.0 * habitat - 2.7) * ramp(0.1, 0.5, site.pixel);
    if wooded > 0.0 {
        let crowns = pattern(PEBBLES, shifted(site.plan, vec2(3.0 * site.region.height)), 170.0, 0.6);
        let albedo = FOREST * exp(0.2 * crowns.tone + 0.3 * crowns.height + 0.15 * site.region.tone);
        cover = blend(cover, level_cover(albedo, 0.35 * crowns.slope), wooded);
    }
    return cover;
}

fn grass(site: Site) -> Cover {
    let dryness = select(0.3, 0.5, site.is_coast) + 0.5 * site.altitude - 2.0 * site.hollowness
        + 0.16 * site.region.tone + 0.14 * site.plot.tone + 0.12 * site.clump.height + 0.1 * site.speck.tone;
    var albedo = mix(LUSH_GRASS, DRY_GRASS, saturate(dryness));
    if site.is_coast {
        albedo = mix(albedo, DUNE_GRASS, ramp(13.0, 6.0, site.height));
    }
    let worn = ramp(1.3, 2.2, 0.7 * site.clump.tone - 0.5 * site.speck.height + site.steepness);
    albedo = mix(albedo, SOIL, 0.7 * worn);
    albedo *= exp(0.2 * site.speck.tone + 0.12 * site.speck.height + 0.1 * site.clump.tone);
    let slope = 0.15 * site.speck.slope + 0.1 * site.clump.slope + 0.04 * site.plot.slope;
    if site.pixel < 0.2 {
        let blades = pattern(RIPPLES, site.plan, 7.0, 0.0);
        albedo *= exp(0.42 * blades.tone * ramp(0.2, 0.1, site.pixel));
    }
    return level_cover(albedo, slope);
}
