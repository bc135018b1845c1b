//! Room for recursion whose depth the input decides.

/// Runs one level of a recursion, on a new stretch of stack if this one is nearly used up.
#[inline]
pub fn with_enough_stack<T>(level: impl FnOnce() -> T) -> T {
    const RED_ZONE: usize = 256 << 10;
    stacker::maybe_grow(RED_ZONE, 16 * RED_ZONE, level)
}
