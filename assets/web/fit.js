// Fitting the letters to the window: as large as they can be, with the whole game in view.

const NEEDED = { cols: 80, rows: 24 };
/** From here the game has its roomy layout, which a visitor may prefer to large letters. */
const ROOMY = { cols: 120, rows: 40 };
const SMALLEST_FONT = 1;
const SMALLEST_ROOMY_FONT = 9;
const FONT_STEP = 0.25;
/** A cell is never smaller than this, as a share of the font's size. */
const LEAST_CELL = { width: 0.5, height: 1.15 };
const CHOICE = "smaller-text";

/** Takes over the client's fitting, which would change only the number of cells. */
export function keepFitted(client) {
  const { terminal, element, fitAddon } = client;
  const button = document.getElementById("size");
  let wantsSmaller = recall();
  let fittedFor = "";

  function mostFont(grid) {
    const byWidth = element.clientWidth / grid.cols / LEAST_CELL.width;
    return Math.min(byWidth, element.clientHeight / grid.rows / LEAST_CELL.height) + 1;
  }

  // Cells are rounded to the screen's own pixels, so only trying a size tells how many it gives.
  function gives(grid, font) {
    terminal.options.fontSize = font;
    const room = fitAddon.proposeDimensions();
    return room && room.cols >= grid.cols && room.rows >= grid.rows;
  }

  function largestFont(grid) {
    let fits = SMALLEST_FONT / FONT_STEP;
    let tooLarge = Math.ceil(mostFont(grid) / FONT_STEP);
    while (tooLarge - fits > 1) {
      const middle = Math.floor((fits + tooLarge) / 2);
      if (gives(grid, middle * FONT_STEP)) fits = middle;
      else tooLarge = middle;
    }
    return fits * FONT_STEP;
  }

  client.fit = () => {
    const circumstances = [element.clientWidth, element.clientHeight, devicePixelRatio, wantsSmaller].join();
    if (circumstances === fittedFor) return;
    fittedFor = circumstances;
    button.hidden = !gives(ROOMY, SMALLEST_ROOMY_FONT);
    button.textContent = wantsSmaller ? button.dataset.larger : button.dataset.smaller;
    terminal.options.fontSize = largestFont(wantsSmaller && !button.hidden ? ROOMY : NEEDED);
    fitAddon.fit();
    client.size = { width: terminal.cols, height: terminal.rows };
  };

  new ResizeObserver(client.fit).observe(element);
  button.addEventListener("click", () => {
    wantsSmaller = !wantsSmaller;
    client.fit();
    localStorage.setItem(CHOICE, wantsSmaller);
  });
}

// A browser that refuses cookies refuses this too, and the page must still open to say so.
function recall() {
  try {
    return localStorage.getItem(CHOICE) === "true";
  } catch {
    return false;
  }
}
