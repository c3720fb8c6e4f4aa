// Feeds a run's events to its scenes, live or replayed, and asks them to draw.
//
// `<div id="stage" data-scene="URL">` names a module whose default export is
// `(root) => ({ reset(), take(event), draw(clock) })`.
//
//   reset()      forgets every event. It is called before the first, and whenever a replay goes back.
//   take(event)  gets each `{ seq, time, kind, data }` once and in order, and only updates state.
//   draw(clock)  is called at most once a frame, with `{ now, animate }`. `now` is in milliseconds on the
//                run's own timeline, so `now - Date.parse(event.time)` is an event's age. `animate` is false
//                while catching up, scrubbing or paused, and under reduced motion.

const AFTERGLOW_MS = 4000; // drawing goes on for this long after the last change, so that motion can finish
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export async function sceneOnStage() {
  const root = document.getElementById("stage");
  return root ? [(await import(root.dataset.scene)).default(root)] : [];
}

export class Player {
  #scenes;
  #tick;
  #frame = 0;
  #wokenAt = 0;

  // `tick` is called before each drawing. It returns the clock, and whether time is `moving` the picture on.
  constructor(scenes, tick) {
    this.#scenes = scenes;
    this.#tick = tick;
    this.reset();
  }

  reset() {
    for (const scene of this.#scenes) scene.reset();
  }

  take(event) {
    for (const scene of this.#scenes) scene.take(event);
  }

  wake() {
    this.#wokenAt = performance.now();
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    const { now, animate, moving } = this.#tick();
    const clock = { now, animate: animate && !calm.matches };
    const goesOn = moving || performance.now() - this.#wokenAt < AFTERGLOW_MS;
    this.#frame = goesOn ? requestAnimationFrame(() => this.#draw()) : 0;
    for (const scene of this.#scenes) scene.draw(clock);
  }
}
