// Drives Chromium. With CAROM_SCREENSHOTS set, it saves a picture of each test's page in that folder.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { serve } from "../../scripts/serve.js";

const { CAROM_BROWSER, CAROM_SCREENSHOTS } = process.env;

/** A folder in which the package has been installed. */
export const project = process.env.CAROM_PROJECT;
export const dist = join(project, "node_modules/carom/dist");
export const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Serves `folders`, and gives a way to test a page. A test also fails if its page reports an error. */
export async function site(folders) {
  const server = await serve(folders, 0);
  const browser = await chromium.launch({ executablePath: CAROM_BROWSER });
  after(async () => {
    await browser.close();
    server.close();
  });

  return (name, path, drive, { prepare, skip, ...device } = {}) =>
    test(name, { skip }, async () => {
      const page = await browser.newPage({ viewport: { width: 1400, height: 760 }, ...device });
      page.setDefaultTimeout(60_000);
      const errors = [];
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      page.on("pageerror", (error) => errors.push(error.message));
      try {
        await prepare?.(page);
        await page.goto(new URL(path, server.url).href);
        if (path.startsWith("#")) await page.waitForSelector(`[data-scene="${path.slice(1)}"]`);
        await drive(page);
      } finally {
        if (CAROM_SCREENSHOTS)
          await page.screenshot({ path: join(CAROM_SCREENSHOTS, `${name}.png`) });
        await page.close();
        assert.deepEqual(errors, []);
      }
    });
}
