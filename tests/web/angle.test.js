// The page under the limits that ANGLE has on Metal and Direct3D 11, which SwiftShader lacks.
import assert from "node:assert/strict";
import { test } from "node:test";
import { FAMILIES, opensStepsAndVerifies } from "./families.js";
import { DESKTOP, Tab } from "./tab.js";

/** As on an A10, a framebuffer is incomplete with more than two targets of 128 bits. */
function narrowTargets() {
  const { prototype } = WebGL2RenderingContext;
  const { checkFramebufferStatus } = prototype;
  prototype.checkFramebufferStatus = function (target) {
    if (!this.getParameter(this.FRAMEBUFFER_BINDING)) return checkFramebufferStatus.call(this, target);
    const third = this.getFramebufferAttachmentParameter(target, this.COLOR_ATTACHMENT2, this.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE);
    return third === this.NONE ? checkFramebufferStatus.call(this, target) : this.FRAMEBUFFER_UNSUPPORTED;
  };
}

/** Notes each call that would not wait on Metal, or that would stall on Direct3D 11. */
function watchCalls() {
  const { prototype } = WebGL2RenderingContext;
  const seen = (globalThis.seen = { drains: 0, faults: [] });
  const before = (name, watch) => {
    const real = prototype[name];
    prototype[name] = function (...values) {
      watch(this, ...values);
      return real.apply(this, values);
    };
  };
  let lastWritten = null;
  for (const name of ["drawArrays", "drawElements", "clearBufferfv", "clearBufferuiv"]) {
    before(name, (gl) => (lastWritten = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING)));
  }
  before("texImage3D", () => seen.faults.push("an array without immutable storage"));
  let lastBuffer = null;
  before("fenceSync", () => (lastBuffer = null));
  before("readPixels", (gl, x, y, width, height) => {
    const buffer = gl.getParameter(gl.PIXEL_PACK_BUFFER_BINDING);
    if (buffer && buffer === lastBuffer) seen.faults.push("two reads into one buffer");
    lastBuffer = buffer;
    if (buffer || width * height > 1) return;
    seen.drains++;
    if (gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) !== lastWritten) seen.faults.push("a read that waits for nothing");
  });
}

test("with targets of 256 bits the shader runs four states, and the CPU takes over from there", async () => {
  const tab = await Tab.open("#pattern=block", DESKTOP, narrowTargets);
  await tab.titleEnds("4 cells");
  await opensStepsAndVerifies(tab, ...FAMILIES.find(([fragment]) => fragment.includes("345/2/4")));
  await tab.page.evaluate(() => (location.hash = "rle=2o$2o!&rule=23/3/5:T20,20&generation=5"));
  await tab.find("The CPU has taken over from the GPU: this graphics driver can run up to 4 states");
  await tab.titleEnds("generation 5, 4 cells");
  await tab.close();
});

test("a wait for the GPU reads what was last written, and no read or texture stalls", async () => {
  const tab = await Tab.open("#pattern=gosper-glider-gun&generation=60", DESKTOP, watchCalls);
  await tab.titleEnds("generation 60, 46 cells");
  const { drains, faults } = await tab.page.evaluate(() => globalThis.seen);
  assert.ok(drains > 0);
  assert.deepEqual([...new Set(faults)], []);
  await tab.close();
});
