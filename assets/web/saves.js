// The box in which a visitor downloads their saves, and brings them back.

const dialog = document.getElementById("saves");
const kept = document.getElementById("kept");
const outcomes = document.getElementById("outcomes");
const chosen = document.getElementById("chosen");
const words = dialog.dataset;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

async function listSaves() {
  try {
    const saves = await (await fetch("saves")).json();
    kept.replaceChildren(...saves.map(({ file, name, about }) => {
      const link = element("a", { href: `saves/${encodeURIComponent(file)}`, download: file }, name);
      return element("li", {}, link, element("small", {}, about));
    }));
  } catch {
    outcomes.replaceChildren(element("li", { className: "refused" }, words.unreachable));
  }
}

async function send(file) {
  if (file.size > Number(words.mostBytes)) return { ok: false, text: words.tooLarge };
  try {
    const reply = await fetch(`saves?name=${encodeURIComponent(file.name)}`, { method: "POST", body: file });
    return { ok: reply.ok, text: await reply.text() };
  } catch {
    return { ok: false, text: words.unreachable };
  }
}

export function offerSaves(terminal) {
  // The server closes the game to take a save in, so going back to it means opening it again.
  let tookOne = false;

  for (const button of document.querySelectorAll(".show-saves")) {
    button.addEventListener("click", async () => {
      outcomes.replaceChildren();
      await listSaves();
      dialog.showModal();
    });
  }
  dialog.addEventListener("close", () => (tookOne ? location.reload() : terminal.focus()));
  document.getElementById("bring").addEventListener("click", () => chosen.click());

  chosen.addEventListener("change", async () => {
    const files = [...chosen.files];
    chosen.value = "";
    outcomes.replaceChildren();
    for (const file of files) {
      const line = element("li", {}, `${file.name}: ${words.checking}`);
      outcomes.append(line);
      const { ok, text } = await send(file);
      line.textContent = `${file.name}: ${text}`;
      line.classList.toggle("refused", !ok);
      tookOne ||= ok;
    }
    await listSaves();
  });
}
