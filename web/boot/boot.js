// Restores the theme before the first paint, then runs the program or says why it cannot.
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

const FOLDER = /** @type {HTMLScriptElement} */ (document.currentScript).src;
const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

/** @type {(name: "read" | "list" | "load" | "remove", ...values: unknown[]) => Promise<string>} */
const askFiles = async (name, ...values) => Reflect.apply((await import("./files.js"))[name], null, values);
// The program's way to the catalogue, which a visit that picks no unit never loads.
Object.assign(globalThis, { askFiles });

async function start() {
  try {
    const wasm = fetch(new URL("attrition-page_bg.wasm", FOLDER));
    // If both downloads fail, the import reports it.
    wasm.catch(() => {});
    // The page has an example to open on if this one does not come.
    const matchup = fetch(new URL("catalogue/first-visit.json", FOLDER)).then((response) => response.text());
    const [program, firstVisit] = await Promise.all([import("./attrition-page.js"), matchup.catch(() => ""), parsed]);
    Object.assign(globalThis, { firstVisit });
    await program.default({ module_or_path: wasm });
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
