// Runs before the game in a site that the editor has published, and makes it open that campaign.

import { PUBLISHED_CAMPAIGN } from "./edit/files/published";

const address = new URL(location.href);
if (!address.searchParams.has("map")) {
  address.searchParams.set("map", PUBLISHED_CAMPAIGN);
  history.replaceState(null, "", address);
}
