// Fills a document in as its sections are written. The socket only says when to ask for the page again.

import { fetchPage, oneAtATime } from "./pages.js";
import { patchRegion } from "./patch.js";
import { Feed } from "./stage/feed.js";

const CHANGED_BY = ["proof", "published", "status"];
const REGIONS = ["tabs", "cover", "rail", "report"];
const RETRY_MS = 2000;

const { page: runPage, seq } = document.getElementById("writing").dataset;

const refresh = oneAtATime(async () => {
  const page = await fetchPage(location.pathname, "main");
  if (!page) return setTimeout(refresh, RETRY_MS);
  if (!page.getElementById("writing")) feed.close();
  document.title = page.title;
  REGIONS.forEach((id) => patchRegion(page.getElementById(id)));
  document.dispatchEvent(new Event("sections"));
});

const feed = new Feed(runPage, ({ events }) => {
  if (events.some((event) => event.seq > Number(seq) && CHANGED_BY.includes(event.kind))) refresh();
});
