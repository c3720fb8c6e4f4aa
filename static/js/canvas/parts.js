// Small pieces that the ring, the cards and the boards share.

import { html, svg } from "../stage/elements.js";
import { DIAL_RADIUS } from "./geometry.js";

const MARK = /((?:[†‡§¶][ADSF]\d+|(?<=[\d%])\?[A-Z]\d+|(?<=[\d%])=)+)/;
const colours = JSON.parse(document.getElementById("colours").textContent);

export function colourOf(key) {
  return `colour-${colours[key]}`;
}

// Finished prose, whose marks code has set.
export function marked(text) {
  return text.split(MARK).map((part, index) => (index % 2 ? html("span", { class: "mark" }, part) : part));
}

// A seat's confidence as an arc, or its initials until it has given one.
export function dial(seat, confidence) {
  const ring = { r: DIAL_RADIUS - 2, pathLength: 100, transform: "rotate(-90)" };
  return svg(
    "g",
    { class: confidence ? "dial" : "dial unsure" },
    svg("circle", { class: "halo", r: DIAL_RADIUS + 4, pathLength: 100 }),
    svg("circle", { class: "face", ...ring }),
    svg("circle", { class: "arc", ...ring, "stroke-dasharray": `${confidence ?? 0} 100` }),
    svg("text", {}, String(confidence ?? seat.initials)),
  );
}

export function confidenceOf(debate, seat) {
  return (debate.outcome?.seat === seat.key ? debate.outcome.confidence : null) ?? seat.confidence;
}

export function change(points, since) {
  if (!points) return "";
  const attributes = { class: `change ${points > 0 ? "good" : "bad"}`, title: `Confidence since ${since}` };
  return html("span", attributes, points > 0 ? `+${points}` : `−${-points}`);
}
