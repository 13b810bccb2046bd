// Best play, what is worth spending, the charge and split fire. Expected figures are worked out in the comments.
import { PHONE, card, clipboard, expect, field, nav, open, openFile, press, settled, test, violations } from "./support/test.js";

test.use({ shortCards: true });

/** It hits without a roll, and wounds these models half of the time. */
const gun = { name: "Gun", range: 24, attacks: 1, skill: "N/A", strength: 4, damage: 1 };
const blade = { ...gun, name: "Blade", range: "Melee" };
const model = { toughness: 4, save: "7+", wounds: 1 };
const unit = (name, group, more = {}) => ({ name, points: 100, models: [{ ...model, name, ...group }], ...more });
const armed = (...weapons) => unit("Hero", { weapons });
const scout = unit("Scout", {});

const lead = (page) => page.locator(".leading strong");
const advice = (page) => page.getByRole("group", { name: "How to play it" });
const figure = (page, caption) => page.locator(".headline .figures > div", { hasText: caption }).locator("dd");
const arms = (page) => card(page, "Attacker").locator(".arms tbody b");
const row = (page, name) => card(page, "Is it worth it?").locator(".worth").getByRole("button", { name });

async function start(page, units, more = {}) {
  await open(page);
  await openFile(page, { version: 2, calculator: "attack", units, ...more });
  await expect(field(page, "units[0].name")).toHaveValue(units[0].name);
  for (const edit of await page.getByRole("button", { name: "Edit", exact: true }).all()) await edit.click();
  await settled(page);
}

/** Does something, and then loads the page again from its new address alone. */
async function throughLink(page, action) {
  const before = page.url();
  await action();
  await page.waitForURL((url) => url.href !== before && url.hash.startsWith("#v2"));
  await settled(page);
  const other = await page.context().browser().newPage({ serviceWorkers: "block" });
  await other.goto(page.url());
  return other;
}

// Against two models of 2 wounds, the pea must come last or the cannon's damage is wasted on a hurt model.
const pea = { ...gun, name: "Pea", attacks: 2 };
const cannon = { ...gun, name: "Cannon", damage: 2 };
const pair = unit("Brutes", { count: 2, wounds: 2 });

test("an old file opens as listed, and one tap gives best play and its order", async ({ page }) => {
  await start(page, [armed(pea, cannon), pair], { version: 1 });
  await expect(advice(page)).toContainText("Played as listed");
  await expect(arms(page)).toHaveText(["1 × Pea", "1 × Cannon"]);
  // One pea of two wounds half of the time, and then the cannon wastes a wound half of the time.
  await expect(figure(page, "of 4 wounds")).toHaveText("1.75");
  await press(page, "Use best play");
  await expect(advice(page)).toContainText("Attacker: Fire the Cannon first.Best play: no other choices do better.");
  await expect(arms(page)).toHaveText(["1 × Cannon", "1 × Pea"]);
  await expect(figure(page, "of 4 wounds")).toHaveText(/^2\.00?$/);
  await press(page, "Copy result");
  await expect.poll(() => clipboard(page)).toContain("Hero: Fire the Cannon first.");
});

test("the order of fire is fixed, kept in the link and freed", async ({ page }) => {
  await start(page, [armed(pea, cannon), pair]);
  await press(page, "Choices");
  const other = await throughLink(page, () => press(page, "Use Pea earlier"));
  await expect(figure(other, "of 4 wounds")).toHaveText("1.75");
  await expect(advice(other)).toContainText("around the choices that you fixed");
  await expect(page.getByRole("dialog")).toContainText("Pea Fires first, fixed");
  expect(await violations(page)).toEqual([]);
  await press(page.getByRole("dialog").getByRole("region", { name: "Hero" }), "Free all");
  await press(page, "Done");
  await expect(figure(page, "of 4 wounds")).toHaveText(/^2\.00?$/);
});

test("a profile is fixed on the card, and a pistol in Choices", async ({ page }) => {
  const profile = (name, attacks) => ({ ...gun, name: `Plasma – ${name}`, profile_of: "Plasma", attacks });
  await start(page, [armed(profile("low", 2), profile("high", 3), { ...gun, name: "Sidearm", abilities: ["Pistol"] }), scout]);
  await expect(lead(page)).toHaveText("87.5%");
  await press(page, "high");
  await press(page, "Always low");
  await expect(lead(page)).toHaveText("75.0%");
  await press(page, "low, fixed");
  await press(page, "Whichever is best");
  await expect(lead(page)).toHaveText("87.5%");
  await press(page, "Choices");
  await page.getByLabel("Use of Sidearm").selectOption("Always");
  await expect(lead(page)).toHaveText("50.0%");
  await expect(arms(page)).toHaveText(["1 × Sidearm"]);
});

test("the goal changes the choice, and a re-roll can be declined", async ({ page }) => {
  // The axe takes 3 wounds half of the time. The flail takes 2 on average, but slays only 5 times in 16.
  const axe = { ...blade, name: "Axe", damage: 3 };
  await start(page, [armed(axe, { ...blade, name: "Flail", attacks: 4 }), unit("Ogre", { wounds: 3 })], { phase: "fight" });
  await expect(lead(page)).toHaveText(/^31\.[23]%$/);
  await press(page, "Goal: most wounds");
  await press(page, "Destroy it");
  await expect(lead(page)).toHaveText("50.0%");
  await expect(advice(page)).toContainText("Use the Axe");

  await start(page, [armed({ ...gun, abilities: ["Twin-linked"] }), scout]);
  await expect(lead(page)).toHaveText("75.0%");
  await press(page, "Choices");
  await press(page, "Dice of Gun");
  await page.getByLabel("Wounds to re-roll").selectOption("Never");
  await expect(lead(page)).toHaveText("50.0%");
});

test("the target is told whom to lose first, and can be made to lose another", async ({ page }) => {
  const models = [
    { ...model, name: "Runt" },
    { ...model, name: "Shield", save: "2+" },
  ];
  await start(page, [armed(gun), { name: "Mob", models }]);
  // The shield fails its save one time in six.
  await expect(lead(page)).toHaveText("0.08");
  await expect(advice(page)).toContainText("Target: Lose the Shield before the Runt.");
  await press(page, "Choices");
  await press(page, "Lose Runt earlier");
  await expect(lead(page)).toHaveText("0.50");
});

test("a duel's later rounds can have their own choice", async ({ page }) => {
  await start(page, [armed(gun), unit("Foe", { weapons: [gun] })], { calculator: "duel" });
  await expect(page.locator(".headline > h2")).toContainText("Hero wins 66.7%");
  await press(page, "Choices");
  await press(page, "After it");
  await page.getByRole("dialog").getByRole("region", { name: "Foe" }).getByLabel("Use of Gun").selectOption("Never");
  // The foe has one shot, if it lives: 1/2 × 1/2.
  await expect(page.locator(".headline > h2")).toContainText("Hero wins 75.0%");
});

test("a row spends a command point for either side, and a chip gives a Miracle die", async ({ page }) => {
  await start(page, [armed(gun), unit("Scout", { save: "4+" })]);
  await expect(lead(page)).toHaveText("25.0%");
  // 3/4 × 1/2, and 1/2 × 1/4.
  await expect(row(page, /^Command Re-roll/)).toContainText(/3[78]% \+1[23]% 1.CP · usually on a wound roll of the Gun/);
  await row(page, /^Their Command Re-roll/).click();
  await expect(lead(page)).toHaveText("12.5%");
  await expect(row(page, /^Their Command Re-roll/)).toHaveAttribute("aria-pressed", "true");
  await row(page, /^Command Re-roll/).click();
  await expect(lead(page)).toHaveText(/^18\.[78]%$/);
  await row(page, /^Their Command Re-roll/).click();
  await expect(lead(page)).toHaveText("37.5%");
  const other = await throughLink(page, () => press(page.getByRole("group", { name: "Miracle dice" }), "Miracle die"));
  await expect(lead(other)).toHaveText("50.0%");
  await expect(row(page, /^Miracle die/)).toContainText("usually on a wound roll");
  expect(await violations(page)).toEqual([]);
});

test("the charge is assumed, then rolled, and the target replies", async ({ page }) => {
  await start(page, [armed({ ...blade, abilities: ["Lance"] }), unit("Guard", { weapons: [{ ...gun, skill: "4+" }, blade] })]);
  await press(page, "Shoot and charge");
  // The lance wounds on 3+.
  await expect(lead(page)).toHaveText("66.7%");
  await expect(card(page, "Answer")).toContainText("This assumes that the charge is made");
  await press(page, "Distance: one more");
  await expect(field(page, "distance")).toHaveValue("9");
  await expect(figure(page, "to make the charge")).toHaveText("27.8%");
  await expect(lead(page)).toHaveText("18.5%");
  await press(page, "Bonus to the charge: one more");
  await press(page.getByRole("group", { name: "Charge roll" }), "Re-roll");
  // 1 − (21/36)².
  await expect(figure(page, "to make the charge")).toHaveText("66.0%");
  await press(page, "Strikes back");
  await expect(card(page, "Target").locator(".arms tbody b")).toHaveText(["1 × Blade"]);
  // The guard lives one time in three, and then wounds half of the time.
  await expect(figure(page, "to be destroyed")).toHaveText("11.0%");
  // Overwatch slays one time in twelve: 1/12 + 11/12 × 11.0%.
  const other = await throughLink(page, () => press(page, "Fires Overwatch"));
  await expect(figure(other, "to be destroyed")).toHaveText("18.4%");
});

test("fire is split between up to four targets, for either goal, in the link", async ({ page }) => {
  await start(page, [armed(gun, { ...gun, name: "Burst", attacks: 2 }), scout]);
  const other = await throughLink(page, () => press(page, "+ a second target, to split fire"));
  // 1/2 × 3/4.
  await expect(lead(other)).toHaveText("37.5%");
  await expect(other.locator(".allotted", { hasText: "1 × Burst" })).toContainText("to destroy75.0%");
  await press(page, "Goal: destroy them all");
  await press(page, "Most points");
  await expect(lead(page)).toHaveText("125");
  await press(page, "Copy result");
  await expect.poll(() => clipboard(page)).toMatch(/At Scout \(target \d\): 1.×.Burst/);
  await field(page, "more_targets[0].points").fill("");
  await expect(page.getByRole("alert")).toContainText(/points/i);
  await page.keyboard.press("ControlOrMeta+z");
  await press(page, "+ another target");
  await press(page, "+ another target");
  await expect(page.getByRole("button", { name: "+ another target" })).toHaveCount(0);
  await expect(page.locator(".allotted")).toHaveCount(4);
  expect(await violations(page)).toEqual([]);
  await nav(page, "Duel");
  await expect(page.locator(".pair > .unit")).toHaveCount(2);
  await nav(page, "Attack");
  for (const place of [4, 1, 2]) await press(page, `Remove target ${place}`);
  await expect(lead(page)).toHaveText("87.5%");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("no skill and a rolled Strength can be entered, and nothing is too wide", async ({ page }) => {
    await start(page, [armed({ ...gun, skill: "4+" }), scout], { phase: "both", distance: 9 });
    await press(card(page, "Attacker"), "Edit");
    await expect(field(page, "units[0].models[0].weapons[0].strength")).not.toHaveAttribute("inputmode");
    await press(page, "Options for Gun");
    await press(page, "Hits without a roll");
    await expect(lead(page)).toHaveText("50.0%");
    await press(page, "+ a second target, to split fire");
    await settled(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  });
});
