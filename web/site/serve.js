// A worker's side of background work. It takes its jobs in turn, a step at a time, and hears the page between steps.

/**
 * @typedef {{ kind: "begin", id: number, trade: string, parcel: Uint8Array<ArrayBuffer>, steps: number }} Begin
 * @typedef {Begin | { kind: "go on" | "stop", id: number }} Order
 * @typedef {{ id: number, report: Uint8Array | undefined } | { failure: string }} Reply
 */

/**
 * Those that came while the program was starting.
 * @type {Order[]}
 */
export const earlyOrders = [];

export const isAWorker = () => !("document" in self);

/**
 * @param {(id: number, trade: string, parcel: Uint8Array) => void} begin
 * @param {(id: number) => Uint8Array<ArrayBuffer> | undefined} step
 * @param {(id: number) => void} end
 */
export function serve(begin, step, end) {
  /**
   * The steps that each job may take before the page reads a report, with the next in turn first.
   * @type {Map<number, number>}
   */
  const allowed = new Map();
  // Unlike a timer, it is not slowed down in a tab that is out of sight.
  const bell = new MessageChannel();
  let isRung = false;

  function ring() {
    if (!isRung) bell.port2.postMessage(null);
    isRung = true;
  }

  /** @param {Order} order */
  function obey(order) {
    const steps = allowed.get(order.id);
    if (order.kind === "begin") {
      begin(order.id, order.trade, order.parcel);
      allowed.set(order.id, order.steps);
    } else if (order.kind === "stop") {
      end(order.id);
      allowed.delete(order.id);
    } else if (steps !== undefined) {
      allowed.set(order.id, steps + 1);
    }
    ring();
  }

  bell.port1.onmessage = () => {
    isRung = false;
    const next = [...allowed].find(([, steps]) => steps > 0);
    if (!next) return;
    const [id, steps] = next;
    const report = step(id);
    allowed.delete(id);
    if (report) allowed.set(id, steps - 1);
    postMessage({ id, report }, { transfer: report ? [report.buffer] : [] });
    ring();
  };
  onmessage = ({ data }) => obey(data);
  earlyOrders.splice(0).forEach(obey);
}
