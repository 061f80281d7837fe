/**
 * @file How protocol lines reach an engine. The rest of the page sees only `Transport`.
 *
 * @typedef {object} Listener
 * @property {(line: string) => void} onLine
 * @property {(reason: string) => void} onClose  Called once, unless the page closed it itself.
 *
 * @typedef {object} Connection
 * @property {(line: string) => void} send  May be called at once; lines arrive in order.
 * @property {() => void} close
 * @property {() => number} stopsWithin  The milliseconds after `stop` at which a search that goes
 *   on is best ended together with its engine.
 *
 * @typedef {(listener: Listener) => Connection} Transport  Starts a fresh engine.
 */

/**
 * An engine process behind the bridge that served this page.
 * @type {Transport}
 */
export function bridgeTransport(listener) {
  const address = new URL("engine", document.baseURI);
  address.protocol = address.protocol.replace("http", "ws");
  const socket = new WebSocket(address);
  /** @type {string[]} */
  const waiting = [];
  socket.onopen = () => {
    for (const line of waiting.splice(0)) socket.send(line);
  };
  socket.onmessage = (event) => listener.onLine(event.data);
  socket.onclose = (event) =>
    listener.onClose(event.reason || "Crownhead does not answer. Is it still running?");
  return {
    send(line) {
      if (socket.readyState === WebSocket.CONNECTING) waiting.push(line);
      else if (socket.readyState === WebSocket.OPEN) socket.send(line);
    },
    stopsWithin: () => Infinity,
    close() {
      socket.onmessage = null;
      socket.onclose = null;
      socket.close();
    },
  };
}
