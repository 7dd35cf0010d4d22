/** Gives the game the bar's room in fullscreen, and on a screen as low as a phone on its side. */
export function floatBarWhenCramped(): void {
  const low = matchMedia("(height < 28rem) and (orientation: landscape)");
  const update = (): void => {
    const isFullscreen = Boolean(document.fullscreenElement) && innerWidth > innerHeight;
    document.body.classList.toggle("floating-bar", low.matches || isFullscreen);
  };
  addEventListener("resize", update);
  document.addEventListener("fullscreenchange", update);
  update();
}
