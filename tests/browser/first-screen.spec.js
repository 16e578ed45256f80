// The first visit, with nothing opened yet.
import { button, choose, download, example, expect, expectAccessible, field, locate, longStream, open, playhead, results, test, type } from "./page.js";

test.use({ panels: "" });

/** What can be seen and operated, and the words that can be read outside the picture. */
function census(page) {
  return page.evaluate(() => {
    const isSeen = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest(".spoken");
    const controls = [...document.querySelectorAll("button, a[href], input, select, textarea, summary")].filter(isSeen);
    const texts = controls.map((control) => (control.matches("[type=text], textarea") && (control.value || control.placeholder)) || "");
    const walker = document.createTreeWalker(document.querySelector(".shell"), NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) if (isSeen(walker.currentNode.parentElement)) texts.push(walker.currentNode.data);
    return { controls: controls.length, text: texts.join(" ") };
  });
}
const wordsIn = (text) => text.split(/\s+/).filter((word) => /\p{L}/u.test(word)).length;

test("the story plays by itself to a drop, on a quiet screen, and the invited change keeps the event", async ({ page }) => {
  test.slow();
  await page.goto("./");
  await expect(button(page, "Pause")).toBeVisible();
  const screens = [await census(page)];
  await expect(page.locator(".invitation")).toBeVisible({ timeout: 90_000 });
  await expect(page.locator(".caption")).toContainText("Dropped");
  screens.push(await census(page));
  const inPicture = [...(await download(page, "This picture as SVG")).toString().matchAll(/<text[^>]*font-size="(?!15")[^>]*>([^<]*)</g)].map((match) => match[1]).join(" ");
  expect(inPicture).not.toMatch(/\d\.\d|−/);
  for (const { controls, text } of screens) {
    expect(controls).toBeLessThanOrEqual(28);
    expect(wordsIn(`${text} ${inPicture}`)).toBeLessThanOrEqual(120);
  }
  await expect(results(page, 2)).toHaveText(["2", "1"]);
  await expectAccessible(page);
  await type(page, "Watermark delay", "5");
  await expect(page.locator(".invitation, .marks .drop")).toHaveCount(0);
});

test("the story goes on when two frames have the same time", async ({ page }) => {
  await page.addInitScript(() => {
    const frame = requestAnimationFrame.bind(window);
    window.requestAnimationFrame = (callback) => frame((nowMs) => callback(nowMs - (nowMs % 100)));
  });
  await page.goto("./");
  await expect(playhead(page)).toHaveValue("2", { timeout: 20_000 });
});

test("the example's own words follow the language", async ({ page }) => {
  await page.goto("./#at=e6");
  await button(page, "中文").click();
  await expect(page.locator("#app .handout h2")).toHaveText("初看窗口");
  await page.reload();
  await expect(page.locator("#app .handout h2")).toHaveText("初看窗口");
});

test("any input stops the story, and Pause does not start it again", async ({ page }) => {
  for (const input of [() => page.mouse.click(1200, 500), () => page.keyboard.press("Shift"), () => button(page, "Pause").click(), () => page.keyboard.press("Space")]) {
    await page.goto("about:blank");
    await page.goto("./");
    await expect(button(page, "Pause")).toBeVisible();
    await input();
    await expect(button(page, "Play")).toBeVisible();
  }
});

test("with reduced motion the story waits for Play", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto("./");
  await expect(button(page, "Play")).toBeVisible();
  await expect(playhead(page)).toHaveValue("0");
});

test("at 1024×768 the picture has 45% of the screen, whatever the window type", async ({ page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await page.goto("./");
  for (const name of ["Sliding", "Session", "Count", "Tumbling"]) {
    await button(page, name).click();
    const { width, height } = await page.locator(".picture").boundingBox();
    expect((width * height) / (1024 * 768)).toBeGreaterThan(0.45);
  }
});

test("what is opened stays open", async ({ page }) => {
  await open(page, example("sketch"));
  for (const name of ["All settings", "Views", "Details"]) await button(page, name).click();
  await page.reload();
  await expect(page.locator(".panel, .tabs")).toHaveCount(3);
});

test("Why opens level with the thing that was clicked, clear of its window and the watermark, and Escape closes a menu first", async ({ page }) => {
  await open(page, example("sketch"), "&at=e9");
  const [label, card] = [await locate(page, "dropped"), page.locator(".why-card")];
  const dot = { x: label.x - 28, y: label.y };
  const watermark = await locate(page, "watermark 8.999 s");
  await page.mouse.click(dot.x, dot.y);
  await expect(card.locator(".offer")).toHaveCount(2);
  await expect(card.locator("dl")).toHaveCount(0);
  const box = await card.boundingBox();
  expect([box.x > watermark.x, box.x + box.width <= page.viewportSize().width, box.y < dot.y, dot.y < box.y + box.height]).toEqual([true, true, true, true]);
  await button(page, "Share").click();
  await page.keyboard.press("Escape");
  await expect(page.locator("#share")).toBeHidden();
  await expect(card).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(card).toBeHidden();
});

test("screen readers hear a step that is made by hand, and during play only firings and drops", async ({ page }) => {
  await open(page, example("sketch"));
  const spoken = page.locator("[aria-live]");
  await page.keyboard.press("ArrowRight");
  await expect(spoken).toContainText("Window opened");
  await page.getByRole("combobox", { name: "Speed" }).selectOption("16×");
  await spoken.evaluate((region) => {
    globalThis.heard = [];
    new MutationObserver(() => globalThis.heard.push(region.textContent)).observe(region, { subtree: true, characterData: true, childList: true });
  });
  await button(page, "Play").click();
  await expect(spoken).toContainText("Done", { timeout: 30_000 });
  const leads = new Set((await page.evaluate(() => globalThis.heard)).map((text) => text.split(".")[0]));
  expect([...leads].sort()).toEqual(["Done", "Dropped", "Fired", "Late update"]);
});

test("with many keys the lanes scroll, and the axis and the watermark stay", async ({ page }) => {
  await page.setViewportSize({ width: 1024, height: 600 });
  const events = [..."abcdefgh"].map((key, second) => ({ key: `key-${key}`, time: 1000 * second }));
  await open(page, { events, watermarks: { every_events: 1 }, windows: [{ type: "tumbling", size: 5000 }] }, "&at=e0");
  const axis = await locate(page, "event time →");
  await page.evaluate(() => (location.hash = location.hash.replace("at=e0", "at=e7")));
  await expect.poll(() => page.locator(".picture").evaluate((picture) => picture.scrollTop)).toBeGreaterThan(100);
  expect(await locate(page, "event time →")).toEqual(axis);
  expect((await locate(page, "key-h")).y).toBeLessThan(axis.y);
});

test("turning idleness on brings the timer that it needs", async ({ page }) => {
  await open(page, example("sketch"));
  await button(page, "All settings").click();
  await button(page, "Sources and idleness").click();
  await page.getByRole("checkbox", { name: "Mark silent sources idle" }).click();
  await expect(field(page, "Timer interval")).toHaveValue("200 ms");
  await expect(field(page, "Idle timeout")).toBeVisible();
});

test.describe("the prompt", () => {
  test.use({ permissions: ["clipboard-read", "clipboard-write"] });

  test("replaces the stream, plays what a class calls out, copies it, and marks a mistake in place", async ({ page }) => {
    await open(page, example("sketch"));
    const prompt = field(page, "Type events");
    await page.getByRole("combobox", { name: "Speed" }).selectOption("16×");
    await prompt.fill("1 2 4 6 3 W9");
    await button(page, "Use only typed ones").click();
    await button(page, "Replace the stream").click();
    await expect(results(page, 2)).toHaveText(["4"]);
    await type(page, "Type events", "8 x 2");
    await expect(page.locator(".prompt mark")).toHaveText("x");
    await expectAccessible(page);
    await type(page, "Type events", "8 2");
    await expect(page.locator(".caption")).toContainText("Dropped. The event at 2 s");
    await prompt.click();
    await button(page, "Copy the stream").click();
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe("1 2 4 6 3 W9 8 2");
  });
});

for (const [name, viewport, parameters] of [["a phone", { width: 390, height: 720 }, ""], ["the iframe", { width: 900, height: 640 }, "&embed=1"]]) {
  test(`picture, caption and Play are on the screen together in ${name}`, async ({ page }) => {
    await page.setViewportSize(viewport);
    await open(page, { ...example("sketch"), title: "Late events", notes: "Two events come after their window has fired. One of them is lost." }, `&at=e9${parameters}`);
    for (const part of [".picture canvas", ".caption", ".play"]) await expect(page.locator(part)).toBeInViewport({ ratio: 1 });
  });
}

for (const language of ["en", "zh"]) {
  test(`on a phone in ${language}, a long stream leaves Play in sight, and its saving moves nothing`, async ({ page }) => {
    await page.setViewportSize({ width: 390, height: 720 });
    await page.goto(`./#lang=${language}`);
    const headerHeight = async () => (await page.locator("header.top").boundingBox()).height;
    const before = await headerHeight();
    await choose(page, longStream());
    await page.locator(".diagnoses .menu-title").waitFor();
    await expect(page.locator(".play")).toBeInViewport({ ratio: 1 });
    await page.locator(".save-status").evaluate((status) => (status.textContent = "Saving for a long time…"));
    expect(await headerHeight()).toBe(before);
  });
}

test("a place that a link names by its watermark stays at its event when the delay changes", async ({ page }) => {
  const events = [1000, 6000, 7000, 9000].map((time) => ({ time }));
  await open(page, { events, watermarks: { delay: 2000, every_events: 1 }, windows: [{ type: "tumbling", size: 5000 }] }, "&at=watermark:1:3999");
  await expect(page.locator(".caption")).toContainText(/newest time 6\ss/);
  await type(page, "Watermark delay", "5 s");
  await expect(page.locator(".caption")).toContainText(/newest time 6\ss − delay 5\ss/);
});

test.describe("by touch", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 720 } });

  test("a tap on the invitation brings its slider into sight", async ({ page }) => {
    test.slow();
    await page.goto("./");
    await page.locator(".invitation").tap({ timeout: 90_000 });
    await expect(page.getByRole("slider", { name: "Watermark delay" })).toBeInViewport();
  });

  test("targets are 44 px, and a swipe over the picture scrolls the page", async ({ page }) => {
    await open(page, example("sketch"), "&at=e9");
    const small = await page.locator("button:visible, input:visible, select:visible, textarea:visible").evaluateAll((all) =>
      all.filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44).map((control) => control.outerHTML),
    );
    expect(small).toEqual([]);
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x: 330, y: 400 });
    for (let y = 380; y > 200; y -= 20) await touch("touchMove", { x: 330, y });
    await touch("touchEnd");
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(80);
  });
});
