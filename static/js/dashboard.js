// Keeps the dashboard current. Its socket sends the regions that have changed, as HTML.

import { parse, patchRegion } from "./patch.js";
import { Feed } from "./stage/feed.js";

// There is no log to catch up on: a new connection begins with the whole dashboard.
class DashboardFeed extends Feed {
  get path() {
    return this.page;
  }
}

new DashboardFeed("/dashboard/", ({ regions }) => {
  regions.forEach((html) => patchRegion(parse(html).body.firstElementChild));
});
