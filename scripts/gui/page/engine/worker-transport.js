/** @file The engine compiled to WebAssembly, in a worker. Only a folder from scripts/web has it. */

/** @import { Transport } from "./transport.js" */

/**
 * A worker that is searching reads no messages, and shared memory would need special headers. So
 * each search gets a ticket, the address of an empty blob, which the worker keeps trying to read.
 * Revoking the ticket stops it.
 * @type {Transport}
 */
export function workerTransport(listener) {
  const worker = new Worker(new URL("worker.js", document.baseURI), { type: "module" });
  let ticket = "";
  worker.onmessage = ({ data }) => {
    if (typeof data === "string") listener.onLine(data);
    else listener.onClose(`The engine cannot run here (${data.failure}).`);
  };
  worker.onerror = () => listener.onClose("The engine did not load. Are you online?");
  return {
    send(line) {
      if (line === "stop") URL.revokeObjectURL(ticket);
      const searches = /^(go|review)\b/.test(line);
      if (searches) {
        URL.revokeObjectURL(ticket);
        ticket = URL.createObjectURL(new Blob());
      }
      worker.postMessage({ line, ticket: searches ? ticket : null });
    },
    close() {
      worker.onmessage = null;
      worker.onerror = null;
      worker.terminate();
      URL.revokeObjectURL(ticket);
    },
  };
}
