// Prints the shader's speed in Chromium against the textbook shader's.
import { shutDown, Tab } from "./tab.js";

const tab = await Tab.open("#pattern=block");
await tab.titleEnds("4 cells");
for (const kernel of ["", "16x7", "8x3"]) {
  console.log(await tab.page.evaluate((shape) => globalThis.lifescope.measureSpeed(2048, shape), kernel));
}
await tab.close();
await shutDown();
