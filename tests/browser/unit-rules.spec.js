// A picked unit's named rules, on Attack and Duel. Expected figures are worked out in the comments.
import { card, clipboard, expect, field, headline, nav, open, openFile, PHONE, pickUnit as pick, press, settled, test, type, violations } from "./support/test.js";

const chip = (scope, name) => scope.getByRole("group", { name: "Named rules" }).getByRole("button", { name }).first();
const detachment = (scope) => scope.getByLabel("Detachment", { exact: true });
const isOn = (button, on = true) => expect(button).toHaveAttribute("aria-pressed", String(on));

async function link(page) {
  await settled(page);
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await press(page, "Copy link");
  await expect.poll(() => clipboard(page)).toContain("#v2.");
  return clipboard(page);
}

test("a picked unit has its rules on, and not the example's situation", async ({ page }) => {
  await open(page);
  const attacker = card(page, "Attacker");
  await isOn(attacker.getByRole("button", { name: "Stationary" }));
  await pick(page, "Attacker", "fire dragons");
  await pick(page, "Target", "rogal dorn battle tank");
  await expect(attacker.getByRole("button", { name: "Stationary", pressed: true })).toHaveCount(0);
  await expect(headline(page)).toContainText("8.6 wounds");
  await expect(card(page, "Where the attacks go")).toContainText("from Assured Destruction");

  await chip(attacker, "Assured Destruction").click();
  await expect(headline(page)).toContainText("3.2 wounds");
  await expect(attacker.getByRole("listitem")).toContainText(/Re-roll wounds.*Datasheet rule/);
  await expect(chip(attacker, "Assured Destruction")).toContainText("+5.4");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(headline(page)).toContainText("8.6 wounds");
});

test("Sunforge suits with Farsight are played in full from their chips", async ({ page }) => {
  await open(page);
  await pick(page, "Attacker", "crisis sunforge", "Commander Farsight");
  await pick(page, "Target", "knight castellan");
  await detachment(card(page, "Attacker")).selectOption("Retaliation Cadre");
  await press(card(page, "Attacker"), "Within 9″");
  await expect(field(page, "distance")).toHaveValue("9");
  await type(field(page, "distance"), "6");
  await expect(headline(page)).toHaveText(/Sunforge.*Farsight deal 11.8 wounds to Knight Castellan/);
  // Six blasters: 2/3 hit, 3/4 wound, 2/3 unsaved, 6.25 damage. Farsight adds 2.5, and 0.2 is overkill.
  await chip(card(page, "Attacker"), /Guided/).click();
  await expect(headline(page)).toContainText("14.8 wounds");
  await isOn(chip(card(page, "Attacker"), /Guided/));
  await expect(card(page, "Where the attacks go")).toContainText("+1 Strength from Bonded Heroes");
});

test("a free choice is the solver's until the player fixes it", async ({ page }) => {
  await open(page);
  await pick(page, "Attacker", "custodian guard");
  await pick(page, "Target", "knight castellan");
  const attacker = card(page, "Attacker");
  await expect(chip(attacker, /Martial Ka/)).toHaveCount(0);
  await press(page, "Fight");
  await expect(card(page, "Answer")).toContainText("takes Lethal Hits");
  const best = await headline(page).textContent();
  await press(attacker, "Sustained Hits 1");
  await expect(headline(page)).not.toHaveText(best);
  await expect(card(page, "Answer")).not.toContainText("Custodian Guard takes");
  await press(attacker, "Best");
  await expect(headline(page)).toHaveText(best);
});

test("a detachment is remembered for its faction, and a stratagem leaves no trace once given up", async ({ page }) => {
  await open(page);
  await pick(page, "Attacker", "crisis sunforge");
  await detachment(card(page, "Attacker")).selectOption("Retaliation Cadre");
  await isOn(chip(card(page, "Attacker"), "Bonded Heroes"));
  await page.reload();
  await pick(page, "Target", "crisis fireknife");
  const target = card(page, "Target");
  await expect(detachment(target)).toHaveValue("Retaliation Cadre");
  const [bare, answer] = [await link(page), await headline(page).textContent()];

  await press(target, "+ stratagem or rule");
  await expect(target.getByRole("checkbox", { name: /Arro.kon/ })).toHaveCount(0);
  await target.getByRole("checkbox", { name: /Stimm Injectors/ }).check();
  await expect(chip(target, /Stimm Injectors/)).toContainText("1 CP");
  await expect(headline(page)).not.toHaveText(answer);
  await target.getByRole("checkbox", { name: /Stimm Injectors/ }).uncheck();
  await expect(headline(page)).toHaveText(answer);
  await page.reload();
  expect(await link(page)).toBe(bare);

  await press(target, "+ detachment");
  await target.getByLabel("Detachment 2").selectOption("Kauyon");
  await detachment(target).selectOption("No detachment");
  await expect(detachment(target)).toHaveValue("Kauyon");
});

test("a link of two led units is short, and needs no catalogue", async ({ page, browser }) => {
  await open(page);
  await pick(page, "Attacker", "bladeguard veteran squad", "Captain");
  await pick(page, "Target", "crisis sunforge", "Commander Farsight");
  await detachment(card(page, "Attacker")).selectOption("Gladius Task Force");
  await detachment(card(page, "Target")).selectOption("Retaliation Cadre");
  await press(page, "Shoot and charge");
  await chip(card(page, "Attacker"), "Oath of Moment").click();
  await isOn(chip(card(page, "Attacker"), "Oath of Moment"));
  const address = await link(page);
  expect(address.length).toBeLessThanOrEqual(2000);

  const fresh = await browser.newPage({ serviceWorkers: "block" });
  await fresh.route("**/catalogue/*", (route) => route.abort());
  await fresh.goto(address);
  await expect(headline(fresh)).toHaveText(await headline(page).textContent());
  await isOn(chip(card(fresh, "Attacker"), "Oath of Moment"));
  await press(card(fresh, "Attacker"), "+ rule");
  await expect(card(fresh, "Attacker")).toContainText("The figures do not need it");
  await fresh.close();
});

const gun = { name: "Gun", range: 24, attacks: 12, skill: "4+", strength: 4, damage: 1 };
const model = { toughness: 4, save: "7+", wounds: 1 };

/** Twelve shots, each of which slays one time in four. */
const volley = (attacker, target = {}) => ({
  version: 1,
  calculator: "attack",
  units: [
    { name: "Guards", models: [{ ...model, weapons: [gun] }], ...attacker },
    { name: "Raiders", models: [{ ...model, count: 40 }], ...target },
  ],
});

test("a situation shows on the side that a rule needs it on, and the charge counts rules", async ({ page }) => {
  const switches = [
    { name: "Siege", abilities: ["+4 Attacks: if enemy on objective"], on: true },
    { name: "Horn", abilities: ["+2 to charge"], on: true },
  ];
  await open(page);
  await openFile(page, volley({ switches }));
  await expect(headline(page)).toContainText("slays 3.0");
  await expect(card(page, "Attacker").getByRole("button", { name: "On objective" })).toHaveCount(0);
  await press(card(page, "Target"), "On objective");
  await expect(headline(page)).toContainText("slays 4.0");
  await expect(card(page, "Where the attacks go")).toContainText("+4 Attacks from Siege");
  await type(field(page, "distance"), "25");
  await expect(headline(page)).toContainText("slays 0.00");

  // Nine inches with +2 needs a 7, which 21 rolls of 36 reach.
  await press(page, "Shoot and charge");
  await type(field(page, "distance"), "9");
  await expect(card(page, "Answer")).toContainText("to make the charge58.3%");
  await expect(page.getByText("already counts +2 from Horn")).toBeVisible();
});

test("a unit saved without its rules opens unchanged, and can be brought up to date", async ({ page }) => {
  const switches = [{ name: "Assured Destruction", abilities: ["Re-roll hits"] }];
  await open(page);
  await openFile(page, volley({ datasheet: "aeldari/fire-dragons", switches }, { keywords: ["Vehicle"] }));
  const update = page.getByRole("button", { name: "Bring it up to date" });
  await expect(update).toBeVisible();
  await expect(headline(page)).toContainText("slays 3.0");
  // Hits and wounds are re-rolled: 12 × 3/4 × 3/4.
  await update.click();
  await expect(headline(page)).toContainText(/slays 6\.[78]/);
  await expect(update).toHaveCount(0);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(headline(page)).toContainText("slays 3.0");
  await expect(update).toBeVisible();
});

test("a duel offers its rules too, and its replay says who heals", async ({ page }) => {
  await open(page);
  await pick(page, "Attacker", "intercessor squad");
  await pick(page, "Target", "necron warriors");
  await nav(page, "Duel");
  await settled(page);
  const oath = chip(card(page, "Attacks first"), /Oath of Moment/);
  const wins = async () => Number((await card(page, "Answer").locator(".legend li").first().textContent()).match(/([\d.]+)%/)[1]);
  const promised = (await wins()) + Number((await oath.locator(".hint").textContent()).match(/[\d.]+/)[0]);
  await oath.click();
  await expect.poll(async () => Math.abs((await wins()) - promised)).toBeLessThan(0.7);
  await page.getByText("Watch one fight").click();
  await expect(page.locator(".volley > h3", { hasText: "Necron Warriors heal" }).first()).toBeVisible();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("rules, options and offers fit the screen and pass axe", async ({ page }) => {
    await open(page);
    await pick(page, "Attacker", "cadian shock troops");
    const attacker = card(page, "Attacker");
    await detachment(attacker).selectOption({ index: 1 });
    await chip(attacker, "Voice of Command").tap();
    await expect(card(page, "Answer")).toContainText("For Voice of Command");
    await press(attacker, "Explain");
    await press(attacker, "+ stratagem or rule");
    await settled(page);
    const heights = await attacker.locator(".in-play :is(button, select, label)").evaluateAll((all) => all.map((it) => it.offsetHeight));
    expect(Math.min(...heights)).toBeGreaterThanOrEqual(44);
    expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
    expect(await violations(page)).toEqual([]);
  });
});

test("Enter picks the unit that was typed, though the list has not caught up", async ({ page }) => {
  await open(page);
  await press(card(page, "Target"), "Pick a unit");
  await page.keyboard.type("n");
  await expect(page.locator("#choice-0")).toBeVisible();
  // In one task, so that nothing is drawn between the letters and Enter.
  await page.getByRole("combobox", { name: "Unit or faction" }).evaluate((box) => {
    box.value = "necron warriors";
    box.dispatchEvent(new InputEvent("input", { bubbles: true }));
    box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  });
  await expect(field(page, "units[1].name")).toHaveValue("Necron Warriors");
});

test("Enter adds the ability that was typed, though the list has not caught up", async ({ page }) => {
  await open(page);
  await press(card(page, "Attacker"), "+ unit ability");
  await page.keyboard.type("+1 to");
  await page.locator(":focus").evaluate((box) => {
    box.value = "+1 to wound";
    box.dispatchEvent(new InputEvent("input", { bubbles: true }));
    box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  });
  await expect(card(page, "Attacker").getByRole("button", { name: /^\+1 to wound/ }).first()).toBeVisible();
});
