// The arrays of `lookups_sampled.wgsl` as storage textures, which lavapipe reads three times as fast.

@group(0) @binding(2) var mips: texture_storage_2d<rgba32uint, read>;
@group(0) @binding(3) var cells: texture_storage_2d<rgba32uint, read>;
@group(0) @binding(5) var patches: texture_storage_2d<r32uint, read>;
@group(0) @binding(6) var light_samples: texture_storage_2d<r32uint, read>;
@group(1) @binding(1) var columns: texture_storage_2d<rgba32uint, read>;
@group(1) @binding(18) var rungs: texture_storage_2d<r32uint, read>;

fn load_mips(at: vec2u) -> vec4u {
    return textureLoad(mips, at);
}

fn load_cells(at: vec2u) -> vec4u {
    return textureLoad(cells, at);
}

fn load_patches(at: vec2u) -> vec4u {
    return textureLoad(patches, at);
}

fn load_light_samples(at: vec2u) -> vec4u {
    return textureLoad(light_samples, at);
}

fn load_columns(at: vec2u) -> vec4u {
    return textureLoad(columns, at);
}

fn load_rungs(at: vec2u) -> vec4u {
    return textureLoad(rungs, at);
}
