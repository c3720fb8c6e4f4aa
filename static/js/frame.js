// What every page's frame does: the choice of light or dark, menus that close, and tabs that scroll.

const YEAR_SECONDS = 365 * 24 * 60 * 60;
const root = document.documentElement;

// The server reads the cookie, so that no page is first painted in the other colours.
for (const choice of document.querySelectorAll("input[name=theme]")) {
  if (choice.value === root.dataset.theme) choice.checked = true;
  choice.addEventListener("change", () => {
    root.dataset.theme = choice.value;
    document.cookie = `theme=${choice.value}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  });
}

const openMenus = () => document.querySelectorAll("details.menu[open]");

for (const leaving of ["pointerdown", "focusin"]) {
  document.addEventListener(leaving, ({ target }) => openMenus().forEach((menu) => (menu.open = menu.contains(target))));
}

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  for (const menu of openMenus()) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

const tab = document.querySelector(".tabs [aria-current]");
tab?.parentElement.scrollTo({ left: tab.offsetLeft - (innerWidth - tab.offsetWidth) / 2 });
