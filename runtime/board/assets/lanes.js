// @ts-check
// biome-ignore-all lint/correctness/noUnusedVariables: board.js, which follows in the same script, calls these.
// Draws a change that has a lane on the lanes and gates that the page already holds.

/**
 * @typedef {{ level: number, word: string }} Meter
 * @typedef {object} Reading What the repo shows of one change.
 * @property {string} lane
 * @property {Record<string, [state: string, proof: string]>} stages
 * @property {Record<string, string>} tripped
 * @property {boolean} known
 * @property {boolean} waits
 * @property {Record<string, boolean>} waitsIn
 * @property {boolean} raised
 * @property {Meter} meter
 * @typedef {{ lane: string, meter: Meter, forced: boolean, stop: boolean, alarm: boolean, outcome: string }} Route
 */

/**
 * @param {Reading} reading
 * @returns {Route} where the packet goes, for real or in the what-if.
 */
function route(reading) {
  const lanes = all(".lane").map((lane) => lane.dataset.lane ?? "");
  const highest = lanes[lanes.length - 1];
  const tried = all(".gate").filter((gate) => picked.gates.includes(gate.id));
  const remarks = tried.map(({ dataset }) => remarkOn(reading, dataset.gate ?? "", dataset.mode ?? ""));
  const blocking = tried.filter((_, at) => !remarks[at]).map(({ dataset }) => dataset.gate);
  const say = (/** @type {string[]} */ ...sentences) => [...remarks, ...sentences].filter(Boolean).join(" ");
  if (blocking.length) {
    const outcome = say(`▲ Alarm: ${blocking.join(", ")} calls for the ${highest} lane, and can stop the change until a person decides.`);
    return { lane: highest, meter: { level: 10, word: "hard gate" }, forced: true, stop: true, alarm: true, outcome };
  }
  if (picked.lane) {
    const lane = reading.raised ? highest : picked.lane;
    const rank = lanes.indexOf(lane);
    const stop = reading.waitsIn[picked.lane];
    const alarm = stop || lane === highest;
    const meter = stop && reading.waits ? reading.meter : { level: 1 + 4 * rank, word: ["low", "moderate", "high"][rank] };
    const stages = all(`[data-lane="${lane}"] .stage:not([data-stage="stop"])`).length;
    const outcome = say(
      lane === picked.lane ? "" : `An approved gate keeps this change in the ${lane} lane.`,
      `${alarm ? "▲ Alarm: the" : "The"} ${lane} lane takes a change through ${stages} stages.`,
      stop ? `This one would ${reading.waits ? "still " : ""}be stopped.` : "",
    );
    return { lane, meter, forced: false, stop, alarm, outcome };
  }
  const outcome = tried.length ? say(`The change keeps its lane${reading.waits ? ", and still waits" : ""}.`) : "";
  return { lane: reading.lane, meter: reading.meter, forced: false, stop: reading.waits, alarm: reading.waits, outcome };
}

/**
 * Says why a hit on a gate would stop nothing, or else gives "".
 * @param {Reading} reading
 * @param {string} gate
 * @param {string} mode
 */
function remarkOn(reading, gate, mode) {
  if (mode === "off") return `${gate} is off here.`;
  if (!one("#gates").hasAttribute("data-enforced")) return `No enabled rule acts on ${gate}.`;
  if (mode === "warn") return `${gate} only warns here.`;
  return reading.tripped[gate] === "approved" ? `A person has approved ${gate} for this change.` : "";
}

/**
 * @param {Reading} reading
 * @param {Route} way
 * @param {boolean} animate
 */
function drawRoute(reading, way, animate) {
  one("#outcome").textContent = way.outcome;
  const meter = one("#meter");
  one("#board").style.setProperty("--level", `${way.meter.level}`);
  meter.ariaValueNow = `${way.meter.level}`;
  meter.ariaValueText = way.meter.word;
  one("#risk").textContent = way.meter.word;
  drawGates(reading);
  const stages = drawLanes(reading, way);
  const end = stages[stages.length - 1];
  const [name, proof] = [".name", ".proof"].map((part) => one(part, end).textContent);
  let position = `${way.stop ? "Stopped at" : "At"} ${name}, in the ${way.lane} lane: ${proof}.`;
  if (end.matches('[data-stage="ship"][data-state="passed"]')) position = `Through the ${way.lane} lane: ${proof}.`;
  else if (!reading.known && !way.stop && !way.outcome) position = `No open branch works on it. The last stage that is known is ${name}: ${proof}.`;
  one("#position").textContent = position;
  one("#spoken").textContent = way.outcome ? `What-if. ${way.outcome}` : position;
  placePacket(stages, animate);
}

/** @param {Reading} reading */
function drawGates(reading) {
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
 * @param {Reading} reading
 * @param {Route} way
 * @returns {HTMLElement[]} the stages that the packet passes, in order.
 */
function drawLanes(reading, way) {
  const lanes = all(".lane");
  const [from, to] = [picked.lane || reading.lane, way.lane].map((name) => lanes.findIndex((lane) => lane.dataset.lane === name));
  const simulated = picked.lane !== "" || way.forced;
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
        if (key === "stop") [state, proof] = way.stop ? ["stopped", reading.waits ? "it would still wait" : "it could wait for a person"] : ["clear", "nothing would wait"];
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
