// Reads army lists. Each message is a file or pasted text, and each reply is [true, the army, its edition] or
// [false, why not].
import init, { Importer } from "./attrition-importer.js";
import { catalogue } from "./catalogue.js";

// Loading starts while the player is still choosing a file.
let started = Promise.all([catalogue("11th", "index"), init()]).then(([index]) => ({ index, importer: new Importer(index) }));
started.catch(() => {});

/** @param {Blob | string} list */
async function read(list) {
  let { index, importer } = await started;
  const bytes = new Uint8Array(await new Blob([list]).slice(0, Importer.limit() + 1).arrayBuffer());
  const edition = importer.read(bytes);
  const suited = await catalogue(edition, "index");
  if (suited !== index) {
    [index, importer] = [suited, new Importer(suited)];
    started = Promise.resolve({ index, importer });
    importer.read(bytes);
  }
  await Promise.all(importer.needed().map(async (id) => importer.add(id, await catalogue(edition, id))));
  return [importer.army(), importer.stated_edition()];
}

// One list at a time, so that a slow one never answers for the next.
let last = Promise.resolve();

addEventListener("message", (/** @type {MessageEvent<Blob | string>} */ { data }) => {
  last = last.then(() => read(data)).then(
    (found) => postMessage([true, ...found]),
    // A refusal is a string. Anything else is a failure to load.
    (error) => postMessage([false, typeof error === "string" ? error : null]),
  );
});
