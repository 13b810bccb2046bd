// Usage: node tests/browser/screenshot.js FOLDER [HASH...]
// Saves each page (`attack`, `duel`, or a link's fragment) at desktop and phone size, light and dark.
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { findBrowser } from "./support/browsers.js";
import { serve } from "./support/server.js";
import { PHONE, settled } from "./support/test.js";

const SCREENS = { desktop: { viewport: { width: 1400, height: 900 } }, phone: PHONE };

const [folder, ...hashes] = process.argv.slice(2);
const site = await serve();
const browser = await chromium.launch({ executablePath: findBrowser("chromium") });
try {
  for (const [screen, options] of Object.entries(SCREENS)) {
    for (const hash of hashes.length > 0 ? hashes : ["attack"]) {
      const page = await browser.newPage({ ...options, serviceWorkers: "block" });
      page.on("pageerror", console.error);
      await page.goto(`${site.url}#${hash.replace("#", "")}`);
      await page.locator(".workbench").waitFor();
      await settled(page);
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        const path = join(folder, `${hash.replace(/\W/g, "").slice(0, 12)}-${screen}-${colorScheme}.png`);
        await page.screenshot({ path, fullPage: true, animations: "disabled" });
        console.log(path);
      }
      await page.close();
    }
  }
} finally {
  await browser.close();
  site.close();
}
