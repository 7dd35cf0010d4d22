//! The way that the bot takes through each level, for its demo.

use crate::game::testing::Errand::{self, Dash, Go, GoAloft, Hunt, Leave, Use, Wait};

pub const ROUTES: [&[Errand]; 4] = [COURTYARD, HALL, GORGE, MINE];

/// A pause for one of the sights.
const fn admire(degrees: f64, slope: f64) -> Errand {
    Errand::Look {
        degrees,
        slope,
        seconds: 2.0,
    }
}

const COURTYARD: &[Errand] = &[
    Wait(1.5),
    Go([23, 49]),
    Use([24, 46]), // the gate's lever
    Go([23, 42]),
    admire(90.0, 0.2),
    Go([23, 37]),
    Go([9, 30]), // the plate
    Go([4, 30]), // the repeater
    Hunt,
    Use([3, 25]), // a pushwall
    Wait(2.0),
    Go([2, 22]),
    Go([6, 43]), // the head of the stairs
    GoAloft([9, 26]),
    Go([13, 21]),
    GoAloft([23, 21]),
    admire(270.0, -0.25),
    GoAloft([36, 20]), // the gold key
    Go([33, 22]),
    GoAloft([38, 43]),
    Go([45, 31]),
    Use([43, 25]), // an alcove
    Use([39, 29]), // the garden's lever
    Go([23, 22]),
    Go([23, 10]),
    Hunt,
    Leave,
];

const HALL: &[Errand] = &[
    Go([26, 51]), // the repeater
    Go([22, 51]),
    Go([24, 40]),
    admire(90.0, 0.15),
    Go([24, 30]),
    Go([36, 38]), // the kitchen
    Hunt,
    Go([41, 21]), // the crypt
    admire(90.0, 0.0),
    Use([41, 3]), // the silver key
    Wait(2.0),
    Hunt,
    Go([34, 14]), // the plate at the head of the lift
    Go([24, 24]),
    Go([11, 38]), // the library
    Use([1, 42]), // the lever that slides a bookcase
    Wait(3.0),
    Go([4, 50]), // a teleporter, to the reliquary
    Go([13, 12]),
    Go([13, 10]),
    Go([13, 14]),
    Go([10, 14]), // and back
    Go([11, 19]),
    GoAloft([16, 20]),
    GoAloft([24, 41]),
    admire(90.0, 0.0),
    Use([30, 17]), // the stair's lever
    GoAloft([30, 19]),
    admire(140.0, -0.2),
    Go([24, 10]),
    Hunt,
    Leave,
];

const GORGE: &[Errand] = &[
    Go([43, 54]), // the repeater
    Go([42, 52]),
    Go([32, 48]),
    Hunt,
    Go([31, 44]), // the crossbow
    Go([33, 44]),
    Go([58, 30]), // the landing
    admire(178.0, 0.0),
    Go([58, 38]),
    Go([40, 38]),
    Use([49, 17]), // a pushwall
    Wait(2.0),
    Go([47, 12]),
    Go([37, 32]),
    Go([2, 26]), // the silver key
    Go([4, 28]),
    Go([15, 35]),
    Hunt,
    Use([19, 38]), // the span's lever
    Go([18, 39]),
    admire(0.0, 0.25),
    Go([18, 40]), // the teleporter
    Go([32, 36]),
    GoAloft([32, 26]),
    Go([32, 14]), // the plate
    Wait(2.0),
    Go([32, 7]),
    Hunt,
    Leave,
];

const MINE: &[Errand] = &[
    Go([27, 55]), // the repeater
    Go([29, 55]),
    Go([28, 40]), // down the first lift
    Go([19, 38]),
    admire(54.0, 0.0),
    Use([12, 41]), // the lamps
    Go([7, 44]),
    Hunt,
    Use([7, 32]), // the silver key
    Go([5, 27]),  // down the second lift
    Go([8, 14]),  // the cannon
    Go([8, 19]),
    Go([14, 16]),
    Go([20, 25]),
    Go([47, 30]), // the pump house
    Hunt,
    Go([51, 16]),  // up the third lift
    Use([45, 17]), // the vault's lever
    Go([47, 21]),
    Go([46, 30]),
    Dash([28, 29]), // past the colossus
    Dash([28, 25]), // the last lift
    Dash([28, 24]),
    Leave,
];
