// The event log in a person's words, newest first.

import { html } from "../stage/elements.js";
import { minutesAndSeconds } from "../stage/words.js";

const ENDINGS = { done: "Finished", failed: "Failed", stopped: "Stopped", waiting: "Waiting for an answer" };
const STANDINGS = {
  held: ["refused", "The package is held"],
  conditional: ["caution", "Approved, with conditions"],
  approved: ["good", "The package is approved"],
};

export class Log {
  #unwritten = [];
  #isStale = false;

  constructor(list, nameOf) {
    Object.assign(this, { list, nameOf });
  }

  reset() {
    [this.#unwritten, this.#isStale] = [[], true];
  }

  take(event, workedMs) {
    for (const [tone, title, text] of this.#entriesFor(event)) this.#unwritten.push({ tone, title, text, workedMs });
  }

  draw() {
    if (this.#isStale) this.list.replaceChildren();
    this.#isStale = false;
    for (const { tone, title, text, workedMs } of this.#unwritten.splice(0)) {
      const when = html("time", {}, minutesAndSeconds(workedMs));
      const detail = text && html("p", { dir: "auto" }, text);
      this.list.prepend(html("li", { class: tone }, when, html("strong", {}, title), detail));
    }
  }

  // Each is [tone, title, text].
  #entriesFor({ kind, data }) {
    switch (kind) {
      case "phase":
        return [["marker", data.number === 1 ? "Reading the brief" : `${data.name} begins`]];
      case "head":
        return [["", this.nameOf(data.agent), data.gist || "Has settled its outline."]];
      case "claims":
        return (data.texts ?? []).map((text, place) => ["caution", `Claim ${data.ids[place]} needs evidence`, text]);
      case "artifact":
        return data.version > 1 ? [["", `${data.name}, version ${data.version}`]] : [];
      case "review":
        if (!data.objections) return [];
        return [[data.granted ? "granted" : "refused", data.granted ? data.title : `${data.title}: not granted`, data.objections.at(-1).reason]];
      case "handoff":
        return [["marker", `Handoff from ${this.nameOf(data.department)}`]];
      case "packed":
        return [STANDINGS[data.standing]];
      case "call":
        return data.error ? [["caution", "A call failed", data.error]] : [];
      case "status":
        return data.status in ENDINGS ? [[data.error ? "refused" : "marker", ENDINGS[data.status]]] : [];
      default:
        return [];
    }
  }
}
