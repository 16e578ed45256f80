import { readFileSync } from "node:fs";
import { example, expect, openBlank, recordedCases, test } from "./page.js";

test("the JavaScript module gives Flink's trace in Node, as plain objects", async () => {
  const { default: initialise, simulate } = await import("../../dist/engine/tidemark.js");
  await initialise({ module_or_path: readFileSync(new URL("../../dist/engine/tidemark_bg.wasm", import.meta.url)) });
  const sorted = (lines) => lines.map((line) => JSON.stringify(line, Object.keys(line).sort())).sort();
  for (const { scenario, trace } of recordedCases("examples")) {
    if (trace) expect(sorted(simulate(scenario).trace())).toEqual(sorted(trace));
    else expect(() => simulate(scenario)).toThrow(/^(windows\[0\]|watermarks)\./);
  }
  expect(simulate(example("sketch")).summary()).toStrictEqual({ results: 9, late: 1, engine_ms: expect.any(Number) });
});

test("the JavaScript module runs in a plain page", async ({ page }) => {
  await openBlank(page);
  const late = await page.evaluate(async (scenario) => {
    const { default: initialise, simulate } = await import("./engine/tidemark.js");
    await initialise();
    return simulate(scenario).trace().filter(({ kind }) => kind === "late");
  }, example("sketch"));
  expect(late).toEqual([{ at: 12000, kind: "late", stage: 0, events: [9] }]);
});
