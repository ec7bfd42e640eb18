// The screen, the GPU's name, the link and the motor.

const element = document.querySelector("canvas");
const safeArea = getComputedStyle(document.getElementById("safe-area"));

// A page always starts outside the full screen, whatever the settings say.
let hasFullscreenNews = true;

function noteFullscreen() {
  hasFullscreenNews = true;
  // It may be called from within the game.
  setTimeout(wakeGame);
}

document.addEventListener("fullscreenchange", noteFullscreen);
document.addEventListener("fullscreenerror", noteFullscreen);
// An iPhone has no full screen for a canvas, and winit calls this without looking.
element.webkitRequestFullscreen ??= noteFullscreen;

/** Whether the game fills the screen, once after the browser has changed or refused that. */
export function takeFullscreen() {
  if (!hasFullscreenNews) return;
  hasFullscreenNews = false;
  return Boolean(document.fullscreenElement);
}

let hasBeenHidden = false;
document.addEventListener("visibilitychange", () => (hasBeenHidden ||= document.hidden));

/** Whether the page has been out of sight since this was last asked. */
export function wasHidden() {
  const was = hasBeenHidden;
  hasBeenHidden = false;
  return was;
}

/** A game at rest runs no frames until its canvas has an event. This one changes nothing else. */
export function wakeGame() {
  element.dispatchEvent(new PointerEvent("pointerover"));
}

/** Where each menu control was last drawn, by its name. scripts/check-web taps by it. */
export const controls = new Map();

export function locate(control, x, y) {
  controls.set(control, [x, y]);
}

export function canvas() {
  return element;
}

let adapterInfo;
let adapterWords;

/** Opens the adapter that the game will, and says whether there is one. */
export async function findAdapter() {
  const adapter = await navigator.gpu.requestAdapter({ powerPreference: "high-performance" });
  adapterInfo = adapter?.info;
  return Boolean(adapter);
}

/** WebGPU mostly gives only a maker and a family. WebGL gives the model. */
export function adapterName() {
  if (adapterWords) return adapterWords;
  const { vendor, architecture, device, description } = adapterInfo ?? {};
  const family = [vendor, architecture, device].filter(Boolean).join(" ");
  const model = description || webglModel();
  adapterWords = model && family ? `${model} (${family})` : model || family || "not named by this browser";
  return adapterWords;
}

function webglModel() {
  const options = { powerPreference: "high-performance", failIfMajorPerformanceCaveat: true };
  const gl = document.createElement("canvas").getContext("webgl", options);
  const names = gl?.getExtension("WEBGL_debug_renderer_info");
  return names && gl.getParameter(names.UNMASKED_RENDERER_WEBGL);
}

/** The value of `name` in the page's address, after its "?". */
export function linkOption(name) {
  return new URLSearchParams(location.search).get(name);
}

/** What a notch or a system bar covers of one side, such as "top", in physical pixels. */
export function inset(side) {
  return parseFloat(safeArea.getPropertyValue(`padding-${side}`)) * devicePixelRatio;
}

/** Whether the player has touched the page or pressed a key just now. */
export function isInGesture() {
  return navigator.userActivation.isActive;
}

export function vibrate(milliseconds) {
  // Chromium logs an error for a try before the first touch.
  if (navigator.userActivation.hasBeenActive) navigator.vibrate?.(milliseconds);
}
