//! The `async` twins outside a page. The browser's tests run them in one.

use gridcast::{Campaign, Look, Renderer, testing};

/// As a runtime with several threads needs.
fn finish<T>(work: impl Future<Output = T> + Send) -> T {
    pollster::block_on(work)
}

#[test]
fn an_awaited_frame_is_the_references() {
    let level = Campaign::built_in().level(1, 3).unwrap();
    let view = level
        .view(50, 30, level.start(), Look::Classic)
        .with_depth(true);
    let (scene, mut reference) = (level.scene(), Renderer::reference());
    let expected = reference.render(scene, &view).unwrap();
    let mut others = [finish(Renderer::gpu_async()).unwrap(), Renderer::cpu()];
    assert_eq!(others[0].name(), Renderer::gpu().unwrap().name());
    for renderer in &mut others {
        assert!(finish(renderer.render_async(scene, &view)).unwrap() == expected);
    }
    let comparison = testing::compare_async(&mut reference, &mut others, scene, &view);
    assert!(finish(comparison).unwrap().is_none());
}
