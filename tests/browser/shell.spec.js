// Links, history, undo, files, the theme and the workers.
import {
  card,
  clipboard,
  downloaded,
  expect,
  field,
  headline,
  nav,
  open,
  openFile,
  PHONE,
  press,
  settled,
  test,
} from "./support/test.js";

const COUNT = "units[0].models[0].count";

/** Types a count, and gives the address once it holds it. */
async function edit(page, count) {
  const before = page.url();
  await field(page, COUNT).fill(count);
  await expect(page).not.toHaveURL(before);
  await settled(page);
  return page.url();
}

async function menu(page, item) {
  await press(page, "Menu");
  await press(page, item);
}

test("a copied link is short, and opens the same answer in another browser and after a reload", async ({
  page,
  browser,
}) => {
  await open(page, "#duel");
  const address = await edit(page, "7");
  const answer = await headline(page).textContent();
  await press(page, "Copy link");
  await expect.poll(() => clipboard(page)).toBe(address);
  expect(address.length).toBeLessThan(500);

  const other = await browser.newPage();
  await other.goto(address);
  await expect(headline(other)).toHaveText(answer);
  await other.close();
  await page.reload();
  await expect(field(page, COUNT)).toHaveValue("7");
  await expect(headline(page)).toHaveText(answer);
});

test("the result is announced, and copies as a line with its link", async ({ page }) => {
  await open(page, "#duel");
  const address = await edit(page, "7");
  const [chance] = (await headline(page).textContent()).match(/[\d.]+%/);
  await expect(page.locator("#announcer")).toContainText(chance);
  await press(page, "Copy result");
  await expect.poll(() => clipboard(page)).toBe(`${await page.locator("#announcer").textContent()} ${address}`);
});

test("typing replaces the history entry, and changing calculator adds one and keeps the units", async ({ page }) => {
  await open(page);
  const entries = await page.evaluate(() => history.length);
  await edit(page, "3");
  await field(page, COUNT).fill("4");
  await nav(page, "Duel");
  await expect(page).toHaveTitle("Duel · Attrition");
  await expect(field(page, COUNT)).toHaveValue("4");
  await edit(page, "5");
  expect(await page.evaluate(() => history.length)).toBe(entries + 1);

  await page.goBack();
  await expect(page).toHaveTitle("Attack · Attrition");
  await expect(field(page, COUNT)).toHaveValue("5");
  await page.goForward();
  await expect(page).toHaveTitle("Duel · Attrition");
  await expect(field(page, COUNT)).toHaveValue("5");
});

const DAMAGE = {
  "cut-off": [(link) => link.slice(0, -12), /cut off or damaged/],
  corrupt: [(link) => `${link.slice(0, -30)}AAAA${link.slice(-26)}`, /cut off or damaged/],
  newer: [(link) => link.replace("#v2.", "#v3."), /newer Attrition/],
  foreign: [(link) => link.replace(/#.*/, "#%E0%A4%A"), /not an Attrition link/],
};
for (const [kind, [damage, message]] of Object.entries(DAMAGE)) {
  test(`a ${kind} link says so, and stays in the address bar until an edit`, async ({ page }) => {
    await open(page);
    const link = damage(await edit(page, "3"));
    await page.goto(link);
    await expect(page.getByRole("alert")).toHaveText(message);
    await expect(field(page, COUNT)).toHaveValue("3");
    await page.reload();
    await settled(page);
    await expect(page.getByRole("alert")).toHaveText(message);
    await expect(page.locator("#announcer")).not.toBeEmpty();
    expect(page.url()).toBe(link);
    await edit(page, "4");
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
}

test("undo takes back a field's typing at once, by button or key, and redo restores it", async ({ page }) => {
  await open(page);
  const count = field(page, COUNT);
  await count.click();
  await count.pressSequentially("12");
  await press(card(page, "Target"), "In cover");
  await press(page, "Undo");
  await expect(card(page, "Target").getByRole("button", { name: "In cover" })).toHaveAttribute("aria-pressed", "false");
  await expect(count).toHaveValue("12");
  await count.press("Control+z");
  await expect(count).toHaveValue("8");
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
  await count.press("Control+Shift+z");
  await expect(count).toHaveValue("12");
});

test("a saved file opens again, and a bad one names its fault and changes nothing", async ({ page }) => {
  await open(page, "#duel");
  await edit(page, "7");
  const { name, bytes } = await downloaded(page, () => menu(page, "Save as a file"));
  expect(name).toBe("attrition-duel.json");
  await open(page, "#attack");
  await openFile(page, `\uFEFF${bytes}`.replaceAll("\n", "\r\n"));
  await expect(page).toHaveTitle("Duel · Attrition");
  await expect(field(page, COUNT)).toHaveValue("7");

  await openFile(page, `${bytes}`.replace('"count": 7', '"count": "lots"'));
  await expect(page.getByRole("alert")).toContainText(`${COUNT}: “lots”`);
  await expect(field(page, COUNT)).toHaveValue("7");
});

test("the chosen theme outlasts a reload", async ({ page }) => {
  await open(page);
  await expect(page.locator("html")).toHaveCSS("color-scheme", "light");
  await menu(page, "Switch light and dark");
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("a worker that dies is reported and replaced, and the input is kept", async ({ page, faults }) => {
  await open(page, "#salvo");
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      self.postMessage = () => {
        throw new Error("out of memory");
      };
    });
  }
  await field(page, "fleets[0].ships").fill("3");
  await expect(page.getByRole("alert")).toHaveText(/stopped unexpectedly/);
  await expect(field(page, "fleets[0].ships")).toHaveValue("3");
  const stale = await headline(page).textContent();
  await press(page, "Try again");
  await expect(headline(page)).not.toHaveText(stale);
  faults.splice(0, Infinity, ...faults.filter((fault) => !fault.includes("out of memory")));
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the answer stays pinned while editing, and leads to the details", async ({ page }) => {
    await open(page);
    const pinned = page.locator(".pinned");
    const before = await pinned.textContent();
    await edit(page, "3");
    await expect(pinned).toBeInViewport({ ratio: 1 });
    await expect(pinned).not.toHaveText(before);
    await pinned.tap();
    await expect(headline(page)).toBeInViewport();
  });
});

test("moving between calculators keeps each one's work, the undo and the history", async ({ page }) => {
  const game = async (name) => {
    await page.locator("nav .opener").click();
    await nav(page, name);
    await expect(page).toHaveTitle(new RegExp(name));
  };
  await open(page);
  const attack = await edit(page, "3");
  await game("Salvo");
  await expect(page).toHaveURL(/#v2\.salvo\./);
  await settled(page);
  await page.goBack();
  await expect(field(page, COUNT)).toHaveValue("3");
  expect(page.url()).toBe(attack);
  await page.goForward();
  await expect(page).toHaveTitle(/Salvo/);
  await nav(page, "Attack");
  await expect(page).toHaveURL(attack);
  await press(page, "Undo");
  await expect(field(page, COUNT)).toHaveValue("8");
  await settled(page);
});

test("a link without its calculator's name, and a file of another calculator, both open", async ({ page }) => {
  await open(page, "#salvo");
  const answer = await headline(page).textContent();
  const { bytes } = await downloaded(page, () => menu(page, "Save as a file"));
  await press(page, "Copy link");
  await expect.poll(() => clipboard(page)).toContain(".salvo.");
  const bare = (await clipboard(page)).replace(".salvo.", ".");
  await page.goto("about:blank");
  await page.goto(bare);
  await expect(headline(page)).toHaveText(answer);
  await nav(page, "Duel");
  await expect(page).toHaveTitle(/Duel/);
  await openFile(page, `${bytes}`);
  await expect(headline(page)).toHaveText(answer);
});

test("a small attack is answered with no worker at all", async ({ page }) => {
  await page.route("**/worker.js", (route) => route.abort());
  await open(page);
  const before = await headline(page).textContent();
  await field(page, COUNT).press("3");
  await expect(headline(page)).not.toHaveText(before);
});
