// Times and costs, worded as the server words them.

export function dollars(cost) {
  if (cost === null) return "cost unknown";
  return cost > 0 && cost < 0.005 ? "under $0.01" : `$${Number(cost).toFixed(2)}`;
}

export function duration(ms) {
  const seconds = Math.round(ms / 1000);
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export function minutesAndSeconds(ms) {
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
