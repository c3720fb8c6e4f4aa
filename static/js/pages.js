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
