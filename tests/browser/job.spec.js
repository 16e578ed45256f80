// Your job: code goes in, and the picture, the marks and the diff come out.
import { readFileSync } from "node:fs";
import { button, download, expect, expectAccessible, field, openExample, results, test, type } from "./page.js";

test.use({ panels: "" });

const job = (size) => `// <b>clicks</b>
env.fromSource(source, WatermarkStrategy.<Click>forBoundedOutOfOrderness(Duration.ofSeconds(2))
        .withTimestampAssigner((click, previous) -> click.getSeenAt()), "clicks")
    .keyBy(click -> click.getShop())
    .window(TumblingEventTimeWindows.of(Duration.ofSeconds(${size})))
    .sum("price");
`;
const EVENTS = "loaded_at,seen_at,user,shop,price\n9,1000,u1,north,5\n9,2000,u2,north,7\n9,31000,u1,north,1\n";

async function paste(page, code) {
  await page.goto("./#page=studio&tool=job");
  await field(page, "Your code").fill(code);
  await button(page, "Show it running").dblclick();
}

async function drop(page, name, text) {
  await page.evaluate(([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, [name, text]);
}

test("the made-up stream is diagnosed and reported on only once its events are the user's", async ({ page }) => {
  await paste(page, job(10));
  await expect(page.locator(".diagnoses")).toBeAttached();
  await expect(page.locator(".diagnoses")).toBeHidden();
  await button(page, "Menu").click();
  await expect(button(page, "Save the scenario as a file")).toBeVisible();
  await expect(button(page, "Save a report to hand over")).toBeHidden();
  await page.keyboard.press("Escape");
  await type(page, "Type events", "1");
  await expect(page.locator(".diagnoses")).toBeVisible();
  const report = (await download(page, "Save a report to hand over")).toString();
  expect(report).toMatch(/<del><i>2 −<\/i>env\.fromSource.*<ins>/);
});

test("tuning outlasts the user's events and an edit of the code, and typing outlasts a reload", async ({ page }) => {
  await paste(page, job(10));
  await type(page, "Watermark delay", "7 s");
  await page.locator(".builder-side [type=file]").setInputFiles({ name: "clicks.csv", mimeType: "text/csv", buffer: Buffer.from(EVENTS) });
  await button(page, "Use these events").click();
  await expect(results(page, 2)).toHaveText(["12", "1"]);
  await expect(field(page, "Watermark delay")).toHaveValue("7 s");
  await page.keyboard.press("Control+z");
  await expect(page.locator(".job-general")).toContainText("made up");
  await button(page, "Edit the code").click();
  await field(page, "Your code").fill(job(20));
  await expect(page.locator(".save-status.done")).toBeVisible();
  await page.reload();
  await expect(field(page, "Your code")).toHaveValue(job(20));
  await expect(field(page, "Watermark delay")).toHaveValue("7 s");
  await button(page, "Views").click();
  await button(page, "Tune").click();
  await type(page, "Lose at most", "3%");
  await button(page, "Show it running").click();
  await expect(field(page, "Size")).toHaveValue("20 s");
  await expect(field(page, "Watermark delay")).toHaveValue("7 s");
  await button(page, "Tune").click();
  await expect(field(page, "Lose at most")).toHaveValue("3%");
});

test("a job that version 1 kept opens with its answers", async ({ page }) => {
  const kept = JSON.parse(readFileSync(new URL("../frozen/job-data-v1.json", import.meta.url)));
  await page.addInitScript((kept) => Object.entries(kept).forEach((entry) => localStorage.setItem(...entry)), kept);
  await page.goto("./#page=studio&tool=job");
  await expect(field(page, "Your code")).toHaveValue("SELECT window_start");
  await page.locator(".kept .link").click();
  await expect(field(page, "Gap")).toHaveValue("45 s");
});

test("a setting lights its line, and a change is a diff that outlasts a reload", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await paste(page, job(10));
  await expect(field(page, "Size")).toHaveValue("10 s");
  await expect(page.locator(".job-source")).toContainText("// <b>clicks</b>");
  await field(page, "Watermark delay").hover();
  await expect(page.locator(".job-line.lit")).toContainText(["forBoundedOutOfOrderness"]);
  await type(page, "Size", "15 s");
  await page.reload();
  await expect(page.locator(".job-changes del")).toHaveText(/^5 −.*ofSeconds\(10\)/);
  await expect(page.locator(".job-changes ins")).toContainText("ofSeconds(15)");
  await button(page, "Copy the changed code").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(job(15));
  await expectAccessible(page);
  expect(page.url()).not.toContain("Click");
});

test("a value that the code does not give is asked for", async ({ page }) => {
  await paste(page, job('parameters.getInt("span")'));
  await expect(page.locator(".job-obstacles")).toContainText("does not give the value");
  await expect(page.locator("canvas")).toHaveCount(0);
  await page.locator(".job-obstacles input").fill("30");
  await page.keyboard.press("Enter");
  await expect(field(page, "Size")).toHaveValue("30 s");
  await page.locator(".job-value input").fill("40");
  await page.keyboard.press("Enter");
  await expect(field(page, "Size")).toHaveValue("40 s");
});

test("with two pipelines it asks which, and hand-written timers are declined", async ({ page }) => {
  await paste(page, job(10) + job(20));
  await page.getByRole("button", { name: /^Line 11/ }).click();
  await expect(field(page, "Size")).toHaveValue("20 s");
  await drop(page, "PumpStallAlarm.java", readFileSync(new URL("../jobs/PumpStallAlarm.java", import.meta.url), "utf8"));
  await expect(page.locator(".job-obstacles")).toContainText("This code cannot be shown");
  await expect(page.locator("canvas")).toHaveCount(0);
  await page.goBack();
  await page.goBack();
  await expect(field(page, "Size")).toHaveValue("20 s");
});

test("the code chooses the columns of a file of events, which stay private and outlast an edit of the code", async ({ page }) => {
  await page.goto("./#page=data");
  await page.locator(".data-ways").waitFor();
  await drop(page, "Shops.JAVA", job(10));
  await expect(field(page, "Size")).toHaveValue("10 s");
  await drop(page, "clicks.csv", EVENTS);
  await button(page, "Use these events").click();
  await button(page, "Details").click();
  await expect(results(page, 0).first()).toHaveText("north");
  await expect(results(page, 2).first()).toHaveText("12");
  await expect(page).toHaveURL(/draft=/);
  await button(page, "Edit the code").click();
  await field(page, "Your code").fill(job(1));
  await button(page, "Show it running").click();
  await expect(results(page, 2).first()).toHaveText("5");
  await expect(page.locator(".save-status.done")).toBeVisible();
  await page.reload();
  await expect(results(page, 2).first()).toHaveText("5");
  await expect(page.locator(".job-listing")).not.toContainText("made up");

  const other = await page.context().newPage();
  await other.goto("./#page=studio&tool=job");
  // The newest comes first, and the code from before the edit has kept its own settings.
  for (const [place, size, sum] of [[0, "1 s", "5"], [1, "10 s", "12"]]) {
    await other.locator(".kept li:has-text('3 events') .link").nth(place).click();
    await expect(field(other, "Size")).toHaveValue(size);
    await expect(results(other, 2).first()).toHaveText(sum);
    await other.goBack();
  }
  await openExample(other, "A first look");
  await button(other, "Menu").click();
  await other.locator(".draft .item", { hasText: "3 events" }).first().click();
  await expect(other.locator(".job-source")).toContainText("Duration.ofSeconds(1)");
  await expect(results(other, 2).first()).toHaveText("5");
});

test("a join takes a file for each side, or asks which source is the left", async ({ page }) => {
  await paste(page, "orders.keyBy(o -> o.id).intervalJoin(invoices.keyBy(i -> i.id)).between(Duration.ZERO, Duration.ofMinutes(10)).process(new P());");
  await field(page, "Upper bound").waitFor();
  await drop(page, "invoices.csv", "id,time\nearly,1700000060\nlate,1700009000\n");
  await button(page, "Use as invoices, the right side").click();
  await expect(page.locator(".builder-side")).toContainText("One side of the join has no events yet");
  await drop(page, "orders.csv", "id,time\nearly,1700000000\nlate,1700000001\n");
  await button(page, "Use as orders, the left side").click();
  await expect(results(page, 0)).toHaveText(["early"]);
  await expect(page.locator(".builder-side")).not.toContainText("no events yet");

  await drop(page, "both.csv", "topic,id,time\norders,x,1700000000\ninvoices,x,1700000060\n");
  await page.getByRole("combobox", { name: "Source" }).selectOption("topic");
  await button(page, "Join orders (left) with invoices (right)").click();
  await expect(results(page, 0)).toHaveText(["x"]);
});

test("an example does not pass for the job, which is listed afterwards", async ({ page }) => {
  await paste(page, job(10));
  await expect(field(page, "Size")).toHaveValue("10 s");
  await openExample(page, "A first look");
  await expect(page.locator(".job-listing")).toHaveCount(0);
  await button(page, "Menu").click();
  await button(page, "Your job").click();
  await page.locator(".kept .link").click();
  await expect(field(page, "Size")).toHaveValue("10 s");
});

test("each draft of a job opens beside its code, and without it once the job is deleted", async ({ page }) => {
  const openDraft = async (text) => {
    await button(page, "Menu").click();
    await page.locator(".draft .item", { hasText: text }).click();
  };
  await paste(page, job(10));
  await field(page, "Size").waitFor();
  await drop(page, "clicks.csv", EVENTS);
  await button(page, "Use these events").click();
  await expect(page.locator(".save-status.done")).toBeVisible();
  await paste(page, job(10));
  await type(page, "Watermark delay", "4 s");
  await expect(page.locator(".save-status.done")).toBeVisible();
  await openDraft(" 3 events");
  await expect(field(page, "Watermark delay")).toHaveValue("2 s");
  await type(page, "Watermark delay", "9 s");
  await expect(page.locator(".job-changes ins")).toContainText("ofSeconds(9)");

  await button(page, "Playground").click();
  expect((await download(page, "Save a report to hand over")).toString()).toMatch(/<ins>.*ofSeconds\(9\)/);

  await expect(page.locator(".save-status.done")).toBeVisible();
  await page.goto("./");
  await button(page, "Show the job’s code").click();
  await expect(page.locator(".job-changes ins")).toContainText("ofSeconds(9)");
  await expect(button(page, "Show the job’s code")).toHaveCount(0);
  await button(page, "Present").click();
  await expect(page.locator(".job-listing")).toBeHidden();
  await button(page, "Leave").click();
  await page.locator(".builder-side").getByText("‹ Your job").click();
  page.once("dialog", (dialog) => dialog.accept());
  await page.locator(".kept").getByRole("button", { name: /^Delete/ }).click();
  await page.goBack();
  await expect(page.getByRole("alert")).toContainText("has been deleted");
  await openDraft(" 3 events");
  await expect(field(page, "Watermark delay")).toHaveValue("9 s");
});

test("a job in PyFlink gets its fixes and its Code view in PyFlink", async ({ page }) => {
  await paste(page, `clicks.assign_timestamps_and_watermarks(WatermarkStrategy.for_monotonous_timestamps())
    .key_by(lambda click: click.shop).window(TumblingEventTimeWindows.of(Time.seconds(5))).reduce(add)`);
  await field(page, "Size").waitFor();
  await drop(page, "clicks.csv", "arrival,time,shop\n1700000001,1700000001,a\n1700000007,1700000007,a\n1700000008,1700000004,a\n");
  await button(page, "Use these events").click();
  await page.locator(".diagnoses > button").click();
  await expect(page.locator(".diagnosis pre").first()).toContainText("for_bounded_out_of_orderness(Duration.of_");
  await page.keyboard.press("Escape");
  await button(page, "Views").click();
  await button(page, "Code").click();
  await expect(button(page, "PyFlink")).toHaveAttribute("aria-pressed", "true");
});

test("code that is edited to read another field asks for the file again", async ({ page }) => {
  const useEvents = async () => {
    await page.locator(".builder-side [type=file]").setInputFiles({ name: "clicks.csv", mimeType: "text/csv", buffer: Buffer.from(EVENTS) });
    await button(page, "Use these events").click();
  };
  const edit = async (code) => {
    await button(page, "Edit the code").click();
    await field(page, "Your code").fill(code);
    await button(page, "Show it running").click();
  };
  await paste(page, job(10));
  await expect(field(page, "Size")).toHaveValue("10 s");
  await useEvents();
  await expect(results(page, 2)).toHaveText(["12", "1"]);
  await edit(job(10).replace("getShop", "getUser"));
  await expect(button(page, "Choose the file again…")).toBeVisible();
  await expect(page.locator(".save-status.done")).toBeVisible();
  await page.reload();
  await expect(button(page, "Choose the file again…")).toBeVisible();
  await useEvents();
  await expect(results(page, 2)).toHaveCount(3);
  await expect(page.locator(".about-events")).toHaveCount(0);
  await button(page, "Undo").click();
  await expect(button(page, "Choose the file again…")).toBeVisible();
  await button(page, "Redo").click();
  await expect(page.locator(".about-events")).toHaveCount(0);
  await edit(job(10));
  await button(page, "Keep these events").click();
  await expect(page.locator(".about-events")).toHaveCount(0);
});

test("a fix of the events is said to be missing from the code", async ({ page }) => {
  await paste(page, job(10));
  await expect(field(page, "Size")).toHaveValue("10 s");
  await drop(page, "clicks.csv", "seen_at,shop,price\n1700000001,a,1\n1700000007,a,1\n1700000018,a,1\n");
  await button(page, "Use these events").click();
  await page.locator(".diagnoses > button").click();
  await expect(page.locator(".diagnosis pre").first()).toContainText("event.seenAt * 1000L");
  const notice = page.getByText("The job must do the same");
  await expect(notice).toHaveCount(0);
  await page.getByRole("button", { name: /^Convert from seconds/ }).dblclick();
  await expect(notice).toBeVisible();
  await expect(page.locator(".why-card")).toHaveCount(0);
  await button(page, "Undo").click();
  await expect(notice).toHaveCount(0);
});
