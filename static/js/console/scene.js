// The department console: a scene for the player in ../stage/, and so the same live and replayed.

import { patch } from "../patch.js";
import { setText } from "../stage/elements.js";
import { Progress } from "../stage/progress.js";
import { dollars, minutesAndSeconds } from "../stage/words.js";
import { captionsOf } from "./captions.js";
import { CODE, Firm, busyMs, callsUnderWay, stateOf } from "./firm.js";
import { Log } from "./log.js";
import { Wires } from "./wires.js";

const STATES = { waiting: "Waiting", unbegun: "Not begun", unfinished: "Unfinished" };
const BUILDER_STATES = { ...STATES, working: "Writing", revising: "Revising", finished: "Drafted" };
const ADVERSARY_STATES = { ...STATES, working: "Reviewing", revising: "Reviewing", finished: "Ruled" };

export default function departmentConsole(root) {
  const byKey = (name) => new Map([...root.querySelectorAll(`[data-${name}]`)].map((each) => [each.dataset[name], each]));
  const [sections, seats, counters] = ["department", "agent", "count"].map(byKey);
  const nameOf = (key) => (seats.get(key) ?? sections.get(key)).querySelector(".name").textContent;
  const chart = [...sections].map(([key, section]) => ({ key, agents: seatInRing(section) }));
  const wires = new Wires(root.querySelector(".floor"));
  const log = new Log(root.querySelector(".log ol"), nameOf);
  let firm, progress, isDrawn;

  function drawWhatEventsChange() {
    root.classList.toggle("ended", progress.status === "done");
    for (const [key, agent] of firm.agents) {
      drawSeat(seats.get(key), agent, stateOf(agent, firm.departments.get(agent.department), progress.isActive));
    }
    for (const [key, counter] of counters) setText(counter, String(firm.counts[key] ?? 0));
    for (const [key, section] of sections) {
      const department = firm.departments.get(key);
      const context = { isLast: key === chart.at(-1).key, nameOf, about: section.dataset.about };
      section.classList.toggle("at-work", progress.isActive && callsUnderWay(department).length > 0);
      section.classList.toggle("checked", department.requests.some(({ by }) => by === CODE));
      setText(section.querySelector(".spent"), dollars(department.progress.cost));
      patch(section.querySelector(".captions"), captionsOf(department, context));
    }
    log.draw();
  }

  return {
    reset() {
      [firm, progress, isDrawn] = [new Firm(chart), new Progress(), false];
      log.reset();
    },
    take(event) {
      progress.take(event);
      firm.take(event);
      log.take(event, progress.workedMs(Date.parse(event.time)));
      isDrawn = false;
    },
    draw(clock) {
      if (!isDrawn) drawWhatEventsChange();
      isDrawn = true;
      for (const [key, section] of sections) {
        setText(section.querySelector(".timer"), minutesAndSeconds(busyMs(firm.departments.get(key), clock.now)));
      }
      wires.draw(firm, clock);
    },
  };
}

// Clockwise from the lower left, so that the last of one ring is next to the first of the next.
function seatInRing(section) {
  return [...section.querySelectorAll("[data-agent]")].map((seat, place, all) => {
    const turn = (place + 0.5) / all.length - 0.5;
    seat.style.setProperty("--angle", `${turn}turn`);
    seat.classList.toggle("upper", Math.abs(turn) < 0.25);
    return { key: seat.dataset.agent, redoneOnBounce: "redoneOnBounce" in seat.dataset };
  });
}

function drawSeat(seat, agent, state) {
  const words = seat.classList.contains("adversary") ? ADVERSARY_STATES : BUILDER_STATES;
  const link = seat.querySelector("a");
  seat.dataset.state = state;
  setText(seat.querySelector(".state"), words[state] + (state === "finished" && agent.version > 1 ? ` · v${agent.version}` : ""));
  if (agent.version) link.href = link.dataset.address;
  else link.removeAttribute("href");
}
