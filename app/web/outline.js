// The game's menus as elements, for a screen reader. They lie unseen over what the canvas draws.
// The canvas keeps the keys, and names the element that has the game's focus.

import { canvas, wakeGame } from "./device.js";

const outline = document.getElementById("outline");
const STEPS = { ArrowUp: "raise", ArrowRight: "raise", ArrowDown: "lower", ArrowLeft: "lower" };

let menu = document.createElement("div");
let wanted = [];
const requests = [];

/** In a run there is no title. */
export function beginOutline(title, summary) {
  // Each menu is another element, or a reader would not say its name as it opens.
  if (!menu.isConnected || menu.ariaLabel !== (title ?? null)) {
    menu = document.createElement("div");
    outline.replaceChildren(menu);
  }
  set(menu, { role: title && "dialog", "aria-label": title, "aria-description": summary });
  wanted = [];
}

/** `place` is a box in CSS pixels. A switch has one value, and a slider also its least and most. */
export function addToOutline(key, role, name, detail, place, [value, least, most]) {
  const id = `item-${key}`;
  const element = document.getElementById(id) ?? document.createElement("div");
  const [left, top, width, height] = [...place].map(Math.round);
  const isText = role === "paragraph";
  set(element, {
    id,
    role,
    "aria-label": isText ? "" : name,
    "aria-description": detail,
    "aria-checked": role === "switch" ? String(value === 1) : "",
    ...(role === "slider" && { "aria-valuenow": value, "aria-valuemin": least, "aria-valuemax": most }),
    style: `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`,
  });
  if (isText && element.textContent !== name) element.textContent = name;
  wanted.push(element);
}

export function endOutline(focus) {
  for (const element of [...menu.children]) if (!wanted.includes(element)) element.remove();
  wanted.forEach((element, index) => {
    if (menu.children[index] !== element) menu.insertBefore(element, menu.children[index] ?? null);
  });
  set(canvas(), { "aria-activedescendant": focus && `item-${focus}` });
}

/** What a reader has asked for, as a verb and a key. */
export function nextRequest() {
  return requests.shift();
}

/** A reader may speak again at any write, so only changes are written. */
function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const text = String(value ?? "");
    if (!text) element.removeAttribute(name);
    else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
}

function ask(verb, element) {
  if (!verb || !element.id.startsWith("item-")) return;
  requests.push(`${verb} ${element.id.slice("item-".length)}`);
  canvas().focus();
  wakeGame();
}

// The pointer goes through the elements, so these come only from a reader.
outline.addEventListener("click", (event) => ask("click", event.target));
outline.addEventListener("keydown", (event) => ask(STEPS[event.key], event.target));
