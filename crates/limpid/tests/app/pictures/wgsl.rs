//! Rules of WGSL that no compiler here enforces.

use super::*;

/// `smoothstep` is undefined in Metal, GLSL and SPIR-V unless its first edge is the lower.
#[test]
fn no_smoothstep_has_its_edges_reversed() {
    let renderer = renderer(EVEN_SKY, 8, 8);
    let own = renderer.world().resource::<Assets<Shader>>().iter().filter(|(_, it)| it.path.contains("limpid"));
    let mut checked = 0;
    for (_, shader) in own {
        for call in shader.source.as_str().split("smoothstep(").skip(1) {
            let mut edges = call.split(',').map(|edge| edge.trim().parse::<f32>());
            if let (Some(Ok(low)), Some(Ok(high))) = (edges.next(), edges.next()) {
                assert!(low < high, "{} has smoothstep({low}, {high}, …)", shader.path);
                checked += 1;
            }
        }
    }
    assert!(checked > 20);
}
