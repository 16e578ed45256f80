// Large runs in the worker, on the site and in the one-file page opened from disk.
import { readFileSync } from "node:fs";
import { expect, open, results, test, type } from "./page.js";

const ONE_FILE = new URL("../../dist/tidemark.html", import.meta.url).href;
const EVENTS = 40_000;
const large = {
  events: Array.from({ length: EVENTS }, (_, id) => ({ arrival: id, time: id, key: "水", value: 1 })),
  watermarks: { delay: 0, every_ms: 200 },
  windows: [{ type: "tumbling", size: 20_000 }],
};

async function openLarge(page, address) {
  await page.goto(address);
  const buffer = Buffer.from(JSON.stringify(large));
  await page.locator("#scenario-picker").setInputFiles({ name: "large.json", mimeType: "application/json", buffer });
  const playhead = page.getByRole("slider", { name: "Playhead" });
  await expect(playhead).toHaveAttribute("max", /^40\d\d\d$/);
  await playhead.press("End");
}

const values = async (page) => (await results(page, 2).allTextContents()).map((text) => Number(text.replace(/\D/g, "")));

for (const [name, address] of [["the site", "./"], ["the one-file page", ONE_FILE]]) {
  test(`${name} makes a large run in a worker, and the newest request wins`, async ({ page }) => {
    await openLarge(page, address);
    await expect.poll(() => values(page)).toEqual([20_000, 20_000]);
    await expect.poll(() => page.workers().length).toBe(1);
    for (const size of ["1 s", "5 s", "10 s"]) await type(page, "Size", size);
    await expect(page.locator(".shell.waiting")).toHaveCount(0);
    await expect.poll(() => values(page)).toEqual([10_000, 10_000, 10_000, 10_000]);
  });
}

test("while a run is slow the picture changes first, and the whole run then leaves it as it is", async ({ page }) => {
  // Holds back the requests of the worker that makes whole runs, which is the first to be asked once this is on.
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (...message) {
      if (!window.held || (window.slow ??= this) !== this) return postMessage.apply(this, message);
      window.held.push(() => postMessage.apply(this, message));
    };
  });
  const scenario = { ...large, events: undefined, generate: { count: EVENTS, rate: 1000, keys: 1 } };
  await open(page, scenario, "&at=e15000");
  const caption = page.locator(".caption");
  // The rail of results below them makes its chips as wide as later results need.
  const lanes = () =>
    page.locator(".picture canvas").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, 0.8 * canvas.height);
      return data.reduce((hash, byte) => (31 * hash + byte) | 0, 0);
    });
  await expect(caption).toContainText("[0 s, 20 s)");
  await expect.poll(() => page.workers().length).toBe(1);
  const before = await lanes();
  await page.evaluate(() => (window.held = []));
  await type(page, "Size", "4 s");
  await expect(page.getByText("The picture is up to date already.")).toBeVisible();
  await expect(caption).toContainText("[12 s, 16 s)");
  await expect(page.locator(".picture")).toHaveCSS("opacity", "1");
  const [early, earlyCaption] = [await lanes(), await caption.textContent()];
  await page.evaluate(() => {
    window.held.forEach((send) => send());
    window.held = undefined;
  });
  await expect(page.locator(".shell.waiting")).toHaveCount(0);
  await expect(caption).toHaveText(earlyCaption);
  expect(early).not.toBe(before);
  expect(await lanes()).toBe(early);
});

test("a long stream is diagnosed in a worker, with its fix", async ({ page }) => {
  const scenario = { generate: { count: 80_000, rate: 1000, keys: 1 }, watermarks: { every_ms: 200 }, windows: [{ type: "tumbling", size: "1h" }], end: "wait" };
  await open(page, scenario, "&at=end");
  await page.locator(".diagnoses .menu-title").click();
  await page.getByRole("button", { name: /^Fire early/ }).click();
  await expect(page.locator(".diagnosis")).toHaveCount(0);
  await expect(results(page, 2)).not.toHaveCount(0);
});

test("the one-file page asks for nothing else, and allows itself no network", async ({ page }) => {
  const asked = [];
  page.on("request", (request) => /^(blob|data):/.test(request.url()) || asked.push(request.url()));
  await openLarge(page, ONE_FILE);
  expect(asked).toEqual([ONE_FILE]);
  const [, policy] = readFileSync(new URL(ONE_FILE), "utf8").match(/"Content-Security-Policy" content="([^"]*)"/);
  expect(policy).toMatch(/^default-src 'none'; script-src ('sha256-\S+' )+'wasm-unsafe-eval';.* connect-src blob:;/);
});

test("the worker is not loaded until it is needed", async ({ page }) => {
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.goto("./");
  await page.locator(".picture canvas").waitFor();
  expect(asked.filter((address) => /worker.*\.wasm/.test(address))).toEqual([]);
});

test("a worker that cannot start is reported, and the next edit tries again", async ({ page }) => {
  await page.route("**/worker*.wasm", (route) => route.fulfill({ body: "not wasm" }), { times: 1 });
  const heavy = { events: [{ time: 0 }], windows: [{ type: "sliding", size: 80_000, slide: 1 }] };
  await page.goto(`./#json=${encodeURIComponent(JSON.stringify(heavy))}`);
  await expect(page.getByText("The background worker stopped")).toBeVisible();
  await type(page, "Size", "90 s");
  await expect(page.getByRole("slider", { name: "Playhead" })).toHaveAttribute("max", /^900\d\d$/);
});
