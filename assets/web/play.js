// Sets the page up for textual-serve's terminal, which starts itself when the page has loaded.
"use strict";

const startTerminal = window.onload;

// The game looks best at 120x40 and needs 80x24. A cell is about 0.6 by 1.35 of the font's size.
function fontSize() {
  const toFit = (columns, rows) => Math.floor(Math.min(innerWidth / columns / 0.62, innerHeight / rows / 1.36));
  return toFit(120, 40) >= 13 ? Math.min(toFit(120, 40), 22) : Math.max(6, Math.min(toFit(82, 25), 15));
}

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

// The server gives its reason, if it has one, as it closes the socket.
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("close", (event) => {
      if (event.reason) document.getElementById("why").textContent = event.reason;
    });
  }

  // The terminal reports its focus without waiting to be connected.
  send(data) {
    if (this.readyState === this.OPEN) super.send(data);
  }
};

window.onload = async (event) => {
  // The terminal takes options from the query, and none of them is wanted.
  history.replaceState(null, "", location.pathname);
  const terminal = document.getElementById("terminal");
  terminal.dataset.sessionWebsocketUrl = new URL("ws", location.href).href.replace(/^http/, "ws");
  terminal.dataset.fontSize = fontSize();
  await document.fonts.load("16px 'Roboto Mono'").catch(() => {});
  startTerminal(event);
  terminal.querySelector("textarea").focus();
};
