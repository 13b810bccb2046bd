// The Warmaster, initiative and salvo pages, and what all five small calculators share.
import { PHONE, card, expect, field, headline, open, press, settled, test } from "./support/test.js";

test("Warmaster gives the worksheet's figures, with fractions and no infinity", async ({ page }) => {
  await open(page, "#warmaster");
  await expect(headline(page)).toHaveText("Command 9 gives 5.00 orders on average");
  await expect(card(page, "The worksheet: mean orders")).toContainText("2.50 (8403131/3359232)");
  await card(page, "Different units: at least").getByText("Exact fractions").click();
  await expect(card(page, "Different units: at least")).toContainText("64.72% (161051/248832)");

  await field(page, "command").fill("12");
  await expect(headline(page)).toHaveText("Command 12 never fails one of these orders");
  await expect(page.locator(".results")).not.toContainText(/inf|NaN|∞/);
  await field(page, "command").fill("10");
  await press(page, "Same unit");
  await expect(headline(page)).toHaveText("Command 10 gives one unit 2.50 orders on average");
});

test("Warmaster proposes a better sequence, and explains a plan that breaks a rule", async ({ page }) => {
  await open(page, "#warmaster");
  await press(page.getByRole("group", { name: "The best sequence" }).first(), "Use this sequence");
  await expect(field(page, "plan.orders[0].unit")).toHaveValue("Spears");
  await expect(card(page, "The command phase")).toContainText("no sequence of them is better");
  await page.getByRole("combobox", { name: "Commander" }).selectOption("Hero");
  await expect(card(page, "The command phase")).toContainText("a blunder");

  await field(page, "plan.orders[3].unit").fill("Spears");
  await expect(field(page, "plan.orders[3].unit")).toHaveAttribute("aria-invalid", "true");
  await expect(page.getByRole("alert")).toContainText("keep its orders together");
});

test("initiative answers for two, with Reflex, and for a party", async ({ page }) => {
  await open(page, "#initiative");
  await expect(card(page, "Each character")).toContainText("8.468");
  await page.getByRole("combobox", { name: "Trait" }).last().selectOption("None");
  await field(page, "characters[1].tactics").fill("0");
  await expect(headline(page)).toHaveText("Natural acts first 61.9% of the time");
  await field(page, "characters[0].reflex").fill("7");
  await expect(headline(page)).toHaveText("Natural acts first 72.4% of the time");

  await press(page, "+ character");
  await expect(card(page, "Head to head").getByRole("row", { name: /^Veteran/ })).toContainText("44.4%");
  await press(card(page, "All 21 rolls"), "Table");
  await expect(card(page, "All 21 rolls").locator("tbody tr")).toHaveCount(21);
});

test("the salvo model follows the order of fire and survives a reload", async ({ page }) => {
  await open(page, "#salvo");
  await expect(headline(page)).toContainText("Victory for Blue");
  await expect(card(page, "Losses by salvo").locator("tbody tr").first()).toHaveText("14.4757.1841.20");
  await press(page, "Orange first");
  await expect(headline(page)).toContainText("Victory for Orange");
  await expect(page).toHaveURL(/#v2\./);
  await page.reload();
  await expect(headline(page)).toContainText("Victory for Orange");
  await field(page, "fleets[1].staying_power").fill("0");
  await expect(field(page, "fleets[1].staying_power")).toHaveAttribute("aria-invalid", "true");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  for (const calculator of ["warmaster", "initiative", "epsilon", "skm", "salvo"]) {
    test(`every ${calculator} example has an answer and fits the screen`, async ({ page }) => {
      await open(page, `#${calculator}`);
      const examples = page.locator(".toolbar .items button");
      await press(page, "Examples");
      const names = await examples.allTextContents();
      expect(names.length).toBeGreaterThan(1);
      await press(page, "Examples");
      for (const name of names) {
        await press(page, "Examples");
        await press(page, name);
        await settled(page);
        await expect(headline(page)).toBeVisible();
        await expect(page.getByRole("alert")).toHaveCount(0);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
      }
    });
  }
});
