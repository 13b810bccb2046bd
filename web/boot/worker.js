// A solver. Its first message is the page's own compiled program, and each later one a task.
import { initSync, solve } from "./attrition-web.js";

addEventListener("message", (/** @type {MessageEvent<WebAssembly.Module | [string, string, Uint8Array]>} */ { data }) => {
  if (Array.isArray(data)) {
    const reply = solve(data[0], data[1], data[2]);
    postMessage(reply, { transfer: [reply.buffer] });
  } else {
    initSync({ module: data });
    postMessage("ready");
  }
});
