// Keeps the server-rendered parts of a run's page current: one request at a time, for whatever went stale.

import { fetchPage } from "../pages.js";
import { patchRegion } from "../patch.js";

const REST_MS = 250; // between requests, so that a burst of events costs the server one rendering
const RETRY_MS = 2000;

export class Regions {
  #changedBy = Object.entries(JSON.parse(document.getElementById("regions").textContent));
  #stale = new Set();
  #isBusy = false;

  constructor(page, renderedAtSeq) {
    Object.assign(this, { page, renderedAtSeq });
    document.addEventListener("toggle", () => this.refresh(), true);
    // A field follows its HTML until it is written to, and a region's HTML lacks what a refused form held.
    for (const field of document.querySelectorAll("#floor :is(textarea, input), #answer")) {
      const property = field.type === "radio" ? "checked" : "value";
      field[property] = field[property];
    }
  }

  take({ seq, kind }) {
    if (seq <= this.renderedAtSeq) return;
    for (const [region, kinds] of this.#changedBy) if (kinds.includes(kind)) this.#stale.add(region);
  }

  async refresh() {
    const wanted = [...this.#stale].filter(isOnShow);
    if (this.#isBusy || !wanted.length) return;
    this.#isBusy = true;
    for (const region of wanted) this.#stale.delete(region);
    const page = await fetchPage(`${this.page}regions/?${wanted.join("&")}`, "regions");
    if (page) [...page.getElementById("regions").children].forEach(patchRegion);
    else for (const region of wanted) this.#stale.add(region);
    await new Promise((resolve) => setTimeout(resolve, page ? REST_MS : RETRY_MS));
    this.#isBusy = false;
    this.refresh();
  }
}

// What is folded away, as the ledger mostly is, waits until it is opened.
function isOnShow(region) {
  const element = document.getElementById(region.replace("_", "-"));
  return element && !element.closest("details:not([open])");
}
