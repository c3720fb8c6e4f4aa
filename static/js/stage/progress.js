// Where any run stands, folded from its log: status, phase, cost, time worked and the calls in flight.

export class Progress {
  status = "queued";
  reason = ""; // why it failed, or what it asks
  concluded = false;
  phase = null;
  simulated = false;
  inFlight = new Set(); // steps
  lastSign = 0;
  #sentSeqs = new Map(); // of each step's latest call
  #costs = new Map(); // by that seq: a call that was cut off is told of twice, first at its estimate
  #workedMs = 0;
  #workingSince = null;

  get isActive() {
    return this.status === "queued" || this.status === "running";
  }

  // Of the calls that have ended, so that it never runs ahead on estimates. Null if a price is unknown.
  get cost() {
    const costs = [...this.#costs.values()];
    return costs.includes(null) ? null : costs.reduce((sum, cost) => sum + Number(cost), 0);
  }

  get phases() {
    if (!this.phase) return [];
    const current = this.phase.number - (this.concluded || this.status === "partial" ? 0 : 1);
    const stateOf = (place) => (place < current ? "past" : place === current ? "current" : "ahead");
    return this.phase.phases.map((name, place) => ({ name, state: stateOf(place) }));
  }

  workedMs(now) {
    return this.#workedMs + (this.#workingSince === null ? 0 : Math.max(0, now - this.#workingSince));
  }

  take({ seq, kind, time, data }) {
    const at = Date.parse(time);
    this.simulated ||= Boolean(data.simulated);
    if (kind === "status") this.#become(data, at);
    if (kind === "phase") {
      this.phase = data;
      this.concluded = false; // a department's rerun begins a phase again, which a follow-up does not
    }
    if (kind === "sent") {
      this.inFlight.add(data.step);
      this.#sentSeqs.set(data.step, seq);
    }
    if (kind === "call") {
      this.inFlight.delete(data.step);
      this.#costs.set(this.#sentSeqs.get(data.step), data.cost_usd);
    }
    if (data.outcome !== "interrupted") this.lastSign = at;
  }

  // As in runs/lifecycle.py, time counts up to the last sign of life: the driver may have died long ago.
  #become({ status, error, question }, at) {
    this.#workedMs = this.workedMs(this.lastSign);
    this.#workingSince = status === "running" ? at : null;
    this.status = status;
    this.reason = error || question;
    this.concluded ||= status === "done";
    this.inFlight.clear();
  }
}
