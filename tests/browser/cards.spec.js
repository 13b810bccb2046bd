// The short unit cards, the answer that leads, and the first visit. Expected figures are worked out in the comments.
import { card, expect, field, headline, nav, open, openFile, pickUnit, press, settled, test, type, violations } from "./support/test.js";

test.use({ shortCards: true });

const gun = { name: "Gun", range: 24, attacks: 1, skill: "N/A", strength: 4, damage: 1 };
const model = { toughness: 4, save: "7+", wounds: 1 };
const guards = {
  name: "Guards",
  models: [
    { ...model, name: "Guard", count: 3, weapons: [gun, { ...gun, name: "Pistol", strength: 3, abilities: ["Pistol"] }] },
    { ...model, name: "Gunner", weapons: [gun, { ...gun, name: "Cannon", attacks: 2 }] },
  ],
};
const brutes = { name: "Brutes", models: [{ ...model, name: "Brute", count: 5, wounds: 3 }] };

const lead = (page) => page.locator(".headline .lead > strong");
const arms = (page) => card(page, "Attacker").locator(".arms tbody b");
const left = (page, role, name) => card(page, role).getByRole("textbox", { name, exact: true });

/** Six shots, each of which takes a wound half of the time. */
async function start(page, units = [guards, brutes], calculator = "attack") {
  await open(page);
  await openFile(page, { version: 2, calculator, units });
  await expect(field(page, "units[0].name")).toHaveValue(units[0].name);
  await settled(page);
}

test("steppers say what is left, in the link, with one undo for each", async ({ page }) => {
  await start(page);
  await expect(page.locator(".headline .lead b")).toHaveText("models slain");
  await type(left(page, "Target", "Models left"), "2");
  await press(card(page, "Target"), "Wounds left: one fewer");
  // Five or six of the shots must wound: 7 in 64.
  await expect(lead(page)).toHaveText("10.9%");
  await expect(card(page, "Answer")).toContainText("of 5 wounds");
  await page.waitForURL(/#v2/);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(left(page, "Target", "Wounds left")).toHaveValue("3");
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await page.reload();
  await expect(lead(page)).toHaveText("10.9%");
  await type(left(page, "Target", "Models left"), "9");
  await expect(left(page, "Target", "Models left")).toHaveAccessibleDescription(/from 1 to 5/);
});

test("a card merges the weapons in use, and follows which models are left", async ({ page }) => {
  await start(page);
  const attacker = card(page, "Attacker");
  await press(attacker, "Edit");
  await expect(arms(page)).toHaveText(["4 × Gun", "1 × Cannon"]);
  await press(attacker, "Which models are left");
  await press(attacker, "Gunner left: one fewer");
  await expect(arms(page)).toHaveText(["3 × Gun"]);
  await expect(left(page, "Attacker", "Models left")).toHaveValue("3");
  await expect(card(page, "Answer").locator(".figures > div", { hasText: "of 15 wounds" })).toContainText("1.50");
  await press(page, "Flip");
  await expect(field(page, "units[1].name")).toHaveCount(0);
});

test("only the situations that matter to the pair are chips, each with its change", async ({ page }) => {
  const rapid = { name: "Guards", models: [{ ...model, weapons: [{ ...gun, abilities: ["Rapid Fire 1"] }] }] };
  await start(page, [rapid, { name: "Scout", models: [model] }]);
  // One shot slays half of the time, and two do three times in four. Cover is no help against a gun that always hits.
  await expect(page.getByRole("group", { name: "Situation" }).locator(".chip")).toHaveText(["Half range+25%"]);
  await press(page, "Half range");
  await expect(lead(page)).toHaveText("75.0%");
});

test("a melee weapon that is typed in while shooting stays", async ({ page }) => {
  await start(page);
  const range = field(page, "units[0].models[1].weapons[1].range");
  await type(range, "Melee");
  await range.blur();
  await expect(range).toBeVisible();
  await expect(card(page, "Attacker")).toContainText("It does not attack in this phase.");
  await expect(field(page, "units[0].models[1].weapons[1].skill")).toHaveAttribute("inputmode", "decimal");
});

test("the focus stays near a control that goes or is disabled", async ({ page }) => {
  await start(page);
  const focused = (scope) => expect(scope.locator(":focus")).toHaveCount(1);
  await page.getByRole("button", { name: "Remove Pistol" }).press("Enter");
  await focused(page.getByRole("group", { name: "Pistol" }));
  await page.getByRole("button", { name: "Pin to compare" }).press("Enter");
  await page.getByRole("button", { name: "Unpin" }).press("Enter");
  await focused(card(page, "Answer"));
  await press(page, "Undo");
  await page.getByRole("button", { name: "Redo" }).press("Enter");
  await focused(page.locator(".bar"));
  await pickUnit(page, "Target", "necron warriors");
  await focused(card(page, "Target"));
});

test("a mirror match goes by colour", async ({ page }) => {
  await start(page, [guards, guards], "duel");
  await expect(headline(page)).toHaveText(/^Guards \(blue\) win /);
  await expect(card(page, "Three methods")).toContainText("Guards (orange) win");
});

test("a pasted list leads to its units, and the help passes axe", async ({ page }) => {
  await open(page);
  await press(page, "Help");
  expect(await violations(page)).toEqual([]);
  await page.keyboard.press("Escape");
  await press(page, "Paste your list");
  await page.getByRole("textbox", { name: "Army list" }).fill("Test (85 points)\nOrks\nStrike Force (2000 points)\nWarboss (85 points)");
  await press(page, "Read the text");
  await press(page, "Save and pick a unit");
  await page.locator("#choice-0").click();
  await expect(card(page, "Attacker").getByRole("heading", { level: 3 })).toHaveText("Warboss");
});

test("a posted link has a title, a description and an image", async ({ page, request }) => {
  await open(page);
  const content = (name) => page.locator(`meta[property="og:${name}"]`).getAttribute("content");
  expect(await content("title")).toContain("Warhammer 40,000");
  expect(await content("image")).toMatch(/icons\/preview\.png$/);
  expect((await (await request.get("icons/preview.png")).body()).readUInt32BE(16)).toBe(1200);
});

async function twoLedUnits(page) {
  await open(page);
  await page.evaluate(() => (document.body.style.fontFamily = "DejaVu Sans, Verdana"));
  await pickUnit(page, "Attacker", "bladeguard veteran squad", /^Captain$/);
  await pickUnit(page, "Target", "crisis sunforge", /^Commander Farsight/);
  await press(page, "Fight");
  await settled(page);
  await page.evaluate(() => scrollTo(0, 0));
}

test.describe("on a small laptop", () => {
  test.use({ viewport: { width: 1280, height: 800 } });

  test("two led units and their answer fit the screen", async ({ page }) => {
    await twoLedUnits(page);
    for (const title of ["Attacker", /^Target/, "Answer"]) await expect(card(page, title)).toBeInViewport({ ratio: 1 });
  });
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("the answer is always whole, and both cards fit one screen", async ({ page }) => {
    await twoLedUnits(page);
    expect((await page.locator(".pair").boundingBox()).height).toBeLessThan(844);
    const heights = await page.locator(".pair :is(button, input):visible").evaluateAll((all) => all.map((it) => it.offsetHeight));
    expect(Math.min(...heights)).toBeGreaterThanOrEqual(44);
    for (const title of [/^Target/, "Where the attacks go"]) {
      await card(page, title).scrollIntoViewIfNeeded();
      await expect(page.locator(".pinned .lead")).toBeInViewport({ ratio: 1 });
      await expect(page.locator(".pinned")).toContainText("to destroy");
    }
    expect(await violations(page)).toEqual([]);
  });

  test("a cell of the grid opens at the top of Attack, with the same chance", async ({ page }) => {
    await open(page);
    await nav(page, "Armies");
    await page.locator(".matrix tbody tr").last().locator("td button").first().tap();
    const chance = await page.getByRole("dialog").locator(".figures > div", { hasText: "destroyed" }).locator("dd").textContent();
    await press(page, "Open in Attack");
    await expect(page.locator(".pinned")).toContainText(new RegExp(`(^|\\s)${chance} to destroy`));
    expect(await page.evaluate(() => scrollY)).toBe(0);
    await expect(page.getByRole("heading", { level: 1 })).toBeFocused();
  });
});
