// The three departments, folded from a campaign's log. Nothing here touches the page.

import { Progress } from "../stage/progress.js";

export const CODE = "code";

export class Firm {
  agents = new Map();
  departments = new Map();
  counts = {};

  // `chart` is [{ key, agents: [{ key, redoneOnBounce }] }], in the order of work.
  constructor(chart) {
    for (const { key, agents } of chart) {
      this.departments.set(key, { key, calls: [], progress: new Progress() });
      for (const agent of agents) this.agents.set(agent.key, { ...agent, department: key, version: 0 });
    }
    [this.atWork] = this.departments.values();
    this.#begin(this.atWork.key);
  }

  take(event) {
    const { kind, time, data } = event;
    const at = Date.parse(time);
    if (kind === "phase" && this.departments.has(data.name.toLowerCase())) this.#begin(data.name.toLowerCase());
    if (kind === "sent") this.#send(event, at);
    if (kind === "call") this.#answer(event);
    if (kind === "head") this.#settle(data);
    if (kind === "artifact") Object.assign(this.agents.get(data.agent), { version: data.version, stage: "kept" });
    if (kind === "review" && data.objections) this.#sendBack(data, at);
    if (kind === "handoff") this.departments.get(data.department).handoff = { ...data, at };
    if (kind === "packed") this.atWork.standing = data.standing;
    if (kind === "counts") this.counts = data;
  }

  // In a rerun, this department and those after it start again, with their bounds renewed.
  #begin(key) {
    const departments = [...this.departments.values()];
    this.atWork = this.departments.get(key);
    for (const department of departments.slice(departments.indexOf(this.atWork))) {
      Object.assign(department, { requests: [], gist: null, handoff: null, standing: null });
      for (const agent of this.agents.values()) {
        if (agent.department === department.key) Object.assign(agent, { stage: "ahead", beganAt: null });
      }
    }
  }

  // As in departments/costs.py: a retry counts to the agent's own department, and reading the brief to the first.
  #ownersOf(step) {
    const [first, second] = step.replace(/^repair\./, "").split(".");
    const department = this.departments.get(first);
    return department ? [department, this.agents.get(second)] : [[...this.departments.values()][0]];
  }

  #send(event, at) {
    const { step } = event.data;
    const [department, agent] = this.#ownersOf(step);
    department.progress.take(event);
    department.calls.push({ step, agent, from: at, to: null });
    if (!agent) return;
    agent.beganAt ??= at;
    agent.stage = { ahead: "begun", kept: "again" }[agent.stage] ?? agent.stage;
  }

  // A call that was cut off is told of twice, and the second telling replaces the first.
  #answer(event) {
    const { step, seconds } = event.data;
    const [{ calls, progress }] = this.#ownersOf(step);
    const call = calls.findLast((each) => each.step === step);
    if (call) call.to = call.from + seconds * 1000;
    progress.take(event);
  }

  #settle({ agent, gist }) {
    if (gist) this.departments.get(this.agents.get(agent).department).gist = { agent, text: gist };
  }

  #sendBack(request, at) {
    this.atWork.requests.push({ ...request, at });
    for (const agent of request.granted ? this.agents.values() : []) {
      if (request.kind === "bounce" ? agent.redoneOnBounce : agent.key === request.target) agent.stage = "again";
    }
  }
}

// Time during which at least one of its calls was under way.
export function busyMs({ calls }, now) {
  let [total, until] = [0, 0];
  for (const { from, to } of calls) {
    total += Math.max(0, (to ?? now) - Math.max(from, until));
    until = Math.max(until, to ?? now);
  }
  return total;
}

export function callsUnderWay({ calls }) {
  return calls.filter(({ to }) => to === null);
}

export function stateOf(agent, department, isActive) {
  const { stage } = agent;
  if (stage === "ahead") return isActive ? "waiting" : "unbegun";
  if (stage === "kept") return "finished";
  if (!isActive) return "unfinished";
  if (stage === "again") return "revising";
  // A body is kept only once its neighbours' are in too, so its own calls say when it is written.
  return callsUnderWay(department).some((call) => call.agent === agent) ? "working" : "finished";
}

// How a request stands against its bound, in a few words.
export function retryOf({ kind, granted, objections }) {
  const noun = kind === "bounce" ? "Bounce" : "Retry";
  if (granted) return `${noun} 1 of 1`;
  return objections.some(({ quote }) => quote) ? `No ${noun.toLowerCase()} left` : "Misquoted";
}
