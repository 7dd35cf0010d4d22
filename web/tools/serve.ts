// Serves the built site to this machine alone: `npm run serve -- [PORT]`.

import { Site } from "../tests/support/site";

/** Browsers keep saves by port, so it is the same each time. */
const USUAL_PORT = 8080;

const site = await Site.serve({ folder: "/", port: Number(process.argv[2] ?? USUAL_PORT) });
console.log(`gridcast is at ${site.url("")}`);
