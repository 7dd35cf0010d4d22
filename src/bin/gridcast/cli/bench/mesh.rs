//! The contenders that draw the level as textured triangles.

use anyhow::Result;
use gridcast::internal::{Filtering, Gpu, MeshRenderer};

use super::contender::{Contender, Lap};
use super::gpu::Rig;

/// `first` gives the scene and the look. Only a smooth look has a second kind of filtering to time.
pub fn contenders(rig: &Rig, first: &Lap<'_>, is_smooth: bool) -> Result<Vec<Contender>> {
    let mut contenders = vec![contender("gpu_mesh", rig, first, Filtering::Bilinear)?];
    if is_smooth {
        contenders.push(contender(
            "gpu_mesh_aniso",
            rig,
            first,
            Filtering::Anisotropic,
        )?);
    }
    Ok(contenders)
}

fn contender(name: &str, rig: &Rig, first: &Lap<'_>, filtering: Filtering) -> Result<Contender> {
    let gpu @ Gpu { device, queue, .. } = &rig.gpu;
    let open = || {
        MeshRenderer::new(
            device,
            queue,
            &rig.target,
            first.scene,
            &first.view,
            filtering,
        )
    };
    let mut renderer = gpu.guard(open)??;
    Ok(Contender::on_gpu(name, gpu, move |lap| {
        Ok(renderer.draw(lap.scene, &lap.view)?)
    }))
}

#[cfg(test)]
mod tests {
    use gridcast::embed::wgpu;
    use gridcast::internal::block_on;
    use gridcast::{Campaign, Frame, Look, Renderer};

    use super::super::tour;
    use super::*;

    /// Its rows need no padding to be read back.
    const SIZE: [u32; 2] = [320, 200];
    /// The filters differ, so pictures are compared by the means of squares of this side.
    const SQUARE: u32 = 4;

    fn read_back(Rig { gpu, target }: &Rig) -> Frame {
        let size = u64::from(4 * SIZE[0] * SIZE[1]);
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(4 * SIZE[0]),
            ..Default::default()
        };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let into = wgpu::TexelCopyBufferInfo {
            buffer: &buffer,
            layout,
        };
        encoder.copy_texture_to_buffer(target.as_image_copy(), into, target.size());
        gpu.queue.submit([encoder.finish()]);
        let mut rgba = Vec::new();
        pollster::block_on(gpu.read(&buffer, size, |bytes| rgba = bytes.to_vec())).unwrap();
        Frame::from_rgba(SIZE[0], SIZE[1], &rgba).unwrap()
    }

    /// The share of squares in which the mean of a channel is more than 12 of 255 apart.
    fn share_unlike(one: &Frame, other: &Frame) -> f64 {
        let mut sums = vec![[0_i32; 4]; (SIZE[0] * SIZE[1] / SQUARE.pow(2)) as usize];
        for (at, (&ours, &theirs)) in (0..).zip(one.rgba().iter().zip(other.rgba())) {
            let [x, y] = [at / 4 % SIZE[0], at / 4 / SIZE[0]].map(|part| part / SQUARE);
            sums[(y * SIZE[0] / SQUARE + x) as usize][at as usize % 4] +=
                i32::from(ours) - i32::from(theirs);
        }
        let is_unlike = |sums: &&[i32; 4]| {
            sums.iter()
                .any(|sum| sum.unsigned_abs() > 12 * SQUARE.pow(2))
        };
        sums.iter().filter(is_unlike).count() as f64 / sums.len() as f64
    }

    #[test]
    fn the_mesh_shows_the_scene_that_we_draw() {
        let (rig, mut ours) = (block_on(Rig::open(SIZE)).unwrap(), Renderer::cpu());
        for campaign in [
            Campaign::built_in(),
            Campaign::built_in_named("highkeep").unwrap(),
        ] {
            let level = campaign.level(1, 3).unwrap();
            let sprites = level.sprites();
            let lap = |eye| Lap {
                scene: level.scene(),
                view: (level.view(SIZE[0], SIZE[1], eye, Look::Enhanced)).with_sprites(&sprites),
            };
            let mut mesh =
                contender("mesh", &rig, &lap(level.start()), Filtering::Bilinear).unwrap();
            let mut last: Option<Frame> = None;
            for (number, eye) in tour::through(&level, 8).into_iter().enumerate() {
                block_on(mesh.time(&lap(eye))).unwrap();
                let (drawn, expected) = (
                    read_back(&rig),
                    ours.render(level.scene(), &lap(eye).view).unwrap(),
                );
                let share = share_unlike(&drawn, &expected);
                assert!(share < 0.04, "{}, view {number}: {share}", level.name());
                // The measure must tell two views apart.
                assert!(
                    last.replace(expected)
                        .is_none_or(|last| share_unlike(&drawn, &last) > 0.3)
                );
            }
        }
    }
}
