// SVG paths between circles, each { x, y, r }.

export function circleOf(element, origin) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2 - origin.left, y: top + height / 2 - origin.top, r: width / 2, width, height };
}

// The point this far from `start`, on the way to `end`.
function toward(start, end, distance) {
  const share = distance / (Math.hypot(end.x - start.x, end.y - start.y) || 1);
  return `${start.x + (end.x - start.x) * share} ${start.y + (end.y - start.y) * share}`;
}

// From rim to rim, bowed to the left of travel by a share of its length.
export function curveBetween(start, end, bow, gap) {
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  const via = { x: start.x + dx / 2 + dy * bow, y: start.y + dy / 2 - dx * bow };
  return `M${toward(start, via, start.r + gap)}Q${via.x} ${via.y} ${toward(end, via, end.r + gap)}`;
}

// Out to the right as far as `margin`, up it, and back in: past whatever lies between.
export function detourBetween(start, end, margin, gap) {
  const bend = gap * 8;
  const out = `M${start.x + start.r + gap} ${start.y}Q${margin} ${start.y} ${margin} ${start.y - bend}`;
  return `${out}V${end.y + bend}Q${margin} ${end.y} ${margin - bend / 2} ${end.y}H${end.x + end.r + gap}`;
}

// Clockwise along a ring, from the rim of one of its discs to the rim of the next.
export function arcBetween(ring, start, end, gap) {
  const onRing = (disc, side) => {
    const angle = Math.atan2(disc.y - ring.y, disc.x - ring.x) + (side * (disc.r + gap)) / ring.r;
    return `${ring.x + ring.r * Math.cos(angle)} ${ring.y + ring.r * Math.sin(angle)}`;
  };
  return `M${onRing(start, 1)}A${ring.r} ${ring.r} 0 0 1 ${onRing(end, -1)}`;
}

export function arrowheadOf(path, size) {
  const [before, end] = [size, 0].map((back) => path.getPointAtLength(path.getTotalLength() - back));
  const heading = Math.atan2(end.y - before.y, end.x - before.x);
  const barb = (turn) => `${end.x - size * Math.cos(heading + turn)} ${end.y - size * Math.sin(heading + turn)}`;
  return `M${barb(0.55)}L${end.x} ${end.y}L${barb(-0.55)}`;
}

const SHARES_OF_A_PATH = Array.from({ length: 25 }, (_, n) => 0.5 + (n % 2 ? 1 : -1) * Math.ceil(n / 2) * 0.03);

// Where on a path, from its middle outwards, a label covers least of these boxes. It stays left of `edge`.
export function clearestPoint(path, { width, height }, boxes, edge) {
  const overlap = (box, { x, y }) =>
    Math.max(0, (width + box.width) / 2 - Math.abs(x - box.x)) * Math.max(0, (height + box.height) / 2 - Math.abs(y - box.y));
  const covered = (point) => boxes.reduce((sum, box) => sum + overlap(box, point), 0);
  return SHARES_OF_A_PATH.map((share) => path.getPointAtLength(share * path.getTotalLength()))
    .map(({ x, y }) => ({ x: Math.min(x, edge - width / 2), y }))
    .reduce((best, point) => (covered(point) < covered(best) ? point : best));
}
