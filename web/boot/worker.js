// A solver. Its first message is the page's own program, already compiled, and each later one a task.

/** @typedef {typeof import("./program.js")} Program */

/** @type {Promise<Program> | undefined} */
let started;

/** @param {[string, WebAssembly.Module]} message */
async function start([name, module]) {
  /** @type {Program} */
  const program = await import(`./${name}.js`);
  program.initSync({ module });
  postMessage("ready");
  return program;
}

addEventListener("message", async ({ data }) => {
  try {
    if (started) {
      const reply = (await started).solve(data[0], data[1], data[2]);
      postMessage(reply, { transfer: [reply.buffer] });
    } else {
      await (started = start(data));
    }
  } catch (error) {
    // The page hears of an error, but not of a rejected promise.
    reportError(error);
  }
});
