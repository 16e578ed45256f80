// Work is never lost: links, files, drafts, and failures.
import { readFileSync } from "node:fs";
import { button, choose, example, expect, expectDrafts, field, open, openBlank, results, saved, test, type } from "./page.js";

const size = (page) => field(page, "Size");
const frozen = (name) => readFileSync(new URL(`../frozen/${name}`, import.meta.url), "utf8").trim();

test("the address holds the scenario and the step through a reload", async ({ page }) => {
  await open(page, example("sketch"), "&at=e9");
  await expect(page).toHaveURL(/z=/);
  const before = page.url();
  await type(page, "Watermark delay", "10s");
  await expect(page).not.toHaveURL(before);
  await page.reload();
  await expect(page.getByRole("textbox", { name: "Watermark delay" })).toHaveValue("10 s");
  await expect(page.locator(".totals")).toContainText("0 of 10 events late");
});

test("a bad link or file is named, and the last good scenario stays", async ({ page }) => {
  await open(page, example("sketch"), "&at=e9");
  await open(page, example("refused-size-zero"));
  await expect(page.getByRole("alert")).toContainText("windows[0].size: This must be more than zero.");
  await choose(page, '{"version": 2, "events": []}');
  await expect(page.getByRole("alert")).toContainText(/mine\.json could not be opened.*newer Tidemark/);
  await expect(results(page, 2)).toHaveText(["10", "1", "3"]);
});

test("edits outlive the tab, and a link does not overwrite them", async ({ page, context }) => {
  await open(page, example("sketch"));
  await type(page, "Size", "7s");
  await expectDrafts(page, 1);
  const other = await context.newPage();
  await open(other, example("sessions-that-touch-merge"));
  await type(other, "Gap", "4s");
  await expectDrafts(other, 2);
  await other.locator(".draft .item").last().click();
  await expect(size(other)).toHaveValue("7 s");

  const bare = await context.newPage();
  await bare.goto("./");
  await expect(bare.getByRole("textbox", { name: "Gap" })).toHaveValue("4 s");
});

test("a stream too large for a link says so, and survives a reload", async ({ page }) => {
  await page.goto("./");
  const events = Array.from({ length: 25_000 }, (_, index) => ({ arrival: index, time: index * 10, key: `k${index % 3}` }));
  await choose(page, JSON.stringify({ events, windows: [{ type: "tumbling", size: 100_000 }] }));
  await expect(page).toHaveURL(/too-large-for-a-link=/);
  await expectDrafts(page, 1);
  await page.reload();
  await expect(size(page)).toHaveValue("100 s");
  await page.keyboard.press("End");
  await expect(page.locator(".totals")).toContainText("0 of 25,000 events late");
  await button(page, "Add event").click();
  await expect(page.locator(".totals")).toContainText("0 of 25,001 events late");
  expect((await saved(page)).events).toHaveLength(25_001);
});

test("the address of a stream too large for a link brings it back in an open page", async ({ page }) => {
  await page.goto("./");
  const events = Array.from({ length: 25_000 }, (_, index) => ({ arrival: index, time: index * 10 }));
  await choose(page, JSON.stringify({ events, windows: [{ type: "tumbling", size: 100_000 }] }));
  await expect(page).toHaveURL(/too-large-for-a-link=/);
  await expectDrafts(page, 1);
  const address = page.url();
  await open(page, example("sketch"));
  await expect(size(page)).toHaveValue("5 s");
  await page.goto(address);
  await expect(size(page)).toHaveValue("100 s");
});

test("blocked storage only gives a warning", async ({ page }) => {
  await page.addInitScript(() => {
    const refuse = () => { throw new DOMException("blocked", "SecurityError"); };
    IDBFactory.prototype.open = refuse;
    Object.defineProperty(window, "localStorage", { get: refuse });
  });
  await open(page, example("sketch"), "&at=end");
  await type(page, "Size", "20s");
  await expect(page.locator(".notice")).toContainText("storage is full or blocked");
  await expect(results(page, 2)).toHaveCount(2);
});

test("if the module fails, the page says so and offers the scenario", async ({ context }) => {
  const page = await context.newPage();
  await page.route("**/*.wasm", (route) => route.fulfill({ body: "not wasm" }));
  await page.goto(`./${frozen("link-v1.txt")}`);
  await expect(page.getByRole("alert")).toContainText("Tidemark has stopped");
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("link").click()]);
  expect(JSON.parse(readFileSync(await file.path())).title).toBe("Frozen 冻结");
});

test("a version 1 link still opens whole", async ({ page }) => {
  await page.goto(`./${frozen("link-v1.txt")}`);
  await expect(page.locator(".handout h2")).toHaveText("Frozen 冻结");
  await expect(results(page, 2)).toHaveText(["5", "4", "9"]);
});

for (const version of [1, 2]) {
  test(`version ${version} browser data still opens whole`, async ({ page }) => {
    await openBlank(page);
    await page.evaluate(async ({ localStorage: items, indexedDB: { name, version, store, keyPath, records } }) => {
      Object.assign(localStorage, { "tidemark.solved-lessons": "sliding tumbling" }, items);
      const opening = indexedDB.open(name, version);
      opening.onupgradeneeded = () => {
        const drafts = opening.result.createObjectStore(store, { keyPath });
        records.forEach((record) => drafts.put({ ...record, file: new Blob([record.file]) }));
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
    }, JSON.parse(frozen(`browser-data-v${version}.json`)));
    await page.goto("./");
    await expect(page.locator(".handout h2")).toHaveText("Frozen 冻结");
    await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
    await page.keyboard.press("End");
    await expect(results(page, 3).first()).toHaveText("输入结束");
    await button(page, "English").click();
    await type(page, "Watermark delay", "1s");
    await expect(page.locator(".save-status")).toHaveText("Saved");
    await expectDrafts(page, 1);
    await page.goto("./#page=lessons");
    await expect(page.locator(".course .solved")).toHaveCount(2);
    if (version === 1) return;
    await page.evaluate((items) => void Object.assign(localStorage, items), JSON.parse(frozen("job-draft-v1.json")));
    await page.goto("./#page=studio&tool=job");
    await page.locator(".kept .link").click();
    await expect(page.locator(".job-changes ins").first()).toBeVisible();
    await expect(page.locator(".handout h2")).toHaveText("Frozen 冻结");
    await button(page, "Playground").click();
    await page.evaluate((items) => void (localStorage.clear(), Object.assign(localStorage, items)), JSON.parse(frozen("job-earlier-draft-v1.json")));
    await button(page, "Menu").click();
    await page.locator(".draft .item").click();
    await expect(page.locator(".job-source")).toContainText("c.shop");
  });
}
