// A game master runs an Epsilon battle and an SKM month on a phone.
import { PHONE, card, expect, field, headline, open, press, test } from "./support/test.js";

test.use(PHONE);

const cells = (scope, row) => scope.getByRole("row", { name: row }).getByRole("cell");

test("an Epsilon battle is stepped with typed and rolled dice", async ({ page }) => {
  await open(page, "#epsilon");
  const battle = card(page, "The battle");
  await expect(cells(battle, /^Enemies removed/)).toHaveText(["2.37 × 95 = 225.15", "0.42 × 171 ÷ 2 = 35.91"]);
  const dice = battle.getByRole("group", { name: "The next day" }).getByRole("textbox");
  await dice.first().fill("73");
  await dice.last().fill("530");
  await expect(battle.getByRole("button", { name: /day 2$/ })).toBeDisabled();
  await dice.last().fill("53");
  await press(battle, "Fight day 2");
  await expect(cells(battle, /^Troops left/)).toHaveText(["2,573", "611"]);
  await expect(dice.first()).toHaveValue("");
  await expect(cells(card(page, "What is left of Bad Guys"), /^All/)).toHaveText(["611", "83", "420"]);

  await press(battle, "Roll day 3");
  await expect(battle.getByRole("heading", { name: /^Day 3/ })).toBeVisible();
  await press(battle, "Back a day");
  await expect(cells(battle, /^Troops left/)).toHaveText(["2,573", "611"]);
  await press(battle, "Roll to the end");
  await expect(headline(page)).toHaveText(/^Victory for Good Guys after \d days$/);
  await battle.getByRole("combobox").selectOption("Day 1");
  await expect(cells(battle, /^Troops left/)).toHaveText(["2,602", "889"]);
  await press(battle, "Start again");
  await expect(headline(page)).toContainText("Victory goes to Good Guys");
});

test("an army comes from a spreadsheet, and a threat from a formula", async ({ page }) => {
  await open(page, "#epsilon");
  const army = card(page, "First army");
  await page.evaluate(() => navigator.clipboard.writeText("Unit\tCount\tThreat\n<b>Foot</b>\t1,000,000\t70\nHorse\tmany\t9"));
  await field(page, "armies[0].units[0].name").press("ControlOrMeta+v");
  await press(page, "Replace the rows");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("row 3, count");
  const rows = page.getByRole("textbox", { name: "Rows" });
  await rows.fill((await rows.inputValue()).replace("many", "5"));
  await press(page, "Replace the rows");
  await expect(card(page, "Answer")).toContainText("of 1,000,005 left");
  await expect(card(page, "What is left of Good Guys")).toContainText("<b>Foot</b>");

  await press(army, "Options for Horse");
  await press(army, "Threat from attributes");
  for (const [part, value] of Object.entries({ physical: "50", damage: "10", hit_points: "55", experience: "25" })) {
    await field(page, `armies[0].units[1].attributes.${part}`).fill(value);
  }
  await expect(army.locator(".worked")).toHaveText("30");
});

test("an SKM share can be changed, is explained if illegal, and can be proposed", async ({ page }) => {
  await open(page, "#skm");
  await expect(headline(page)).toHaveText("160 damage to Levy, and 152.5 to Orcs");
  const ladder = card(page, "The ladder of Levy");
  await ladder.getByRole("textbox", { name: "Knights in pass 2" }).fill("9");
  await expect(ladder.getByRole("group", { name: "Pass 2" })).toContainText("absorbs 65, leaving 23");
  const knights = ladder.getByRole("textbox", { name: "Knights in pass 1" });
  await knights.fill("17");
  await expect(ladder.locator(".fault")).toContainText("at most 10% of the damage in a pass, which is 16");
  await knights.fill("0");
  await expect(ladder.getByRole("group", { name: "Pass 1" })).toContainText("5 fresh, 0 injured, 0 dead");

  await press(ladder, "Fewest dead");
  await expect(ladder).toContainText("No legal shares do better. With the injured spared, they leave 100 dead");
  await ladder.getByRole("textbox", { name: "Knights in pass 2" }).fill("1");
  await expect(ladder).toContainText("Change any share");
  await expect(ladder).toContainText("With the injured spared");
  await press(page, "Reset the chosen shares");
  await expect(ladder.getByRole("button", { name: "Full shares" })).toHaveAttribute("aria-pressed", "true");
});

test("an SKM force fights through a month and recovers", async ({ page }) => {
  await open(page, "#skm");
  await press(page, "Examples");
  await press(page, "Ten archers against ten cavalry");
  await expect(headline(page)).toHaveText("2.5 damage to Archers, and 5 to Cavalry");
  await press(page, "+ battle this month");
  await expect(headline(page)).toHaveText("Battle 2: 0 damage to Archers, and 8.5 to Cavalry");
  await expect(cells(card(page, "Archers after the last battle"), /^Archers/)).toHaveText(["9", "1", "0", "10"]);

  await press(page, "+ battle next month");
  const third = page.getByRole("group", { name: "Battle 3" });
  await press(third, "New enemy");
  await press(third, "Paste rows…");
  await page.getByRole("textbox", { name: "Rows" }).fill("Knights,4");
  await press(page, "Replace the rows");
  await expect(headline(page)).toHaveText("Battle 3: 10 damage to Archers, and 0 to Enemy 3");
  await page.getByRole("combobox", { name: "Battle" }).selectOption("Battle 1");
  await expect(headline(page)).toHaveText("Battle 1: 2.5 damage to Archers, and 5 to Cavalry");
});
