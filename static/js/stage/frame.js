// The frame around every scene. It is a scene itself, so a replay moves it as the run did.

import { patch } from "../patch.js";
import { html, setText } from "./elements.js";
import { Progress } from "./progress.js";
import { count, dollars, duration } from "./words.js";

const QUIET_MS = 5000; // from here a silence is explained, lest it be taken for a fault

export class Frame {
  root = document.getElementById("frame");
  isHeard = true; // false while the line is down or the run is stalled: nobody can say that it is working
  #drawnPhases = "";

  constructor() {
    const button = this.root.querySelector("#full-screen");
    button.hidden = !document.fullscreenEnabled;
    button.onclick = () =>
      document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  }

  reset() {
    this.progress = new Progress();
  }

  take(event) {
    this.progress.take(event);
  }

  draw({ now, animate }) {
    const { progress, root } = this;
    if (root.dataset.status !== progress.status) root.dataset.status = progress.status;
    root.classList.toggle("animate", animate);
    const cost = dollars(progress.cost) + (progress.isActive ? " so far" : "");
    setText(root.querySelector("#cost"), progress.simulated ? `${cost}, simulated` : cost);
    setText(root.querySelector("#elapsed"), duration(progress.workedMs(now)));
    setText(root.querySelector("#activity"), this.isHeard ? activity(progress, now) : "");
    this.#drawPhases(progress.phases);
  }

  #drawPhases(phases) {
    const drawn = JSON.stringify(phases);
    if (drawn === this.#drawnPhases) return;
    this.#drawnPhases = drawn;
    const items = phases.map(({ name, state }) =>
      html("li", { class: state, "aria-current": state === "current" && "step" }, html("span", {}, name)),
    );
    patch(this.root.querySelector(".phases"), html("ol", { class: "phases", "aria-label": "Phases" }, items));
  }
}

function activity({ status, inFlight, lastSign }, now) {
  if (status !== "running") return "";
  const working = inFlight.size ? `Working on ${count(inFlight.size, "call")}` : "Working";
  return now - lastSign < QUIET_MS ? working : `${working}, quiet for ${duration(now - lastSign)}`;
}
