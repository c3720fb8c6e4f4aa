// Where the seats go. Lengths are in sixteenths of a rem, from the centre of the ring.

export const DIAL_RADIUS = 27;
export const HUB_RADIUS = 70;
export const LABEL = { width: 106, height: 20 }; // at least: it is wider where its neighbours allow
export const CAPTION_HEIGHT = 40;
const NODE = { width: LABEL.width, height: 2 * DIAL_RADIUS + LABEL.height + 4 };
const MARGIN = { x: NODE.width / 2, y: NODE.height - DIAL_RADIUS };
const CARD = { width: 220, height: 104, gap: 2 }; // the least in which a speech can be read
const SMALLEST_RADIUS = 165; // leaves the edges a lane around the hub

// Two boxes cannot overlap if their centres are a diagonal apart, wherever on the ring they are.
function leastRadius(count) {
  const spacing = Math.hypot(NODE.width, NODE.height);
  return Math.max(SMALLEST_RADIUS, spacing / (2 * Math.sin(Math.PI / Math.max(count, 2))));
}

// Below this width the canvas is a list of cards.
export function leastSize(count) {
  const ring = { width: 2 * (leastRadius(count) + MARGIN.x), height: 2 * (leastRadius(count) + MARGIN.y) };
  return {
    width: ring.width + 2 * CARD.width,
    height: Math.max(ring.height + CAPTION_HEIGHT, Math.ceil(count / 2) * CARD.height),
  };
}

// Seats alternate between the sides from the top down, as their cards do.
export function arrange(count, width, height) {
  const room = Math.min((height - CAPTION_HEIGHT) / 2 - MARGIN.y, width * 0.21 - MARGIN.x);
  const radius = Math.max(leastRadius(count), room);
  const widest = Math.sqrt((2 * radius * Math.sin(Math.PI / Math.max(count, 2))) ** 2 - NODE.height ** 2);
  const places = Array.from({ length: count }, (_, index) => {
    const angle = ((Math.floor(index / 2) + 0.5) * 2 * Math.PI) / count;
    const side = index % 2 ? 1 : -1;
    const x = side * radius * Math.sin(angle);
    return {
      x,
      y: -radius * Math.cos(angle),
      side,
      labelWidth: Math.min(widest, 1.5 * LABEL.width, 2 * (radius + MARGIN.x - CARD.gap - Math.abs(x))),
    };
  });
  return { radius, places, width: 2 * (radius + MARGIN.x), height };
}

// A curve between two dials that keeps clear of the hub, and of the edge that runs the other way.
export function edgeBetween(from, to) {
  const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const normal = { x: (from.y - to.y) / length, y: (to.x - from.x) / length };
  const offset = middle.x * normal.x + middle.y * normal.y; // of the chord from the centre
  const side = offset < -1 ? -1 : 1;
  const clearance = Math.max(Math.abs(offset) * 0.76, HUB_RADIUS + 22 + Math.abs(offset) * 0.18) + side * 7;
  const bend = 2 * (side * clearance - offset);
  const control = { x: middle.x + normal.x * bend, y: middle.y + normal.y * bend };
  const [start, end] = [towards(from, control, DIAL_RADIUS + 5), towards(to, control, DIAL_RADIUS + 14)];
  return {
    path: `M${start.x} ${start.y}Q${control.x} ${control.y} ${end.x} ${end.y}`,
    tip: `translate(${end.x} ${end.y}) rotate(${(Math.atan2(to.y - end.y, to.x - end.x) * 180) / Math.PI})`,
  };
}

function towards(from, to, distance) {
  const share = distance / Math.hypot(to.x - from.x, to.y - from.y);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
