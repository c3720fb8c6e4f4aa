// A seat's card: who it is, and what it is saying or last said.

import { html, svg } from "../stage/elements.js";
import { count } from "../stage/words.js";
import { readDraft } from "./drafts.js";
import { change, colourOf, confidenceOf, dial, marked } from "./parts.js";

export function card(debate, seat) {
  const [activity, speeches] = [debate.activityOf(seat), [...seat.speeches.values()]];
  const confidence = confidenceOf(debate, seat);
  const entered = speeches.find((speech) => speech.step && !speech.raw);
  const classes = ["card", colourOf(seat.key), activity, seat.argues ? "" : "officer"];
  return html(
    "li",
    { class: classes.filter(Boolean).join(" "), "data-seat": seat.key },
    html(
      "header",
      {},
      svg("svg", { viewBox: "-32 -32 64 64", "aria-hidden": "true" }, dial(seat, confidence)),
      html(
        "h2",
        { class: "seat", dir: "auto" },
        html("a", { href: `#${entered?.step ?? "transcript"}` }, seat.name),
      ),
      html("span", { class: "unseen" }, confidence !== null && `Confidence ${confidence}`),
      change(seat.change, "its round before"),
      html("span", { class: "doing" }, doing(debate, seat, activity, speeches)),
    ),
    html(
      "div",
      { class: "said" },
      speeches.length ? speeches.map((each) => speech(debate, each)) : silence(seat, activity),
    ),
  );
}

function doing(debate, seat, activity, speeches) {
  if (activity) return activity === "speaking" ? "Speaking" : "Thinking";
  if (speeches.some(({ absence }) => absence)) return "Absent";
  if (speeches.some(({ raw }) => raw)) return debate.progress.isActive ? "Draft" : "Unfinished";
  if (!seat.target) return "";
  return [
    html("span", { class: "verb" }, "challenges "),
    html("bdi", { class: `seat ${colourOf(seat.target.key)}` }, seat.target.name),
  ];
}

function speech(debate, { step, raw, absence, ...turn }) {
  if (absence) return html("p", { class: "speech muted", dir: "auto" }, absence);
  const { position, reasoning, challenge, notes = [] } = raw === undefined ? turn : readDraft(raw);
  const shown = raw === undefined ? marked : (text) => text; // a draft's figures have not been checked
  const rest = [reasoning, challenge].filter(Boolean).join(" ") || notes.map(noted).join(" ");
  const state = raw === undefined ? "" : debate.progress.inFlight.has(step) ? " draft arriving" : " draft";
  return html(
    "div",
    { class: `speech${state}` },
    html("p", { class: "position", dir: "auto" }, shown(position)),
    html("div", { class: "rest" }, html("p", { dir: "auto" }, shown(rest))),
  );
}

function noted({ label, text }) {
  return `${label}: ${text}`;
}

function silence(seat, activity) {
  if (seat.flags.length) {
    const position = `Raised ${count(seat.flags.length, "flag")}.`;
    return speech(null, { position, reasoning: seat.flags[0].text });
  }
  if (activity) return html("div", { class: "pondering" }, html("span"), html("span"));
  return html("p", { class: "speech muted" }, seat.argues ? "Yet to speak" : "Listening");
}
