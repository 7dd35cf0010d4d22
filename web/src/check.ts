// The page "Check my GPU".

import { Checkup } from "./check/checkup";
import { Pair } from "./check/pair";

const query = new URLSearchParams(location.search);
new Checkup(Array.from(query, ([name, value]) => `${name}=${value}`)).start();
new Pair().listen();
