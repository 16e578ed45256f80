// Where the benchmarks keep their files, and how they print.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const inBench = (name) => join(ROOT, "target/bench", name);
export const workload = (name) => inBench(`workloads/${name}`);

/** Writes a variant of the tumbling workload, once. `make` gives the text from the scenario. */
export function variant(name, make) {
  if (!existsSync(workload(name))) writeFileSync(workload(name), make(JSON.parse(readFileSync(workload("tumbling.json")))));
  return name;
}

export const withEvents = (name, change) =>
  variant(`${name}.json`, (scenario) => JSON.stringify({ ...scenario, events: change(scenario.events) }));

export const firstEvents = (count) => withEvents(`first-${count}`, (events) => events.slice(0, count));

export const ms = (time) => (time === undefined ? "" : `${time.toFixed(time < 100 ? 1 : 0)} ms`);
export const times = (ratio) => (Number.isNaN(ratio) ? "" : `${ratio.toFixed(ratio < 100 ? 1 : 0)}×`);
export const verdict = (isMet) => (isMet ? "met" : "MISSED");

export function printTable(header, rows) {
  console.log(["", header, header.map(() => "---"), ...rows].map((cells) => cells && `| ${cells.join(" | ")} |`).join("\n"));
}
