// @ts-check
// biome-ignore-all lint/correctness/noUnusedVariables: board.js, which follows in the same script, calls these.
// A page on file:// cannot fetch itself, but it can frame itself. The framed copy, the probe,
// compares versions and hands over what is new.

const PROBE = "planhooks-probe";
const POLL_MS = 1000;
/** A page that nothing watches looks less often, and after a minute no longer vouches for the present. */
const IDLE_POLL_MS = 3000;
const FRESH_MS = 60_000;
const stamp = document.documentElement.dataset;

/** Answers the page that framed this copy, and tells whether there is one. */
function answerAsProbe() {
  const [name, version, key] = window.name.split(" ");
  if (name !== PROBE || window.parent === window) return false;
  const answer = (/** @type {object} */ news) => window.parent.postMessage(news, "*");
  const times = { written: stamp.written, due: stamp.due };
  if (key !== stamp.key || (version !== stamp.version && !key)) answer({ reload: true });
  else if (version === stamp.version) answer({ stamp: times });
  else {
    document.addEventListener("DOMContentLoaded", () => {
      answer({ stamp: { ...times, version: stamp.version }, html: document.getElementById("board")?.innerHTML });
    });
  }
  // Nothing here is shown, so none of it need be laid out.
  document.documentElement.hidden = true;
  return true;
}

const isFollowed = () => Date.now() < Number(stamp.due);

/** Says when the board was written, and warns once it may no longer be true. */
function showAge() {
  const written = new Date(Number(stamp.written));
  const isToday = written.toDateString() === new Date().toDateString();
  const when = isToday ? written.toLocaleTimeString() : written.toLocaleString();
  const hasStopped = Number(stamp.due) > 0 && !isFollowed();
  const isStale = hasStopped || (!isFollowed() && Date.now() - written.getTime() > FRESH_MS);
  /** @type {(id: string, text: string) => HTMLElement | null} */
  const say = (id, text) => {
    const element = document.getElementById(id);
    if (element && element.textContent !== text) element.textContent = text;
    return element;
  };
  say("written", isFollowed() ? `Live · written ${when}` : `Not live · written ${when}`)?.classList.toggle("live", isFollowed());
  say("all-clear", isStale ? `Nothing waited at ${when}` : "✓ Nothing waits for a person")?.classList.toggle("good", !isStale);
  const warning = `This page has stopped following the repo, and shows it as it was at ${when}. Run planhooks board --watch to go on.`;
  say("stale", hasStopped ? warning : "")?.toggleAttribute("hidden", !hasStopped);
}

/**
 * Keeps looking for a newer board while the page is in view.
 * @param {(html: string) => void} update
 */
function follow(update) {
  /** @type {HTMLIFrameElement | undefined} */
  let probe;
  let started = 0;
  const look = () => {
    const busy = probe?.isConnected && Date.now() - started < 10 * POLL_MS;
    if (document.hidden || busy || (location.protocol !== "file:" && !stamp.key)) return;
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
    Object.assign(stamp, data.stamp);
    if (data.html) update(data.html);
    showAge();
  });
  setInterval(() => {
    showAge();
    if (isFollowed() || Date.now() - started >= IDLE_POLL_MS) look();
  }, POLL_MS);
  window.addEventListener("focus", look);
  document.addEventListener("visibilitychange", look);
  showAge();
}
