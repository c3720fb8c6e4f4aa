// The lines over the rings: work passed from agent to agent, handoffs, and work sent back.

import { html, svg } from "../stage/elements.js";
import { CODE, retryOf } from "./firm.js";
import { arcBetween, arrowheadOf, circleOf, clearestPoint, curveBetween, detourBetween } from "./geometry.js";

const TRAVEL_MS = { pass: 1400, handoff: 2400, reject: 1400, bounce: 2400 };
const BOW = 0.2;
const LOOP = 1.4; // between neighbours, where a gentler curve would be too short to see
const KEPT_CLEAR = ".disc, .label, .department > header > *, .caption :is(h3, p)";

export class Wires {
  #wires = [];
  #laidFor = "";
  #latest;

  constructor(floor) {
    Object.assign(this, { floor, canvas: floor.querySelector(".wires"), badges: floor.querySelector(".badges") });
    // The page lays the rings out and the lines follow, so they serve a projector and a phone alike.
    const resizes = new ResizeObserver(() => {
      this.#laidFor = "";
      if (this.#latest) this.draw(...this.#latest);
    });
    for (const part of floor.querySelectorAll(".department, .ring")) resizes.observe(part);
  }

  draw(firm, clock) {
    this.#latest = [firm, clock];
    const links = linksOf(firm);
    const laidFor = JSON.stringify(links);
    if (laidFor !== this.#laidFor) this.#lay(links);
    this.#laidFor = laidFor;
    for (const wire of this.#wires) move(wire, clock);
  }

  #lay(links) {
    const origin = this.floor.getBoundingClientRect();
    const circle = (selector) => circleOf(this.floor.querySelector(selector), origin);
    const unit = circle(".disc").r / 6;
    const edge = origin.width - unit;
    const taken = [...this.floor.querySelectorAll(KEPT_CLEAR)].map((element) => circleOf(element, origin));
    this.canvas.replaceChildren();
    this.badges.replaceChildren();
    this.#wires = links.map((link) => {
      const wire = this.#string(link, pathOf(link, circle, unit, edge - unit), unit);
      if (link.label) taken.push(this.#label(wire, taken, edge));
      return wire;
    });
  }

  #string(link, d, unit) {
    const { kind, tone = "", department, from, to } = link;
    const line = svg("path", { class: "line", d, pathLength: 1 });
    const token = svg("circle", { class: "token", r: unit * (kind === "pass" ? 1.1 : 1.7) });
    const tip = kind !== "pass" && svg("path", { class: "tip", d: arrowheadOf(line, unit * 2.2) });
    const names = { class: `${kind} ${tone}`, "data-of": department, "data-from": from, "data-to": to };
    const group = this.canvas.appendChild(svg("g", names, svg("path", { class: "bed", d }), line, tip, token));
    return { ...link, group, line, token, length: line.getTotalLength() };
  }

  #label({ label, tone, line }, taken, edge) {
    const badge = this.badges.appendChild(html("span", { class: tone }, label));
    const size = { width: badge.offsetWidth, height: badge.offsetHeight };
    const { x, y } = clearestPoint(line, size, taken, edge);
    badge.style.translate = `${x - size.width / 2}px ${y - size.height / 2}px`;
    return { x, y, width: size.width * 1.3, height: size.height * 1.3 }; // with some air around it
  }
}

const discOf = (agent) => `[data-agent="${agent}"] .disc`;
const ringOf = (department) => `[data-department="${department}"] .track`;

// Every line that there is or will be. `at` is when it was travelled, or null.
function linksOf({ agents, departments }) {
  const order = [...agents.values()];
  const forward = order.slice(1).map((to, place) => {
    const { key: from, department } = order[place];
    if (department === to.department) return { kind: "pass", department, from, to: to.key, at: to.beganAt };
    const at = departments.get(department).handoff?.at ?? null;
    return { kind: "handoff", department, next: to.department, from, to: to.key, at };
  });
  // A second request along the same line takes the first one's place.
  const back = new Map();
  for (const { key: department, requests } of departments.values()) {
    const isCrowded = new Set(requests.map(({ target }) => target)).size > 1;
    for (const request of requests) {
      const { kind, by: from, target: to, granted, at } = request;
      const way = [department, from, to].join();
      const isBrief = isCrowded && kind === "reject"; // the caption under the ring has it in words
      const said = isBrief ? (granted ? "1/1" : "✗") : retryOf(request);
      const label = [back.get(way)?.label, said].filter(Boolean).join(isBrief ? " " : "\n");
      const tone = granted ? "granted" : "refused";
      back.set(way, { kind, department, from, to, at, label, tone });
    }
  }
  return [...forward, ...back.values()];
}

function pathOf(link, circle, unit, margin) {
  const ring = circle(ringOf(link.department));
  const start = circle(link.from === CODE ? `[data-department="${link.department}"] .checker .disc` : discOf(link.from));
  if (link.kind === "pass") return arcBetween(ring, start, circle(discOf(link.to)), unit);
  if (link.kind === "reject") {
    const end = circle(discOf(link.to));
    const isCentreToTheLeft = (end.y - start.y) * (ring.x - start.x) - (end.x - start.x) * (ring.y - start.y) > -ring.r;
    const bow = Math.hypot(end.x - start.x, end.y - start.y) < ring.r ? LOOP : BOW;
    return curveBetween(start, end, isCentreToTheLeft ? bow : -bow, unit);
  }
  const other = circle(ringOf(link.next ?? link.to));
  const isStacked = Math.abs(other.x - ring.x) < ring.r;
  if (link.kind === "bounce") {
    if (isStacked) return detourBetween(start, other, margin, unit);
    return curveBetween(start, { x: other.x + other.r, y: other.y, r: unit / 2 }, link.from === CODE ? -BOW : BOW, unit);
  }
  if (!isStacked) return curveBetween(start, circle(discOf(link.to)), 0, unit * 1.5);
  return `M${ring.x} ${circle(`[data-department="${link.next}"] > header`).y - unit * 11}v${unit * 13}`;
}

function move(wire, { now, animate }) {
  const elapsed = wire.at === null ? 0 : animate ? (now - wire.at) / TRAVEL_MS[wire.kind] : 1;
  const share = Math.max(0, Math.min(1, elapsed));
  if (share === wire.share) return;
  wire.share = share;
  const eased = share * share * (3 - 2 * share);
  const { x, y } = wire.line.getPointAtLength(eased * wire.length);
  wire.group.dataset.state = share === 0 ? "ahead" : share === 1 ? "arrived" : "moving";
  wire.line.setAttribute("stroke-dashoffset", 1 - eased);
  wire.token.setAttribute("transform", `translate(${x} ${y})`);
}
