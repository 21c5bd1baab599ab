// Drives the playground in headless Chromium. Takes its URL, the browser, and a tenant's key.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { after, afterEach, beforeEach, test } from "node:test";
import AxeBuilder from "@axe-core/playwright";
import { chromium } from "playwright-core";

const [url, executablePath, key] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const FOREVER = "console.log('live'); await new Promise((resolve) => setTimeout(resolve, 1e6))";

let page;
let faults;
let runs;

async function open(address) {
  await page.goto(address);
  await page.waitForSelector("#grants:not([hidden])");
}

const textOf = (id) => page.textContent(`#${id}`);
const finish = () => page.waitForSelector("#status:not([data-status=''])");
const shownCode = () => page.innerText("#code");
const isOffered = (value) => page.$eval(`option[value="${value}"]`, (option) => !option.disabled);

async function run(code, language) {
  if (language) await page.selectOption("#language", language);
  if (code) await page.fill("#code", code);
  await page.click("#run");
  await finish();
}

async function runExample(name) {
  await page.selectOption("#example", name);
  await run();
}

async function useKey(text, answer) {
  await page.fill("#key", text);
  await page.press("#key", "Tab");
  await page.waitForSelector(`#tenant:has-text("${answer}")`);
}

async function downloaded(selector) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  return readFileSync(await download.path(), "utf8");
}

beforeEach(async () => {
  const context = await browser.newContext({ viewport: { width: 1200, height: 680 } });
  page = await context.newPage();
  page.setDefaultTimeout(60_000);
  faults = [];
  runs = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (!/^(http:\/\/127\.0\.0\.1:|data:|blob:)/.test(request.url())) faults.push(request.url());
    if (request.url().endsWith("/run")) runs.push(request.postDataJSON());
  });
  await open(url);
});

afterEach(async () => {
  await page.context().close();
  assert.deepEqual(faults, []);
});

after(() => browser.close());

test("each example does what its name says", async () => {
  await runExample("Summarise orders");
  assert.deepEqual(JSON.parse(await textOf("value")), { north: 165, south: 80 });
  assert.match(await textOf("usage"), /ms · [\d,]+ fuel/);

  await runExample("A table and a chart");
  assert.equal(await page.frameLocator("#displays iframe").locator("td").count(), 5);
  await page.locator("#displays img").evaluate((image) => image.decode());

  await runExample("An error, at its line");
  assert.equal(await page.textContent(".failed-line"), "user.address!.city");

  await runExample("Hit a limit");
  assert.equal(await textOf("status"), "limit_exceeded: fuel");
  assert.equal(await isOffered("Analyse with pandas"), false);
});

test("20,000 lines leave the page responsive, and Stop works", async () => {
  await page.fill(
    "#code",
    `for (let i = 1; i <= 20000; i++) (i % 2 ? console.error : console.log)("line", i); ${FOREVER}`,
  );
  await page.click("#run");
  await page.waitForSelector("#output span:has-text('live')");
  // What bounds the time that drawing takes.
  assert.ok((await page.locator("#output span").count()) <= 3000);
  assert.match(await textOf("output"), /line 19999\nline 20000\nlive\n$/);
  await page.click("#stop");
  await finish();
  assert.equal(await textOf("status"), "Stopped");
  assert.equal((await downloaded("#output-note a")).split("\n").length, 20_002);
});

test("a program outlasts a reload, and the choice of an example", async () => {
  await page.selectOption("#language", "python");
  await page.fill("#code", "mine = 1");
  await page.fill("#input", "[2]");
  await page.reload();
  assert.equal(await shownCode(), "mine = 1");

  await page.selectOption("#example", "Hit a limit");
  await page.fill("#code", "'an edited example'");
  await page.selectOption("#example", { label: "mine = 1" });
  assert.equal(await shownCode(), "mine = 1");
  assert.equal(await page.inputValue("#language"), "python");
  assert.equal(await page.inputValue("#input"), "[2]");
});

test("neither another tab nor trying examples loses a program", async () => {
  await page.fill("#code", "'first tab'");
  const second = await page.context().newPage();
  await second.goto(url);
  await second.fill("#code", "'second tab'");
  for (const fuel of ["1", "2"]) {
    await second.selectOption("#example", "Hit a limit");
    await second.fill("#fuel", fuel);
  }
  await page.reload();
  assert.equal(await shownCode(), "'first tab'");
  assert.equal(await page.locator("[label='Your programs'] option").count(), 3);
});

test("choosing another program stops the run, and its session is free at once", async () => {
  await page.selectOption("#place", "session");
  await page.fill("#code", FOREVER);
  await page.click("#run");
  await page.waitForSelector("#output span");
  await page.selectOption("#example", "Keep state in a session");
  await finish();
  assert.equal(await textOf("status"), "Stopped");
  await run();
  assert.equal(await textOf("value"), "1");
});

test("a session keeps state until it is reset, or has ended", async () => {
  await runExample("Keep state in a session");
  await page.reload();
  await run();
  assert.equal(await textOf("value"), "2");
  await page.click("#reset");
  await run();
  assert.equal(await textOf("value"), "1");

  const { sessions } = await (await fetch(`${url}/v1/sessions`)).json();
  assert.equal(sessions[0].maxLifetimeMs, 24 * 3_600_000);
  for (const { id } of sessions) await fetch(`${url}/v1/sessions/${id}`, { method: "DELETE" });
  await run();
  assert.match(await textOf("error"), /session has ended/);
  await run();
  assert.equal(await textOf("value"), "1");
});

test("files, standard input, limits and containers have fields, with their defaults", async () => {
  await page.click("#more summary");
  await page.click("#limits summary");
  const defaults = await page.$$eval("#limits input", (all) => all.map((one) => one.placeholder));
  assert.deepEqual(defaults, ["60s", "30s", "128MiB", "1MiB", "none"]);

  await page.setInputFiles("#upload", [
    { name: "é 1.csv", mimeType: "text/csv", buffer: Buffer.from("\uFEFFa,b\r\n") },
    { name: "empty", mimeType: "text/plain", buffer: Buffer.alloc(0) },
  ]);
  await page.fill("#stdin", "typed");
  await run("[open('é 1.csv', 'rb').read().hex(), open('empty').read(), input()]", "python");
  assert.deepEqual(JSON.parse(await textOf("value")), ["efbbbf612c620d0a", "", "typed"]);

  await page.fill("#output-limit", "10B");
  await run("print('x' * 99)");
  assert.equal(await textOf("status"), "limit_exceeded: output");
  await page.fill("#compute", "50ms");
  await run("while True: pass");
  assert.equal(await textOf("status"), "limit_exceeded: compute");

  await useKey(key, "acme");
  await page.selectOption("#place", "container");
  await run("1");
  assert.deepEqual(runs.at(-1).needs, ["processes"]);
  assert.match(await textOf("usage"), /^container/);
});

test("a time means what its unit says, and needs one", async () => {
  await page.click("#limits summary");
  await page.fill("#code", "1");
  for (const [text, ms] of [
    ["5s", 5000],
    [" 1.5 S", 1500],
    ["1m30s", 90_000],
  ]) {
    await page.fill("#timeout", text);
    await run();
    assert.equal(runs.at(-1).limits.timeoutMs, ms);
  }
  for (const text of ["5", "1,5s", "5 constructor"]) {
    await page.fill("#timeout", text);
    await run();
    assert.equal(await textOf("status"), "Not run");
    assert.match(await textOf("error"), /^Timeout: .* with its unit/);
  }
  assert.equal(runs.length, 3);
});

test("values and input keep their order and their digits", async () => {
  await page.fill("#input", '{"b": 12345678901234567890, "2": "😀", "1": []}');
  await run("inputs", "python");
  assert.equal(
    await textOf("value"),
    '{\n  "b": 12345678901234567890,\n  "2": "😀",\n  "1": []\n}',
  );
  await page.fill("#input", "{");
  await run();
  assert.match(await textOf("error"), /not JSON/);
});

test("a lost connection leaves the outcome unknown", async () => {
  const sockets = [];
  const proxy = createServer((client) => {
    const server = connect(new URL(url).port, "127.0.0.1");
    for (const socket of [client, server]) sockets.push(socket.on("error", () => {}));
    client.pipe(server).pipe(client);
  });
  await new Promise((resolve) => proxy.listen(0, "127.0.0.1", resolve));
  await open(`http://127.0.0.1:${proxy.address().port}`);
  await page.fill("#code", FOREVER);
  await page.click("#run");
  await page.waitForSelector("#output span");
  proxy.close();
  for (const socket of sockets) socket.destroy();
  await finish();
  assert.equal(await textOf("status"), "Outcome unknown");
  assert.equal(await textOf("output"), "live\n");
});

test("a key can be given to a server that also has an anonymous tenant", async () => {
  assert.equal(await textOf("tenant"), "Tenant: visitors");
  await useKey("wrong", "not one of this server's");
  await run("typeof kv");
  assert.equal(await textOf("status"), "Not run");
  await useKey(` ${key} `, "acme");
  await run();
  assert.equal(await textOf("value"), '"object"');
  assert.equal(await textOf("bindings"), "kv");
  assert.equal(await page.getAttribute("#timeout", "placeholder"), "20s");
});

test("a text file has a preview, and colours are colours", async () => {
  await runExample("Read and write files");
  assert.equal(await page.textContent("#files pre"), "apples\npears\nplums\n");
  assert.equal(await downloaded("#files a"), "apples\npears\nplums\n");

  await run(
    String.raw`print("10%\r\033[K\033[1;31mred\033(B\033[m plain \033[38;5;21mblue\033[0m")`,
  );
  const spans = await page.$$eval("#output span", (all) =>
    all.map((span) => [span.textContent, getComputedStyle(span).color]),
  );
  assert.deepEqual(spans.slice(0, 3), [
    ["red", "rgb(179, 38, 30)"],
    [" plain ", "rgb(0, 0, 0)"],
    ["blue", "rgb(0, 0, 255)"],
  ]);
});

test("styles may be written with colons", async () => {
  await run(
    String.raw`print("\033[4:3;38:5:21mcurly\033[4:0;38:2::1:2:3mdark\033[38:2:4:5:6;58:5:1mlast")`,
    "python",
  );
  const spans = await page.$$eval("#output span", (all) =>
    all.map((span) => {
      const { color, textDecorationLine } = getComputedStyle(span);
      return [span.textContent.trim(), color, textDecorationLine];
    }),
  );
  assert.deepEqual(spans, [
    ["curly", "rgb(0, 0, 255)", "underline"],
    ["dark", "rgb(1, 2, 3)", "none"],
    ["last", "rgb(4, 5, 6)", "none"],
  ]);
});

test("a double click is one run, whether that is short or long", async () => {
  await run("1");
  await page.dblclick("#run", { delay: 150 });
  await finish();
  assert.equal(runs.length, 2);

  await page.fill("#code", FOREVER);
  await page.dblclick("#run");
  await page.waitForSelector("#output span");
  assert.equal(await textOf("status"), "Running");
  assert.equal(runs.length, 3);
});

test("the keyboard alone can write, run and leave the editor", async () => {
  const focused = () => page.evaluate(() => document.activeElement.id);
  const tabTo = async (...ids) => {
    for (const id of ids) {
      await page.keyboard.press("Tab");
      assert.equal(await focused(), id);
    }
  };
  await tabTo("key", "example", "language", "place", "code");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("6 * 7");
  await page.keyboard.press("ControlOrMeta+Enter");
  await finish();
  assert.deepEqual([await shownCode(), await textOf("value")], ["6 * 7", "42"]);
  await tabTo("run", "stop", "input");
  const { violations } = await new AxeBuilder({ page }).analyze();
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
});

test("a phone shows everything within its width, and goes to the result", async () => {
  await page.setViewportSize({ width: 360, height: 740 });
  const isInView = (id) =>
    page.$eval(`#${id}`, (each) => {
      const { top, bottom } = each.getBoundingClientRect();
      return top >= 0 && bottom <= innerHeight;
    });
  assert.ok(await isInView("run"));
  await page.click("#more summary");
  await page.click("#limits summary");
  await runExample("A table and a chart");
  assert.ok(await isInView("status"));
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await page.screenshot({ path: "target/playground-phone.png", fullPage: true });
});

test("the page names the input, and says what is granted", async () => {
  assert.equal(await textOf("input-name"), "input");
  await page.selectOption("#language", "python");
  assert.equal(await textOf("input-name"), "inputs");
  assert.equal(await textOf("containers"), "not granted");
  assert.deepEqual([await isOffered("shell"), await isOffered("container")], [false, false]);
  await useKey(key, "acme");
  assert.deepEqual([await isOffered("shell"), await textOf("containers")], [true, "1 at once"]);
});

test("a guest's HTML and SVG run no script, and load nothing", async () => {
  const asked = [];
  page.on("requestfinished", (request) => asked.push(new URL(request.url()).pathname));
  await run(
    `script = "top.document.title = 'ran'"
html = f"""<b>shown</b><script>{script}</script><img src="/leak" onerror="{script}">
<a href="javascript:{script}">link</a><link rel="preconnect" href="/leak"><iframe src="/leak"></iframe>
<meta http-equiv="refresh" content="0;/leak"><style>b {{ background: url(/leak) }}</style>"""
svg = f'<svg xmlns="http://www.w3.org/2000/svg" onload="{script}"><script>{script}</script></svg>'
display(type("H", (), {"_repr_html_": lambda _: html})(), type("S", (), {"_repr_svg_": lambda _: svg})())
for name, text in {"<img src=x>.html": html, "a.svg": svg}.items(): open(name, "w").write(text)
print(html)
html`,
    "python",
  );
  const frame = page.frameLocator("#displays iframe");
  assert.equal(await frame.locator("b").textContent(), "shown");
  await frame.getByText("link").click();
  assert.equal(await frame.locator("script, link, iframe, [href], [onerror]").count(), 0);
  assert.equal(await page.getAttribute("#displays iframe", "sandbox"), "allow-same-origin");
  assert.equal(
    await page.locator("#result :is(script, svg, b, img:not([src^='data:']))").count(),
    0,
  );
  assert.equal(await page.title(), "Cloche playground");
  assert.ok(!asked.includes("/leak"));
});
