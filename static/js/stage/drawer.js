// The transcript, in a drawer beside the canvas. Without scripts it is simply part of the page.

const drawer = document.getElementById("drawer");
const button = document.getElementById("open-drawer");
let opener = button;

function setOpen(isOpen) {
  drawer.classList.toggle("open", isOpen);
  button.setAttribute("aria-expanded", isOpen);
  (isOpen ? drawer : opener.isConnected ? opener : button).focus({ preventScroll: true });
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!drawer.contains(target)) return false;
  setOpen(true);
  drawer.querySelector(".sought")?.classList.remove("sought");
  target.classList.add("sought");
  target.scrollIntoView();
  target.querySelector("textarea")?.focus();
  return true;
}

if (drawer) {
  button.onclick = () => {
    opener = button;
    setOpen(!drawer.classList.contains("open"));
  };
  drawer.querySelector("[data-close]").onclick = () => setOpen(false);
  document.addEventListener("click", (event) => {
    const link = event.target.closest("#frame a[href^='#']");
    if (!link || !reveal(link.hash)) return;
    opener = link;
    event.preventDefault();
  });
  // On the way down, to see whether a figure's chain is open before the same key closes it.
  const closeOnEscape = ({ key }) => {
    if (key === "Escape" && drawer.classList.contains("open") && document.getElementById("panel").hidden)
      setOpen(false);
  };
  document.addEventListener("keydown", closeOnEscape, true);
  addEventListener("hashchange", () => reveal(location.hash));
  reveal(drawer.querySelector("#floor .error:not(:empty)") ? "#floor" : location.hash);
}

// A scene that hides the turns which a replay has not reached.
export function transcriptSoFar() {
  let [reached, isDrawn] = [new Set(), false];
  return {
    reset: () => ([reached, isDrawn] = [new Set(), false]),
    take({ kind, data }) {
      if (!["turn", "absent", "flag", "remark"].includes(kind)) return;
      reached.add(data.step ?? kind);
      isDrawn = false;
    },
    draw() {
      if (isDrawn || !drawer) return;
      isDrawn = true;
      for (const part of drawer.querySelectorAll("[data-after]"))
        part.hidden = !reached.has(part.dataset.after);
    },
  };
}
