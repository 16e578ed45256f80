// The teacher's tools, used as a teacher and their students would.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { button, choose, expect, expectAccessible, field, locate, open, playhead, test, type } from "./page.js";

test.use({ panels: "" });

const frozen = (name) => readFileSync(new URL(`../frozen/${name}`, import.meta.url), "utf8");
const scenario = {
  watermarks: { delay: "1s", formula: "sql", every_events: 1 },
  windows: [{ type: "tumbling", size: "5s", allowed_lateness: "3s", aggregate: "count" }],
  events: [2, 5, 8, 3, 12, 4, 13].map((second) => ({ time: `${second}s`, key: "a" })),
};

async function saves(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download", { timeout: 50_000 }), button(page, name).click()]);
  return readFileSync(await file.path());
}

async function addStep(page, text) {
  await button(page, "Add as step").click();
  await field(page, "What to say").fill(text);
}

test("a lesson with a question and a challenge is built, and played from its link in another profile", async ({ page, browser }) => {
  await open(page, scenario, "&at=e3");
  await button(page, "Lessons").click();
  await page.getByRole("link", { name: /Make your own/ }).click();
  await button(page, "New lesson").click();
  await field(page, "Title of the lesson").fill("<b>Late</b>");
  await addStep(page, "The watermark is 7.");
  await playhead(page).press("Home");
  await addStep(page, "Nothing has come yet.");
  await button(page, "Move up").click();
  await playhead(page).press("End");
  const dot = await locate(page, "3");
  await page.mouse.click(dot.x, dot.y);
  await page.getByRole("button", { name: /^What happens to .* 3 s/ }).click();
  await button(page, "Add a challenge").click();
  await page.getByRole("checkbox", { name: "Allowed lateness" }).check();
  await button(page, "Add goal").click();
  await expect(page.locator(".solution")).toHaveText("A solution: Allowed lateness 7 s");
  await expectAccessible(page);
  await page.reload();

  const student = await (await browser.newContext()).newPage();
  await student.goto(await field(page, "Link for students").inputValue());
  await expect(student.locator("#lesson-title")).toHaveText("<b>Late</b>");
  for (const text of ["Nothing has come yet.", "The watermark is 7."]) {
    await expect(student.locator(".lesson-text")).toHaveText(text);
    await button(student, "Next").click();
  }
  await student.getByRole("button", { name: /It is too late, and is left out$/ }).click();
  await expect(student.locator(".reveal")).toContainText("until its allowed lateness has passed");
  await button(student, "Next").click();
  await student.getByRole("slider", { name: "Allowed lateness" }).press("End");
  await expect(student.locator(".moral")).toContainText("Solved");

  await button(page, "Step 1").click();
  await type(page, "Watermark delay", "2s");
  await button(page, "Use these settings in every step").click();
  await expect(page.locator(".step-card").nth(1)).toContainText("For “watermark”, the step says “7 s”, but the run gives “6 s”.");
  await expect(field(page, "Link for students")).toHaveCount(0);
  await button(page, "Undo the last change to the lesson").click();
  await field(page, "Title of the lesson").fill("A slip");
  await page.getByRole("link", { name: /Preview/ }).click();
  await expect(page.locator(".lesson-text")).toHaveText("Nothing has come yet.");
  await page.goBack();
  await expect(page.locator(".step-card")).toHaveCount(4);
  await button(page, "Undo the last change to the lesson").click();
  await expect(field(page, "Title of the lesson")).not.toHaveValue("A slip");
  await button(page, "Make that change to the lesson again").click();
  await expect(field(page, "Title of the lesson")).toHaveValue("A slip");
});

test("copies of built-in lessons make a course, which works offline as one file", async ({ page, browser }, { outputDir }) => {
  await page.goto("./#page=studio");
  for (const position of [1, 0]) {
    await button(page, "Copy a built-in lesson").click();
    await page.locator(".built-in button").nth(position).click();
    await field(page, "Title of the lesson").fill(`Copy ${position}`);
    await button(page, "Teaching tools").click();
  }
  for (const position of [0, 1]) await page.getByRole("checkbox", { name: `Copy ${position}` }).check();
  await field(page, "Title of the course").fill("Week one");
  await expectAccessible(page);
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Save as one HTML file").click()]);
  await file.saveAs(`${outputDir}/course.html`);
  const student = await (await browser.newContext({ offline: true })).newPage();
  await student.goto(pathToFileURL(`${outputDir}/course.html`).href);
  await expect(student.locator(".course h2, .course li b")).toHaveText(["Week one", "Copy 0", "Copy 1"]);
  await student.getByRole("link", { name: "Start the first lesson" }).click();
  await expect(student.locator(".lesson-text")).toContainText("A shop reports each sale");
});

test("two tabs on one lesson see each other's changes", async ({ page, context }) => {
  await page.goto("./#page=studio&tool=builder&own=shared");
  await addStep(page, "One");
  const other = await context.newPage();
  await other.goto(page.url());
  await addStep(other, "Two");
  await expect(page.locator(".step-card")).toHaveCount(2);
  await field(page, "What to say").fill("One, again");
  await expect(other.locator(".step-card").first()).toContainText("One, again");
});

test("a lesson file of version 1 plays, and a broken one names its step and field", async ({ page }) => {
  await page.goto("./");
  await choose(page, frozen("lesson-v1.json"));
  await expect(page.locator("#lesson-title")).toHaveText(JSON.parse(frozen("lesson-v1.json")).title.en);
  const broken = JSON.parse(frozen("lesson-v2.json"));
  broken.steps[1].at = "soon";
  await choose(page, broken);
  await expect(page.getByRole("alert")).toContainText("Step 2, field “at”");
});

/** Works out the exercise on the screen, which is one about tumbling or sliding windows, from its own text. */
async function countOnPaper(page) {
  const times = (await page.locator(".stream .dot").allTextContents()).map(Number);
  const [, start, end] = (await page.locator(".exercise").textContent()).match(/\[(\d+) s, (\d+) s\)/).map(Number);
  return { right: times.filter((time) => start <= time && time < end).length, endInside: times.filter((time) => start < time && time <= end).length };
}

test("homework is set, answered by three students and marked as on paper", async ({ page, browser }) => {
  await page.goto("./#page=studio&tool=homework");
  for (const name of ["When it fires", "What is late"]) await page.getByRole("checkbox", { name }).uncheck();
  await page.getByRole("combobox", { name: "Questions" }).selectOption("2");
  await button(page, "Make the link").click();
  const link = await field(page, "Link for students").inputValue();
  const phone = { locale: "zh-CN", viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
  const codes = [];
  for (const [name, answers, device] of [["Ann", ["right", "right"], {}], ["Bo", ["endInside", "right"], {}], ["李雷", ["endInside", "endInside"], phone]]) {
    const student = await (await browser.newContext(device)).newPage();
    await student.goto(link);
    await student.locator("form input").fill(name);
    await student.keyboard.press("Enter");
    for (const [position, kind] of answers.entries()) {
      await expect(student.locator("h3")).toContainText(new RegExp(`^\\D*${position + 1}`));
      await student.locator(".exercise input").fill(String((await countOnPaper(student))[kind]));
      await student.keyboard.press("Enter");
      await expect(student.locator(".verdict > b").first()).toHaveClass(kind === "right" ? "tone-result" : "tone-loss");
      expect(await student.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
      // A reload gives no second try.
      await (position === 0 ? student.reload() : student.locator(".onward").click());
    }
    codes.push(await student.locator(".copyable input").inputValue());
  }
  await page.locator("textarea").fill([codes[0], codes[1], codes[1], codes[1].slice(0, -2), JSON.parse(frozen("homework-v1.json")).code].join("\n"));
  await page.locator(".studio input[type=file]").setInputFiles({ name: "li.txt", mimeType: "text/plain", buffer: Buffer.from(codes[2]) });
  await expect(page.locator(".faults li")).toHaveText([/Bo is here twice/, /Line 4 has a damaged code/, /another homework/]);
  await expect(page.locator(".marks-table tbody tr")).toHaveText(["Ann2/22/2", "Bo1/21/2", "李雷0/20/2"]);
  await page.reload();
  expect((await saves(page, "Save as CSV")).toString()).toContain("Ann,2,2,2,2,\nBo,1,2,2,1,\n李雷,0,2,2,0,");
  await expectAccessible(page);
  await expect(page.locator(".mistakes li")).toHaveText([/^3× .* end as inside/]);
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.getByRole("link", { name: "Ask the class" }).click();
  await expect(page.locator(".exercise form")).toBeVisible();
  await page.goBack();
  await page.getByRole("link", { name: "Show it in class" }).click();
  await expect(page.locator(".verdict")).toContainText("A window includes its start, but not its end.");
  for (const part of [".verdict", ".replay canvas"]) await expect(page.locator(part)).toBeInViewport({ ratio: 1 });
});

test("codes can be typed one after another before the homework is known", async ({ page }) => {
  const { code } = JSON.parse(frozen("homework-v1.json"));
  await page.goto("./#page=studio&tool=marks");
  await page.locator("textarea").focus();
  await page.keyboard.insertText(code);
  await expect(page.locator(".marks-table")).toBeVisible();
  await expect(page.locator("textarea")).toBeFocused();
  await page.keyboard.insertText(`\n${code}`);
  await expect(page.locator(".faults li")).toHaveText([/is here twice/]);
});

test("practice is answered in the picture, and its progress is kept", async ({ page }) => {
  const { right, scenario } = JSON.parse(frozen("homework-v1.json")).exercises["firing 1"];
  await page.goto("./#page=studio&tool=practice&idea=firing&seed=1");
  await button(page, `the event at ${scenario.events[right].time / 1000} s`).click();
  await button(page, "Check").dblclick();
  await expect(page.locator(".verdict")).toContainText("Right.");
  await expectAccessible(page);
  await button(page, "Another like this").click();
  await page.reload();
  await expect(page.locator(".tally")).toContainText("1 of 1 right");
  await expect(button(page, "Check")).toBeDisabled();
});

test("the opening story is exported as a GIF, a video and images, and an export can be cancelled", async ({ page }) => {
  await page.goto("./#at=e6");
  await button(page, "Menu").click();
  await button(page, "Motion for slides…").click();
  await button(page, "Save a video").click();
  await button(page, "Cancel").click();
  const gif = await saves(page, "Save a looping GIF");
  expect([gif.toString("ascii", 0, 6), gif.readUInt16LE(6), gif.readUInt16LE(8), gif.length < 3_000_000]).toEqual(["GIF89a", 1280, 720, true]);
  await page.getByRole("slider", { name: "To step" }).fill("2");
  await page.getByRole("combobox", { name: "Shape" }).selectOption("4:3");
  expect(new Set((await saves(page, "Save each step as an image")).toString("latin1").match(/\d{3}\.png/g))).toEqual(new Set(["001.png", "002.png", "003.png"]));
  await expectAccessible(page);
  const video = await saves(page, "Save a video");
  await page.goto("about:blank");
  const size = await page.evaluate(async (bytes) => {
    const player = Object.assign(document.createElement("video"), { src: URL.createObjectURL(new Blob([new Uint8Array(bytes)])) });
    await new Promise((resolve) => (player.onloadeddata = resolve));
    return [player.videoWidth, player.videoHeight];
  }, [...video]);
  expect(size).toEqual([1280, 960]);
});

test("a handout's answer stays folded in the settings", async ({ page }) => {
  await open(page, { ...scenario, question: "Which is late?", answer: "The secret one" });
  await button(page, "All settings").click();
  await button(page, "Title, notes and question").click();
  await expect(field(page, "Answer, shown on request")).toHaveCount(0);
  await button(page, "Show and edit the answer").click();
  await expect(field(page, "Answer, shown on request")).toHaveValue("The secret one");
});
