// What leaves the page as a download or by the clipboard, and files that are chosen or dropped.

import { wakeGame } from "./device.js";

/** A browser may ask the player first, and reads the file only then. */
const DOWNLOAD_PATIENCE_MS = 60_000;
const TYPES = {
  gif: "image/gif",
  json: "application/json",
  png: "image/png",
  txt: "text/plain;charset=utf-8",
};

const chooser = document.getElementById("chooser");
let largest = 0;
let opened;
let copied;

export function download(name, bytes) {
  const link = document.createElement("a");
  const type = TYPES[name.split(".").pop()];
  link.href = URL.createObjectURL(new Blob([bytes], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_PATIENCE_MS);
}

export async function copy(text) {
  copied = await navigator.clipboard.writeText(text).then(
    () => true,
    () => false,
  );
  wakeGame();
}

/** Whether the last text was copied, once that is known. */
export function takeCopied() {
  const taken = copied;
  copied = undefined;
  return taken;
}

export function chooseFile() {
  chooser.click();
}

/** Takes files from now on. It reads one byte past `limit`, which shows a file to be too large. */
export function acceptFiles(limit) {
  largest = limit + 1;
  chooser.onchange = () => {
    open(chooser.files[0]);
    // The same file may be chosen again.
    chooser.value = "";
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  });
}

async function open(file) {
  if (!file) return;
  const bytes = await file.slice(0, largest).arrayBuffer().catch(console.warn);
  opened = { name: file.name, bytes: bytes && new Uint8Array(bytes) };
  wakeGame();
}

/** The file that the player has opened, once. It has no bytes if it could not be read. */
export function takeOpened() {
  const taken = opened;
  opened = undefined;
  return taken;
}
