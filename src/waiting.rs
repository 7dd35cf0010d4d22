//! How the blocking calls wait for their `async` twins.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use crate::Error;

/// Whether this is a web page or its worker, where the GPU answers only once we have returned.
#[cfg(feature = "gpu")]
pub const IN_PAGE: bool = cfg!(target_family = "wasm");

/// Runs some work to its end. In a page, work that has to wait is refused, as it would never end.
pub fn block_on<T, E: From<Error>>(work: impl Future<Output = Result<T, E>>) -> Result<T, E> {
    let mut work = pin!(work);
    match work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(outcome) => outcome,
        #[cfg(feature = "gpu")]
        Poll::Pending if !IN_PAGE => pollster::block_on(work),
        Poll::Pending => Err(Error::new(
            "a web page cannot block on the GPU: await the call whose name ends in `_async`",
        )
        .into()),
    }
}
