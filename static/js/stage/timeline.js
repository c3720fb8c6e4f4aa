// Where each event falls in a replay: at the run's own pace, less the time when nobody was working on it.

const LONGEST_IDLE_MS = 1500; // long enough to read that it waited
const TAIL_MS = 1500; // for the last event's motion to finish

export class Timeline {
  #times;
  places = [];

  constructor(events) {
    this.#times = events.map(({ time }) => Date.parse(time));
    let [place, isRunning] = [0, false];
    events.forEach(({ kind, data }, index) => {
      const gap = Math.max(0, this.#times[index] - (this.#times[index - 1] ?? Infinity));
      const wasIdle = !isRunning || kind === "status" || data.outcome === "interrupted";
      this.places.push((place += wasIdle ? Math.min(gap, LONGEST_IDLE_MS) : gap));
      if (kind === "status") isRunning = data.status === "running";
    });
    this.length = place + TAIL_MS;
  }

  // How many events have happened by then.
  countAt(place) {
    return this.places.findLastIndex((each) => each <= place) + 1;
  }

  // The run's own time.
  timeAt(place) {
    const latest = this.countAt(place) - 1;
    return this.#times[latest] + place - this.places[latest];
  }
}
