// A player's jobs from the first visit on: by touch on a phone and by keyboard on a laptop, in Chromium and Firefox.
// The steps use only what Playwright's page and Puppeteer's have in common.
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { launch } from "puppeteer-core";
import { findBrowser } from "./support/browsers.js";
import { expect, test } from "./support/test.js";

const AXE = await readFile(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const SCREENS = {
  "a phone by touch": { viewport: { width: 390, height: 844 }, hasTouch: true },
  "a laptop by keyboard": { viewport: { width: 1280, height: 800 }, hasTouch: false },
};
const [ATTACKER, TARGET] = ["Attacker", "Target"].map((role) => `[aria-label="${role}"]`);

test.use({ shortCards: true });

/** Runs in the page: marks the control with this name, and says where it is. */
function aim([scope, name]) {
  const controls = [...document.querySelectorAll(`${scope} :is(button, [role=option])`)];
  const control = controls.find((it) => (it.getAttribute("aria-label") ?? it.textContent).trim().startsWith(name));
  if (!control) return null;
  globalThis.aimed = control;
  control.scrollIntoView({ block: "center" });
  const { x, y, width, height } = control.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

function player(page, byTouch) {
  const text = (selector) => page.evaluate((it) => document.querySelector(it)?.textContent ?? "", selector);
  const isAtRest = () => Boolean(document.querySelector(".headline")) && !document.querySelector('[aria-busy="true"]');
  const rest = () => expect.poll(() => page.evaluate(isAtRest), { timeout: 60_000 }).toBe(true);
  async function press(scope, name) {
    await expect.poll(() => page.evaluate(aim, [scope, name]), name).not.toBeNull();
    if (byTouch) {
      // Any sooner, and a tap near the last one would be the second of a double tap.
      await new Promise((resolve) => setTimeout(resolve, 400));
      await page.touchscreen.tap(...(await page.evaluate(aim, [scope, name])));
    } else {
      const way = () => document.activeElement.compareDocumentPosition(globalThis.aimed);
      for (let tabs = 0, to = await page.evaluate(way); to !== 0; tabs++, to = await page.evaluate(way)) {
        expect(tabs, name).toBeLessThan(80);
        // 2 says that it comes before the focus.
        if (to & 2) await page.keyboard.down("Shift");
        await page.keyboard.press("Tab");
        if (to & 2) await page.keyboard.up("Shift");
      }
      await page.keyboard.press("Enter");
      await expect.poll(() => page.evaluate(() => document.activeElement.tagName), name).not.toBe("BODY");
    }
    await rest();
  }
  return { text, rest, press, chance: async () => Number.parseFloat(await text(`${byTouch ? ".pinned" : ".headline"} .lead strong`)) };
}

async function play(page, url, byTouch) {
  const { text, rest, press, chance } = player(page, byTouch);
  await page.goto(url);
  await rest();
  expect(await text(".brand")).toContain("Warhammer 40,000");
  expect(await text(".headline .lead b")).toBe("to destroy");
  const atFirst = await chance();

  // One model has fallen, and the next has lost a wound.
  await press(TARGET, "Models left: one fewer");
  await press(TARGET, "Wounds left: one fewer");
  expect(await page.evaluate(() => [...document.querySelectorAll('[name^="units[1].left"]')].map((box) => box.value))).toEqual(["3", "2"]);
  const weakened = await chance();
  expect(weakened).toBeGreaterThan(atFirst);

  const promised = Number((await page.evaluate(aim, [TARGET, "In cover"]).then(() => page.evaluate(() => globalThis.aimed.textContent))).match(/−([\d.]+)%/)[1]);
  await press(TARGET, "In cover");
  expect(Math.abs(weakened - promised - (await chance()))).toBeLessThan(0.7);

  await press(ATTACKER, "Pick a unit");
  await page.keyboard.type("doomsday ark");
  await expect.poll(() => text("#choice-0")).toContain("Doomsday Ark");
  if (byTouch) await press("dialog", "Doomsday Ark");
  else await page.keyboard.press("Enter");
  await expect.poll(() => text(`${ATTACKER} h3`)).toBe("Doomsday Ark");
  await rest();
  await press("main", "Flip");
  expect(await text(`${TARGET} h3`)).toBe("Doomsday Ark");

  await page.evaluate(AXE);
  const check = () => globalThis.axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"] });
  await expect.poll(async () => (await page.evaluate(check)).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), { timeout: 60_000 }).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);

  await press("main", "The article’s duel");
  await expect.poll(() => text(".headline > h2")).toMatch(/^(Marines|Boyz) win .* of fights to the death/);
}

for (const [screen, options] of Object.entries(SCREENS)) {
  test.describe(`on ${screen}`, () => {
    test.use(options);

    test("in Chromium", ({ page, site }) => play(page, site.url, options.hasTouch));

    test("in Firefox", async ({ site }) => {
      test.setTimeout(300_000);
      const firefox = await launch({ browser: "firefox", executablePath: findBrowser("firefox"), timeout: 90_000 });
      try {
        const page = await firefox.newPage();
        await page.setViewport(options.viewport);
        await play(page, site.url, options.hasTouch);
      } finally {
        await firefox.close();
      }
    });
  });
}
