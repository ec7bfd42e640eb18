// Checks the browser, downloads the game and starts it.

import { findAdapter } from "./device.js";
import { show, showFault } from "./notices.js";
import startGame from "./orbstorm.js";
import { loadFiles } from "./storage.js";

/** A page that is reloaded may have to wait this long for its own last lock. */
const LOCK_PATIENCE_MS = 1000;

/** The notice that says why the game cannot run here, if it cannot. */
async function obstacle() {
  if (!isSecureContext) return "insecure";
  if (!navigator.gpu) return "no-webgpu";
  if (!(await findAdapter())) return "no-adapter";
}

/** The bar counts unpacked bytes, so it is right whether or not the server compresses. */
async function download() {
  const response = await fetch("orbstorm_bg.wasm");
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  const bar = document.querySelector("progress");
  const counter = new TransformStream({
    transform(chunk, output) {
      bar.value += chunk.length;
      output.enqueue(chunk);
    },
  });
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counter), { headers }));
}

/** Waits until no other tab has the game open, and keeps the others waiting from then on. */
async function takeTurn() {
  const notice = setTimeout(() => show("elsewhere"), LOCK_PATIENCE_MS);
  await new Promise((granted, refused) => {
    const holdForGood = () => new Promise(() => granted());
    navigator.locks.request("orbstorm", holdForGood).catch(refused);
  }).catch(console.warn); // A browser that blocks storage has no locks, and no saves to guard.
  clearTimeout(notice);
  show("loading");
}

/** A trap or an exception never reaches the game's panic hook. An extension's error is harmless. */
function noteUncaught(error) {
  if (error?.stack?.includes("wasm-function")) showFault(String(error));
}

async function start() {
  const notice = await obstacle();
  if (notice) return show(notice);
  const game = await download().catch((error) => show("not-loaded", error.message));
  if (!game) return;
  await takeTurn();
  await loadFiles();

  addEventListener("error", (event) => noteUncaught(event.error));
  addEventListener("unhandledrejection", (event) => noteUncaught(event.reason));
  await startGame({ module_or_path: game });
  // Private windows may refuse. The game then needs the network to start.
  navigator.serviceWorker?.register("offline.js").catch(console.warn);
}

start().catch((error) => showFault(String(error)));
