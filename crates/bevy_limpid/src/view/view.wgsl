// The camera. `shared.rs` describes its fields, and the space that positions are in.

#import limpid::view::shared::{VIEW, View}

@group(1) @binding(VIEW) var<uniform> view: View;

// Set by a shader that is only for views with none of the rarer features, so that their code folds away.
// Those are the features that set `Findings::has_rare_features`.
var<private> is_plain: bool;

// Whether nothing may twinkle, as in a headset.
fn is_steady() -> bool {
    return view.is_steady != 0u;
}
