// Usage: node tests/browser/keystroke.js [SCENARIO.json...]
// Times a keystroke in the first unit's model count, on the built site (DIST). Without files it takes the examples.
// "Answer" ends when the new result is laid out, and "painted" with the frame that shows it, so it includes the wait
// for the display. KEYS sets the number of keystrokes.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { chromium } from "@playwright/test";
import { findBrowser } from "./support/browsers.js";
import { serve } from "./support/server.js";
import { field, openFile, settled } from "./support/test.js";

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
    if (outputs.ariaBusy === "true") return;
    const start = pressed;
    outputs.getBoundingClientRect();
    times.answer.push(performance.now() - start);
    const afterPaint = new MessageChannel();
    afterPaint.port1.addEventListener("message", () => times.painted.push(performance.now() - start));
    afterPaint.port1.start();
    requestAnimationFrame(() => afterPaint.port2.postMessage(0));
  }).observe(outputs, { attributeFilter: ["aria-busy"] });
  const tasks = new PerformanceObserver((list) => times.tasks.push(...list.getEntries().map((task) => task.duration)));
  tasks.observe({ type: "longtask" });
}

async function measure(page, text) {
  await openFile(page, text);
  await page.waitForURL(/#v1\./);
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

function percentiles(times) {
  const sorted = times.slice(WARM_UP).toSorted((a, b) => a - b);
  return [0.5, 0.99].map((share) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(1));
}

const row = (name, ...cells) => console.log(name.padEnd(24) + cells.map((cell) => cell.padStart(14)).join(""));

const examples = readdirSync(EXAMPLES).filter((name) => /^(attack|duel)-/.test(name));
const files = process.argv.length > 2 ? process.argv.slice(2) : examples.map((name) => join(EXAMPLES, name));
const site = await serve();
const browser = await chromium.launch({ executablePath: findBrowser("chromium") });
try {
  row("ms", "answer p50", "answer p99", "painted p50", "painted p99", "longest task");
  for (const file of files) {
    const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, serviceWorkers: "block" });
    await page.goto(site.url);
    const { answer, painted, tasks } = await measure(page, readFileSync(file, "utf8"));
    const longest = Math.max(...tasks);
    row(
      basename(file, ".json"),
      ...percentiles(answer),
      ...percentiles(painted),
      longest ? longest.toFixed(0) : "< 50",
    );
    await page.close();
  }
} finally {
  await browser.close();
  site.close();
}
