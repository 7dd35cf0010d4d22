// The *lookups*: arrays that pixels read, beyond the four storage textures that every device allows.
// `lookups_stored.wgsl` takes this file's place on a software adapter.

@group(0) @binding(2) var mips: texture_2d<u32>;
// It holds `MapCell`s, or in a frame with heights `HeightCell`s.
@group(0) @binding(3) var cells: texture_2d<u32>;
@group(0) @binding(5) var patches: texture_2d<u32>;
@group(0) @binding(6) var light_samples: texture_2d<u32>;
@group(1) @binding(1) var columns: texture_2d<u32>;
// The light on each rung of each facade's ladder.
@group(1) @binding(18) var rungs: texture_2d<u32>;

fn load_mips(at: vec2u) -> vec4u {
    return textureLoad(mips, at, 0);
}

fn load_cells(at: vec2u) -> vec4u {
    return textureLoad(cells, at, 0);
}

fn load_patches(at: vec2u) -> vec4u {
    return textureLoad(patches, at, 0);
}

fn load_light_samples(at: vec2u) -> vec4u {
    return textureLoad(light_samples, at, 0);
}

fn load_columns(at: vec2u) -> vec4u {
    return textureLoad(columns, at, 0);
}

fn load_rungs(at: vec2u) -> vec4u {
    return textureLoad(rungs, at, 0);
}
