// Files, links, and what is said of them.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { address, Tab } from "./tab.js";

test("files open and download, the clipboard and links work, and a reload keeps the work", async () => {
  const tab = await Tab.open("#pattern=block");
  const { page } = tab;
  await tab.titleEnds("4 cells");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), tab.press("Open…")]);
  await chooser.setFiles({ name: "ряд.rle.gz", mimeType: "application/gzip", buffer: gzipSync("7o!") });
  await tab.titleEnds("7 cells");
  assert.equal(page.url(), address);
  await tab.drop("dropped.rle", "#N <b>row</b>\nx = 6, y = 1\n6o!");
  await tab.titleEnds("<b>row</b> - lifescope - generation 0, 6 cells");

  await page.evaluate(() => navigator.clipboard.writeText("3o!"));
  await page.keyboard.press("Control+v");
  await tab.find("phase 0");
  await page.mouse.click(800, 200);
  await tab.titleEnds("9 cells");
  await tab.press("Export RLE…");
  const rle = await tab.download();
  assert.match(rle.name, /[.]rle$/);
  assert.match(String(rle.bytes), /3o\d\$6o!/);
  await tab.press("File");
  await tab.press("PNG…");
  assert.equal(String((await tab.download()).bytes.subarray(1, 4)), "PNG");
  assert.ok(!("MP4…" in await tab.controls()));

  await page.reload();
  await tab.titleEnds("generation 0, 9 cells");
  await tab.press("File");
  await tab.press("Copy link");
  await page.waitForURL(/#rle=/);
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(link, page.url());
  await tab.follow("pattern=block");
  await tab.titleEnds("4 cells");
  await tab.follow(link.split("#")[1]);
  await tab.titleEnds("generation 0, 9 cells");
  await tab.close();
});

test("links and messages", async (context) => {
  const tab = await Tab.open("#pattern=gosper-glider-gun&generation=3e9");

  await context.test("HashLife leaps, and a lesson starts", async () => {
    await tab.titleEnds("generation 3000000000, 500000036 cells");
    await tab.press("lessons");
    await tab.press("A glider");
    await tab.titleEnds("generation 0, 5 cells");
    await tab.press("End");
  });

  await context.test("a teacher's lesson opens from a link, and its own link gives it again", async () => {
    const lesson = { title: "Year 9", steps: [{ title: "A toad", pattern: "toad", text: "Press Step & watch." }] };
    await tab.follow(`lesson=${encodeURIComponent(JSON.stringify(lesson))}`);
    await tab.titleEnds("generation 0, 6 cells");
    await tab.press("lessons");
    await tab.press("Copy a link to this lesson");
    await tab.find("Copied a link");
    const link = await tab.page.evaluate(() => navigator.clipboard.readText());
    await tab.press("End");
    const pupil = await Tab.open(`#${link.split("#")[1]}`);
    await pupil.titleEnds("generation 0, 6 cells");
    await pupil.find("Again");
    await pupil.close();
    await tab.lacks("Copied a link");
  });

  await context.test("a mistyped name gets the nearest, and the next link takes the error away", async () => {
    await tab.follow("pattern=gospers-glidr-gun");
    await tab.find("the nearest names are: gosper-glider-gun");
    await tab.follow("pattern=glider&generation=7&play=0");
    await tab.titleEnds("generation 7, 5 cells");
    await tab.lacks("the nearest names");
    assert.match(await tab.page.title(), /generation 7, 5 cells$/);
  });

  await context.test("a copied link keeps the generation on the plane", async () => {
    await tab.press("File");
    await tab.press("Copy link");
    await tab.find("Copied a link");
    const link = await tab.page.evaluate(() => navigator.clipboard.readText());
    await tab.follow("pattern=block");
    await tab.titleEnds("generation 0, 4 cells");
    await tab.follow(link.split("#")[1]);
    await tab.titleEnds("generation 7, 5 cells");
  });

  await context.test("a download may be called anything", async () => {
    for (const [button, typed, name] of [
      ["Export RLE…", "gun v1.2", "gun v1.2.rle"],
      ["Export RLE…", "B3/S23 glider", "B3_S23 glider.rle"],
      ["PNG…", "film.mp4", "film.mp4.png"],
    ]) {
      await tab.press(button);
      await tab.shows("typing");
      await tab.page.keyboard.type(typed);
      assert.equal((await tab.download()).name, name);
    }
  });

  await context.test("no message names a folder, and the help no key that the browser keeps", async () => {
    await tab.drop("odd.rle", "x = 1, y = 1, rule = Nowhere\no!");
    const message = await tab.shows("Nowhere");
    assert.match(message, /^odd.rle.*opened in this page/i);
    assert.doesNotMatch(message, /[/]/);
    await tab.key("F1");
    await tab.shows("help Ctrl+Z");
    assert.deepEqual(Object.keys(await tab.controls()).filter((name) => /^help .*(Ctrl[+][RNQTW]|F5|F11)/.test(name)), []);
  });
  await tab.close();
});

test("the download is under 3 MB compressed", () => {
  const site = process.env.LIFESCOPE_SITE;
  const files = readdirSync(site).filter((name) => /[.](html|js|wasm|svg)$/.test(name));
  const bytes = files.reduce((sum, name) => sum + gzipSync(readFileSync(join(site, name))).length, 0);
  assert.ok(files.includes("program.wasm") && bytes < 3e6, `${bytes} bytes`);
});
