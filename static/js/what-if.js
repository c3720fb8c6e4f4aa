// Tries a value without leaving the document. The address holds the values, as it does without scripts.

import { refreshPanel } from "./chains.js";
import { fetchPage, isPlainClick } from "./pages.js";
import { patchRegion } from "./patch.js";

const REGIONS = ["tabs", "cover", "tools", "report", "outcome"];
let requests = 0;
let shown = location.search;

// Resolves to what was wrong with the values, if anything.
async function show(query, { remember }) {
  const request = ++requests;
  const page = await fetchPage(location.pathname + query, "report");
  if (request !== requests) return "";
  if (!page) return "Obelus did not answer. Reload the page and try again.";
  const fault = page.getElementById("fault");
  if (fault) return fault.textContent;
  const accepted = page.querySelector("[data-query]")?.dataset.query ?? "";
  if (remember && accepted !== shown) history.pushState(null, "", location.pathname + accepted);
  shown = location.search;
  REGIONS.forEach((id) => patchRegion(page.getElementById(id)));
  await refreshPanel();
  return "";
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches(".what-if")) return;
  event.preventDefault();
  const fault = await show(`?${new URLSearchParams(new FormData(form))}`, { remember: true });
  form.querySelector("output").textContent = fault;
});

document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-reset]") || !isPlainClick(event)) return;
  event.preventDefault();
  show("", { remember: true });
});

addEventListener("popstate", () => location.search !== shown && show(location.search, { remember: false }));
