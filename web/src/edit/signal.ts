/** Tells its listeners of something, in the order that they came. */
export class Signal<News extends unknown[] = []> {
  private readonly listeners: ((...news: News) => void)[] = [];

  listen(listener: (...news: News) => void): void {
    this.listeners.push(listener);
  }

  send(...news: News): void {
    for (const listener of this.listeners) listener(...news);
  }
}

/** A function that has `work` done in the next frame, once, however often it is called. */
export function oncePerFrame(work: () => void): () => void {
  let isAsked = false;
  return () => {
    if (isAsked) return;
    isAsked = true;
    requestAnimationFrame(() => {
      isAsked = false;
      work();
    });
  };
}
