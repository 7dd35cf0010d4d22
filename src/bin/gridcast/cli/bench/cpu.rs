//! The contenders that draw into main memory.

use std::hint::black_box;

use anyhow::Result;
use gridcast::{Frame, Level, Renderer};
use rayon::prelude::*;

use super::contender::Contender;
use super::textbook::Textbook;

/// Pixels that a thread fills at a time.
const FILL_SHARE: usize = 1 << 16;

pub fn whole_frame(name: &str, mut renderer: Renderer) -> Contender {
    let mut frame = Frame::default();
    Contender::on_cpu(name, move |lap| {
        Ok(renderer.render_into(lap.scene, &lap.view, &mut frame)?)
    })
}

pub fn contenders(level: &Level, size: [u32; 2]) -> Result<Vec<Contender>> {
    let area = (size[0] * size[1]) as usize;
    let (mut filled, mut drawn) = (vec![0_u32; area], vec![0_u32; area]);
    let textbook = Textbook::new(level, size)?;
    Ok(vec![
        whole_frame("cpu", Renderer::cpu()),
        Contender::on_cpu("cpu_fill", move |_| {
            // White has four like bytes, so this is the C library's `memset`.
            black_box(&mut filled)
                .par_chunks_mut(FILL_SHARE)
                .for_each(|part| part.fill(u32::MAX));
            Ok(())
        }),
        Contender::on_cpu("textbook", move |lap| {
            textbook.draw(lap.view.camera(), black_box(&mut drawn));
            Ok(())
        }),
    ])
}
