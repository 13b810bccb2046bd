// A smoke test in Firefox. Playwright drives only its own build of it, so this one speaks WebDriver BiDi.
import { launch } from "puppeteer-core";
import { findBrowser } from "./support/browsers.js";
import { expect, field, headline, open, settled, test } from "./support/test.js";

const COUNT = "units[0].models[0].count";

test("Firefox gives the same answer to an edit as Chromium, and draws the charts", async ({ page, site }) => {
  await open(page, "#duel");
  const first = await headline(page).textContent();
  await field(page, COUNT).fill("6");
  await settled(page);
  const second = await headline(page).textContent();
  expect(second).not.toBe(first);

  const firefox = await launch({ browser: "firefox", executablePath: findBrowser("firefox"), timeout: 90_000 });
  try {
    const tab = await firefox.newPage();
    const text = () => tab.evaluate(() => document.querySelector(".headline > h2")?.textContent);
    await tab.goto(`${site.url}#duel`);
    await expect.poll(text).toBe(first);
    await tab.focus(`input[name="${COUNT}"]`);
    await tab.keyboard.press("Delete");
    await tab.keyboard.type("6");
    await expect.poll(text).toBe(second);
    await expect
      .poll(() => tab.evaluate(() => document.querySelectorAll(".canvas svg rect").length))
      .toBeGreaterThan(20);
  } finally {
    await firefox.close();
  }
});
