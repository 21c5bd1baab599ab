// Drives the playground in headless Chromium. Takes its URL, the browser, and where a picture goes.

import assert from "node:assert/strict";
import { chromium } from "playwright-core";

const [url, executablePath, picture] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 620 } });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (!request.url().startsWith(url) && !request.url().startsWith("data:"))
      faults.push(request.url());
  });
  await page.goto(url);
  const textOf = (id) => page.textContent(`#${id}`);
  const finish = () => page.waitForSelector("#status:not([data-status=''])");
  const run = async (example) => {
    if (example) await page.selectOption("#example", example);
    await page.click("#run");
    await finish();
  };

  await run("Summarise orders");
  assert.deepEqual(JSON.parse(await textOf("value")), { north: 165, south: 80 });
  assert.match(await textOf("usage"), /ms · [\d,]+ fuel/);

  await run("Draw a chart");
  await run("Draw a chart");
  await page.locator("#files img").evaluate((image) => image.decode());
  await page.screenshot({ path: picture });

  await run("An error, at its line");
  assert.equal(await page.textContent("#lines .failed"), "6");

  await run("Hit a limit");
  assert.equal(await textOf("status"), "limit_exceeded: fuel");

  await page.fill("#input", "12345678901234567890");
  await page.fill(
    "#code",
    "const tag = '<img src=x>'; console.log(tag); require('fs').writeFileSync(tag, ''); [tag, input]",
  );
  await run();
  assert.equal(await page.locator("#result img").count(), 0);
  assert.match(await textOf("value"), /<img src=x>.*12345678901234567890/s);

  await page.fill(
    "#code",
    "console.log('live'); await new Promise((resolve) => setTimeout(resolve, 1e6))",
  );
  await page.click("#run");
  await page.waitForSelector("#output span");
  assert.equal(await textOf("status"), "Running");
  await run();
  assert.equal(await textOf("status"), "Stopped");

  await page.fill("#input", "{");
  await run();
  assert.match(await textOf("error"), /not JSON/);
  assert.deepEqual(faults, []);
} finally {
  await browser.close();
}
