// @ts-check
// Shows the selected change, and answers the mouse and the keyboard.

/** What the person has picked. `lane` and `gates` are the what-if. */
const picked = {
  spec: "",
  search: "",
  lane: "",
  /** @type {string[]} */
  gates: [],
};

/** @type {Reading | null} null unless the selected change has a lane */
let reading = null;

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));
/** @type {(selector: string, within?: ParentNode) => HTMLElement} */
const one = (selector, within) => all(selector, within)[0];
const searchBox = () => /** @type {HTMLInputElement | null} */ (document.getElementById("search"));
const listed = () => all("li:not([hidden]) > .spec");
const remember = () => history.replaceState(picked, "");

/** Shows the picked spec, or else the current one, or else the most urgent. */
function showSpec() {
  const row = document.getElementById(picked.spec) ?? one(".spec[data-here]") ?? one(".spec");
  if (!row) return;
  picked.spec = row.id;
  one(".spec[aria-current]")?.removeAttribute("aria-current");
  row.setAttribute("aria-current", "true");
  const content = document.importNode(/** @type {HTMLTemplateElement} */ (row.nextElementSibling).content, true);
  reading = JSON.parse(one("script", content).textContent ?? "");
  for (const part of all("[data-for]", content)) one(`[data-slot="${part.dataset.for}"]`).replaceChildren(part);
}

function filterSpecs() {
  const words = picked.search.toLowerCase().split(/\s+/);
  const rows = all(".spec");
  for (const row of rows) {
    const text = `${row.textContent} ${row.dataset.words}`.toLowerCase();
    row.parentElement?.toggleAttribute("hidden", !words.every((word) => text.includes(word)));
    row.tabIndex = -1;
  }
  const shown = listed();
  // The list is one tab stop; the arrow keys move within it.
  const entry = shown.find((row) => row.id === picked.spec) ?? shown[0];
  if (entry) entry.tabIndex = 0;
  if (rows.length) one("#count").textContent = shown.length < rows.length ? `${shown.length} of ${rows.length}` : `${rows.length}`;
}

/** Scrolls the list, and not the page, until the selected change is in it. */
function revealSelected() {
  const row = one(".spec[aria-current]");
  if (row?.offsetParent) one("#specs").scrollTop += distanceOutside(row);
}

/** @param {HTMLElement} row */
function distanceOutside(row) {
  const [own, list] = [row, one("#specs")].map((element) => element.getBoundingClientRect());
  return Math.min(0, own.top - list.top) || Math.max(0, own.bottom - list.bottom);
}

/** @param {boolean} animate */
function draw(animate) {
  for (const section of all("#pipeline, #gates")) section.hidden = !reading;
  if (!reading) Object.assign(picked, { lane: "", gates: [] });
  const way = reading && route(reading);
  one("#board").toggleAttribute("data-what-if", Boolean(way?.outcome));
  one("#board").toggleAttribute("data-alarm", Boolean(way?.alarm));
  one("#what-if").hidden = !way?.outcome;
  if (reading && way) drawRoute(reading, way, animate);
  remember();
}

/** @param {boolean} animate */
function showAll(animate) {
  const box = searchBox();
  if (box) box.value = picked.search;
  showSpec();
  filterSpecs();
  revealSelected();
  draw(animate);
}

/**
 * Puts a newer board in place, and keeps the selection, the focus, what is unfolded and every scroll position.
 * @param {string} html
 */
function update(html) {
  const before = JSON.stringify(reading);
  const focused = document.activeElement?.id ?? "";
  const { selectionStart = 0, selectionEnd = 0 } = searchBox() ?? {};
  const scrolled = all("#specs, #outside").map(({ id, scrollTop }) => ({ id, scrollTop }));
  const unfolded = all("details[open]").map(({ id }) => id);
  const { scrollX, scrollY } = window;
  const selected = one(".spec[aria-current]");
  const wasInSight = !selected || Math.abs(distanceOutside(selected)) < 1;
  one("#board").innerHTML = html;
  for (const id of unfolded) document.getElementById(id)?.toggleAttribute("open");
  showAll(false);
  if (JSON.stringify(reading) !== before) draw(true);
  searchBox()?.setSelectionRange(selectionStart, selectionEnd);
  document.getElementById(focused)?.focus({ preventScroll: true });
  for (const { id, scrollTop } of scrolled) document.getElementById(id)?.scrollTo(0, scrollTop);
  if (wasInSight) revealSelected();
  window.scrollTo(scrollX, scrollY);
}

/** @param {HTMLElement} button */
async function copy(button) {
  const line = one("code", button.parentElement ?? document);
  try {
    await navigator.clipboard.writeText(line.textContent ?? "");
    button.textContent = "Copied";
  } catch {
    getSelection()?.selectAllChildren(line);
    button.textContent = "Selected";
  }
  one("#spoken").textContent = button.textContent;
  setTimeout(() => button.replaceChildren("Copy"), 2000);
}

function leaveWhatIf() {
  const opener = document.getElementById(picked.gates[0] ?? `lane:${picked.lane}`);
  if (document.activeElement?.id === "leave") opener?.focus({ preventScroll: true });
  Object.assign(picked, { lane: "", gates: [] });
  draw(true);
}

/** @param {MouseEvent} event */
function onClick({ target }) {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  if (button.matches(".copy")) copy(button);
  else if (button.matches("#leave")) leaveWhatIf();
  else if (button.matches("#waiting")) {
    Object.assign(picked, { spec: one(".spec").id, search: "", lane: "", gates: [] });
    showAll(true);
    one(".spec").focus();
  } else if (button.matches(".spec")) {
    Object.assign(picked, { spec: button.id, lane: "", gates: [] });
    showAll(true);
  } else {
    const on = button.ariaPressed !== "true";
    if (button.matches(".gate")) picked.gates = on ? [...picked.gates, button.id] : picked.gates.filter((id) => id !== button.id);
    else picked.lane = on ? (button.parentElement?.dataset.lane ?? "") : "";
    draw(true);
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const box = searchBox();
  const rows = listed();
  const at = rows.indexOf(/** @type {HTMLElement} */ (event.target));
  const searching = event.target === box;
  if (event.key === "/" && !searching) box?.focus();
  else if (event.key === "Escape" && !one("#what-if").hidden) leaveWhatIf();
  else if (event.key === "Enter" && searching) rows[0]?.click();
  else if (event.key === "ArrowDown" && (searching || at >= 0)) rows[at + 1]?.focus();
  else if (event.key === "ArrowUp" && at >= 0) (rows[at - 1] ?? box).focus();
  else return;
  event.preventDefault();
}

if (!answerAsProbe()) {
  document.addEventListener("DOMContentLoaded", () => {
    Object.assign(picked, history.state);
    showAll(true);
    document.addEventListener("click", onClick);
    document.addEventListener("keydown", onKey);
    document.addEventListener("input", () => {
      picked.search = searchBox()?.value ?? "";
      filterSpecs();
      revealSelected();
      remember();
    });
    follow(update);
  });
}
