// The page's side of background work. `serve.js` is a worker's.

import { wake } from "./news.js";
import { fail } from "./page.js";

/**
 * @typedef {"art" | "thought" | "lab"} Lane
 * @typedef {{ worker: Worker, lane: Lane, load: number }} Hand
 * @typedef {{ hand: Hand, load: number, reports: Uint8Array[], isPaced: boolean, isOver: boolean }} Job
 */

/** Beyond its parcel's size, which is a fair guide to how long a picture takes. */
const LOAD_OF_ANY_JOB = 5000;

/** @type {WebAssembly.Module} */
let program;
/** @type {Hand[]} */
let hands = [];
/** @type {Map<number, Job>} */
const jobs = new Map();
let lastId = 0;

/** @param {WebAssembly.Module} compiled */
export function useProgram(compiled) {
  program = compiled;
}

/** @param {Lane} lane */
function mostHands(lane) {
  const cores = navigator.hardwareConcurrency;
  return { art: Math.min(cores, 3), thought: 1, lab: cores }[lane];
}

/** @param {Lane} lane */
function hire(lane) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = (event) => fail(event.message || "A worker could not be started.");
  worker.postMessage(program);
  const hand = { worker, lane, load: 0 };
  hands.push(hand);
  return hand;
}

/** @param {import("./serve.js").Reply} reply */
function hear(reply) {
  if ("failure" in reply) return fail(reply.failure);
  const job = jobs.get(reply.id);
  if (!job) return;
  if (reply.report) job.reports.push(reply.report);
  else job.isOver = true;
  if (job.hand.lane === "lab") wake();
}

/**
 * @param {Hand} hand
 * @param {import("./serve.js").Order} order
 */
function send(hand, order) {
  hand.worker.postMessage(order, order.kind === "begin" ? [order.parcel.buffer] : []);
}

/**
 * @param {Lane} lane
 * @param {string} trade
 * @param {Uint8Array<ArrayBuffer>} parcel
 * @param {number | undefined} ahead
 */
export function startJob(lane, trade, parcel, ahead) {
  const team = hands.filter((hand) => hand.lane === lane).sort((a, b) => a.load - b.load);
  const [idlest] = team;
  const hand = idlest && (idlest.load === 0 || team.length >= mostHands(lane)) ? idlest : hire(lane);
  const id = ++lastId;
  const load = parcel.length + LOAD_OF_ANY_JOB;
  hand.load += load;
  jobs.set(id, { hand, load, reports: [], isPaced: ahead !== undefined, isOver: false });
  send(hand, { kind: "begin", id, trade, parcel, steps: ahead ?? Infinity });
  return id;
}

/** @param {number} id */
export function takeReport(id) {
  const job = jobs.get(id);
  const report = job?.reports.shift();
  if (report && job?.isPaced) send(job.hand, { kind: "go on", id });
  return report;
}

/** @param {number} id */
export const isOver = (id) => jobs.get(id)?.isOver ?? true;

/** @param {number} id */
export function stopJob(id) {
  const job = jobs.get(id);
  if (!job) return;
  jobs.delete(id);
  job.hand.load -= job.load;
  send(job.hand, { kind: "stop", id });
  // A step of the Lab's can take many seconds, and only this cuts it short.
  if (job.hand.lane === "lab" && job.hand.load === 0) {
    job.hand.worker.terminate();
    hands = hands.filter((hand) => hand !== job.hand);
  }
}
