// Restores the theme before the first paint, then starts the program or says why it cannot.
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

async function start() {
  if (typeof WebAssembly !== "object") {
    refuse("Attrition needs WebAssembly, which this browser lacks or has switched off (Lockdown Mode does).");
    return;
  }
  try {
    const program = await import("./attrition-web.js");
    await program.default();
  } catch (error) {
    refuse(
      error instanceof WebAssembly.CompileError
        ? "Attrition needs WebAssembly with SIMD: Chrome 111, Firefox 121, Safari 16.4 or newer."
        : "Attrition could not be loaded. Check the connection and reload the page.",
    );
    return;
  }
  await keepOffline();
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

addEventListener("DOMContentLoaded", start);
