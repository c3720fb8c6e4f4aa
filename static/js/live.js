// Follows a run over its socket, and after a break carries on from the last event that it saw.

import { parse, patchRegion } from "./patch.js";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000; // a restarted server is back in about this long
const FAILURES_BEFORE_OFFLINE = 5;

const indicator = document.getElementById("connection");
let after = Number(indicator.dataset.after);
let failures = 0;
let isDone = "done" in indicator.dataset; // any other end can be resumed, perhaps by a colleague

function say(words, tone) {
  indicator.textContent = words;
  indicator.className = words && `status ${tone}`;
}

// A field follows its HTML until it is written to, and the socket's HTML lacks what a refused form held.
for (const field of document.querySelectorAll("#floor :is(textarea, input)")) {
  const property = field.type === "radio" ? "checked" : "value";
  field[property] = field[property];
}

function connect() {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}${indicator.dataset.page}after/${after}/`);
  socket.onopen = () => {
    failures = 0;
    say("Connected", "good");
  };
  socket.onmessage = ({ data }) => {
    const { last, regions, done } = JSON.parse(data);
    regions.forEach((html) => patchRegion(parse(html).body.firstElementChild));
    after = last;
    isDone = done;
    if (isDone) socket.close();
  };
  socket.onclose = () => {
    if (isDone) return say("");
    if (failures < FAILURES_BEFORE_OFFLINE) say("Reconnecting", "waiting");
    else say("Offline", "bad");
    setTimeout(connect, Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS));
  };
}

if (!isDone) connect();
