// The builder and the first-run guide. As with console.js, each works without this file.

// data-sheet: a dialog that the server drew open becomes modal. Closing it leaves the page at the address given.
for (const sheet of document.querySelectorAll("[data-sheet]")) {
  sheet.removeAttribute("open");
  sheet.showModal();
  (sheet.querySelector("[aria-invalid=true]") ?? sheet.querySelector(".input"))?.focus();
  sheet.addEventListener("close", () => history.replaceState(null, "", sheet.dataset.sheet));
}

// data-search: the element with that id follows the form as it is typed. If that fails, the form is sent as a page.
for (const form of document.querySelectorAll("[data-search]")) {
  let latest;
  form.addEventListener("input", async () => {
    latest?.abort();
    const { signal } = (latest = new AbortController());
    const results = () => document.getElementById(form.dataset.search);
    results().ariaBusy = "true";
    await new Promise((resume) => setTimeout(resume, 150));
    try {
      const address = `${form.action}?${new URLSearchParams(new FormData(form))}`;
      const reply = await fetch(address, { signal, headers: { "Sluice-Part": form.dataset.search } });
      const newer = new DOMParser().parseFromString(await reply.text(), "text/html").getElementById(form.dataset.search);
      if (newer) results().replaceWith(newer);
      else form.submit();
    } catch {
      if (!signal.aborted) form.submit();
    }
  });
}

// data-awaits: the form is sent once the sign-in at that URL has ended, unless its dialog was closed first.
document.querySelectorAll("[data-awaits]").forEach(async (form) => {
  for (let ended = false; form.checkVisibility(); ) {
    if (ended) return form.requestSubmit();
    await new Promise((resume) => setTimeout(resume, 1000));
    const { status } = await fetch(form.dataset.awaits).then((reply) => reply.json()).catch(() => ({}));
    ended = ["succeeded", "failed", "expired"].includes(status);
  }
});

// data-tick-all: one box stands for those of its group.
for (const all of document.querySelectorAll("[data-tick-all]")) {
  const group = all.closest("[data-group]");
  const boxes = [...group.querySelectorAll(".checklist input")];
  const follow = () => {
    all.checked = boxes.every((box) => box.checked);
    all.indeterminate = !all.checked && boxes.some((box) => box.checked);
  };
  all.addEventListener("change", () => boxes.forEach((box) => (box.checked = all.checked)));
  group.addEventListener("change", follow);
  follow();
}

// data-in-view: what has just been added or answered may be below the fold.
document.querySelector("[data-in-view]")?.scrollIntoView({ block: "nearest" });
