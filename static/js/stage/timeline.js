// Where each event falls in a replay: at the run's own pace, with its long silences cut short.

const LONGEST_IDLE_MS = 1500; // long enough to read that it waited
const LONGEST_QUIET_MS = 3000; // a call that is not streamed leaves nothing to watch for up to a minute
const TAIL_MS = 1500; // for the last event's motion to finish

export class Timeline {
  #times;
  places = [];

  constructor(events) {
    this.#times = events.map(({ time }) => Date.parse(time));
    let [place, isRunning] = [0, false];
    events.forEach(({ kind, data }, index) => {
      const gap = Math.max(0, this.#times[index] - (this.#times[index - 1] ?? Infinity));
      this.places.push((place += Math.min(gap, isRunning ? LONGEST_QUIET_MS : LONGEST_IDLE_MS)));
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
