//! Golden images and frame comparison, with no tolerance.
//!
//! Every back end draws the same bytes, so one golden image serves every machine.
//!
//! ```no_run
//! use gridcast::{Camera, Renderer, Scene, View, testing};
//! let scene = Scene::new(8, 8)?;
//! let view = View::new(160, 100, Camera::at(1.5, 1.5));
//! testing::assert_golden(&Renderer::cpu().render(&scene, &view)?, "tests/golden/hall.png");
//! testing::assert_backends_agree(&scene, &view);
//! # Ok::<(), gridcast::Error>(())
//! ```

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::error::Result;
use crate::files::disk::create_folder;
use crate::records::OPAQUE;
use crate::waiting::block_on;
use crate::{Error, Frame, Renderer, Scene, View};

const UPDATE_VARIABLE: &str = "GRIDCAST_UPDATE_GOLDENS";
const MAGENTA: u32 = 0xFFFF_00FF;

/// How two frames differ. Its `Display` says how many pixels do, and which is the first.
///
/// ```
/// use gridcast::{Frame, testing};
/// let [a, b] = [0, 1].map(|red| Frame::from_rgba(1, 1, &[red, 0, 0, 255]).unwrap());
/// assert_eq!(testing::difference(&a, &b).unwrap().count(), 1);
/// ```
#[derive(Debug, Clone)]
pub struct Difference {
    expected: Frame,
    actual: Frame,
    picture: Frame,
    count: u64,
    description: String,
}

impl Difference {
    /// How many pixels differ in colour or depth, or are in only one of the frames.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The frame that was expected.
    pub fn expected(&self) -> &Frame {
        &self.expected
    }

    /// The frame that was drawn.
    pub fn actual(&self) -> &Frame {
        &self.actual
    }

    /// The expected frame, dimmed, with each differing pixel in magenta.
    pub fn picture(&self) -> &Frame {
        &self.picture
    }

    /// Writes `NAME.expected.png`, `NAME.actual.png` and `NAME.difference.png` into a folder.
    pub fn save(&self, folder: impl AsRef<Path>, name: &str) -> Result<()> {
        create_folder(folder.as_ref())?;
        let pictures = [
            ("expected", &self.expected),
            ("actual", &self.actual),
            ("difference", &self.picture),
        ];
        pictures.iter().try_for_each(|(kind, frame)| {
            frame.save(folder.as_ref().join(format!("{name}.{kind}.png")))
        })
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.description)
    }
}

/// Compares all four channels of every pixel, in 16 bits if a frame was read from such a file, and
/// depths too if both frames have them.
pub fn difference(expected: &Frame, actual: &Frame) -> Option<Difference> {
    let has_depths = !expected.depths.is_empty() && !actual.depths.is_empty();
    if expected.size == actual.size
        && expected.pixels == actual.pixels
        && expected.low_bytes == actual.low_bytes
        && (!has_depths || expected.depths == actual.depths)
    {
        return None;
    }
    let value = |frame: &Frame, x: u32, y: u32| {
        (
            frame.wide_pixel(x, y),
            frame.depth(x, y).filter(|_| has_depths),
        )
    };
    let mut picture = Frame::default();
    picture.reshape(
        [0, 1].map(|axis| expected.size[axis].max(actual.size[axis])),
        false,
    );
    let (mut count, mut first) = (0, None);
    for (at, pixel) in (0..).zip(&mut *picture.pixels) {
        let (x, y) = (at % picture.size[0], at / picture.size[0]);
        let (wanted, found) = (value(expected, x, y), value(actual, x, y));
        *pixel =
            u32::from_le_bytes(expected.pixel(x, y).unwrap_or_default()) >> 2 & 0x3F_3F3F | OPAQUE;
        if wanted != found {
            *pixel = MAGENTA;
            count += 1;
            first.get_or_insert((x, y, wanted, found));
        }
    }
    let cause = match first? {
        _ if expected.size != actual.size => {
            let [[width, height], [found_width, found_height]] = [expected.size, actual.size];
            format!("the size is {found_width}x{found_height}, not {width}x{height}")
        }
        (x, y, (Some(wanted), _), (Some(found), _)) if wanted != found => {
            let is_wide = !expected.low_bytes.is_empty() || !actual.low_bytes.is_empty();
            let (shift, unit) = if is_wide { (0, " in 16 bits") } else { (8, "") };
            let [wanted, found] = [wanted, found].map(|pixel| pixel.map(|sample| sample >> shift));
            format!("the first, at {x},{y}, is {found:?}, not {wanted:?}{unit}")
        }
        (x, y, (_, wanted), (_, found)) => {
            format!(
                "the first, at {x},{y}, has depth {}, not {}",
                found.unwrap_or_default(),
                wanted.unwrap_or_default()
            )
        }
    };
    let description = format!(
        "{count} {}: {cause}",
        if count == 1 {
            "pixel differs"
        } else {
            "pixels differ"
        }
    );
    Some(Difference {
        expected: expected.clone(),
        actual: actual.clone(),
        picture,
        count,
        description,
    })
}

/// Draws a view's colours and depths with each renderer, and compares them with the first's.
///
/// For a GPU, the difference also names the first column or row whose record is not the reference's.
pub fn compare(
    trusted: &mut Renderer,
    others: &mut [Renderer],
    scene: &Scene,
    view: &View<'_>,
) -> Result<Option<Difference>> {
    block_on(compare_async(trusted, others, scene, view))
}

/// [`compare`] for a web page, which cannot block on a GPU.
pub async fn compare_async(
    trusted: &mut Renderer,
    others: &mut [Renderer],
    scene: &Scene,
    view: &View<'_>,
) -> Result<Option<Difference>> {
    let view = view.with_depth(true);
    let expected = trusted.render_async(scene, &view).await?;
    let mut actual = Frame::default();
    for renderer in others {
        // A pixel that is left undrawn must not pass on what the last renderer put there.
        actual.pixels.fill(0);
        actual.depths.fill(0);
        renderer.draw(scene, &view, &mut actual).await?;
        if let Some(mut difference) = difference(&expected, &actual) {
            let stage = renderer
                .first_wrong_record(scene, &view)
                .await
                .map(|record| format!("; {record}"))
                .unwrap_or_default();
            difference.description = format!("on {}, {difference}{stage}", renderer.name());
            return Ok(Some(difference));
        }
    }
    Ok(None)
}

/// Checks that the reference, the GPU and the tuned CPU path all draw a view alike. The last runs
/// with one thread and with several, and at each SIMD level that the machine has.
///
/// # Panics
///
/// If they differ, after writing pictures to `target/gridcast`; or if the view is refused. With the
/// `gpu` feature, also if there is no adapter: a software one will do.
#[track_caller]
pub fn assert_backends_agree(scene: &Scene, view: &View<'_>) {
    // Shared, so that shaders are compiled once.
    static RENDERERS: Mutex<Vec<Renderer>> = Mutex::new(Vec::new());
    static FAILURES: AtomicU32 = AtomicU32::new(0);
    let outcome = (|| {
        let mut renderers = RENDERERS.lock().unwrap_or_else(PoisonError::into_inner);
        if renderers.is_empty() {
            *renderers = Renderer::every_fast_one()?;
        }
        compare(&mut Renderer::reference(), &mut renderers, scene, view)
    })();
    if let Some(difference) = or_panic(outcome) {
        let number = FAILURES.fetch_add(1, Ordering::Relaxed);
        fail(
            &difference,
            &format!("{:?} through {:?}", view.camera, view.lens),
            &format!("backends-{number}"),
        );
    }
}

/// Checks a frame's colours against a PNG file.
///
/// With `GRIDCAST_UPDATE_GOLDENS=1` in the environment, it writes the file instead.
///
/// # Panics
///
/// If the file is missing or unreadable, or if any pixel differs. Expected, actual and difference
/// pictures are then in `target/gridcast`.
#[track_caller]
pub fn assert_golden(frame: &Frame, path: impl AsRef<Path>) {
    let path = path.as_ref();
    let golden = Frame::open(path);
    if std::env::var_os(UPDATE_VARIABLE).is_some_and(|value| value == "1") {
        if !golden.is_ok_and(|golden| difference(&golden, frame).is_none()) {
            or_panic(
                path.parent()
                    .map_or(Ok(()), create_folder)
                    .and_then(|()| frame.save(path)),
            );
        }
        return;
    }
    let advice = format!("to accept this frame, run with {UPDATE_VARIABLE}=1");
    let golden = or_panic(golden.map_err(|error| Error::new(format_args!("{error} ({advice})"))));
    if let Some(difference) = difference(&golden, frame) {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        fail(
            &difference,
            &format!("{} ({advice})", path.display()),
            &name,
        );
    }
}

#[track_caller]
fn fail(difference: &Difference, subject: &str, name: &str) -> ! {
    let folder = std::env::var_os("CARGO_TARGET_DIR")
        .map_or_else(|| "target".into(), PathBuf::from)
        .join("gridcast");
    match difference.save(&folder, name) {
        Ok(()) => panic!(
            "{subject}: {difference}\nsee {}.*.png",
            folder.join(name).display()
        ),
        Err(error) => panic!("{subject}: {difference}\nno pictures were written: {error}"),
    }
}

#[track_caller]
fn or_panic<T>(result: Result<T>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
