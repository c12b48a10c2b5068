// Playing with a finger. A tap is a click already; this adds swipes, and the keys beside the game.

const KEYS = { escape: "\x1b", enter: "\r", up: "\x1b[A", down: "\x1b[B", right: "\x1b[C", left: "\x1b[D" };
const WHEEL_UP = 64;
const WHEEL_DOWN = 65;
/** One notch of the wheel scrolls a list this far, so the list keeps pace with the finger. */
const ROWS_A_NOTCH = 2;

export function handleTouch(terminal) {
  for (const button of document.querySelectorAll("#pad button")) {
    button.addEventListener("click", () => terminal.input(KEYS[button.dataset.key]));
  }

  const screen = terminal.element.querySelector(".xterm-screen");
  let swipe = null;

  screen.addEventListener("touchstart", (event) => {
    swipe = event.touches.length === 1 ? swipeFrom(event.touches[0]) : null;
  });

  // What was first touched is what scrolls, wherever the finger goes.
  function swipeFrom({ clientX, clientY }) {
    const box = screen.getBoundingClientRect();
    const rowHeight = box.height / terminal.rows;
    return {
      column: Math.floor(((clientX - box.left) / box.width) * terminal.cols) + 1,
      row: Math.floor((clientY - box.top) / rowHeight) + 1,
      y: clientY,
      notch: rowHeight * ROWS_A_NOTCH,
    };
  }

  screen.addEventListener("touchmove", (event) => {
    if (!swipe) return;
    const notches = Math.trunc((swipe.y - event.touches[0].clientY) / swipe.notch);
    if (!notches) return;
    swipe.y -= notches * swipe.notch;
    const wheel = notches > 0 ? WHEEL_DOWN : WHEEL_UP;
    terminal.input(`\x1b[<${wheel};${swipe.column};${swipe.row}M`.repeat(Math.abs(notches)));
  });
}
