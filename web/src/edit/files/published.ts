/** The campaign's file in a site that Publish has made. */
export const PUBLISHED_CAMPAIGN = "campaign.zip";
