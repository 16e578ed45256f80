import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { button, choose, expect, expectAccessible, field, open, results, test, type } from "./page.js";

const form = (name) => fileURLToPath(new URL(`../import/forms/${name}`, import.meta.url));
const select = (page, name) => page.getByRole("combobox", { name, exact: true });
const firstRow = (page) => page.locator(".first-rows tbody tr").first();

// The first window misses 2 s under any delay up to 2 s, and the second misses 9 s under any up to 1 s.
const scenario = {
  events: [1, 7, 2, 11, 9, 13, 21].map((seconds) => ({ time: seconds * 1000, value: seconds })),
  watermarks: { every_events: 1 },
  windows: [{ type: "tumbling", size: 5000 }],
};

async function pick(page, file) {
  await page.goto("./#page=data");
  await page.locator(".drop-zone input").setInputFiles(file);
}

async function drop(page, text) {
  const dataTransfer = await page.evaluateHandle((text) => {
    const dragged = new DataTransfer();
    dragged.items.add(new File([text], "dropped.txt"));
    return dragged;
  }, text);
  await page.dispatchEvent("header.top", "drop", { dataTransfer });
}

test("a file dropped on the playground leads to its lossless delay", async ({ page }) => {
  await open(page, scenario);
  await drop(page, `${readFileSync(form("plain.csv"), "utf8")}soon,s1,1\n`);
  await expect(button(page, "Find its delay")).toBeDisabled();
  await button(page, "Leave them out and go on").click();
  await expect(firstRow(page)).toContainText("2026-03-15 01:00:01");
  await expect(page.locator(".first-rows .guess")).toHaveCount(3);
  await expect(page.locator(".time-plot svg")).toBeVisible();
  await expect(page.locator(".skipped tbody.rows td")).toHaveText(["10", /“soon” is not a time/, "soon,s1,1"]);
  await expectAccessible(page);
  await button(page, "Find its delay").click();
  await expect(page.locator(".tune")).not.toContainText("The smallest delay");
  await type(page, "Your job’s window size", "2 s");
  await expect(page.locator(".waits")).toHaveCount(0);
  await type(page, "Pace of arrival", "1 s");
  await expect(page.locator(".waits")).toContainText("The whole wait");
  await button(page, "Use 2.001 s").first().click();
  await expect(page.getByRole("textbox", { name: "Watermark delay", exact: true })).toHaveValue("2.001 s");
  await expect(page.locator(".tune")).toContainText("no event is lost");

  await drop(page, JSON.stringify({ ...scenario, title: "A saved scenario" }));
  await expect(page).toHaveTitle(/A saved scenario/);
});

test("a refusal points to the setting that settles it", async ({ page }) => {
  await pick(page, form("day-or-month.csv"));
  await expect(page.getByRole("alert")).toContainText("the day, the month or the year first");
  await expect(button(page, "Find its delay")).toBeDisabled();
  await page.locator(".wanted select").selectOption("Day first");
  await expect(firstRow(page)).toContainText("2026-04-03");

  await button(page, "Close").click();
  await page.locator(".drop-zone input").setInputFiles(form("spreadsheet-gbk.csv"));
  await page.locator(".wanted select").selectOption("gbk");
  await expect(select(page, "Key")).toHaveValue("设备");
});

test("pasted rows open by the columns that are chosen", async ({ page }) => {
  await page.goto("./#page=data");
  await page.getByLabel("Or paste rows").fill("a;b;c\n1;007;5\n3;7;6");
  await button(page, "Read these rows").click();
  await select(page, "Event time").selectOption("a");
  await select(page, "Key").selectOption("b");
  await select(page, "Time unit").selectOption("seconds");
  await type(page, "Pace of arrival", "5s");
  await expect(page.locator(".first-rows tbody tr").last().locator("td")).toContainText(["3 s", "6 s", "7"]);
  await expect(firstRow(page)).toContainText("007");
});

async function paste(page, text) {
  await page.goto("./#page=data");
  await page.getByLabel("Or paste rows").fill(text);
  await button(page, "Read these rows").click();
}

test("a file that is newest first is reversed with one click, and takes a format, a condition and a visitor", async ({ page }) => {
  await paste(page, ["day clock user kind", ...[9, 7, 5, 3].map((second) => `260315 09000${second} u${second % 4} ${second === 5 ? "ping" : "view"}`)].join("\n"));
  await type(page, "Time format", "yyMMdd HHmmss");
  await button(page, "Reverse it").click();
  await type(page, "Only rows where", "kind=view");
  await expect(page.locator("p[role=status]")).toContainText("3 events over 6 s");
  await select(page, "Visitor").selectOption("user");
  await select(page, "Key").selectOption("(no key)");
  await type(page, "Your job’s window size", "1 min");
  await expect(page.locator(".file-reading.stale")).toHaveCount(0);
  await button(page, "Find its delay").click();
  await expect(page.locator(".tune")).toContainText("All 3 events arrive in order.");
  await expect(results(page, 2)).toHaveText(["2"]);
});

test("partitions keep their own names", async ({ page }) => {
  await paste(page, [1, 2, 3].flatMap((partition) => [1, 3, 2, 4].map((second) => `CreateTime:177353640${second}000\tPartition:${partition}\tk\t1`)).join("\n"));
  await expect(page.locator(".notes")).toContainText("interleaved");
  // The click comes while the typed size has the file read again.
  await field(page, "Your job’s window size").fill("5s");
  await button(page, "Find its delay").click();
  await expect(page.locator(".tune")).toContainText("partition 3");
  await expect(page.locator(".tune")).not.toContainText("partition 0");
});

test("a job that is too large offers a part of the stream, and Back returns to the whole", async ({ page }) => {
  await open(page, { generate: { count: 60_000, keys: 3000 }, watermarks: { every_ms: 200 }, windows: [{ type: "sliding", size: "1h", slide: "1s" }] });
  await expect(page.locator(".run-notice")).toContainText("Windows of 1 h that slide by 1 s, for 3,000 keys");
  await expect(page.getByRole("button", { name: /^Run the first [\d,]+ events/ })).toBeVisible();
  await page.getByRole("button", { name: /^Run the \d+ busiest keys/ }).click();
  await expect(page.locator(".run-notice progress")).toBeVisible({ timeout: 20_000 });
  await button(page, "Cancel").click();
  await page.goBack();
  await expect(page.locator(".run-notice")).toContainText("for 3,000 keys");
});

test("a generated stream too long for a link comes back from its recipe", async ({ page, context }) => {
  await page.goto("./#page=data");
  await page.getByRole("slider", { name: "Disorder" }).fill("0");
  await expect(page.getByText("All 200 events arrive in order.")).toBeVisible();
  await page.getByRole("slider", { name: "Disorder" }).fill("70");
  await page.getByRole("button", { name: /Rate, keys/ }).click();
  await type(page, "Events", "4000");
  const summary = await page.getByText(/of 4,000 events/).textContent();
  await expectAccessible(page);
  await button(page, "Find its delay").click();
  await expect(page).toHaveURL(/view=tune&z=.{50,400}$/);
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(other.locator(".tune")).toContainText(summary);
});

test("the chart applies a point, meets a target, and leads to each lost event", async ({ page }) => {
  await open(page, scenario, "&view=tune");
  await expect(page.getByRole("table", { name: "Results now" }).locator("tbody tr").first().locator("td")).toHaveText(["[0 s, 5 s)", "1", "3", "−2"]);
  await type(page, "Lose at most", "15%");
  await expect(button(page, "Use 1.001 s")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: /^Delay 2 s: Events lost 1, Wrong windows 1/ }).click();
  await expect(page.getByRole("textbox", { name: "Watermark delay", exact: true })).toHaveValue("2 s");
  await page.locator(".knobs").getByText("Allowed lateness").click();
  await expect(page.getByRole("button", { name: /^Allowed lateness 1 ms: Events lost 0.*Extra firings 1/ })).toBeVisible();
  await button(page, "Next lost event").click();
  await expect(page).toHaveURL(/at=e2/);
});

test("an outlier is named and can be left out", async ({ page }) => {
  const events = Array.from({ length: 30 }, (_, id) => ({ time: id === 4 ? "1d" : id * 1000 }));
  await open(page, { ...scenario, events }, "&view=tune");
  await expect(page.locator(".outliers li")).toHaveText([/Event 4 .* ahead/]);
  await button(page, "Leave out").click();
  await expect(page.locator(".tune")).toContainText("All 29 events arrive in order.");
});

test("a long sweep can be cancelled and started again", async ({ page }) => {
  const { events, ...settings } = scenario;
  await open(page, { ...settings, generate: { count: 9000, delay: "5s" }, windows: [{ type: "session", gap: 2000 }] });
  // The answer cannot come before the click, because both happen in one task.
  await page.evaluate(async () => {
    [...document.querySelectorAll(".tabs button")].find((tab) => tab.textContent === "Tune").click();
    for (let turn = 0; turn < 100 && !document.querySelector(".work button"); turn++) await Promise.resolve();
    document.querySelector(".work button").click();
  });
  await expect(page.locator(".tune")).toContainText("arrive out of order");
  await expect(page.locator(".plot")).toHaveCount(0);
  await button(page, "Start again").click();
  await expect(page.locator(".plot")).toBeVisible();
});

test("a table that is chosen as a scenario file is read as events", async ({ page }) => {
  await open(page, scenario);
  await choose(page, "time,key\n1700000000,a\n1700000001,b\n", "taps.csv");
  await expect(page.locator(".file-reading")).toContainText("2 events");
});
