// The built page against its budgets.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { timeWasm } from "./engine.js";
import { ROOT, firstEvents, ms, printTable, times, variant, verdict, workload } from "./files.js";

const SITE = "/dist/index.html";
const SLIDES = Number(process.env.TIDEMARK_BENCH_SLIDES ?? 500);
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
    await page.waitForFunction(() => document.querySelector(".transport input").max > 5000);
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
  page.on("request", (request) => request.url().startsWith("http") && loaded.push(new URL(request.url()).pathname));
  await page.goto(SITE);
  await page.locator(".picture canvas").waitFor();
  const gzipped = loaded.reduce((sum, path) => sum + gzipSync(readFileSync(join(ROOT, path)), { level: 9 }).length, 0);
  note("Loaded before the first picture, gzipped", `${Math.round(gzipped / 1000)} KB`, "500 KB", gzipped <= 500_000);
  await page.close();

  page = await open(newPage, SITE, firstEvents(10_000));
  const small = await frameCosts(page);
  noteTime("Slider to picture, 10,000 events", percentile95(await ask(page, "slides", 60)), 1000 / 60);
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
  noteTime("Slider to picture, 1M events", percentile95(await ask(page, "slides", 24)), 200);
  const bytes = await ask(page, "memoryBytes");
  await ask(page, "slides", SLIDES);
  const growth = (await ask(page, "memoryBytes")) - bytes;
  await noteTasks("slider at 1M events", page);
  note("Wasm memory at 1M events, page and worker", `${Math.round(bytes / 1e6)} B an event`, "300 B", bytes <= 300e6);
  note(`Growth over ${SLIDES} more slider changes`, megabytes(growth), "none", growth <= 0);
  note("Memory against 100,000 events", times(bytes / tenthBytes), "12×", bytes <= 12 * tenthBytes);
  await page.close();

  page = await open(newPage, pathToFileURL(join(ROOT, "dist/tidemark.html")).href, "tumbling.json");
  noteTime("Slider to picture, 1M events, one file from disk", percentile95(await ask(page, "slides", 24)), 200);
  await noteTasks("one file from disk", page);
  await page.close();

  printTable(["Page", "Measured", `Bare passes of ${ms(bareMs)}`, "Budget", ""], rows);
}

export async function measureImport(wasm, newPage) {
  const { best_ms: runMs } = await timeWasm(wasm, "tumbling.json");
  const csv = variant("tumbling.csv", ({ events }) =>
    ["arrival,time,key,value", ...events.map((event) => Object.values(event).join(","))].join("\n"),
  );
  const csvMs = await wasm.evaluate(
    async (file) => bench.time_csv(new Uint8Array(await (await fetch(`/target/bench/workloads/${file}`)).arrayBuffer())),
    csv,
  );
  const page = await open(newPage, SITE);
  await page.goto(`${SITE}#page=data`);
  await page.locator(".drop-zone input").setInputFiles(workload(csv));
  const startMs = performance.now();
  await page.waitForFunction(() => document.body.textContent.includes("1,000,000 events"));
  const [openMs, mostMs, longest] = [performance.now() - startMs, 3 * csvMs + runMs, await ask(page, "longestTaskMs")];
  await page.close();
  printTable(["Import of 1M rows", "Measured", "Budget", ""], [
    [`To its report (the csv crate alone: ${ms(csvMs)})`, ms(openMs), ms(mostMs), verdict(openMs <= mostMs)],
    ["Longest task", longest ? ms(longest) : "under 50 ms", "50 ms", verdict(!longest)],
  ]);
}
