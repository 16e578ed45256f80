// The built page against its budgets.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { LATER_FILES } from "../later-files.js";
import { timeWasm } from "./engine.js";
import { ROOT, firstEvents, ms, printTable, times, variant, verdict, workload } from "./files.js";

const SITE = "/dist/index.html";
const SLIDES = Number(process.env.TIDEMARK_BENCH_SLIDES ?? 500);
const FRAME_MS = 1000 / 60;
const median = (costs) => costs.toSorted((a, b) => a - b)[costs.length >> 1];
const percentile95 = (costs) => costs.toSorted((a, b) => a - b)[Math.ceil(costs.length * 0.95) - 1];
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;
const ask = (page, name, argument) => page.evaluate(([name, argument]) => probe[name](argument), [name, argument]);

async function open(newPage, address, file) {
  const page = await newPage();
  await page.addInitScript({ path: join(ROOT, "tests/browser/bench/probe.js") });
  await page.goto(address);
  await page.locator(".picture canvas").waitFor();
  await page.waitForTimeout(300);
  await ask(page, "longestTaskMs");
  if (file) {
    await page.locator("#scenario-picker").setInputFiles(workload(file));
    await page.waitForFunction(() => document.querySelector(".transport input")?.max > 5000);
  }
  return page;
}

export async function measurePage(wasm, newPage) {
  const { bare_ms: bareMs } = await timeWasm(wasm, "tumbling.json");
  const rows = [];
  const note = (what, figure, budget, isMet) => rows.push([what, figure, "", budget, verdict(isMet)]);
  const noteTime = (what, time, most) => rows.push([what, ms(time), times(time / bareMs), ms(most), verdict(time <= most)]);
  async function noteTasks(what, page) {
    const longest = await ask(page, "longestTaskMs");
    note(`Longest task, ${what}`, longest ? ms(longest) : "under 50 ms", "50 ms", !longest);
  }

  async function frameCosts(page) {
    const costs = {};
    for (const move of ["scrubbing", "zooming", "panning", "playing"]) costs[move] = percentile95(await ask(page, "frames", move));
    return costs;
  }

  let page = await newPage();
  const loaded = [];
  await page.route(/^http/, async (route) => {
    if (LATER_FILES.test(route.request().url())) return;
    loaded.push(new URL(route.request().url()).pathname);
    await route.continue();
  });
  await page.goto(SITE);
  await page.locator(".picture canvas").waitFor();
  const gzipped = (paths) => paths.reduce((sum, path) => sum + gzipSync(readFileSync(join(ROOT, path)), { level: 9 }).length, 0);
  const kilobytes = (paths) => `${Math.round(gzipped(paths) / 1000)} KB`;
  rows.push(["Loaded before the opening frame, gzipped", kilobytes([SITE]), "", "", ""]);
  note("Loaded before the page answers, gzipped", kilobytes(loaded), "650 KB", gzipped(loaded) <= 650_000);
  await page.close();

  page = await open(newPage, SITE, firstEvents(10_000));
  const small = await frameCosts(page);
  const smallSlideMs = median(await ask(page, "slides", 60));
  rows.push(["Slider to picture, 10,000 events", ms(smallSlideMs), times(smallSlideMs / bareMs), "", ""]);
  await page.close();

  page = await open(newPage, SITE, firstEvents(100_000));
  await ask(page, "slides", 12);
  const tenthBytes = await ask(page, "memoryBytes");
  await page.close();

  page = await open(newPage, SITE, "tumbling.json");
  // The draft is written in the background meanwhile.
  await page.waitForTimeout(4000);
  await noteTasks("opening 1M events", page);
  for (const [move, cost] of Object.entries(await frameCosts(page))) {
    noteTime(`Script per frame, ${move}, 1M events`, cost, 8);
    note(`The same against 10,000 events (${ms(small[move])})`, times(cost / small[move]), "2×", cost <= 2 * small[move]);
  }
  await ask(page, "longestTaskMs");
  const slides = await ask(page, "slides", 60);
  const ratio = median(slides) / Math.max(smallSlideMs, FRAME_MS);
  rows.push(["Slider to picture, 1M events", ms(median(slides)), times(median(slides) / bareMs), "", ""]);
  note("The same against 10,000 events, or one frame if that is longer", times(ratio), "5×", ratio <= 5);
  noteTime("Slider to picture, 1M events, 95th percentile", percentile95(slides), 200);
  const bytes = await ask(page, "memoryBytes");
  await ask(page, "slides", SLIDES);
  const growth = (await ask(page, "memoryBytes")) - bytes;
  await noteTasks("slider at 1M events", page);
  note("Wasm memory at 1M events, page and worker", `${Math.round(bytes / 1e6)} B an event`, "300 B", bytes <= 300e6);
  note(`Growth over ${SLIDES} more slider changes`, megabytes(growth), "none", growth <= 0);
  note("Memory against 100,000 events", times(bytes / tenthBytes), "12×", bytes <= 12 * tenthBytes);
  await page.close();

  const slow = variant("slow.json", (scenario) => JSON.stringify({ ...scenario, windows: [{ type: "sliding", size: "1m", slide: "200ms" }] }));
  page = await open(newPage, SITE, slow);
  await page.waitForTimeout(4000);
  const slowSlides = await ask(page, "slowSlides", 15);
  const [pictureMs, wholeMs] = [0, 1].map((which) => median(slowSlides.map((waits) => waits[which])));
  rows.push(["A slow run at 1M events, slider to picture", ms(pictureMs), times(pictureMs / bareMs), "", ""]);
  rows.push(["The same, until the whole run has come", ms(wholeMs), times(wholeMs / bareMs), "", ""]);
  await page.close();

  page = await open(newPage, pathToFileURL(join(ROOT, "dist/tidemark.html")).href, "tumbling.json");
  noteTime("The same in the one-file page", percentile95(await ask(page, "slides", 24)), 200);
  await noteTasks("one file from disk", page);
  await page.close();

  printTable(["Page", "Measured", `Bare passes of ${ms(bareMs)}`, "Budget", ""], rows);
}

export async function measureImport(wasm, newPage) {
  const csv = variant("tumbling.csv", ({ events }) =>
    ["arrival,time,key,value", ...events.map((event) => Object.values(event).join(","))].join("\n"),
  );
  const csvMs = await wasm.evaluate(
    async (file) => bench.time_csv(new Uint8Array(await (await fetch(`/target/bench/workloads/${file}`)).arrayBuffer())),
    csv,
  );
  const importMs = await wasm.evaluate(
    async (file) => bench.time_import(new Uint8Array(await (await fetch(`/target/bench/workloads/${file}`)).arrayBuffer())),
    csv,
  );
  const [waits, tasksBefore, tasks] = [[], [], []];
  for (let turn = 0; turn < 5; turn++) {
    const page = await open(newPage, SITE);
    await page.goto(`${SITE}#page=data`);
    await page.waitForTimeout(1000);
    tasksBefore.push(await ask(page, "longestTaskMs"));
    const waited = ask(page, "waitAfterChange", "1,000,000 events");
    await page.locator(".drop-zone input").setInputFiles(workload(csv));
    waits.push(await waited);
    tasks.push(await ask(page, "longestTaskMs"));
    await page.close();
  }
  const row = (what, time) => [what, ms(time), times(time / csvMs), "5×", verdict(time <= 5 * csvMs)];
  const taskRow = (what, longest) => [what, longest ? ms(longest) : "under 50 ms", "", "50 ms", verdict(!longest)];
  printTable(["Import of 1M rows", "Measured", `The csv crate's ${ms(csvMs)}`, "Budget", ""], [
    row("Bytes to scenario, warm as the crate is", importMs),
    row("In the page, from choosing the file to its report", median(waits)),
    taskRow("Longest task, going to the data page", Math.max(...tasksBefore)),
    taskRow("Longest task, importing", Math.max(...tasks)),
  ]);
}
