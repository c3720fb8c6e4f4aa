// A run's page: plays its log from the start, and then as it is written.

import "./stage/drawer.js";
import { Feed } from "./stage/feed.js";
import { Frame } from "./stage/frame.js";
import { Player, sceneOnStage } from "./stage/player.js";
import { Regions } from "./stage/regions.js";

const FRESH_MS = 1500; // an older event was missed rather than just made, and is shown without motion

const frame = new Frame();
const { page, lastSeq } = frame.root.dataset;
const regions = new Regions(page, Number(lastSeq));
const stallNotice = document.getElementById("stalled");
let serverAheadMs = 0;
let isCatchingUp = true;

const player = new Player([frame, ...(await sceneOnStage())], () => {
  const { isHeard, progress } = frame;
  const animate = isHeard && !isCatchingUp;
  isCatchingUp = false;
  // Every clock stops at the last sign of life while nobody can say that the run is working.
  const now = isHeard ? Date.now() + serverAheadMs : progress.lastSign;
  return { now, animate, moving: progress.isActive };
});

const feed = new Feed(page, hear, (line) => {
  if (line !== "connected" && line !== "") frame.isHeard = false;
});

function hear({ events, more, now, stalled }) {
  serverAheadMs = now - Date.now();
  for (const event of events) {
    player.take(event);
    regions.take(event);
  }
  isCatchingUp ||= events.length > 0 && now - Date.parse(events[0].time) > FRESH_MS;
  stallNotice.hidden = !stalled;
  frame.isHeard = !stalled;
  if (more) return;
  if (events.length || isCatchingUp) player.wake();
  regions.refresh();
  if (frame.progress.status === "done") feed.close(); // any other end can be resumed, perhaps by a colleague
}
