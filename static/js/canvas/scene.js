// The debate canvas: a ring of seats between two benches of cards, or where that will not fit, only the cards.

import { patch } from "../patch.js";
import { html } from "../stage/elements.js";
import { boards } from "./boards.js";
import { card } from "./cards.js";
import { Debate } from "./debate.js";
import { arrange, leastSize } from "./geometry.js";
import { caption, ring } from "./ring.js";

export default function canvas(root) {
  const [floor, tallies] = [html("div", { class: "floor" }), html("div", { class: "tallies" })];
  let [debate, layout, isDrawn] = [null, null, false];
  root.replaceChildren(floor, tallies);

  // It has no `places` where the seats do not fit on a ring.
  function measure() {
    const unit = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
    const [count, width] = [debate.sitting.length, root.clientWidth / unit];
    const least = leastSize(count);
    const fits = width >= least.width;
    root.dataset.layout = fits ? "ring" : "list";
    if (!fits) return { count };
    root.style.setProperty("--least-height", `${least.height / 16}rem`);
    const arranged = arrange(count, width, floor.clientHeight / unit);
    root.style.setProperty("--ring-width", `${arranged.width / 16}rem`);
    // Drawn once to find where the style sheet puts the cards.
    patch(floor, benches(ring(debate, { ...arranged, cardsY: arranged.places.map(() => 0) })));
    const middles = debate.sitting.map((seat) => {
      const { offsetTop, offsetHeight } = floor.querySelector(`.card[data-seat="${CSS.escape(seat.key)}"]`);
      return (offsetTop + offsetHeight / 2) / unit;
    });
    return { count, ...arranged, cardsY: middles };
  }

  function bench(seats) {
    return html(
      "ol",
      { class: "bench" },
      seats.map((seat) => card(debate, seat)),
    );
  }

  function benches(between) {
    const side = (parity) => bench(debate.sitting.filter((_, index) => index % 2 === parity));
    return html("div", { class: "floor" }, side(0), between, side(1));
  }

  function list() {
    const note = html("p", { class: debate.sitting.length ? "caption" : "empty" }, caption(debate));
    return html("div", { class: "floor" }, note, bench(debate.sitting));
  }

  function render() {
    if (layout?.count !== debate.sitting.length) layout = measure();
    patch(floor, layout.places ? benches(ring(debate, layout)) : list());
    patch(tallies, html("div", { class: "tallies" }, boards(debate)));
    isDrawn = true;
  }

  function refit() {
    if (!layout) return;
    layout = null;
    render();
  }

  addEventListener("resize", refit);
  document.addEventListener("fullscreenchange", refit);

  return {
    reset() {
      [debate, isDrawn] = [new Debate(), false];
    },
    take(event) {
      debate.take(event);
      isDrawn = false;
    },
    draw() {
      if (!isDrawn) render(); // all motion is in the style sheet, under the frame's `animate`
    },
  };
}
