import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
};

/**
 * Serves folders to this machine alone.
 *
 * @param {Record<string, string>} folders By the path that leads to each, longest first.
 * @param {number} port 0 for any that is free.
 * @returns {Promise<{ url: string, close(): void }>}
 */
export function serve(folders, port) {
  const server = createServer(async (request, response) => {
    try {
      const asked = decodeURIComponent(request.url.split("?")[0]).replace(/\/$/, "/index.html");
      const [start, folder] = Object.entries(folders).find(([start]) => asked.startsWith(start));
      // Once it is rooted and normal, a path cannot lead out of its folder.
      const content = await readFile(join(folder, normalize(`/.//${asked.slice(start.length)}`)));
      response.writeHead(200, {
        "content-type": TYPES[extname(asked)] ?? "application/octet-stream",
      });
      response.end(content);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  return new Promise((resolve, reject) => {
    server.on("error", reject).listen(port, "127.0.0.1", () => {
      resolve({ url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close() });
    });
  });
}
