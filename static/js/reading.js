// The buttons that copy and print, and showing in the contents which section is being read.

const CONFIRMATION_MS = 2000;

document.addEventListener("click", async ({ target: button }) => {
  if (button.matches("[data-print]")) print();
  if (!button.matches("[data-copy]")) return;
  const text = button.nextElementSibling;
  try {
    await navigator.clipboard.writeText([...text.children].map((p) => p.textContent).join("\n\n"));
    button.textContent = "Copied";
  } catch {
    // Browsers keep the clipboard from a page that is served over plain HTTP to another machine.
    getSelection().selectAllChildren(text);
    button.textContent = "Selected: now copy it";
  }
  setTimeout(() => (button.textContent = "Copy"), CONFIRMATION_MS);
});

const crossingTheUpperFifth = new IntersectionObserver(
  (entries) => {
    const section = entries.findLast((entry) => entry.isIntersecting)?.target;
    if (!section) return;
    for (const link of document.querySelectorAll(".rail nav a")) {
      link.ariaCurrent = link.hash === `#${section.id}` ? "location" : null;
    }
  },
  { rootMargin: "-20% 0px -80% 0px" },
);

function watchSections() {
  document.querySelectorAll("#report > section").forEach((section) => crossingTheUpperFifth.observe(section));
}
watchSections();
document.addEventListener("sections", watchSections);
