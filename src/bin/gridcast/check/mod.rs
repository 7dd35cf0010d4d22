//! Works out where a player can get to in a level, and what would spoil it. `gridcast check` and
//! the editor both ask here.

pub mod faults;
mod gates;
pub mod junctions;
mod orders;
mod pits;
pub mod reach;
mod regions;
pub mod rules;
#[cfg(test)]
mod tests;
pub mod ways;
#[cfg(test)]
mod wire_tests;

/// The faults of a level that is entered at its start, and by what `links` says.
#[cfg(any(test, target_family = "wasm"))]
pub fn faults_of(
    level: &gridcast::Level,
    view: crate::views::ViewName,
    links: ways::Links,
) -> anyhow::Result<Vec<faults::Fault>> {
    let rules = rules::Rules::of(level, view, None)?;
    Ok(faults::find(
        &rules,
        &reach::Reach::of(ways::Ways::of(level, false).with_links(links), &rules),
    ))
}
