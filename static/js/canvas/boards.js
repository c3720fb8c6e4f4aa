// What stands under the ring: the outcome, a format's own tables, confidence by round, challenges and the audit.

import { html, svg } from "../stage/elements.js";
import { change, colourOf, marked } from "./parts.js";

export function boards(debate) {
  const flags = [...debate.seats.values()].flatMap((seat) => seat.flags);
  const challengers = debate.sitting.filter((seat) => seat.target);
  const isArguing = !debate.outcome && !flags.length && !debate.boards.size;
  return [
    debate.outcome && outcome(debate),
    [...debate.boards.values()].map(table),
    debate.sitting.length > 0 && confidenceByRound(debate),
    isArguing && debate.sitting.length > 0 && challenges(challengers),
    flags.length > 0 && audit(flags),
  ];
}

function board(kind, title, ...content) {
  return html(
    "section",
    { class: `tally ${kind}` },
    html("h2", { class: "eyebrow", dir: "auto" }, title),
    content,
  );
}

function outcome({ outcome: { seat, word, tone, text }, seats }) {
  return board(
    `verdict ${tone}`,
    `The ${seats.get(seat)?.name ?? "panel"}’s conclusion`,
    html("p", { dir: "auto" }, word && html("strong", {}, word, " "), marked(text)),
  );
}

function table({ title, columns, rows }) {
  const head = html(
    "tr",
    {},
    html("td"),
    columns.map((name) => html("th", { scope: "col", dir: "auto" }, name)),
  );
  const body = rows.map(({ label, seat, cells }) =>
    html(
      "tr",
      { class: seat && colourOf(seat) },
      html("th", { scope: "row", dir: "auto", class: seat && "seat" }, marked(label)),
      cells.map(cell),
    ),
  );
  const scroller = { class: "scrolls", role: "group", "aria-label": title, tabindex: 0 };
  const kind = columns.length > 3 ? "wide" : "";
  return board(
    kind,
    title,
    html("div", scroller, html("table", {}, html("thead", {}, head), html("tbody", {}, body))),
  );
}

function cell({ text, tone, share, detail }) {
  if (tone) return html("td", { title: detail }, html("span", { class: `tag ${tone}` }, text));
  if (share === undefined) return html("td", { title: detail }, text);
  const bar = svg(
    "svg",
    { "aria-hidden": "true" },
    svg("rect", { width: `${share * 100}%`, height: "100%" }),
  );
  return html("td", { class: "measured" }, html("div", {}, bar, html("strong", {}, text)));
}

function challenges(seats) {
  const name = (seat) => html("bdi", { class: `seat ${colourOf(seat.key)}` }, seat.name);
  const item = (seat) =>
    html(
      "li",
      {},
      html("span", {}, name(seat), " → ", name(seat.target)),
      html("p", { dir: "auto" }, marked(seat.challenge)),
    );
  const none = html("span", { class: "muted" }, "Nobody is under challenge.");
  return board("challenges", "Challenges", seats.length ? html("ol", {}, seats.map(item)) : none);
}

function audit(flags) {
  const item = ({ severity, text }) =>
    html(
      "li",
      {},
      html("span", { class: `tag ${severity}` }, severity),
      html("p", { dir: "auto" }, marked(text)),
    );
  return board("audit", "What the panel overlooked", html("ol", {}, flags.map(item)));
}

// The names are a list beside the lines, in the lines' final order, so that none can cover another.
function confidenceByRound(debate) {
  const title = "Confidence by round";
  const { rounds } = debate;
  const seats = [...debate.seats.values()].filter((seat) => seat.confidences.size);
  if (!seats.length)
    return board("confidence", title, html("p", { class: "muted" }, "It is charted as each round closes."));
  const values = seats.flatMap((seat) => [...seat.confidences.values()]);
  const low = Math.min(90, Math.floor(Math.min(...values) / 10) * 10);
  const high = Math.max(low + 10, Math.ceil(Math.max(...values) / 10) * 10);
  const y = (value) => `${(100 * (high - value)) / (high - low)}%`;
  const x = (round) => `${(100 * (rounds.indexOf(round) + 0.5)) / rounds.length}%`;
  const rule = (value) => [
    svg("line", { class: "rule", x2: "100%", y1: y(value), y2: y(value) }),
    svg("text", { x: -6, y: y(value) }, String(value)),
  ];
  const line = (seat) => {
    const points = [...seat.confidences].map(([round, value]) => ({ cx: x(round), cy: y(value) }));
    const joins = points
      .slice(1)
      .map(({ cx, cy }, n) => svg("line", { x1: points[n].cx, y1: points[n].cy, x2: cx, y2: cy }));
    return svg(
      "g",
      { class: colourOf(seat.key) },
      joins,
      points.map((point) => svg("circle", { ...point, r: 3.5 })),
    );
  };
  const key = (seat) => {
    const given = [...seat.confidences.values()];
    return html(
      "li",
      { class: colourOf(seat.key) },
      html("bdi", { class: "seat" }, seat.name),
      html(
        "span",
        { class: "unseen" },
        given.slice(0, -1).map((value) => `${value}, `),
      ),
      html("span", {}, seat.confidence),
      change(seat.confidence - given[0], "its first round") || html("span"),
    );
  };
  return board(
    "confidence",
    title,
    html(
      "div",
      { class: "lines" },
      svg("svg", { "aria-hidden": "true" }, [low, (low + high) / 2, high].map(rule), seats.map(line)),
      html(
        "p",
        { class: "rounds" },
        rounds.map((round) => html("span", { title: round }, round)),
      ),
      html("ol", {}, seats.toSorted((a, b) => b.confidence - a.confidence).map(key)),
    ),
  );
}
