// Work that is kept in the browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { SOUP } from "./families.js";
import { address, DESKTOP, eventually, Tab } from "./tab.js";

test("a reload keeps the run since a link was opened, in each tab", async () => {
  const first = await Tab.open("#pattern=glider");
  await first.titleEnds("generation 0, 5 cells");
  const second = await Tab.openIn(first.context, "#pattern=block");
  await second.titleEnds("generation 0, 4 cells");
  for (const generation of [1, 2]) {
    for (const [tab, cells] of [[first, 5], [second, 4]]) {
      await tab.page.keyboard.press("n");
      await tab.titleEnds(`generation ${generation}, ${cells} cells`);
      await tab.page.reload();
      await tab.titleEnds(`generation ${generation}, ${cells} cells`);
    }
  }
  await first.page.close();
  await second.page.reload();
  await second.titleEnds("generation 2, 4 cells");
  await second.press("File");
  await second.find("lider, gen. 2");
  await second.page.goto("about:blank");
  await second.page.goto(`${address}#pattern=glider`);
  await second.titleEnds("generation 0, 5 cells");
  await second.close();
});

test("a reload during long work keeps the change before it", async () => {
  const tab = await Tab.open("#pattern=block");
  await tab.titleEnds("4 cells");
  // A soup of Seeds never settles, so the way to this generation does not end.
  await tab.page.evaluate((text) => (location.hash = text), `${SOUP}&rule=B2/S:T500,500&generation=1e15`);
  await tab.find("Cancel");
  await tab.page.evaluate(() => history.replaceState(null, "", location.pathname));
  await tab.page.reload();
  await eventually(async () => Number(/(\d+) cells$/.exec(await tab.page.title())?.[1]) > 4, () => tab.state());
  await tab.close();
});

test("a device too slow to get the lock in time is not taken for a second tab", async () => {
  const tab = await Tab.open("#pattern=block", DESKTOP, () => (AbortSignal.timeout = () => AbortSignal.abort(new DOMException("", "TimeoutError"))));
  await tab.titleEnds("4 cells");
  await eventually(() => tab.page.evaluate(() => globalThis.lifescope.FS.analyzePath("/state/state.lifescope").exists), () => tab.state());
  await tab.close();
});

test("the page asks once for lasting storage, and a full store says so", async () => {
  const tab = await Tab.open("#pattern=block", DESKTOP, () => {
    globalThis.requests = 0;
    StorageManager.prototype.persist = async () => ++globalThis.requests > 0;
  });
  await tab.devtools.send("Storage.overrideQuotaForOrigin", { origin: address.slice(0, -1), quotaSize: 1 });
  await tab.titleEnds("4 cells");
  await tab.key("n");
  await eventually(() => tab.page.evaluate(() => globalThis.requests), () => "the request");
  await tab.find("did not keep your work");
  assert.equal(await tab.page.evaluate(() => globalThis.requests), 1);
  await tab.close();
});
