// Binds the view's colour and depth targets for reading.

#import limpid::view::shared::{VIEW_COLOR, VIEW_DEPTH}

@group(1) @binding(VIEW_COLOR) var view_color: texture_2d<f32>;
#ifdef MOBILE
#ifdef MULTISAMPLED
@group(1) @binding(VIEW_DEPTH) var view_depth: texture_multisampled_2d<f32>;
#else
@group(1) @binding(VIEW_DEPTH) var view_depth: texture_2d<f32>;
#endif
#else
#ifdef MULTISAMPLED
@group(1) @binding(VIEW_DEPTH) var view_depth: texture_depth_multisampled_2d;
#else
@group(1) @binding(VIEW_DEPTH) var view_depth: texture_depth_2d;
#endif
#endif
