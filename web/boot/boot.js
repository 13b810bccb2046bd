// Restores the theme before the first paint, then runs the program that the address needs or says why it cannot.
"use strict";

try {
  const theme = localStorage.getItem("attrition.theme");
  if (theme) document.documentElement.dataset.theme = theme;
} catch {
  // With storage blocked, the page follows the system's theme.
}

/** @param {string} reason */
function refuse(reason) {
  const line = document.getElementById("loading");
  line?.setAttribute("role", "alert");
  line?.classList.add("alert");
  line?.replaceChildren(reason);
}

/** @typedef {typeof import("./program.js")} Program */

/** The programs besides the first, with their calculators. A wrong guess costs a download: the program corrects it. */
const PROGRAMS = {
  armies: /^#(v\d+\.)?(matrix|focus|plan|answers|battle)\b/,
  games: /^#(v\d+\.)?(warmaster|initiative|epsilon|skm|salvo)\b/,
};
const FOLDER = /** @type {HTMLScriptElement} */ (document.currentScript).src;
const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

/** @type {Map<string, Program>} */
const loaded = new Map();
/** @type {Program | undefined} */
let running;
let turns = 0;

/** @param {string} name */
async function load(name) {
  const wasm = fetch(new URL(`${name}_bg.wasm`, FOLDER));
  // If both downloads fail, the import reports it.
  wasm.catch(() => {});
  /** @type {Program} */
  const program = await import(`./${name}.js`);
  await program.default({ module_or_path: wasm });
  loaded.set(name, program);
  return program;
}

/**
 * Gives the page to a program. The one before stays on screen until this one is loaded.
 * @param {string} name
 * @param {string} [request]
 */
async function run(name, request) {
  const turn = ++turns;
  const leaving = document.getElementById("app");
  leaving?.setAttribute("aria-busy", "true");
  try {
    const [program] = await Promise.all([loaded.get(name) ?? load(name), parsed]);
    if (turn !== turns) return;
    running?.close();
    running = program;
    const root = Object.assign(document.createElement("div"), { id: "app" });
    document.getElementById("app")?.replaceWith(root);
    program.open(root, run, request);
  } finally {
    if (turn === turns) leaving?.removeAttribute("aria-busy");
  }
}

async function start() {
  try {
    await run(Object.entries(PROGRAMS).find(([, pattern]) => pattern.test(location.hash))?.[0] ?? "matchup");
  } catch (error) {
    await parsed;
    if (typeof WebAssembly !== "object") {
      refuse("Attrition needs WebAssembly, which this browser lacks or has switched off (Lockdown Mode does).");
    } else if (error instanceof WebAssembly.CompileError) {
      refuse("Attrition needs WebAssembly with SIMD: Chrome 111, Firefox 121, Safari 16.4 or newer.");
    } else {
      refuse("Attrition could not be loaded. Check the connection and reload the page.");
    }
    return;
  }
  // The rest of the site waits, so that it does not slow the first answer.
  setTimeout(keepOffline, 1500);
}

/** Stores the site for use offline, and tells the page when a newer one is stored. */
async function keepOffline() {
  // There are no service workers without HTTPS, and a browser may refuse them. The page works all the same.
  const workers = navigator.serviceWorker;
  if (!workers) return;
  workers.addEventListener("message", ({ data: folder }) => {
    if (!document.querySelector(`#boot[src^="${folder}/"]`)) dispatchEvent(new Event("updated"));
  });
  await workers.register("offline.js").catch(() => {});
}

void start();
