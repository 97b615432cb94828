// While the next page is on its way, the root has data-loading, and the button that asked for it has data-pressed.

const root = document.documentElement;
let giveUp;

function begin() {
  root.toggleAttribute("data-loading", true);
  // No event tells of a load that was stopped, or that turned out to be a download.
  clearTimeout(giveUp);
  giveUp = setTimeout(end, 15_000);
}

function end() {
  root.removeAttribute("data-loading");
}

// These listen on the window, so that they come after whatever may keep the person on this page.
addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
  const staysHere = link.target || link.hasAttribute("download") || link.getAttribute("href").startsWith("#");
  if (!staysHere && link.origin === location.origin && !link.pathname.startsWith("/api/")) begin();
});

addEventListener("submit", (event) => {
  if (!event.defaultPrevented && !event.target.getAttribute("target") && !event.submitter?.formTarget) begin();
});

addEventListener("submit", ({ target, submitter }) => {
  if (target.hasAttribute("aria-busy")) return;
  for (const button of target.querySelectorAll("[data-pressed]")) button.removeAttribute("data-pressed");
  submitter?.toggleAttribute("data-pressed", true);
}, { capture: true });

addEventListener("pageshow", (event) => event.persisted && end());
