//! What the crawler's live stage and its replay both show and sound.

use anyhow::Result;
use gridcast::internal::cut_to_limit;

use super::{Request, StageContext};
use crate::app::input::MapControls;
use crate::crawl::Crawl;
use crate::ui::Canvas;

/// Sounds what has happened since it was last called.
pub fn hear(crawl: &mut Crawl, context: &StageContext<'_>) {
    let sounds = crawl.take_sounds();
    context.audio.hear_named(crawl.sound_files(), &sounds);
}

pub fn pan(crawl: &Crawl, map: &mut MapControls, elapsed: f64, context: &StageContext<'_>) {
    let (bindings, player) = (&context.settings.controls, crawl.player().position());
    map.advance(elapsed, context.input, bindings, crawl.level(), player);
}

pub fn draw(crawl: &Crawl, map: &MapControls, request: Request<'_>) -> Result<()> {
    let (size, level) = (request.size, crawl.level());
    let look = request.style.look(level);
    let mut picture = match request.instead {
        None if map.is_open() && crawl.is_under_way() => crawl.full_map(size, look, map.view()),
        None if request.style.hud => crawl.frame(size, look),
        _ => crawl.still(size, look, None),
    };
    (request.on_top)(&mut Canvas::new(&mut picture.overlay, crawl.ui_kit(), size));
    cut_to_limit(&mut picture.overlay);
    let view = picture.view(level);
    (request.draw)(
        level.scene(),
        &view.with_supersampling(request.style.supersample),
    )
}
