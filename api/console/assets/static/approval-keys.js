// The keys of the inbox and of a call's own page. The selected card is the one with the focus, and a key stands for the
// control that has it in data-key. A decision's key only goes to its button, so that stray typing decides nothing.

const root = document.documentElement;
const cards = () => [...document.querySelectorAll(".approval")];
const waiting = () => cards().filter((card) => !("finished" in card.dataset));
const selected = () => document.activeElement.closest(".approval");

function select(card) {
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: card.offsetHeight > innerHeight ? "start" : "nearest" });
}

function selectInView() {
  select(waiting().find((card) => card.getBoundingClientRect().bottom > 0) ?? waiting().at(-1));
}

function move(step) {
  if (!selected()) return selectInView();
  const order = step > 0 ? cards() : cards().reverse();
  select(order.slice(order.indexOf(selected()) + 1).find((card) => waiting().includes(card)));
}

function unfold(card) {
  const folds = [...card.querySelectorAll(".fold")];
  const open = folds.some((fold) => !fold.open);
  for (const fold of folds) fold.open = open;
}

function use(control) {
  if (control.matches("textarea, [type=submit]")) control.focus();
  else control.click();
}

// press reports whether the key has a meaning here.
function press(key) {
  const card = selected() ?? (document.getElementById("inbox") ? null : cards()[0]);
  const controls = [...document.querySelectorAll(`[data-key="${CSS.escape(key)}"]`)];
  const control = controls.find((control) => control.offsetParent && [card, null].includes(control.closest(".approval")));
  if (key === "j" || key === "k") move(key === "j" ? 1 : -1);
  else if (key === "e" && card) unfold(card);
  else if (control) use(control);
  else if (!card && controls.some((control) => control.closest(".approval"))) selectInView();
  else return false;
  return true;
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || document.querySelector("dialog[open]")) return;
  if (event.key === "Escape") return selected()?.focus({ preventScroll: true });
  if (!keysOn.checked || event.key?.length !== 1 || event.target.matches("textarea, select, input:not([type=checkbox])")) return;
  // Shift alone tells "a" from "A": Caps Lock must not turn one call into all those ticked.
  if (press(event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase())) event.preventDefault();
});

// Someone who dictates can press single letters by speaking, so the keys can be turned off.
const keysOn = document.getElementById("keys-on");
keysOn.checked = !document.cookie.split("; ").includes("sluice_keys=off");
root.toggleAttribute("data-keys", keysOn.checked);
keysOn.addEventListener("change", () => {
  document.cookie = `sluice_keys=${keysOn.checked ? "on" : "off"}; path=/; max-age=31536000; samesite=lax`;
  root.toggleAttribute("data-keys", keysOn.checked);
});
