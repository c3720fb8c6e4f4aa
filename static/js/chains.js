// Opens a figure's chain beside the page instead of in place of it.

import { fetchPage, isPlainClick } from "./pages.js";
import { patch } from "./patch.js";

const panel = document.getElementById("panel");
const body = document.getElementById("panel-body");
const back = panel.querySelector("[data-back]");
let trail = []; // the paths of the chains opened, the one in view last
let opener = null;
let requests = 0;

// The end of the trail, at the values in the address. An answer that a later click overtook is dropped.
async function load(show) {
  const request = ++requests;
  const address = trail.at(-1) + location.search;
  const page = await fetchPage(address, "chain");
  if (request !== requests) return;
  if (page) show(page.getElementById("chain"));
  else location.assign(address);
}

// The page may reflow around the panel. The figure that was clicked stays at the same height.
function setPanel({ hidden }) {
  const before = opener.getBoundingClientRect().top;
  panel.hidden = hidden;
  scrollBy(0, opener.getBoundingClientRect().top - before);
}

function follow(newTrail) {
  trail = newTrail;
  load((chain) => {
    body.replaceChildren(chain);
    back.hidden = trail.length < 2;
    setPanel({ hidden: false });
    panel.scrollTop = 0;
    panel.focus({ preventScroll: true });
  });
}

function close() {
  requests++;
  setPanel({ hidden: true });
  body.replaceChildren();
  opener.focus({ preventScroll: true });
}

export async function refreshPanel() {
  if (!panel.hidden) await load((chain) => patch(body.firstElementChild, chain));
}

const isChainPage = Boolean(document.getElementById("chain"));

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-figure]");
  if (!link || isChainPage || !isPlainClick(event)) return;
  event.preventDefault();
  if (!panel.contains(link)) {
    opener = link;
    follow([link.pathname]);
  } else if (link.pathname !== trail.at(-1)) {
    follow([...trail, link.pathname]);
  }
});
back.addEventListener("click", () => follow(trail.slice(0, -1)));
panel.querySelector("[data-close]").addEventListener("click", close);
document.addEventListener("keydown", (event) => event.key === "Escape" && !panel.hidden && close());
