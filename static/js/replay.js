// A replay: the same player and scenes as the live page, fed from a timeline that a person controls.

import { transcriptSoFar } from "./stage/drawer.js";
import { html, setText } from "./stage/elements.js";
import { Feed } from "./stage/feed.js";
import { Frame } from "./stage/frame.js";
import { Player, sceneOnStage } from "./stage/player.js";
import { Timeline } from "./stage/timeline.js";
import { minutesAndSeconds } from "./stage/words.js";

const COMFORTABLE_MS = 150_000; // a replay starts at the slowest speed, from real time up, that fits in this
const LONGEST_FRAME_MS = 250; // a tab that was out of sight carries on from where it was
const KEY_STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };
const STEPS = 50; // presses of an arrow key from end to end

const [play, scrubber, speed, position, status, reason] = [
  "play",
  "scrubber",
  "speed",
  "position",
  "replayed-status",
  "replayed-reason",
].map((id) => document.getElementById(id));
const doneAs = document.getElementById("done-as")?.content.firstElementChild; // a held package is not "Done"
const frame = new Frame();
const [events, scenes] = await Promise.all([wholeLog(), sceneOnStage()]);
const timeline = new Timeline(events);
const player = new Player([frame, transcriptSoFar(), ...scenes], tick);
let [place, taken, isPlaying, hasJumped, tickedAt] = [0, 0, false, true, 0];

function wholeLog() {
  return new Promise((resolve) => {
    const log = [];
    const feed = new Feed(frame.root.dataset.page, ({ events, more }) => {
      log.push(...events);
      if (more) return;
      feed.close();
      resolve(log);
    });
  });
}

function tick() {
  const sinceMs = Math.min(performance.now() - tickedAt, LONGEST_FRAME_MS);
  tickedAt = performance.now();
  if (isPlaying && !hasJumped) place = Math.min(place + sinceMs * speed.value, timeline.length);
  const due = timeline.countAt(place);
  if (due < taken) {
    player.reset();
    taken = 0;
  }
  while (taken < due) player.take(events[taken++]);
  if (isPlaying && place === timeline.length) setPlaying(false);
  drawControls();
  const animate = isPlaying && !hasJumped;
  hasJumped = false;
  return { now: timeline.timeAt(place), animate, moving: isPlaying };
}

function drawControls() {
  const { progress } = frame;
  const [at, length] = [place, timeline.length].map(minutesAndSeconds);
  scrubber.value = place;
  scrubber.style.setProperty("--played", `${(100 * place) / timeline.length}%`);
  scrubber.ariaValueText = `${at} of ${length}, ${progress.phase?.name ?? "start"}`;
  setText(position, `${at} / ${length}`);
  const ending = progress.status === "done" ? doneAs : null;
  setText(status, ending?.textContent ?? progress.status[0].toUpperCase() + progress.status.slice(1));
  status.className = ending?.className ?? `status ${progress.status}`;
  setText(reason, progress.reason);
  reason.className = `notice ${progress.status}`;
  reason.hidden = !progress.reason;
}

function setPlaying(playing) {
  isPlaying = playing;
  play.ariaLabel = playing ? "Pause" : "Play";
  play.querySelector("path").setAttribute("d", playing ? "M4 3h2v10H4zM10 3h2v10h-2z" : "M5 3l8 5-8 5z");
  tickedAt = performance.now();
  player.wake();
}

function jumpTo(wanted) {
  place = Math.max(0, Math.min(wanted, timeline.length));
  hasJumped = true;
  player.wake();
}

play.onclick = () => {
  if (place === timeline.length) jumpTo(0);
  setPlaying(!isPlaying);
};
scrubber.oninput = () => jumpTo(Number(scrubber.value));
scrubber.onpointerdown = () => {
  if (!isPlaying) return;
  setPlaying(false);
  addEventListener("pointerup", () => setPlaying(true), { once: true });
};
scrubber.onkeydown = (event) => {
  if (!(event.key in KEY_STEPS)) return;
  event.preventDefault();
  jumpTo(place + (KEY_STEPS[event.key] * timeline.length) / STEPS);
};

events.forEach(({ kind }, index) => {
  if (kind !== "phase") return;
  const mark = document.getElementById("ticks").appendChild(html("span"));
  mark.style.insetInlineStart = `${(100 * timeline.places[index]) / timeline.length}%`;
});
const speeds = [...speed.options].map(({ value }) => value).filter((value) => value >= 1);
speed.value = speeds.find((value) => timeline.length / value <= COMFORTABLE_MS) ?? speeds.at(-1);
scrubber.max = timeline.length;
play.disabled = scrubber.disabled = false;
setPlaying(true);
