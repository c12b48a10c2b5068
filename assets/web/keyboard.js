// Typing and pasting, and when a phone shows its keyboard.

/** The game says with this OSC code whether it is waiting for text. See crawler/tui/input/phone_keyboard.py. */
const TEXT_WANTED = 7701;
/** More than any of the game's boxes holds, and far less than the server takes in one message. */
const LONGEST_PASTE = 4000;

export function handleTyping(terminal) {
  const box = terminal.textarea;
  const button = document.getElementById("keyboard");

  function showKeyboard(shown) {
    const mode = shown ? "text" : "none";
    if (box.inputMode === mode) return;
    box.inputMode = mode;
    button.setAttribute("aria-pressed", shown);
    // A phone looks at the mode only when the box is entered.
    if (button.offsetParent && document.activeElement === box) {
      box.blur();
      box.focus();
    }
  }

  // An Escape in the text could end the paste early, and the rest would be played as keys.
  function paste(event, text) {
    event.preventDefault();
    event.stopPropagation();
    terminal.paste(text.slice(0, LONGEST_PASTE).replaceAll("\x1b", " ").toWellFormed());
  }

  showKeyboard(false);
  // A keyboard that the visitor has asked for stays up from one screen to the next.
  let wasWanted = "0";
  terminal.parser.registerOscHandler(TEXT_WANTED, (wanted) => {
    if (wanted !== wasWanted) showKeyboard(wanted === "1");
    wasWanted = wanted;
    return true;
  });
  button.addEventListener("click", () => showKeyboard(box.inputMode === "none"));

  terminal.element.addEventListener("paste", (event) => paste(event, event.clipboardData.getData("text")), true);
  // A phone's keyboard pastes by inserting the whole text at once.
  box.addEventListener("beforeinput", (event) => {
    if (event.inputType === "insertText" && event.data?.length > 1) paste(event, event.data);
  });
  // In a browser Ctrl-V pastes, so the terminal must not take it for a key.
  terminal.attachCustomKeyEventHandler((event) => !(event.ctrlKey && event.key === "v"));

  // A click beside the game, or on the bar, leaves the keys with the game.
  for (const part of document.querySelectorAll("#terminal, #bar")) {
    part.addEventListener("mousedown", (event) => {
      event.preventDefault();
      terminal.focus();
    });
  }
}
