// Serves the built site to this machine alone: `npm run serve -- [PORT]`.

import { messageOf } from "../src/common/errors";
import { Site } from "../tests/support/site";

/** Browsers keep saves by port, so it is the same each time. */
const USUAL_PORT = 8080;

try {
  const site = await Site.serve({ folder: "/", port: Number(process.argv[2] ?? USUAL_PORT) });
  console.log(`gridcast is at ${site.url("")}`);
} catch (fault) {
  console.error(`${messageOf(fault)}. For another port, run "npm run serve -- PORT" in web/.`);
  process.exitCode = 1;
}
