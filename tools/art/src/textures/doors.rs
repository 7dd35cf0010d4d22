//! Sliding doors, with the handle on the left, and the frame they slide into.

use super::machinery::plating;
use super::masonry::{GREYS, coursed};
use super::relief::{Relief, Spot};
use super::substance::{self, beaten, brass};
use super::timber::boards;
use crate::material::*;
use crate::math::{ramp, repeat};
use crate::outline::*;
use glam::{Vec2, vec2};

/// The riveted border and the ring handle that every door has.
fn furnish(mut door: Relief, s: Spot, border: Relief, handle: Material) -> Relief {
    let c = s.centred().abs();
    door.lay(116. - c.max_element(), 7., 2.5, border);
    door.rivet(
        circle(
            vec2(c.max_element(), repeat(c.min_element(), 24.4)),
            [122., 0.],
            2.6,
        ),
        2.6,
        handle,
    );
    let q = s.p - vec2(33., 124.);
    door.lay(quatrefoil(q, 16.), 8., 2., substance::iron(s));
    door.lay(stroke(circle(q, [0., 14.], 13.), 2.8), 14., 2.8, handle);
    door.lay(q.length() - 5.5, 17., 5., handle);
    door
}

pub fn wood(s: Spot) -> Relief {
    let mut door = boards(s, 7, OAK.shade(0.1));
    let iron = substance::iron(s);
    let q = vec2(s.p.x, (s.centred().y.abs() - 68.).abs());
    let strap =
        rect(q, [160., 0.], [100., 5. + q.x * 0.02]).min(diamond(q - vec2(56., 0.), [26., 12.]));
    let scroll = |x: f32, radius: f32| {
        let r = q - vec2(x, radius + 5.);
        stroke(r.length() - radius, 2.6)
            .max((-r.x).min(-r.y))
            .min(circle(r, [-radius, 0.], 4.6))
    };
    let forged = strap.min(scroll(196., 15.)).min(scroll(124., 11.));
    door.shade(-0.35 * ramp(7., 0., forged));
    door.lay(forged, 4.5, 2., iron);
    door.rivet(
        circle(vec2(repeat(q.x - 56., 28.), q.y), [0.; 2], 3.).max(50. - q.x),
        3.,
        BRASS,
    );
    door.rivet(
        diamond(vec2(repeat(s.centred().x, 36.6), s.centred().y), [4.5; 2]).max(70. - q.x),
        3.,
        IRON,
    );
    furnish(door, s, iron, BRASS)
}

pub fn iron(s: Spot) -> Relief {
    let c = s.centred();
    let mut door = plating(s, [2, 4], |s| beaten(s, STEEL.shade(-0.1), RUST));
    let dark = substance::iron(s);
    let q = vec2(c.x.abs() + c.y.abs(), c.x.abs() - c.y.abs()) * 0.707;
    door.lay(stroke(q.y, 9.), 5., 2., dark);
    door.rivet(circle(vec2(repeat(q.x, 24.), q.y), [0.; 2], 3.), 3., STEEL);
    door.lay(cog(c, 50., 16), 9., 2.5, brass(s));
    door.lay(c.length() - 33., 2., 0.3, SOOT);
    door.lay(
        stroke(repeat(c.x, 14.), 2.6).max(c.length() - 33.),
        7.,
        2.6,
        STEEL,
    );
    door.emboss(stroke(c.length() - 34., 3.), 3., dark);
    furnish(door, s, dark, BRASS)
}

fn locked(s: Spot, metal: Material, field: Material) -> Relief {
    let c = s.centred();
    let trim = beaten(s, metal.shade(-0.12), metal.shade(-0.55));
    let mut door = beaten(s, field, field.shade(-0.6));
    let lattice = vec2(repeat(c.x + c.y, 46.4), repeat(c.x - c.y, 46.4)) * 0.707;
    door.height += lattice.abs().min_element().min(9.).sqrt();
    door.lay(lattice.abs().min_element() - 1.3, 2.5, 1.3, trim);
    door.rivet(lattice.length() - 3.4, 3., metal);
    let pointed = arch(s.mirrored(), 76., 122., 228.);
    door.lay(-pointed, 4., 2., beaten(s, field.shade(-0.45), SOOT));
    door.emboss(
        stroke(pointed, 4.).min(stroke(quatrefoil(c.abs() - vec2(94., 92.), 15.), 1.8)),
        3.,
        trim,
    );
    door.lay(cog(c, 54., 16), 10., 2.5, trim);
    door.carve(stroke(c.length() - 38., 2.5), 2.);
    door.emboss(c.length() - 33., 4., trim);
    let keyhole =
        circle(c, [0., -9.], 10.).min(polygon(c, &[[-3., -6.], [3., -6.], [9., 22.], [-9., 22.]]));
    door.lay(keyhole, 5., 0.3, SOOT);
    furnish(door, s, trim, metal)
}

pub fn gold(s: Spot) -> Relief {
    locked(s, GOLD, ENAMEL.shade(-0.2))
}

pub fn silver(s: Spot) -> Relief {
    locked(s, SILVER, glossy(0x38568c))
}

pub fn exit(s: Spot) -> Relief {
    let c = s.centred();
    let mut door = plating(s, [2, 3], brass);
    let pointed = arch(s.mirrored(), 68., 116., 226.);
    door.lay(pointed - 8., 6., 4., substance::iron(s));
    door.lay(pointed, 1., 0.4, beaten(s, glossy(0x2a7478), SOOT));
    door.emboss(
        stroke(radial(c - Vec2::Y * 20., 24).y, 1.)
            .max(pointed + 5.)
            .min(stroke(pointed + 5., 1.2)),
        1.2,
        BRASS,
    );
    door.lay(circle(c, [0., 20.], 46.), 6., 3., brass(s));
    door.lay(circle(c, [0., 20.], 40.), 4., 0.3, glossy(0x1c3c48));
    let arrow = [
        [0., -12.],
        [27., 18.],
        [11., 18.],
        [11., 48.],
        [-11., 48.],
        [-11., 18.],
        [-27., 18.],
    ];
    door.emboss(polygon(c, &arrow), 3., GOLD);
    door.lay(rect(c, [0., -52.], [46., 17.]), 8., 2.5, brass(s));
    door.paint(rect(c, [0., -52.], [42., 13.]), SOOT);
    door.emboss(
        crate::font::lettering("EXIT", (c + vec2(42., 69.)) / 0.44) * 0.44 - 0.2,
        1.,
        BONE,
    );
    furnish(door, s, substance::iron(s), BRASS)
}

pub fn jamb(s: Spot) -> Relief {
    let p = s.mirrored();
    let mut wall = coursed(s, [2, 6], 0., &GREYS, 4.);
    wall.lay(p.x - 52., 7., 3., substance::iron(s));
    wall.rivet(
        circle(vec2(p.x, repeat(p.y - 16., 32.)), [38., 0.], 3.8),
        3.5,
        BRASS,
    );
    wall.lay(p.x - 23., 10., 3., brass(s));
    wall.lay(p.x - 13., -6., 0.3, SOOT);
    wall.lay(
        rect(vec2(p.x, repeat(p.y, 8.)), [0.; 2], [5., 2.4]),
        -3.,
        2.,
        IRON,
    );
    wall
}
