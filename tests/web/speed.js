// Prints the shader's speed in Chromium against the textbook shader's.
import { shutDown, Tab } from "./tab.js";

const tab = await Tab.open("#pattern=block");
await tab.titleEnds("4 cells");
console.log(await tab.page.evaluate(() => globalThis.lifescope.measureSpeed(4096)));
await tab.close();
await shutDown();
