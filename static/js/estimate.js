// Asks for a new estimate whenever a choice or the brief's length changes. The brief itself is not sent.

import { fetchPage } from "./pages.js";
import { patchRegion } from "./patch.js";

const PAUSE_MS = 200;
const CHOICES = "[name=format], [name=seats], [name^=model-], [type=radio], [type=checkbox]";

const outlook = document.getElementById("outlook");
const form = outlook.closest("form");
let waiting;
let asked = null;

function choices() {
  const names = new Set([...form.querySelectorAll(CHOICES)].map(({ name }) => name));
  const query = new URLSearchParams([...new FormData(form)].filter(([name, value]) => names.has(name) && value));
  query.set("characters", form.elements.text?.value.length ?? outlook.dataset.characters);
  return query.toString();
}

function showUsualModels() {
  for (const [seat, model] of Object.entries(JSON.parse(outlook.dataset.models || "{}"))) {
    form.elements[`model-${seat}`].placeholder = model;
  }
}

async function update() {
  const query = choices();
  if (query === asked) return;
  asked = query;
  outlook.setAttribute("aria-busy", "true"); // and so it stays, visibly out of date, if the server is away
  const page = await fetchPage(`${outlook.dataset.address}?${query}`, "outlook");
  if (query !== asked) return;
  if (!page) return void (asked = null);
  patchRegion(page.getElementById("outlook"));
  showUsualModels();
}

// A model's name is judged once it is whole, and not at each letter.
for (const kind of ["input", "change"]) {
  form.addEventListener(kind, ({ target }) => {
    if (kind === "input" && target.name.startsWith("model-")) return;
    clearTimeout(waiting);
    waiting = setTimeout(update, PAUSE_MS);
  });
}
showUsualModels();
