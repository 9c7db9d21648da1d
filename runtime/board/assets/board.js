// @ts-check
// Draws the selected change on the lanes and gates that the page already holds.

/**
 * @typedef {{ level: number, word: string }} Meter
 * @typedef {object} Reading What the repo shows of one change.
 * @property {string} lane
 * @property {Record<string, [state: string, proof: string]>} stages
 * @property {Record<string, string>} tripped
 * @property {boolean} known
 * @property {boolean} waits
 * @property {Meter} meter
 * @typedef {{ lane: string, meter: Meter, stop: boolean, alarm: boolean, outcome: string }} Route
 */

/** What the person has picked. `lane` and `gates` are the what-if. */
const picked = {
  spec: "",
  search: "",
  lane: "",
  /** @type {string[]} */
  gates: [],
};

/** @type {Reading} */
let reading = { lane: "", stages: {}, tripped: {}, known: false, waits: false, meter: { level: 0, word: "unknown" } };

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

/** @returns {Route} where the packet goes, for real or in the what-if. */
function route() {
  const lanes = all(".lane").map((lane) => lane.dataset.lane ?? "");
  const highest = lanes[lanes.length - 1];
  const tried = all(".gate").filter((gate) => picked.gates.includes(gate.id));
  /** @param {string} mode */
  const named = (mode) => tried.flatMap(({ dataset }) => (dataset.mode === mode ? dataset.gate : [])).join(", ");
  if (named("block")) {
    const outcome = `▲ Alarm: ${named("block")} forces the ${highest} lane. The change stops at ESCALATIONS.md until a person decides.`;
    return { lane: highest, meter: { level: 10, word: "hard gate" }, stop: true, alarm: true, outcome };
  }
  const soft = named("warn") && `${named("warn")} only warns here.`;
  const off = named("off") && `${named("off")} is off here.`;
  if (picked.lane) {
    const rank = lanes.indexOf(picked.lane);
    const alarm = picked.lane === highest;
    const meter = { level: 1 + 4 * rank, word: ["low", "moderate", "high"][rank] };
    const stages = all(`[data-lane="${picked.lane}"] .stage:not([data-stage="stop"])`).length;
    const outcome = `${alarm ? "▲ Alarm: the" : "The"} ${picked.lane} lane takes a change through ${stages} stages. ${soft} ${off}`;
    return { lane: picked.lane, meter, stop: false, alarm, outcome };
  }
  const outcome = tried.length ? `${soft} ${off} The change keeps its lane.` : "";
  return { lane: reading.lane || (reading.waits ? highest : ""), meter: reading.meter, stop: reading.waits, alarm: reading.waits, outcome };
}

/** @param {boolean} animate */
function draw(animate) {
  const way = route();
  one("#board").toggleAttribute("data-what-if", way.outcome !== "");
  one("#board").toggleAttribute("data-alarm", way.alarm);
  one("#what-if").hidden = !way.outcome;
  one("#outcome").textContent = way.outcome;
  const meter = one("#meter");
  one("#board").style.setProperty("--level", `${way.meter.level}`);
  meter.ariaValueNow = `${way.meter.level}`;
  meter.ariaValueText = way.meter.word;
  one("#risk").textContent = way.meter.word;
  drawGates();
  const stages = drawLanes(way);
  const end = stages[stages.length - 1];
  const position = end
    ? `${way.stop ? "Stopped at" : "At"} ${one(".name", end).textContent}, in the ${way.lane} lane: ${one(".proof", end).textContent}.`
    : "No lane is declared, so the position is unknown.";
  one("#position").textContent = position;
  one("#spoken").textContent = way.outcome ? `What-if. ${way.outcome}` : position;
  placePacket(stages, animate);
  remember();
}

function drawGates() {
  for (const gate of all(".gate")) {
    const tried = picked.gates.includes(gate.id);
    const hit = new Map(Object.entries(reading.tripped)).get(gate.dataset.gate ?? "");
    const state = gate.dataset.mode === "off" ? "off" : (hit ?? (reading.known ? "clear" : "unknown"));
    gate.ariaPressed = `${tried}`;
    gate.dataset.state = tried ? "what-if" : state;
    one(".chip", gate).textContent = gate.dataset.state;
  }
}

/**
 * @param {Route} way
 * @returns {HTMLElement[]} the stages that the packet passes, in order.
 */
function drawLanes(way) {
  const lanes = all(".lane");
  const [from, to] = [picked.lane || reading.lane, way.lane].map((name) => lanes.findIndex((lane) => lane.dataset.lane === name));
  const simulated = picked.lane !== "" || (way.outcome !== "" && way.stop);
  /** @type {HTMLElement[]} */
  let travelled = [];
  lanes.forEach((lane, rank) => {
    lane.toggleAttribute("data-taken", rank === to);
    lane.toggleAttribute("data-detour", from >= 0 && rank >= from && rank < to);
    one("button", lane).ariaPressed = `${lane.dataset.lane === picked.lane}`;
    const stages = all(".stage", lane);
    let reach = 0;
    stages.forEach((stage, index) => {
      const key = stage.dataset.stage ?? "";
      let [state, proof] = rank === to ? (reading.stages[key] ?? ["unknown", "no file or commit shows it"]) : ["idle", ""];
      if (rank === to && simulated) {
        if (key === "stop") [state, proof] = way.stop ? ["stopped", "it would wait for a person"] : ["clear", "nothing would wait"];
        else if (state !== "passed") [state, proof] = ["due", "it would be due"];
      }
      stage.dataset.state = state;
      stage.title = proof && `${state === "ahead" ? "not yet" : state}: ${proof}`;
      one(".proof", stage).textContent = proof;
      stage.ariaLabel = `${one(".name", stage).textContent} ${stage.title}`;
      if (way.stop ? key === "stop" : ["passed", "underway", "due"].includes(state)) reach = index;
    });
    const column = (/** @type {number} */ index) => stages[index].style.getPropertyValue("--column");
    lane.style.setProperty("--reach", rank === to ? column(reach) : "1");
    lane.style.setProperty("--end", column(stages.length - 1));
    if (rank === to) travelled = stages.slice(0, reach + 1);
  });
  return from >= 0 && from < to ? [one(".stage", lanes[from]), ...travelled] : travelled;
}

/**
 * @param {HTMLElement[]} stages
 * @param {boolean} animate
 */
function placePacket(stages, animate) {
  one("#packet")?.remove();
  const nodes = stages.map((stage) => one(".node", stage)).filter((node) => node.offsetParent);
  const last = nodes[nodes.length - 1];
  if (!last) return;
  const packet = last.appendChild(Object.assign(document.createElement("span"), { id: "packet" }));
  if (!animate || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const end = last.getBoundingClientRect();
  const frames = nodes.map((node) => {
    const { x, y } = node.getBoundingClientRect();
    return { translate: `${x - end.x}px ${y - end.y}px` };
  });
  packet.animate(frames, { duration: 500 + 90 * nodes.length, easing: "ease-in-out" });
}

/** @param {boolean} animate */
function showAll(animate) {
  const box = searchBox();
  if (box) box.value = picked.search;
  showSpec();
  filterSpecs();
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
  one("#board").innerHTML = html;
  for (const id of unfolded) document.getElementById(id)?.toggleAttribute("open");
  showAll(false);
  if (JSON.stringify(reading) !== before) draw(true);
  searchBox()?.setSelectionRange(selectionStart, selectionEnd);
  document.getElementById(focused)?.focus({ preventScroll: true });
  for (const { id, scrollTop } of scrolled) document.getElementById(id)?.scrollTo(0, scrollTop);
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
      remember();
    });
    follow(update);
  });
}
