//! Palette reduction without dithering: split the worst cluster, then relax with k-means.

use glam::{Vec4, vec4};
use rayon::prelude::*;
use std::collections::{BTreeMap, HashMap};

pub type Rgba = [u8; 4];

/// How much an error in each channel shows.
const WEIGHTS: Vec4 = vec4(1., 1.2, 0.85, 1.);

/// A colour and how much it counts.
type Sample = (Vec4, f32);

fn point(colour: Rgba) -> Vec4 {
    Vec4::from_array(colour.map(f32::from)) * WEIGHTS
}

fn mean(cluster: &[Sample]) -> Vec4 {
    cluster.iter().map(|s| s.0 * s.1).sum::<Vec4>() / cluster.iter().map(|s| s.1).sum::<f32>()
}

fn spread(cluster: &[Sample]) -> Vec4 {
    let centre = mean(cluster);
    cluster
        .iter()
        .map(|s| (s.0 - centre) * (s.0 - centre) * s.1)
        .sum()
}

fn nearest(centres: &[Vec4], colour: Vec4) -> usize {
    let distances = centres
        .iter()
        .map(|centre| centre.distance_squared(colour).to_bits());
    distances
        .enumerate()
        .min_by_key(|pair| pair.1)
        .map_or(0, |pair| pair.0)
}

fn split(samples: &[Sample], count: usize) -> Vec<Vec4> {
    let mut clusters = vec![(spread(samples), samples.to_vec())];
    while clusters.len() < count {
        clusters.sort_by(|a, b| b.0.element_sum().total_cmp(&a.0.element_sum()));
        if clusters[0].0.element_sum() < 1. {
            break;
        }
        let (error, worst) = clusters.swap_remove(0);
        let axis = error.max_position();
        let middle = mean(&worst)[axis];
        let (low, high): (Vec<_>, Vec<_>) = worst.iter().partition(|s| s.0[axis] < middle);
        clusters.extend([low, high].map(|half| (spread(&half), half)));
    }
    clusters.iter().map(|cluster| mean(&cluster.1)).collect()
}

/// A palette of at most `count` colours, and an index for each pixel.
pub fn quantise(pixels: &[Rgba], count: usize) -> (Vec<Rgba>, Vec<u8>) {
    let mut histogram = BTreeMap::new();
    for &pixel in pixels {
        *histogram.entry(pixel).or_insert(0f32) += 1.;
    }
    // Alpha stays exact at both ends: opaque, clear and edge colours never share an entry.
    let class = |colour: &Rgba| colour[3].div_ceil(254) as usize;
    let classes: [Vec<_>; 3] = std::array::from_fn(|i| {
        histogram
            .iter()
            .filter(|entry| class(entry.0) == i)
            .collect()
    });
    let edge_share = if classes[1].is_empty() { 0 } else { count / 6 };
    let (mut palette, mut index_of) = (Vec::new(), HashMap::new());
    for (entries, share) in classes.iter().zip([1, edge_share, count - 1 - edge_share]) {
        if entries.is_empty() {
            continue;
        }
        // Rare colours count for more than their area, or gems and eyes would turn grey.
        let samples: Vec<Sample> = entries
            .iter()
            .map(|entry| (point(*entry.0), entry.1.powf(0.7)))
            .collect();
        let assign = |centres: &[Vec4]| {
            samples
                .par_iter()
                .map(|s| nearest(centres, s.0))
                .collect::<Vec<_>>()
        };
        let mut centres = split(&samples, share);
        for _ in 0..3 {
            let mut clusters = vec![Vec::new(); centres.len()];
            for (&sample, index) in samples.iter().zip(assign(&centres)) {
                clusters[index].push(sample);
            }
            centres = clusters
                .iter()
                .filter(|cluster| !cluster.is_empty())
                .map(|cluster| mean(cluster))
                .collect();
        }
        for (entry, index) in entries.iter().zip(assign(&centres)) {
            index_of.insert(*entry.0, (palette.len() + index) as u8);
        }
        palette.extend(
            centres
                .iter()
                .map(|centre| (centre / WEIGHTS).to_array().map(|c| c.round() as u8)),
        );
    }
    (
        palette,
        pixels.iter().map(|pixel| index_of[pixel]).collect(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn opaque_and_clear_pixels_keep_their_alpha() {
        let pixels: Vec<Rgba> = (0..=255)
            .flat_map(|i| [[i, 9, 255 - i, 255], [i, 9, 9, i]])
            .collect();
        let (palette, indices) = quantise(&pixels, 24);
        assert!(palette.len() <= 24);
        for (pixel, index) in pixels
            .iter()
            .zip(indices)
            .filter(|pair| pair.0[3] % 255 == 0)
        {
            assert_eq!(palette[index as usize][3], pixel[3]);
        }
    }
}
