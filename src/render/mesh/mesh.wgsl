// The usual way to draw a level on a GPU: textured triangles, a depth buffer and a light map.

override LIT = false;
override FOGGY = false;

const TAU = 6.2831853;
// Depth is this over the distance ahead, which keeps its precision far away.
const NEAR = 1.0 / 256.0;
// A texel's alpha is its coverage up to 127, and past that its glow.
const FULL_COVERAGE = 127.0 / 255.0;
const ALPHA_CUTOFF = 63.5 / 255.0;
const GLOW_TO_LIGHT = 2.0;
// The light map holds up to four times white.
const BRIGHTEST = 1023.0 / 256.0;

struct Uniforms {
    eye: vec3f,
    fog_depth: f32,
    fog_colour: vec3f,
    sky_repeats: f32,
    forward: vec2f,
    // In pixels.
    focal: vec2f,
    size: vec2f,
    horizon: f32,
    sky_scale: f32,
}

@group(0) @binding(0) var<uniform> view: Uniforms;
@group(0) @binding(1) var light_map: texture_2d<f32>;
@group(0) @binding(2) var light_sampler: sampler;
@group(0) @binding(3) var repeating: sampler;
@group(0) @binding(4) var clamped: sampler;
@group(1) @binding(0) var picture: texture_2d<f32>;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    // A place in the light map, or a sprite's own light.
    @location(1) light: vec3f,
    @location(2) depth: f32,
}

fn right() -> vec2f {
    return vec2f(-view.forward.y, view.forward.x);
}

@vertex
fn place(@location(0) point: vec3f, @location(1) uv: vec2f, @location(2) light: vec3f) -> Corner {
    let offset = point - view.eye;
    let depth = dot(offset.xy, view.forward);
    let clip = 2.0 * view.focal / view.size * vec2f(dot(offset.xy, right()), offset.z);
    let shear = 1.0 - 2.0 * view.horizon / view.size.y;
    return Corner(vec4f(clip.x, clip.y + shear * depth, NEAR, depth), uv, light, depth);
}

fn shade(texel: vec4f, light: vec3f, depth: f32) -> vec4f {
    var colour = texel.rgb;
    if LIT {
        colour *= max(light, vec3f((texel.a - FULL_COVERAGE) * GLOW_TO_LIGHT));
    }
    if FOGGY {
        colour = mix(view.fog_colour, colour, exp2(-depth / view.fog_depth));
    }
    return vec4f(colour, 1.0);
}

fn shade_surface(texel: vec4f, corner: Corner) -> vec4f {
    let light = textureSampleLevel(light_map, light_sampler, corner.light.xy, 0.0).rgb;
    return shade(texel, light * BRIGHTEST, corner.depth);
}

@fragment
fn draw_solid(corner: Corner) -> @location(0) vec4f {
    return shade_surface(textureSample(picture, repeating, corner.uv), corner);
}

@fragment
fn draw_cutout(corner: Corner) -> @location(0) vec4f {
    let texel = textureSample(picture, repeating, corner.uv);
    if texel.a < ALPHA_CUTOFF {
        discard;
    }
    return shade_surface(texel, corner);
}

@fragment
fn draw_sprite(corner: Corner) -> @location(0) vec4f {
    let texel = textureSample(picture, clamped, corner.uv);
    if texel.a < ALPHA_CUTOFF {
        discard;
    }
    return shade(texel, corner.light, corner.depth);
}

// One triangle behind everything, over all that is above the horizon.
@vertex
fn place_sky(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    let horizon = 1.0 - 2.0 * view.horizon / view.size.y;
    return vec4f(f32(vertex & 2u) * 4.0 - 1.0, horizon + f32(vertex & 1u) * 8.0, 0.0, 1.0);
}

@fragment
fn draw_sky(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let ray = view.forward + right() * (pixel.x - view.size.x / 2.0) / view.focal.x;
    let slope = (view.horizon - pixel.y) / view.focal.y / length(ray);
    let uv = vec2f(fract(atan2(ray.y, ray.x) / TAU * view.sky_repeats), 1.0 - slope * view.sky_scale);
    return vec4f(textureSampleLevel(picture, clamped, uv, 0.0).rgb, 1.0);
}
