// Tries a value without leaving the document. The address holds the values, as it does without scripts.

import { refreshPanel } from "./chains.js";
import { fetchPage, isPlainClick, oneAtATime } from "./pages.js";
import { patchRegion } from "./patch.js";

const REGIONS = ["tabs", "cover", "tools", "report", "outcome"];
let shown = location.search;
let slid = null; // the slider that made the newest entry in the history: its further moves replace that one

// `remember` puts the accepted values in the history, and `form` is where a fault is shown.
const show = oneAtATime(async (query, remember, form) => {
  const page = await fetchPage(location.pathname + query, "report");
  const fault = page ? page.getElementById("fault")?.textContent : "Obelus did not answer. Try again.";
  if (!fault) {
    const accepted = page.querySelector("[data-query]")?.dataset.query ?? "";
    if (accepted !== shown) remember(location.pathname + accepted);
    shown = location.search;
    const top = form?.getBoundingClientRect().top;
    REGIONS.forEach((id) => patchRegion(page.getElementById(id)));
    if (form?.closest("#report")) scrollBy(0, form.getBoundingClientRect().top - top);
    await refreshPanel();
  }
  if (form) form.querySelector("output").textContent = fault ?? "";
});

function rememberFrom(slider) {
  return (address) => {
    history[slider && slider === slid ? "replaceState" : "pushState"](null, "", address);
    slid = slider;
  };
}

function send(form, slider = null) {
  show(`?${new URLSearchParams(new FormData(form))}`, rememberFrom(slider), form);
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches(".what-if")) return;
  event.preventDefault();
  send(event.target);
});

document.addEventListener("input", ({ target: slider }) => {
  if (!slider.matches(".what-if [type=range]")) return;
  slider.form.querySelector(".amount input").value = slider.value;
  send(slider.form, slider);
});

document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-reset]") || !isPlainClick(event)) return;
  event.preventDefault();
  show("", rememberFrom(null));
});

addEventListener("popstate", () => {
  slid = null;
  if (document.activeElement.type === "range") document.activeElement.blur(); // or a slider would stay where it was left
  if (location.search !== shown) show(location.search, () => {});
});
