//! As much of a recording as tells its view and its campaign.

use serde::{Deserialize, Serialize};

use crate::stored::Stored;

#[derive(Serialize, Deserialize)]
pub struct Head {
    /// Of the free view.
    data: Option<Place>,
    crawl: Option<Place>,
}

#[derive(Serialize, Deserialize)]
struct Place {
    campaign: String,
}

impl Stored for Head {
    const NAME: &str = "recording";
}

impl Head {
    pub fn is_of_crawler(&self) -> bool {
        self.crawl.is_some()
    }

    pub fn campaign_name(&self) -> Option<&str> {
        Some(&self.crawl.as_ref().or(self.data.as_ref())?.campaign)
    }
}
