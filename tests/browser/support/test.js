// What every browser test imports. A test fails if its page throws, breaks its security policy or asks another host.
import { readFile } from "node:fs/promises";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { serve } from "./server.js";

export { expect };

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export const test = base.extend({
  /**
   * With this, the page is as a player finds it: it opens on catalogue units, and shows them as short cards. Without
   * it, the page opens on its typed-in example, and every unit's form is kept open.
   */
  shortCards: [false, { option: true }],
  page: async ({ page, shortCards }, use) => {
    if (!shortCards) await keepFormsOpen(page);
    await use(page);
  },
  site: async ({ shortCards }, use) => {
    const site = Object.assign(await serve(), { firstVisit: shortCards });
    await use(site);
    site.close();
  },
  baseURL: ({ site }, use) => use(site.url),
  /** What went wrong in the page. A test that causes a fault on purpose takes it out. */
  faults: [
    async ({ page, site }, use) => {
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
      page.on("request", (request) => request.url().includes(new URL(site.url).origin) || faults.push(request.url()));
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});

/** Waits until every answer on the page is in. */
export async function settled(page) {
  await expect(page.locator(".workbench, .game")).toBeVisible();
  await expect(page.locator('[aria-busy="true"]')).toHaveCount(0, { timeout: 60_000 });
}

/** Opens a calculator's example (`#duel`) or a link's fragment. */
export async function open(page, hash = "") {
  await page.goto(`./${hash}`);
  await settled(page);
}

/** Opens a scenario, or any text, as a file. */
export async function openFile(page, content) {
  const buffer = Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
  await page
    .locator(".bar input[type=file]")
    .setInputFiles({ name: "scenario.json", mimeType: "application/json", buffer });
}

/** The box of a value, by its path in the scenario: `units[0].models[0].count`. */
export const field = (page, path) => page.locator(`input[name="${path}"]`);

/** Replaces what a box holds one key at a time, as a player does. `fill` would hide a box that loses the cursor. */
export async function type(box, keys) {
  await box.click();
  await box.press("ControlOrMeta+a");
  // The keys go to whatever has the cursor by then, with time for an answer between them.
  await box.pressSequentially(keys, { delay: 150 });
}

export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

export const nav = (page, name) => page.getByRole("navigation").getByRole("link", { name }).click();

export const card = (page, title) => page.getByRole("region", { name: title });

export const headline = (page) => page.locator(".headline > h2");

export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

/** Presses Edit on any short card before each step of a test, without moving the focus. */
export async function keepFormsOpen(page) {
  const closed = page.locator('.unit > header button[aria-expanded="false"]:text-is("Edit")');
  await page.addLocatorHandler(closed.first(), () => closed.evaluateAll((all) => all.forEach((edit) => edit.click())), { noWaitAfter: true });
}

/** Picks a catalogue unit for a card, with a leader if one is named. */
export async function pickUnit(page, role, typed, leader) {
  await press(card(page, role), "Pick a unit");
  await page.keyboard.type(typed);
  await expect(page.locator("#choice-0")).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  if (leader) {
    await press(card(page, role), "Loadout");
    await press(page.getByRole("dialog"), leader);
    await press(page, "Done");
  }
}

/** The name and bytes of the file that `action` saves. */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

/** What axe finds against WCAG AA, in the light theme and in the dark. */
export async function violations(page) {
  const found = [];
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const axe = new AxeBuilder({ page }).withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]);
    for (const { id, nodes } of (await axe.analyze()).violations) {
      found.push(...nodes.map((node) => `${colorScheme}, ${id}: ${node.html.slice(0, 160)}`));
    }
  }
  return found;
}
