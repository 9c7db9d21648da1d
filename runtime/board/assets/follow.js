// @ts-check
// biome-ignore-all lint/correctness/noUnusedVariables: board.js, which follows in the same script, calls these.
// A page on file:// cannot fetch itself, but it can frame itself. The framed copy, the probe,
// compares versions and hands over what is new.

const PROBE = "planhooks-probe";
const POLL_MS = 1000;
const stamp = document.documentElement.dataset;

/** Answers the page that framed this copy, and tells whether there is one. */
function answerAsProbe() {
  const [name, version, key] = window.name.split(" ");
  if (name !== PROBE || window.parent === window) return false;
  if (version !== stamp.version && key && key === stamp.key) {
    document.addEventListener("DOMContentLoaded", () => {
      const html = document.getElementById("board")?.innerHTML;
      window.parent.postMessage({ version: stamp.version, html }, "*");
    });
  } else {
    window.parent.postMessage({ reload: version !== stamp.version || key !== stamp.key }, "*");
  }
  // Nothing here is shown, so none of it need be laid out.
  document.documentElement.hidden = true;
  return true;
}

/**
 * Looks for a newer board: steadily under --watch, and otherwise when the page comes back into view.
 * @param {(html: string) => void} update
 */
function follow(update) {
  /** @type {HTMLIFrameElement | undefined} */
  let probe;
  let started = 0;
  const look = () => {
    const busy = probe?.isConnected && Date.now() - started < 10 * POLL_MS;
    if (document.hidden || busy) return;
    probe?.remove();
    probe = document.createElement("iframe");
    probe.hidden = true;
    probe.name = [PROBE, stamp.version, stamp.key].join(" ");
    probe.src = location.href.split("#")[0];
    started = Date.now();
    document.body.append(probe);
  };
  window.addEventListener("message", ({ source, data }) => {
    if (!source || source !== probe?.contentWindow) return;
    probe.remove();
    if (data.reload) location.reload();
    if (data.html) {
      stamp.version = data.version;
      update(data.html);
    }
  });
  if (stamp.key) setInterval(look, POLL_MS);
  if (location.protocol === "file:") window.addEventListener("focus", look);
}
