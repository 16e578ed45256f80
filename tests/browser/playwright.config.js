import { defineConfig } from "@playwright/test";

const port = Number(process.env.TIDEMARK_TEST_PORT ?? 8741);

// The address bar's two popups cost over a second of processor time in each new window. This list replaces Playwright's
// own, so it repeats those that would go to the network or hold back input.
const disabledFeatures = [
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  "AimEnabled",
  "HttpsUpgrades",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
];

export default defineConfig({
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  timeout: 60_000,
  reporter: "dot",
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    viewport: { width: 1440, height: 900 },
    // It would answer requests that tests hold back. offline.spec.js allows it.
    serviceWorkers: "block",
    locale: "en-US",
    launchOptions: {
      executablePath: process.env.CHROMIUM,
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
        `--disable-features=${disabledFeatures}`,
      ],
    },
  },
  webServer: { command: `npx sirv ../../dist --dev --quiet --host 127.0.0.1 --port ${port}`, port },
});
