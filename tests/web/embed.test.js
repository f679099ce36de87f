// The <life-scope> element, in pages that are not lifescope's own.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { address, DESKTOP, eventually, PHONE, sharedBrowser, Tab } from "./tab.js";

const SCRIPT = `<script type="module" src="${address}embed.js"></script>`;
const GLIDER = "x = 3, y = 3\nbo$2bo$3o!";

/** A tab that shows `body`, from another folder than the site's and under a strict content policy. */
async function blog(body, device = DESKTOP, prepare = () => {}) {
  const context = await (await sharedBrowser()).newContext(device);
  await context.addInitScript(prepare);
  await context.route(`${address}blog/post`, (route) => route.fulfill({
    contentType: "text/html; charset=utf-8",
    headers: { "Content-Security-Policy": "default-src 'self' 'wasm-unsafe-eval'; require-trusted-types-for 'script'" },
    body: `<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="../lifescope.svg">${SCRIPT}${body}`,
  }));
  return Tab.openIn(context, "blog/post", device);
}

const countsOf = (element) => element.evaluate(({ dataset }) => `${dataset.generation} ${dataset.population}`);
const shows = (element, counts) => eventually(async () => (await countsOf(element)) === counts,
  async () => `${counts}, but ${await countsOf(element)}: ${await element.locator(".message").textContent()}`);
const press = (element, name) => element.getByRole("button", { name }).click();

/** The box around the picture's bright pixels, as [left, top, width, height]. */
const brightBox = (element) => element.locator("canvas").evaluate((canvas) => {
  const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  let [left, top, right, bottom] = [Infinity, Infinity, -1, -1];
  for (let i = 0; i < data.length / 4; i++) {
    if (data[4 * i] < 160) continue;
    const [x, y] = [i % width, Math.floor(i / width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  return [left, top, right - left + 1, bottom - top + 1];
});
const becomes = (element, isRight) => eventually(async () => isRight(await brightBox(element)), () => brightBox(element));
const ignoreReadbacks = (tab) => (tab.problems = tab.problems.filter((text) => !text.includes("willReadFrequently")));

test("an element runs, steps, resets, zooms and links, and stores nothing", async () => {
  const tab = await blog(`<life-scope pattern="gosper-glider-gun" generation="60"></life-scope>
    <life-scope><p>#N &lt;img src=x&gt;</p><p>x = 3, y = 3<br>  bo$2bo$<br>\n3o!</p></life-scope>`);
  const [gun, glider] = await tab.page.locator("life-scope").all();
  await shows(gun, "60 46");
  await shows(glider, "0 5");
  assert.equal(await glider.locator("canvas").getAttribute("aria-label"), "<img src=x>");
  await press(gun, "Step");
  await shows(gun, "61 49");
  const link = gun.getByRole("link", { name: "Open in lifescope" });
  await link.hover();
  assert.equal(await link.getAttribute("href"), `${address}index.html#pattern=gosper-glider-gun&generation=61`);
  await press(gun, "Run");
  await eventually(async () => (await gun.getAttribute("data-generation")) > 70, () => countsOf(gun));
  await press(gun, "Reset");
  await shows(gun, "60 46");

  const [, , width] = await brightBox(glider);
  await press(glider, "Zoom out");
  await becomes(glider, (box) => Math.abs(box[2] - width / 2) < 3);
  await glider.evaluate((element) => element.setAttribute("pattern", "blokc"));
  await glider.getByText("blokc").waitFor();
  await glider.evaluate((element) => element.setAttribute("pattern", "block"));
  await shows(glider, "0 4");
  assert.deepEqual(await tab.page.evaluate(async () => [await indexedDB.databases(), localStorage.length, location.hash]), [[], 0, ""]);
  ignoreReadbacks(tab);
  await tab.close();
});

test("the examples in the README and the manual show their patterns", async () => {
  for (const file of ["README.md", "docs/embedding.md"]) {
    const blocks = [...readFileSync(new URL(`../../${file}`, import.meta.url), "utf8").matchAll(/^```html\n(.*?)^```/gms)];
    assert.ok(blocks.length > 0, file);
    for (const [, html] of blocks) {
      const tab = await blog(html.replace('src="lifescope/', `src="${address}`));
      const elements = await tab.page.locator("life-scope").all();
      assert.ok(elements.length > 0, html);
      for (const element of elements) {
        await eventually(async () => (await element.getAttribute("data-population")) > 0, () => html);
      }
      await tab.close();
    }
  }
});

test("thirty elements share one context, and each runs only while in sight", async () => {
  const tab = await blog(`<pre>${"\n".repeat(100)}</pre>${`<life-scope play>${GLIDER}</life-scope>`.repeat(30)}`, { viewport: { width: 300, height: 700 } }, () => {
    const { getContext } = HTMLCanvasElement.prototype;
    globalThis.contexts = new Set();
    HTMLCanvasElement.prototype.getContext = function (kind, settings) {
      if (kind !== "2d") globalThis.contexts.add(this);
      return getContext.call(this, kind, settings);
    };
  });
  const contexts = () => tab.page.evaluate(() => globalThis.contexts.size);
  const elements = await tab.page.locator("life-scope").all();
  await sleep(300);
  assert.equal(await contexts(), 0);
  for (const element of elements) {
    await element.evaluate((it) => it.scrollIntoView());
    await eventually(async () => /^[1-9]\d* 5$/.test(await countsOf(element)), () => countsOf(element));
  }
  assert.equal(await contexts(), 1);
  const [first] = elements;
  const left = await countsOf(first);
  await sleep(300);
  assert.equal(await countsOf(first), left);
  await first.scrollIntoViewIfNeeded();
  await eventually(async () => (await countsOf(first)) !== left, () => left);

  await press(first, "Pause");
  await first.getByRole("button", { name: "Run" }).waitFor();
  await tab.page.evaluate(() => [...globalThis.contexts][0].getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  const lostAt = Number(await first.getAttribute("data-generation"));
  await press(first, "Step");
  await shows(first, `${lostAt + 1} 5`);
  tab.problems = tab.problems.filter((text) => !text.includes("CONTEXT_LOST"));
  await tab.close();
});

test("the wheel and one finger scroll the page, and two fingers zoom", async () => {
  const body = `<life-scope>${GLIDER}</life-scope><pre>${"\n".repeat(200)}</pre>`;
  for (const device of [DESKTOP, PHONE]) {
    const tab = await blog(body, device);
    const element = tab.page.locator("life-scope");
    await shows(element, "0 5");
    const [, , width] = await brightBox(element);
    if (device.hasTouch) {
      await tab.swipe([100, 200, 150, 200], [300, 200, 250, 200]);
      await becomes(element, (box) => box[2] < 0.7 * width);
      await tab.swipe([200, 300, 200, 100]);
    } else {
      await tab.page.mouse.move(200, 200);
      await tab.page.mouse.wheel(0, 100);
    }
    await eventually(() => tab.page.evaluate(() => scrollY > 50), () => "scrolling");
    if (!device.hasTouch) assert.equal((await brightBox(element))[2], width);
    assert.ok(await tab.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    ignoreReadbacks(tab);
    await tab.close();
  }
});

test("an element obeys the pattern's script", async () => {
  const tab = await blog(`<life-scope>#C [[ WIDTH 600 HEIGHT 400 ZOOM 20 X 5 AUTOSTART GPS 60 STOP 8 "&lt;b&gt;A block" ]]
    x = 6, y = 3\n2o3bo$2o3bo$5bo!</life-scope>
    <life-scope>#C [[ ZOOM 4 COLOR LABEL White LABEL 0 -20 4 "A long label" ]]\nx = 2, y = 2\n2o$2o!</life-scope>`);
  const [stopping, labelled] = await tab.page.locator("life-scope").all();
  await shows(stopping, "8 7");
  await stopping.getByRole("button", { name: "Run" }).waitFor();
  const { width, height } = await stopping.locator("canvas").boundingBox();
  assert.deepEqual([width, height], [600, 400]);
  await becomes(stopping, ([left, , across]) => Math.abs(left - 140) < 3 && Math.abs(across - 120) < 3);
  assert.equal(await stopping.locator(".caption").textContent(), "<b>A block");
  await becomes(labelled, ([, , across, down]) => across > 60 && down > 80);
  ignoreReadbacks(tab);
  await tab.close();
});

test("the code that File copies shows the same pattern", async () => {
  const page = await Tab.open(`#rle=${encodeURIComponent(`#N </life-scope> & "co"\n${GLIDER}`)}&rule=B36/S23:T20,20&generation=7`);
  await page.titleEnds("generation 7, 5 cells");
  await page.press("File");
  await page.press("Copy embed code");
  const code = await eventually(() => page.page.evaluate(async () => /^<script[^]*/.exec(await navigator.clipboard.readText())?.[0]), () => "the code");
  await page.close();
  assert.ok(code.startsWith(SCRIPT));
  const tab = await blog(code);
  const element = tab.page.locator("life-scope");
  await shows(element, "7 5");
  assert.equal(await element.locator("canvas").getAttribute("aria-label"), '</life-scope> & "co"');
  await tab.close();
});
