// Whatever the player is working on survives a reload, Back, another page, a new visit and a friend's link.
import { card, expect, field, headline, nav, open, press, settled, test, type } from "./support/test.js";

const NAME = "units[0].name";

async function game(page, name) {
  await page.locator("nav .opener").click();
  await nav(page, name);
  await expect(page).toHaveTitle(new RegExp(name));
}

/** A link to an attack by a unit of this name, made in another browser. */
async function linkFrom(browser, site, name) {
  const other = await browser.newPage({ baseURL: site.url, serviceWorkers: "block" });
  await open(other);
  await field(other, NAME).fill(name);
  await other.waitForURL(/#v2/);
  const link = other.url();
  await other.close();
  return link;
}

test("units that were edited on Duel are there after Back", async ({ page }) => {
  await open(page);
  await nav(page, "Duel");
  await type(field(page, NAME), "Mine");
  await page.goBack();
  await expect(page).toHaveTitle(/Attack/);
  await expect(field(page, NAME)).toHaveValue("Mine");
  await nav(page, "Duel");
  await expect(headline(page)).toContainText("of fights");
  await expect(field(page, NAME)).toHaveValue("Mine");
});

test("a duel keeps its order and its round limit through Attack and a reload", async ({ page }) => {
  await open(page, "#duel");
  await press(page, "Simultaneous");
  await page.getByText("Method, trials and round limit").click();
  await type(field(page, "max_rounds"), "12");
  await nav(page, "Attack");
  await expect(headline(page)).toContainText("on average");
  await page.reload();
  await nav(page, "Duel");
  await expect(headline(page)).toContainText("within 12 rounds");
  await expect(page.getByRole("button", { name: "Simultaneous" })).toHaveAttribute("aria-pressed", "true");
});

test("the armies are there after a cell is opened in Attack and the page reloaded", async ({ page }) => {
  await open(page, "#matrix");
  await type(field(page, "armies[0].name"), "Mine");
  await settled(page);
  await page.locator(".matrix td button").first().click();
  await press(page, "Open in Attack");
  await expect(page).toHaveTitle(/Attack/);
  await page.reload();
  await nav(page, "Armies");
  await expect(field(page, "armies[0].name")).toHaveValue("Mine");
});

test("another game's work outlasts a reload elsewhere, and a new visit to the bare address", async ({ page, context }) => {
  await open(page, "#epsilon");
  await type(field(page, "armies[0].name"), "Mine");
  await game(page, "Initiative");
  await page.reload();
  await game(page, "Epsilon");
  await expect(field(page, "armies[0].name")).toHaveValue("Mine");
  await page.goto("about:blank");

  const later = await context.newPage();
  await open(later);
  await expect(field(later, "armies[0].name")).toHaveValue("Mine");
});

test("a reload straight after a key keeps it, whatever another tab does", async ({ page, context }) => {
  const other = await context.newPage();
  await open(other);
  await open(page);
  await type(field(page, NAME), "Min");
  await type(field(other, NAME), "Other");
  await page.bringToFront();
  // The key and the reload are in one task, so no timer can come between them.
  await page.evaluate(() => addEventListener("input", () => location.reload()));
  await Promise.all([page.waitForEvent("load"), page.keyboard.press("e")]);
  await expect(field(page, NAME)).toHaveValue("Mine");
});

test("a reload that comes back to an older address, without its mark, keeps the work", async ({ page }) => {
  await open(page);
  await type(field(page, NAME), "Min");
  await page.waitForURL(/#v2\./);
  const older = page.url();
  await field(page, NAME).press("e");
  await page.waitForURL((address) => address.href !== older);
  await page.evaluate((address) => history.replaceState(null, "", address), older);
  await page.reload();
  await expect(field(page, NAME)).toHaveValue("Mine");
});

test("a friend's link sets my work aside, with a way back that outlasts edits and reloads", async ({ page, context, browser, site }) => {
  const link = await linkFrom(browser, site, "Theirs");
  await open(page);
  await type(field(page, NAME), "Mine");
  await page.goto("about:blank");

  const tab = await context.newPage();
  await tab.goto(link);
  await expect(field(tab, NAME)).toHaveValue("Theirs");
  await type(field(tab, "units[0].models[0].count"), "3");
  await tab.goto("about:blank");

  const later = await context.newPage();
  await open(later);
  await expect(field(later, "units[0].models[0].count")).toHaveValue("3");
  await press(later, "Back to my work");
  await expect(field(later, NAME)).toHaveValue("Mine");
  await expect(later.locator(".notice")).toHaveCount(0);
});

test("editing a link in one tab loses nothing that was done in another since it was opened", async ({ page, context, browser, site }) => {
  await open(page);
  await type(field(page, NAME), "Old");
  const link = await linkFrom(browser, site, "Theirs");
  const tab = await context.newPage();
  await tab.goto(link);
  await expect(tab.locator(".notice")).toBeVisible();
  await type(field(page, NAME), "New");
  await page.goto("about:blank");
  await type(field(tab, NAME), "Edited");
  await tab.goto("about:blank");

  const later = await context.newPage();
  await open(later);
  await expect(field(later, NAME)).toHaveValue("Edited");
  await press(later, "Back to my work");
  await expect(field(later, NAME)).toHaveValue("New");
});

test("a link that is only looked at leaves my work, for Back and for the next visit", async ({ page, context, browser, site }) => {
  const link = await linkFrom(browser, site, "Theirs");
  await open(page);
  await type(field(page, NAME), "Mine");
  await page.goto(link);
  await expect(card(page, "Answer")).toContainText("Theirs");

  const later = await context.newPage();
  await open(later);
  await expect(field(later, NAME)).toHaveValue("Mine");
  await page.goBack();
  await expect(field(page, NAME)).toHaveValue("Mine");
});

test("with storage blocked or damaged, a reload still has the page on screen", async ({ page }) => {
  await open(page);
  await type(field(page, NAME), "Mine");
  await page.addInitScript(() => {
    sessionStorage.setItem("attrition.desk.duel", '[{"scenario":');
    Object.defineProperty(globalThis, "localStorage", { get: () => JSON.parse("no access") });
  });
  await page.reload();
  await expect(field(page, NAME)).toHaveValue("Mine");
});

test("a name typed in the library is kept by a click outside", async ({ page }) => {
  const menu = async (item) => {
    await press(page, "Options for Attacker");
    await press(page, item);
  };
  await open(page);
  await menu("Save to my units");
  await menu("My units and armies…");
  await type(page.getByRole("dialog").getByLabel("Name", { exact: true }), "Renamed");
  await page.mouse.click(5, 500);
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await menu("My units and armies…");
  await expect(page.getByRole("dialog").getByLabel("Name", { exact: true })).toHaveValue("Renamed");

  await page.keyboard.press("Escape");
  await menu("Import a list…");
  await type(page.getByRole("textbox", { name: "Army list" }), "Boyz");
  await page.mouse.click(5, 500);
  await expect(page.getByRole("textbox", { name: "Army list" })).toHaveValue("Boyz");
});
