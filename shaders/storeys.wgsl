// Where a frame with heights finds its patches of light. Twin of `src/records/storeys.rs`, which
// explains the table.

const FLOOR_PLANE = 0u;
const CEILING_PLANE = 1u;
const ROOF_PLANE = 2u;
const LIT_PLANES = 3u;

const MAX_STOREYS = 4u;
const GAP_WORDS = 3u;
const LOWER_GAP = MAX_STOREYS;
const UPPER_GAP = LOWER_GAP + GAP_WORDS;
const STOREY_WORDS = UPPER_GAP + GAP_WORDS;
