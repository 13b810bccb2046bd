// Usage: [FACTION_FILE=PATH] node tests/bench/page.js [LIST LIST]
// Times every calculator through the built site, from the click that asks to the answer laid out.
// With a Game Datacards file, such as space_marines.json, it also times loading that.
import { chromium } from "@playwright/test";
import { findBrowser } from "../browser/support/browsers.js";
import { serve } from "../browser/support/server.js";
import { open, openFile, press, settled } from "../browser/support/test.js";
import { armies, JOBS, percentile, row, scenario } from "./jobs.js";

const REPEATS = 5;

/** Runs in the page: the time from the next click or choice until the results are in and up to date. */
function stopwatch() {
  window.took = new Promise((resolve) => {
    let start;
    for (const type of ["click", "change"]) addEventListener(type, (event) => (start ??= event.timeStamp), { capture: true, once: true });
    const observer = new MutationObserver(() => {
      const answer = document.querySelector('.outputs[aria-busy="false"] > .results:not(.stale) .headline');
      if (start === undefined || !answer) return;
      answer.getBoundingClientRect();
      observer.disconnect();
      resolve(performance.now() - start);
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  });
}

async function median(page, prepare, act) {
  const times = [];
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    await prepare();
    await settled(page);
    await page.evaluate(stopwatch);
    await act(repeat);
    times.push(await page.evaluate(() => window.took));
  }
  return percentile(times, 0.5);
}

/** From the choice of the file until it is converted and stored. Each time has a new worker. */
async function loading(page, path) {
  const times = [];
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    await open(page, "#salvo");
    await page.reload();
    await press(page, "Menu");
    await press(page, "Faction files…");
    await page.evaluate(() => {
      window.took = new Promise((resolve) => {
        const start = ({ timeStamp }) => addEventListener("catalogue", () => resolve(performance.now() - timeStamp));
        addEventListener("change", start, { capture: true, once: true });
      });
    });
    await page.getByRole("dialog").locator("input[type=file]").setInputFiles(path);
    await page.getByText("Loaded").waitFor();
    times.push(await page.evaluate(() => window.took));
  }
  return percentile(times, 0.5);
}

const site = await serve();
const browser = await chromium.launch({ executablePath: findBrowser("chromium") });
try {
  const page = await browser.newPage({ baseURL: site.url, viewport: { width: 1400, height: 900 }, serviceWorkers: "block" });
  row("ms", "page");
  for (const [name, job] of Object.entries(JOBS)) {
    // The page takes the catalogue by name, below, and its duels follow the first answer.
    if (job.calculator === "answers" || job.measure) continue;
    // Redo from another page draws everything afresh.
    await open(page, job.calculator === "salvo" ? "#initiative" : "#salvo");
    await openFile(page, job);
    await page.waitForURL(/#v2\./);
    await settled(page);
    row(name, await median(page, () => press(page, "Undo"), () => press(page, "Redo")));
  }

  await openFile(page, scenario("answers", { armies }));
  await page.getByRole("combobox", { name: "Choose from" }).selectOption("The whole catalogue");
  await page.getByText("The file has all.").waitFor();
  const target = page.getByRole("combobox", { name: "Target" });
  row("answers, whole catalogue", await median(page, () => {}, (repeat) => target.selectOption({ index: repeat + 1 })));
  if (process.env.FACTION_FILE) row("loading a faction's file", await loading(page, process.env.FACTION_FILE));
} finally {
  await browser.close();
  site.close();
}
