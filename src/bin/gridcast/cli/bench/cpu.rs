//! The contenders that draw into main memory.

use std::hint::black_box;

use anyhow::Result;
use gridcast::{Frame, Level, Renderer};
use rayon::prelude::*;

use super::Contender;
use super::textbook::Textbook;

/// Pixels that a thread fills at a time.
const FILL_SHARE: usize = 1 << 16;

pub fn contenders(level: &Level, size: [u32; 2]) -> Result<[Contender<'_>; 4]> {
    let (scene, area) = (level.scene(), (size[0] * size[1]) as usize);
    let [(mut many, mut frame), (mut one, mut own_frame)] =
        [(); 2].map(|()| (Renderer::cpu(), Frame::default()));
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let (mut filled, mut drawn) = (vec![0_u32; area], vec![0_u32; area]);
    let textbook = Textbook::new(level, size)?;
    Ok([
        Contender::timed("cpu", move |_, view| {
            Ok(many.render_into(scene, view, &mut frame)?)
        }),
        Contender::timed("cpu_one_thread", move |_, view| {
            Ok(one_thread.install(|| one.render_into(scene, view, &mut own_frame))?)
        }),
        Contender::timed("cpu_fill", move |_, _| {
            // White has four like bytes, so this is the C library's `memset`.
            black_box(&mut filled)
                .par_chunks_mut(FILL_SHARE)
                .for_each(|part| part.fill(u32::MAX));
            Ok(())
        }),
        Contender::timed("textbook", move |eye, _| {
            textbook.draw(eye, black_box(&mut drawn));
            Ok(())
        }),
    ])
}
