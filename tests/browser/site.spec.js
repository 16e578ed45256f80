import { expect, results, test } from "./page.js";

test("the site works under any path, and asks no other origin for anything", async ({ page, context, baseURL }) => {
  const base = `${baseURL}course/week-3/`;
  const strays = [];
  await context.route(/^https?:/, async (route) => {
    const url = route.request().url();
    if (url.startsWith(base)) return route.fulfill({ response: await route.fetch({ url: url.replace(base, baseURL) }) });
    strays.push(url);
    return route.abort();
  });
  await page.goto(base);
  await expect(results(page, 2)).toHaveText(["10", "1", "3"]);
  for (const tab of [...(await page.locator(".tabs .tab").all()), ...(await page.locator("header .tab").all())]) await tab.click();
  await page.waitForLoadState("networkidle");
  expect(strays).toEqual([]);
});
