// The page's side of the worker. Jobs take turns, and Stop ends the worker, since nothing else can end a loop.

import { page, say, setupFor } from "./page.js";

/** A job that did not finish. `key` names the words that say why. */
export class Halted extends Error {
  constructor(key, cause = "") {
    super(say(`halted.${key}`, { cause }));
    Object.assign(this, { key, cause });
  }
}

let worker, waiting, begun, lastStop;
let turn = Promise.resolve();

/** The code that each cell last ran in this worker, since it took up the numbers in use. */
export const ran = new Map();

function end(reason) {
  worker?.terminate();
  worker = begun = undefined;
  waiting?.reject(reason);
}

/** End the job in hand and all that wait. `key` is "stopped", or "reset" if nothing of them is to be kept. */
export function stop(key) {
  lastStop = new Halted(key);
  end(lastStop);
}

/** Run a job after those already asked for. */
export function inTurn(job) {
  const before = lastStop;
  const result = turn.then(() => (before === lastStop ? job() : Promise.reject(lastStop)));
  turn = result.catch(() => {});
  return result;
}

function post(message, failed, listen) {
  return new Promise((resolve, reject) => {
    waiting = { reject };
    worker.onerror = ({ message }) => end(new Halted(failed, message ?? "worker.js"));
    worker.onmessage = ({ data }) => {
      if ("reply" in data) resolve(data.reply);
      else if ("failure" in data) end(new Halted(failed, data.failure));
      else listen?.(data);
    };
    worker.postMessage(message);
  });
}

/** Call a method of session.py. `listen` hears what it prints. */
export const call = (method, values, listen) => post([method, values], "crashed", listen);

/** Have Python running, with the numbers of this seed or the textbook's. `report(text, share)` hears how far it is. */
export async function prepare(seed, report, afresh = false) {
  if (location.protocol === "file:") throw new Halted("from_disk");
  if (!worker) {
    const { folder, files } = page.runtime;
    report(say("progress.starting"));
    worker = new Worker(`${folder}worker.js?v=${files["worker.js"][0]}`, { type: "module" });
    await post({ files }, "not_loaded", ({ loaded }) =>
      loaded < 1 ? report(say("progress.fetching"), loaded) : report(say("progress.starting")),
    );
  }
  const setup = setupFor(seed);
  if (begun === setup && !afresh) return;
  report(say(seed === undefined ? "progress.starting" : "progress.drawing"));
  await call("begin", { number: page.number, practice: seed ?? null, setup });
  ran.clear();
  begun = setup;
}
