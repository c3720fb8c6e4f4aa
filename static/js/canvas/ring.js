// The ring: a dial for each seat, an edge for each challenge, and the phase at the hub.

import { html, svg } from "../stage/elements.js";
import { CAPTION_HEIGHT, DIAL_RADIUS, edgeBetween, HUB_RADIUS, LABEL } from "./geometry.js";
import { colourOf, confidenceOf, dial } from "./parts.js";

const ENDINGS = {
  waiting: "Waiting",
  stopped: "Stopped",
  failed: "Failed",
  partial: "Partly done",
  queued: "Queued",
};

// `layout` is from `arrange`, with `cardsY`: the middle of each seat's card. The cards say all this in words.
export function ring(debate, layout) {
  const { width, height, radius, places } = layout;
  const placeOf = new Map(debate.sitting.map((seat, index) => [seat, places[index]]));
  const top = (CAPTION_HEIGHT - height) / 2;
  const past = [...debate.challenges.values()].filter(([from, to]) => from.target !== to);
  const edge = (from, to, age) =>
    placeOf.has(from) && placeOf.has(to)
      ? challenge(from, to, edgeBetween(placeOf.get(from), placeOf.get(to)), age)
      : svg("g");
  return svg(
    "svg",
    { class: "ring", viewBox: `${-width / 2} ${top} ${width} ${height}`, "aria-hidden": "true" },
    svg("circle", { class: "round-table", r: radius }),
    svg(
      "g",
      {},
      debate.sitting.map((seat, index) =>
        lead(debate, seat, places[index], width, top + layout.cardsY[index]),
      ),
    ),
    svg(
      "g",
      {},
      past.map(([from, to]) => edge(from, to, "past")),
    ),
    svg(
      "g",
      {},
      debate.sitting.map((seat) => edge(seat, seat.target, "present")),
    ),
    hub(debate),
    svg(
      "g",
      {},
      debate.sitting.map((seat, index) => node(debate, seat, places[index])),
    ),
    box(
      -width / 2,
      top + height - CAPTION_HEIGHT,
      width,
      CAPTION_HEIGHT,
      html("p", { class: "caption" }, caption(debate)),
    ),
  );
}

export function caption(debate) {
  if (!debate.sitting.length) return "The panel takes its seats once the brief has been read.";
  if (!debate.progress.isActive) return "";
  // A step such as "section.media_plan" or "section.idea.2" reads "media plan" or "idea 2".
  const parts = debate.backstage.map((step) => step.match(/[^.]+(\.\d+)?$/)[0].replace(/[._]/g, " "));
  return parts.length ? `Writing: ${[...new Set(parts)].join(", ")}` : debate.note;
}

function box(x, y, width, height, content) {
  return svg("foreignObject", { x, y, width, height }, content);
}

function node(debate, seat, { x, y, labelWidth }) {
  const labelY = y < -1 ? -DIAL_RADIUS - 4 - LABEL.height : DIAL_RADIUS + 4; // on the side away from the edges
  const label = html("p", { class: "label" }, html("span", { dir: "auto" }, seat.name));
  return svg(
    "g",
    {
      class: `node ${colourOf(seat.key)} ${debate.activityOf(seat)}`,
      transform: `translate(${x} ${y})`,
      "data-seat": seat.key,
    },
    dial(seat, confidenceOf(debate, seat)),
    box(-labelWidth / 2, labelY, labelWidth, LABEL.height, label),
  );
}

// The hairline from a dial to its card.
function lead(debate, seat, { x, y, side }, width, cardY) {
  const end = (side * width) / 2;
  const halfway = (x + end) / 2;
  const d = `M${x} ${y}C${halfway} ${Math.abs(x) < 1 ? cardY : y} ${halfway} ${cardY} ${end} ${cardY}`;
  return svg("path", { class: `lead ${colourOf(seat.key)} ${debate.activityOf(seat)}`, d });
}

function challenge(from, to, { path, tip }, age) {
  return svg(
    "g",
    { class: `edge ${age} ${colourOf(from.key)}`, "data-from": from.key, "data-to": to.key },
    svg("path", { class: "line", d: path }),
    svg("path", { class: "pulse", d: path, pathLength: 100 }),
    svg("path", { class: "tip", d: "M-1 -4.5L8 0L-1 4.5z", transform: tip }),
  );
}

// Its rim has a segment for each call of this phase.
function hub(debate) {
  const outcomes = debate.progress.concluded ? [] : [...debate.calls.values()];
  const share = 100 / outcomes.length;
  const segments = outcomes.map((outcome, index) =>
    svg("circle", {
      class: `segment ${outcome}`,
      r: HUB_RADIUS,
      pathLength: 100,
      transform: `rotate(${index * share * 3.6 - 87})`,
      "stroke-dasharray": `${share - Math.min(1.6, share / 3)} 100`,
    }),
  );
  const { above, word, below, tone = "" } = headline(debate);
  const words = [html("small", {}, above), html("strong", { dir: "auto" }, word), html("small", {}, below)];
  const half = HUB_RADIUS - 10;
  return svg(
    "g",
    { class: `hub ${tone}` },
    svg("circle", { class: "disc", r: HUB_RADIUS }),
    svg("g", {}, segments),
    box(-half, -half, 2 * half, 2 * half, html("p", {}, words)),
  );
}

function headline({ progress: { status, phase, concluded }, outcome, calls }) {
  if (concluded) {
    const below = outcome?.confidence ? `confidence ${outcome.confidence}` : "";
    return { above: "", word: outcome?.word || "Concluded", below, tone: `concluded ${outcome?.tone ?? ""}` };
  }
  if (status in ENDINGS)
    return { above: "", word: ENDINGS[status], below: phase ? `in ${phase.name}` : "", tone: status };
  const answered = [...calls.values()].filter((outcome) => outcome === "answered").length;
  return {
    above: phase ? `Phase ${phase.number} of ${phase.of}` : "",
    word: phase?.name ?? "Starting",
    below: calls.size > 1 ? `${answered} of ${calls.size} in` : "",
  };
}
