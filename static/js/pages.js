import { parse } from "./patch.js";

// Another page of the app, parsed. Null if it lacks `id`, as after signing out, or if the server is away.
export async function fetchPage(address, id) {
  const html = await fetch(address).then((response) => response.text(), () => "");
  const page = parse(html);
  return page.getElementById(id) && page;
}

// A click that asks for a new tab or window is left to the browser.
export function isPlainClick(event) {
  return !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
}

// Calls that come while `work` is under way become one more, afterwards, with the latest arguments.
export function oneAtATime(work) {
  let next = null;
  let isBusy = false;
  return async (...args) => {
    next = args;
    if (isBusy) return;
    isBusy = true;
    try {
      while (next) {
        [args, next] = [next, null];
        await work(...args);
      }
    } finally {
      isBusy = false;
    }
  };
}
