// The masthead's search: / or Ctrl-K goes to it, and the search page's own results drop down while typing.

import { fetchPage } from "./pages.js";

const PAUSE_MS = 140; // between keys, before asking
const SHOWN = 6;

const box = document.getElementById("search");
const suggestions = document.getElementById("suggestions");
let waiting;

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.closest("input, textarea, select");
  const isChord = event.ctrlKey || event.metaKey;
  if (!box || !(isChord ? event.key === "k" : event.key === "/" && !isTyping)) return;
  event.preventDefault();
  box.focus();
  box.select();
});

function link(address, words) {
  return Object.assign(document.createElement("a"), { href: address, textContent: words, className: "all" });
}

async function suggest() {
  const query = box.value.trim();
  if (!query) return void (suggestions.hidden = true);
  const address = `${box.form.action}?${new URLSearchParams({ q: query })}`;
  const page = await fetchPage(address, "hits");
  if (query !== box.value.trim()) return; // a later search is on its way
  const hits = [...(page?.querySelectorAll(".hits li") ?? [])];
  hits.slice(SHOWN).forEach((hit) => hit.remove());
  if (!page) suggestions.replaceChildren(link(address, "The server did not answer. Try again"));
  else suggestions.replaceChildren(...page.getElementById("hits").children);
  if (hits.length > SHOWN) suggestions.append(link(address, "All results"));
  document.getElementById("found").textContent = hits.length ? "Results follow. Press the down arrow." : "No results.";
  suggestions.hidden = !box.form.contains(document.activeElement);
}

function move(event) {
  if (event.key === "Escape") {
    const wasOpen = !suggestions.hidden;
    if (wasOpen) event.preventDefault(); // or the browser would also empty the box
    box[wasOpen ? "focus" : "blur"]();
    suggestions.hidden = true;
  }
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || suggestions.hidden) return;
  event.preventDefault();
  const stops = [box, ...suggestions.querySelectorAll("a")];
  stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
}

if (suggestions) {
  box.addEventListener("input", () => {
    clearTimeout(waiting);
    waiting = setTimeout(suggest, PAUSE_MS);
  });
  box.form.addEventListener("keydown", move);
  // Safari gives a clicked link no focus, which would close the list under the pointer.
  suggestions.addEventListener("mousedown", (event) => event.preventDefault());
  box.form.addEventListener("focusout", ({ relatedTarget }) => {
    if (!box.form.contains(relatedTarget)) suggestions.hidden = true;
  });
}
