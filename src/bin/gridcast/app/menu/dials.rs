//! The settings that the menu can change.

use crate::app::settings::{FreeLook, LookChoice, RenderScale, Settings, Within};

/// One line of the options.
pub struct Dial {
    pub label: &'static str,
    pub hint: &'static str,
    pub show: fn(&Settings) -> String,
    /// Takes -1 or 1.
    pub turn: fn(&mut Settings, i32),
}

macro_rules! switch {
    ($field:ident, $label:literal, $hint:literal) => {
        Dial {
            label: $label,
            hint: $hint,
            show: |settings| String::from(if settings.$field { "On" } else { "Off" }),
            turn: |settings, _| settings.$field ^= true,
        }
    };
}

macro_rules! number {
    ($field:ident by $step:literal $unit:literal, $label:literal, $hint:literal) => {
        Dial {
            label: $label,
            hint: $hint,
            show: |settings| format!("{}{}", settings.$field.get(), $unit),
            turn: |settings, way| settings.$field.add($step * way),
        }
    };
}

macro_rules! choice {
    ($field:ident in $choices:expr, $label:literal, $hint:literal) => {
        Dial {
            label: $label,
            hint: $hint,
            show: |settings| format!("{:?}", settings.$field),
            turn: |settings, way| settings.$field = next(&$choices, settings.$field, way),
        }
    };
}

pub const DIALS: [Dial; 17] = [
    choice!(look in [LookChoice::Auto, LookChoice::Classic, LookChoice::Enhanced], "Look", "Enhanced adds light, fog and smooth textures"),
    switch!(fullscreen, "Fullscreen", "Fills the screen"),
    number!(view_width by 5 "%", "Field of view", "Compared with the level's own"),
    number!(effects_volume by 10 "%", "Sound", "The volume of effects"),
    number!(music_volume by 10 "%", "Music", "The volume of music"),
    number!(mouse_speed by 1 "", "Mouse speed", "Fiftieths of a degree for each count"),
    choice!(free_look in [FreeLook::Auto, FreeLook::On, FreeLook::Off], "Look up and down", "Auto allows it in the enhanced look"),
    switch!(invert_look, "Invert looking", "Pushing forward looks down"),
    switch!(always_run, "Always run", "The Run control then walks"),
    number!(dead_zone by 5 "%", "Stick dead zone", "Raise it if the view drifts"),
    switch!(
        head_bob,
        "Head bob",
        "The eye and the weapon move with each step"
    ),
    switch!(
        crosshair,
        "Crosshair",
        "Never shown in Wolfenstein 3D's classic look"
    ),
    Dial {
        label: "Render scale",
        hint: "Auto draws fewer pixels to hold the screen's rate",
        show: |settings| settings.render_scale.to_string(),
        turn: |settings, way| {
            settings.render_scale = next(&RenderScale::CHOICES, settings.render_scale, way);
        },
    },
    switch!(
        supersample,
        "Supersampling",
        "Smoother edges, for four times the work"
    ),
    switch!(vsync, "Vsync", "Off shows each frame at once, and may tear"),
    Dial {
        label: "Frame cap",
        hint: "The most frames in a second",
        show: |settings| {
            if settings.frame_cap.get() == 0.0 {
                "None".into()
            } else {
                settings.frame_cap.get().to_string()
            }
        },
        turn: |settings, way| {
            let caps = [0, 30, 60, 90, 120, 144, 240, 360]
                .map(|cap| Within::try_from(cap).expect("these are in range"));
            settings.frame_cap = next(&caps, settings.frame_cap, way);
        },
    },
    number!(frame_latency by 1 "", "Queued frames", "1 answers soonest; more is steadier"),
];

fn next<T: Copy + PartialEq>(choices: &[T], now: T, way: i32) -> T {
    let index = choices
        .iter()
        .position(|&choice| choice == now)
        .unwrap_or(0);
    choices[(index as i32 + way).rem_euclid(choices.len() as i32) as usize]
}
