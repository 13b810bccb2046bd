// A plain file server that, like GitHub Pages, puts the site under a sub-path and lets browsers cache it.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, resolve } from "node:path";

export const DIST = resolve(process.env.DIST ?? join(import.meta.dirname, "../../../dist"));

const SUB_PATH = "/someone/attrition/";
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * Setting `folder` deploys another build. `sent` has every file that went out. With `firstVisit` off, the site has no
 * matchup of catalogue units to open on, and opens on its typed-in example, whose figures no data can change.
 */
export async function serve(folder = DIST) {
  const site = { folder, sent: [], firstVisit: true };
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, site.url).pathname;
    const file = path.slice(SUB_PATH.length) || "index.html";
    const body = path.startsWith(SUB_PATH) && (await readFile(join(site.folder, file)).catch(() => false));
    if (!body) return response.writeHead(404).end();
    const sent = site.firstVisit || !file.endsWith("first-visit.json") ? body : "null";
    site.sent.push({ file, body: sent });
    const type = TYPES[extname(file)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type, "Cache-Control": "max-age=600" }).end(sent);
  });
  await once(server.listen(Number(process.env.PORT ?? 0), "127.0.0.1"), "listening");
  site.url = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  site.close = () => server.close().closeAllConnections();
  return site;
}
