// Written by `planhooks install`, which replaces this file. It hands OpenCode's events to planhooks.
// @ts-check
import { spawn } from "node:child_process";

/**
 * @typedef {{ decision?: string, reason?: string, context?: string, notice?: string, input?: object, output?: string }} Answer
 * @typedef {{ parent?: string, kind?: string, turns?: number, start: Promise<Answer> }} Session
 */

/** Seconds to wait for each callback. @type {Record<string, number>} */
const limits = {};

const shared = /** @type {any} */ (globalThis);
shared[Symbol.for("planhooks.taken")] ??= new WeakMap();
/**
 * Which copy of this plugin took a callback's argument, since a user's and a project's both load.
 * @type {WeakMap<object, object>}
 */
const taken = shared[Symbol.for("planhooks.taken")];

const missing = "This project uses planhooks, which is not on your PATH, so its rules are not checked.";

/**
 * Runs planhooks. A failure is a notice, never a denial.
 * @param {string} callback
 * @param {object} payload
 * @returns {Promise<Answer>}
 */
function run(callback, payload) {
  return new Promise((resolve) => {
    const seconds = limits[callback] ?? 600;
    const child = spawn("planhooks", ["hook", "--host", "opencode"], { windowsHide: true });
    const timer = setTimeout(() => {
      child.kill("SIGKILL");
      resolve({ notice: `planhooks did not answer within ${seconds} s, so its rules were not checked.` });
    }, seconds * 1000);
    const finish = (/** @type {Answer} */ answer) => {
      clearTimeout(timer);
      resolve(answer);
    };
    let stdout = "";
    let stderr = "";
    child.on("error", () => finish(callback === "session.created" ? { notice: missing } : {}));
    child.on("close", (status) => {
      try {
        finish(status === 0 ? { ...JSON.parse(stdout || "{}") } : { notice: stderr.split("\n")[0] || "planhooks crashed." });
      } catch {
        finish({ notice: "The answer of planhooks could not be read." });
      }
    });
    child.stdout.setEncoding("utf8").on("data", (text) => (stdout += text));
    child.stderr.setEncoding("utf8").on("data", (text) => (stderr += text));
    child.stdin.on("error", () => {}).end(JSON.stringify(payload));
  });
}

/** Thrown on purpose: OpenCode takes any exception for a denial. */
class Denial extends Error {}

/** @param {{ directory: string, worktree?: string, client?: any }} context */
export const Planhooks = async ({ directory, worktree, client }) => {
  /** @type {Map<string, Session>} */
  const sessions = new Map();

  /** @param {string | undefined} message */
  const show = async (message) => {
    try {
      if (message) await client.tui.showToast({ body: { message, variant: "warning" } });
    } catch {
      // There is no terminal UI to show it.
    }
  };

  /** @type {(callback: string, id: string, payload: object) => Promise<Answer>} */
  const ask = async (callback, id, payload) => {
    const { parent, kind, turns } = sessions.get(id) ?? {};
    const known = { directory, worktree, parent, kind, turns };
    const answer = await run(callback, { ...known, ...payload }).catch((error) => ({ notice: `planhooks: ${error}` }));
    void show(answer.notice);
    return answer;
  };

  /** @type {(type: string, id: string, more?: object) => Promise<Answer>} */
  const tell = (type, id, more) => ask(type, id, { event: { type, properties: { sessionID: id } }, ...more });

  /** @type {(id: string, source: string, parent?: string, kind?: string) => Session} */
  const begin = (id, source, parent, kind) => {
    const session = sessions.get(id) ?? { parent, kind, turns: source === "startup" ? 0 : undefined, start: Promise.resolve({}) };
    sessions.set(id, session);
    session.start = tell("session.created", id, { source });
    return session;
  };

  /**
   * Runs a callback in one copy of the plugin, and lets nothing out of it but a denial.
   * @param {(input: any, output: any) => Promise<unknown>} callback
   */
  const guarded = (callback) => async (/** @type {any} */ input, /** @type {any} */ output) => {
    try {
      const argument = output ?? input?.event?.properties ?? {};
      if (!taken.has(argument)) taken.set(argument, sessions);
      if (taken.get(argument) === sessions) await callback(input, output);
    } catch (error) {
      if (error instanceof Denial) throw error;
      void show(`planhooks: ${error}`);
    }
  };

  return {
    event: guarded(async ({ event: { type, properties } }) => {
      const id = properties?.sessionID;
      const parent = properties?.info?.parentID;
      if (type === "session.created") await begin(id, "startup", sessions.get(parent)?.parent ?? parent, properties.info?.agent).start;
      if (type === "session.compacted") await begin(id, "compact").start;
      if (type === "session.idle") await tell(type, id);
    }),
    "experimental.chat.system.transform": guarded(async (input, output) => {
      const { context } = (await sessions.get(input.sessionID)?.start) ?? {};
      if (context) output.system.push(context);
    }),
    "chat.message": guarded(async (input, output) => {
      const session = sessions.get(input.sessionID) ?? begin(input.sessionID, "resume");
      await session.start;
      if (session.turns !== undefined) session.turns++;
      const { decision, reason, context } = await ask("chat.message", input.sessionID, { input, output });
      if (decision === "deny") {
        void show(reason);
        throw new Denial(reason);
      }
      if (!context) return;
      const id = `${output.parts.at(-1)?.id ?? `prt_${Date.now()}`}_planhooks`;
      output.parts.push({ id, sessionID: input.sessionID, messageID: output.message?.id, type: "text", text: context, synthetic: true });
    }),
    "tool.execute.before": guarded(async (input, output) => {
      const answer = await ask("tool.execute.before", input.sessionID, { input: { ...input, args: undefined }, output });
      if (answer.decision === "deny") throw new Denial(answer.reason);
      // OpenCode goes on with the object that it gave, so a new one would have no effect.
      if (answer.input) Object.assign(output.args, answer.input);
    }),
    "tool.execute.after": guarded(async (input, output) => {
      // An approved plan's file is named after its session.
      const session = input.tool === "plan_exit" ? (await client.session.get({ path: { id: input.sessionID } })).data : undefined;
      const answer = await ask("tool.execute.after", input.sessionID, { input: { args: {}, ...input }, output, session });
      // The result of an MCP tool is a list of parts.
      if (Array.isArray(output.content)) {
        if (answer.output !== undefined) output.content.splice(0, Infinity, { type: "text", text: answer.output });
        if (answer.context) output.content.push({ type: "text", text: answer.context });
      } else {
        if (answer.output !== undefined) output.output = answer.output;
        if (answer.context) output.output = `${output.output ?? ""}\n\n${answer.context}`;
      }
    }),
    dispose: guarded(() => Promise.all([...sessions].filter(([, { parent }]) => !parent).map(([id]) => tell("dispose", id)))),
  };
};
