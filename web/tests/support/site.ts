import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, posix } from "node:path";
import { buffer } from "node:stream/consumers";

import { SITE } from "./places";

const HOST = "127.0.0.1";
const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".jpg": "image/jpeg",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

interface Options {
  /** Where the site lies on the server, with a slash at each end. */
  folder?: string;
  port?: number;
  /** The folder of this machine that is served. */
  root?: string;
}

/** The built site on a plain static server, which sends no header but a file's type and length. */
export class Site {
  /** Files to serve as well as the site's own, or in their place. `null` hides one. */
  readonly extras = new Map<string, string | Buffer | null>();
  /** Every file that has been sent, by its path within the site. */
  readonly sent = new Map<string, Buffer>();
  /** The status for a file that is not there. */
  missingStatus = 404;
  /** Takes what a page posts to the site. */
  onPost?: (path: string, body: Buffer) => void;

  private readonly server: Server = createServer((request, response) => {
    this.answer(request, response).catch(() =>
      response.writeHead(this.missingStatus).end("not found"),
    );
  });

  private constructor(
    public folder: string,
    private readonly root: string,
  ) {}

  static async serve({
    folder = "/games/a b/",
    port = 0,
    root = SITE,
  }: Options = {}): Promise<Site> {
    const site = new Site(folder, root);
    await once(site.server.listen(port, HOST), "listening");
    return site;
  }

  url(path: string): string {
    const { port } = this.server.address() as AddressInfo;
    return new URL(this.folder + path, `http://${HOST}:${port}`).href;
  }

  close(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname } = new URL(request.url ?? "", this.url(""));
    const asked = posix.normalize(decodeURIComponent(pathname).replaceAll("\\", "/"));
    if (!asked.startsWith(this.folder)) throw new Error("outside the site");
    const path = asked.slice(this.folder.length) || "index.html";
    if (request.method === "POST" && this.onPost) {
      this.onPost(path, await buffer(request));
      response.end();
      return;
    }
    const extra = this.extras.get(path);
    if (extra === null) throw new Error("hidden");
    const body = Buffer.from(extra ?? (await readFile(join(this.root, path))));
    this.sent.set(path, body);
    response.setHeader("Content-Type", TYPES[extname(path)] ?? "application/octet-stream");
    response.end(body);
  }
}
