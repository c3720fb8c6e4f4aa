// What stands under a ring, in type that the back of a room can read.

import { html } from "../stage/elements.js";
import { retryOf } from "./firm.js";

// Work sent back stays there for good, newest first. Until there is any, it is the department's latest word.
export function captionsOf(department, context) {
  const latest = department.requests
    .toReversed()
    .filter((request, _, all) => request === all.find(({ target }) => target === request.target));
  return html("div", { class: "captions" }, latest.length ? latest.map(sentBack) : latestWord(department, context));
}

function latestWord({ handoff, gist, standing }, { isLast, nameOf, about }) {
  // The Reviewer may approve what code does not, so its words wait for the package's standing.
  if (standing === "held") return caption("refused", "Delivered held", "Findings were left for a person to decide.");
  if (handoff && (!isLast || standing)) return caption("", isLast ? "Verdict" : "Handed on", handoff.summary);
  return gist ? caption("", nameOf(gist.agent), gist.text) : caption("ahead", "Its job", about);
}

function sentBack(request) {
  const { title, objections, granted } = request;
  const { quote, reason } = objections.at(-1); // an adversary's follow those of code
  const heading = [html("span", {}, title), " ", html("span", { class: "retry" }, retryOf(request))];
  const findings = objections.length > 1 && `One of ${objections.length} findings`;
  return caption(granted ? "granted" : "refused", heading, reason, quote, findings);
}

function caption(tone, heading, text, quote, note) {
  return html(
    "div",
    { class: `caption ${tone}` },
    html("h3", {}, heading),
    quote && html("p", { class: "quoted", dir: "auto" }, `“${quote}”`),
    html("p", { class: "said", dir: "auto" }, text),
    note && html("p", { class: "more" }, note),
  );
}
