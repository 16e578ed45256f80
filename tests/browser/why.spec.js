import { readFileSync } from "node:fs";
import { button, example, expect, expectAccessible, open, playhead, results, test, type } from "./page.js";

const why = (page) => page.locator(".why-card");
const ofStep = (page) => page.locator(".panel .why");
const unfold = (page) => why(page).locator(".fold-title").click();
const diagnoses = (page) => page.locator(".diagnoses .menu-title");

test("a dropped event shows its arithmetic, and one click keeps it", async ({ page }) => {
  await open(page, example("sketch"), "&at=e9");
  await button(page, "Why, and how to keep it").click();
  await expect(why(page).getByRole("heading")).toHaveText("Why was this event dropped?");
  await unfold(page);
  await expect(why(page).locator("dd")).toHaveText(["4.999 s", "3 s", "7.999 s", "8.999 s"]);
  await expect(why(page)).toContainText("has a sum of 10. With it, that would be 17.");
  await expect(why(page).locator(".offer span")).toHaveText(["Keep it: allowed lateness 4.001 s", "Keep it: delay 3.001 s"]);
  await expect(diagnoses(page)).toHaveText(["The delay is too short for the disorder"]);
  await expectAccessible(page);

  await why(page).getByRole("button", { name: "allowed lateness 4.001 s" }).press("Enter");
  await expect(page.getByRole("textbox", { name: "Allowed lateness", exact: true })).toHaveValue("4.001 s");
  await expect(why(page)).toContainText("Why was it counted after its window’s end?");
  await expect(why(page)).toBeFocused();
  await page.keyboard.press("Control+z");
  await expect(why(page)).toContainText("Why was this event dropped?");
});

test("links lead from an event to its window, and on to what fires it", async ({ page }) => {
  await open(page, example("sketch"), "&at=e0");
  await ofStep(page).getByRole("button", { name: "Ask about its window" }).click();
  await unfold(page);
  await expect(why(page)).toContainText("An event at 7 s or later would do it");
  await why(page).getByRole("button", { name: "Go to its firing" }).click();
  await expect(results(page, 2).first()).toHaveText("10");
  await expect(why(page)).toContainText("3 + 2 + 5");
  await why(page).getByRole("button", { name: "Close" }).click();
  await expect(why(page)).toHaveCount(0);
});

test("a hidden future is not given away", async ({ page }) => {
  await open(page, example("watermark-after-every-event"), "&at=e0&future=hidden");
  await ofStep(page).getByRole("button", { name: "Ask about its window" }).click();
  await unfold(page);
  await expect(why(page)).toContainText("not fired?");
  await expect(why(page).getByRole("button", { name: "Go to its firing" })).toHaveCount(0);
  await expect(diagnoses(page)).toHaveCount(0);
});

test("a diagnosis shows its evidence, and its fix cures it, in Chinese too", async ({ page }) => {
  await open(page, example("silent-source-stalls-the-watermark"), "&at=end&lang=zh");
  await expect(diagnoses(page)).toHaveText([/数据源 1/]);
  await diagnoses(page).click();
  await page.getByRole("button", { name: "带我去看" }).click();
  await unfold(page);
  await expect(why(page)).toContainText("数据源 1（最慢）");
  await expectAccessible(page);
  await expect(results(page, 2)).toHaveCount(0);
  await diagnoses(page).click();
  await page.getByRole("button", { name: "把空闲超时设为 2 s" }).click();
  await page.locator(".transport").getByRole("slider").press("End");
  await expect(results(page, 2)).toHaveCount(3);
  await expect(diagnoses(page)).toHaveCount(0);
});

test("a double click on a fix adds nothing to the picture under it", async ({ page }) => {
  await open(page, example("sketch"), "&at=end");
  await diagnoses(page).click();
  await page.locator(".diagnosis .offer").first().dblclick({ position: { x: 8, y: 30 }, delay: 50 });
  await expect(page.locator(".totals")).toContainText("0 of 13 events late");
  await page.keyboard.press("Control+z");
  await expect(page.locator(".totals")).toContainText("1 of 13 events late");
});

test("a diagnosis comes and goes with a setting", async ({ page }) => {
  await open(page, example("slide-longer-than-size-skips-events"));
  await expect(diagnoses(page)).toHaveText(["Events fall between the windows"]);
  await type(page, "Slide", "2 s");
  await expect(diagnoses(page)).toHaveText(["The delay is too short for the disorder"]);
  await type(page, "Watermark delay", "6 s");
  await expect(diagnoses(page)).toHaveCount(0);
});

test("the answer for a selection is brought into view", async ({ page }) => {
  await page.setViewportSize({ width: 1024, height: 600 });
  await open(page, example("late-update-counted-twice-downstream"), "&at=end");
  await results(page, 2).first().click();
  await expect(why(page).locator(".answer")).toBeInViewport({ ratio: 1 });
});

test("on a large stream, offers wait for a click", async ({ page }) => {
  const events = [...Array(400).keys()].map((second) => ({ time: second * 1000 }));
  const windows = [{ type: "sliding", size: 90_000, slide: 1000 }];
  await open(page, { events: [...events, { time: 0 }], watermarks: { every_events: 1 }, windows }, "&at=e400&select=e400");
  await expect(why(page).locator(".offer span")).toHaveText(["Find the smallest change that keeps it"]);
  await why(page).locator(".offer").click();
  await expect(why(page).locator(".offer span").last()).toHaveText("Keep it: delay 5 min 9.001 s");
});

test("one click saves a report that stands alone, and one more leaves out the keys", async ({ page, context }) => {
  await open(page, example("sketch"), "&at=end");
  const save = async (name) => {
    await diagnoses(page).click();
    const [file] = await Promise.all([page.waitForEvent("download"), page.locator(".diagnoses").getByRole("button", { name }).click()]);
    return readFileSync(await file.path(), "utf8");
  };
  const [whole, anonymous] = [await save("Save a report"), await save("without keys")];
  expect([whole.includes("alice"), anonymous.includes("alice")]).toEqual([true, false]);
  const report = await context.newPage();
  const asked = [];
  report.on("request", (request) => asked.push(request.url()));
  await report.setContent(whole);
  await expect(report.locator("body")).toContainText("forBoundedOutOfOrderness(Duration.ofMillis(3500))");
  await expect(report.locator("svg").first()).toBeVisible();
  expect(asked).toEqual([]);
});

test("Tune names the source that results wait for, and recommends for a stated wait", async ({ page }) => {
  const events = [...Array(120).keys()].map((id) => ({ time: id * 1000, arrival: id * 1000 + (id % 2) * 20_000, source: id % 2 }));
  await open(page, { events, sources: 2, watermarks: { delay: "2s", every_events: 1 }, windows: [{ type: "tumbling", size: "5s" }] }, "&view=tune");
  await expect(page.locator(".waits").getByRole("row", { name: /The slowest source, mostly source 1/ })).toContainText(/source 1(19|20) s/);
  await page.getByRole("button", { name: "Use these" }).click();
  await expect(page.getByRole("textbox", { name: "Watermark delay", exact: true })).toHaveValue("0 s");
  await type(page, "And wait at most", "5 s");
  await expect(page.locator(".recommendation")).toContainText("Fix this first: Results wait for source 1");
  await page.reload();
  await expect(page.locator(".recommendation")).toContainText("Fix this first");
});
