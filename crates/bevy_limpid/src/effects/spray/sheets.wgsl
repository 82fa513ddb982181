// The sheet of a splash's crown, as a mesh. Its water flies as the drops do. Sizes and shares are set by eye.

#import limpid::effects::spray::shared::{Burst, SPRITES_PER_BURST}
#import limpid::effects::sprites::sprite::flown
#import limpid::maths::numbers::{TAU, on_circle}

// Its cells round the ring, and from its foot to its rim.
const SHEET_COLUMNS: u32 = 32u;
const SHEET_ROWS: u32 = SPRITES_PER_BURST / (2u * SHEET_COLUMNS);

// A vertex's place on the sheet: the share of the way round, and of the way to the rim.
fn place_on_sheet(triangle: u32, corner: u32) -> vec2f {
    let cell = vec2(triangle / 2u % SHEET_COLUMNS, triangle / 2u / SHEET_COLUMNS);
    let step = (vec2(corner % 3u + triangle % 2u) >> vec2(0u, 1u)) & vec2(1u);
    return vec2f(cell + step) / vec2f(vec2(SHEET_COLUMNS, SHEET_ROWS));
}

// How far the water there has flown from the ring, m. The rim left first and fastest, and the foot is leaving now.
fn flown_on_sheet(burst: Burst, at: vec2f) -> vec3f {
    let turn = TAU * at.x + f32(burst.seed % 64u);
    let fingers = 1.0 + at.y * (0.08 * sin(3.0 * turn) + 0.07 * sin(7.0 * turn + 1.0) + 0.06 * sin(11.0 * turn));
    let outward = mat2x2(burst.axis, vec2(-burst.axis.y, burst.axis.x)) * on_circle(at.x) * burst.outward;
    let launch = mix(0.35, 0.75, at.y) * fingers * (burst.velocity + vec3(outward.x, 0.0, outward.y));
    return flown(launch, 2.0, 1.0, burst.age * pow(at.y + 1e-6, 0.7))[0];
}
