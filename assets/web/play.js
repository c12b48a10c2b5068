// Sets the page up round textual-serve's terminal, which would otherwise start itself when the page has loaded.

import { keepFitted } from "./fit.js";
import { handleTyping } from "./keyboard.js";
import { offerSaves } from "./saves.js";
import { handleTouch } from "./touch.js";

const CONNECTION_LOST = 1006;
const startClient = window.onload;

/** The xterm.js terminal, once the page has loaded. */
export let terminal;

// The terminal opens a download in a new window, which browsers block as a pop-up.
const openWindow = window.open.bind(window);
window.open = (url, target) => {
  const prefix = `${location.origin}/download/`;
  if (!String(url).startsWith(prefix)) return openWindow(url, target);
  const link = document.createElement("a");
  link.href = `download/${url.slice(prefix.length)}`;
  link.download = "";
  link.click();
  return null;
};

window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    // The server gives its reason, if it has one, as it closes the socket.
    this.addEventListener("close", (event) => {
      const why = document.getElementById("why");
      if (event.reason) why.textContent = event.reason;
      else if (event.code === CONNECTION_LOST) why.textContent = why.dataset.lost;
    });
  }

  // The terminal reports its focus without waiting to be connected.
  send(data) {
    if (this.readyState === this.OPEN) super.send(data);
  }
};

// The terminal sizes its canvas by this measure, which is wrong when a desktop browser stands in for a phone.
// On so fine a screen it draws just as well without, as it does in Safari.
if (devicePixelRatio >= 2) delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;

// textual-serve exports nothing, so its client is caught as it sets a field of its own.
// That is after it has made the terminal, and before it connects.
function start(event, prepare) {
  Object.defineProperty(Object.prototype, "refreshBytes", {
    configurable: true,
    set(value) {
      delete Object.prototype.refreshBytes;
      this.refreshBytes = value;
      prepare(this);
    },
  });
  startClient(event);
}

window.onload = async (event) => {
  // The terminal takes options from the query, and none of them is wanted.
  history.replaceState(null, "", location.pathname);
  const element = document.getElementById("terminal");
  element.dataset.sessionWebsocketUrl = new URL("ws", location.href).href.replace(/^http/, "ws");
  element.dataset.fontSize = 16;
  await document.fonts.load("16px 'Roboto Mono'").catch(() => {});
  start(event, (client) => {
    terminal = client.terminal;
    keepFitted(client);
    handleTyping(terminal);
    handleTouch(terminal);
    offerSaves(terminal);
  });
  terminal.focus();
};
