// A lock, a target and a number stay with their unit.
import { card, expect, headline, open, press, settled, test } from "./support/test.js";

const ORKS = ["Warboss (85 points)", ...Array(3).fill("Warbikers (65 points)"), "Trukk (70 points)"];

async function bring(page, side, units) {
  await press(card(page, side), "Import a list");
  await page
    .getByRole("textbox", { name: "Army list" })
    .pressSequentially(["Mob (350 points)", "Orks", "Strike Force (2000 points)", ...units].join("\n"));
  await press(page, "Read the text");
  await press(page, "Use this army");
  await settled(page);
}

async function remove(page, side, unit) {
  await press(card(page, side), `Options for ${unit}`);
  await press(card(page, side), "Remove");
  await settled(page);
}

const orders = (page) => card(page, "Orders").locator(".order");
const locked = (page) => orders(page).filter({ has: page.locator('[aria-pressed="true"]') });

test("a lock follows its unit through an import, a removal and two flips", async ({ page }) => {
  const stays = async () => {
    await expect(locked(page).locator("> span")).toHaveText(["Trukk"]);
    await expect(locked(page).locator(":checked")).toHaveText("War idol");
  };
  await open(page, "#plan");
  await bring(page, "Your army", ORKS);
  await page.getByLabel("Target of Trukk").selectOption("War idol");
  await stays();
  await bring(page, "Your army", [...ORKS.slice(1), "Gretchin (40 points)"]);
  await expect(card(page, "Orders").getByRole("group", { name: "Gretchin", exact: true })).toBeVisible();
  await stays();
  await remove(page, "Your army", "Warbikers 1");
  await remove(page, "Enemy army", "Runts");
  await stays();
  for (const count of [0, 1]) {
    await page.getByRole("button", { name: "Flip" }).press("Enter");
    await settled(page);
    await expect(locked(page)).toHaveCount(count);
  }
  await stays();
});

test("Focus fire keeps its target when another unit is removed", async ({ page }) => {
  await open(page, "#focus");
  await page.getByRole("combobox", { name: "Target" }).selectOption("War idol");
  await remove(page, "Enemy army", "Runts");
  await expect(headline(page)).toContainText("War idol");
});

test("a squad has the same number in the list and the results after a leader joins its namesake", async ({ page }) => {
  await open(page, "#plan");
  await bring(page, "Your army", ORKS);
  await page.getByLabel("Warboss joins").selectOption("Leads Warbikers 1");
  await expect(card(page, "Your army").getByRole("group", { name: "Warbikers 1" })).toContainText("led by Warboss");
  // Best play chooses the order.
  const units = () => orders(page).evaluateAll((all) => all.map((order) => order.ariaLabel).toSorted());
  await expect.poll(units).toEqual(["Trukk", "Warbikers 1 + Warboss", "Warbikers 2", "Warbikers 3"]);
});
