// Tests the built site (DIST, by default dist/). Each test gets its own server, on a free port and under a sub-path.
import { defineConfig } from "@playwright/test";
import { findBrowser } from "./support/browsers.js";

export default defineConfig({
  outputDir: "../test-results",
  fullyParallel: true,
  forbidOnly: true,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    launchOptions: { executablePath: findBrowser("chromium") },
    viewport: { width: 1400, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    actionTimeout: 20_000,
    // Only the offline tests need one, and it would store the whole site for each of the others.
    serviceWorkers: "block",
  },
});
