// The three departments, folded from a campaign's log. Nothing here touches the page.

export const CODE = "code";

export class Firm {
  agents = new Map();
  departments = new Map();
  counts = {};
  #calls = new Map(); // those under way, by step

  // `chart` is [{ key, agents: [{ key, redoneOnBounce }] }], in the order of work.
  constructor(chart) {
    for (const { key, agents } of chart) {
      this.departments.set(key, { key, spells: [], cost: 0 });
      for (const agent of agents) this.agents.set(agent.key, { ...agent, department: key, version: 0, calls: 0 });
    }
    [this.atWork] = this.departments.values();
    this.#begin(this.atWork.key);
  }

  take({ kind, time, data }) {
    const at = Date.parse(time);
    if (kind === "phase" && this.departments.has(data.name.toLowerCase())) this.#begin(data.name.toLowerCase());
    if (kind === "sent") this.#send(data.step, at);
    if (kind === "call") this.#answer(data);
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

  #send(step, at) {
    const [department, agent] = this.#ownersOf(step);
    const spell = { from: at, to: null };
    department.spells.push(spell);
    this.#calls.set(step, spell);
    if (!agent) return;
    agent.calls += 1;
    agent.beganAt ??= at;
    agent.stage = { ahead: "begun", kept: "again" }[agent.stage] ?? agent.stage;
  }

  #answer({ step, cost_usd: cost, seconds }) {
    const [department, agent] = this.#ownersOf(step);
    department.cost = cost === null || department.cost === null ? null : department.cost + Number(cost);
    const spell = this.#calls.get(step);
    if (!this.#calls.delete(step)) return;
    spell.to = spell.from + seconds * 1000;
    if (agent) agent.calls -= 1;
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
export function busyMs({ spells }, now) {
  let [total, until] = [0, 0];
  for (const { from, to } of spells) {
    total += Math.max(0, (to ?? now) - Math.max(from, until));
    until = Math.max(until, to ?? now);
  }
  return total;
}

export function stateOf({ stage, calls }, isActive) {
  if (stage === "ahead") return isActive ? "waiting" : "unbegun";
  if (stage === "kept") return "finished";
  if (!isActive) return "unfinished";
  if (stage === "again") return "revising";
  return calls ? "working" : "finished"; // a body is kept only once its neighbours' are in too
}

// How a request stands against its bound, in a few words.
export function retryOf({ kind, granted, objections }) {
  const noun = kind === "bounce" ? "Bounce" : "Retry";
  if (granted) return `${noun} 1 of 1`;
  return objections.some(({ quote }) => quote) ? `No ${noun.toLowerCase()} left` : "Misquoted";
}
