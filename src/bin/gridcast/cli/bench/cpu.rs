//! The contenders that draw into main memory.

use std::hint::black_box;

use anyhow::Result;
use gridcast::{Frame, Level, Renderer};
use rayon::prelude::*;

use super::Contender;
use super::textbook::Textbook;

pub fn contenders(level: &Level, size: [u32; 2]) -> Result<[Contender<'_>; 4]> {
    let (scene, area) = (level.scene(), (size[0] * size[1]) as usize);
    let [(mut many, mut frame), (mut one, mut own_frame)] = [(); 2].map(|()| (Renderer::cpu(), Frame::default()));
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let (mut filled, mut drawn) = (vec![0_u32; area], vec![0_u32; area]);
    let textbook = Textbook::new(level, size)?;
    Ok([
        Contender::timed("cpu", move |_, view| Ok(many.render_into(scene, view, &mut frame)?)),
        Contender::timed("cpu_one_thread", move |_, view| {
            Ok(one_thread.install(|| one.render_into(scene, view, &mut own_frame))?)
        }),
        Contender::timed("cpu_fill", move |_, _| {
            let mode: usize = std::env::var("FILL").map_or(0, |m| m.parse().unwrap()); // TEMP
            let share = if mode & 1 == 0 { area.div_ceil(rayon::current_num_threads()) } else { 8 * 3840 };
            if mode & 2 == 0 {
                black_box(&mut filled).par_chunks_mut(share).for_each(|part| part.fill(0xFF40_3020));
            } else {
                black_box(&mut filled).par_chunks_mut(share).for_each(|part| part.fill(0xFFFF_FFFF));
            }
            Ok(())
        }),
        Contender::timed("textbook", move |eye, _| {
            textbook.draw(eye, black_box(&mut drawn));
            Ok(())
        }),
    ])
}
