// Usage: node tests/bench/keystroke.js
// Times a keystroke in the first unit's model count, on the built site (DIST). It takes examples and catalogue units.
// "Answer" ends when the new result is laid out, and "painted" with the frame that shows it, so it includes the wait
// for the display. KEYS sets the number of keystrokes.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { findBrowser } from "../browser/support/browsers.js";
import { serve } from "../browser/support/server.js";
import { attrition, catalogue, draw, percentile, row, scenario } from "./jobs.js";
import { field, keepFormsOpen, openFile, settled } from "../browser/support/test.js";

const KEYS = Number(process.env.KEYS ?? 100);
const WARM_UP = 5;
const TYPING_PAUSE_MS = 120;
const EXAMPLES = join(import.meta.dirname, "../../web/examples");

/** Runs in the page. */
function watch() {
  const times = (window.times = { answer: [], painted: [], tasks: [0] });
  const outputs = document.querySelector(".outputs");
  let pressed;
  addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
  new MutationObserver(() => {
    // The first change after a key that leaves the page at rest is its answer, from a worker or not.
    if (pressed === undefined || outputs.ariaBusy === "true") return;
    const start = pressed;
    pressed = undefined;
    outputs.getBoundingClientRect();
    times.answer.push(performance.now() - start);
    const afterPaint = new MessageChannel();
    afterPaint.port1.addEventListener("message", () => times.painted.push(performance.now() - start));
    afterPaint.port1.start();
    requestAnimationFrame(() => afterPaint.port2.postMessage(0));
  }).observe(outputs, { subtree: true, childList: true, characterData: true, attributes: true });
  const tasks = new PerformanceObserver((list) => times.tasks.push(...list.getEntries().map((task) => task.duration)));
  tasks.observe({ type: "longtask" });
}

async function measure(page, text) {
  await keepFormsOpen(page);
  await openFile(page, text);
  await page.waitForURL(/#v2\./);
  await settled(page);
  const count = field(page, "units[0].models[0].count");
  const start = Math.min(Math.max(Number(await count.inputValue()), 2), 9);
  await count.fill(String(start));
  await settled(page);
  await page.evaluate(watch);
  for (let key = 0; key < WARM_UP + KEYS; key++) {
    await count.evaluate((input) => input.select());
    await page.keyboard.press(String(start - ((key + 1) % 2)));
    await page.waitForTimeout(TYPING_PAUSE_MS);
    await page.waitForFunction((keys) => window.times.painted.length > keys, key, { polling: 20 });
  }
  return page.evaluate(() => window.times);
}

const percentiles = (times) => [0.5, 0.99].map((share) => percentile(times.slice(WARM_UP), share));

const squads = catalogue.filter((unit) => unit.models[0].count >= 4);
function drawn(calculator) {
  const units = [draw(squads), draw(catalogue)];
  return [`${calculator}, ${units.map((unit) => unit.name.slice(0, 11)).join(" v ")}`, scenario(calculator, { phase: "both", units })];
}
const led = (unit, leader, detachment) => JSON.parse(attrition(["units", unit, "--leader", leader, "--detachment", detachment])).units[0];
const ledUnits = [
  led("adeptus-astartes/intercessor-squad", "adeptus-astartes/captain", "Gladius Task Force"),
  led("tau-empire/crisis-sunforge-battlesuits", "tau-empire/commander-farsight", "Retaliation Cadre"),
];
const examples = ["attack-marines", "attack-charge", "duel-marines", "duel-brawl"];
const jobs = [
  ...examples.map((name) => [name, readFileSync(join(EXAMPLES, `${name}.json`), "utf8")]),
  ...["attack", "attack", "attack", "duel", "duel", "duel"].map(drawn),
  ...["attack", "duel"].map((calculator) => [`${calculator}, two led units`, scenario(calculator, { units: ledUnits })]),
];
const site = await serve();
const browser = await chromium.launch({ executablePath: findBrowser("chromium") });
try {
  row("ms", "answer p50", "answer p99", "painted p50", "painted p99", "longest task");
  for (const [name, job] of jobs) {
    const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, serviceWorkers: "block" });
    await page.goto(site.url);
    const { answer, painted, tasks } = await measure(page, job);
    const longest = Math.max(...tasks);
    row(name, ...percentiles(answer), ...percentiles(painted), longest ? longest.toFixed(0) : "< 50");
    await page.close();
  }
} finally {
  await browser.close();
  site.close();
}
