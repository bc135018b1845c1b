//! A run of bytes the size of a maze.
//!
//! Paging in a large grid 4 KiB at a time takes longer than searching it, so on Linux it asks
//! for huge pages.

use std::alloc::{Layout, handle_alloc_error};
use std::ops::{Deref, DerefMut};

use crate::limits::Stop;
use crate::search::{Meter, SearchError};

#[cfg(target_os = "linux")]
type Memory = memmap2::MmapMut;
#[cfg(not(target_os = "linux"))]
type Memory = Vec<u8>;

#[derive(Debug)]
pub struct HugeBytes(Memory);

impl HugeBytes {
    #[cfg(target_os = "linux")]
    fn try_zeros(length: usize) -> Option<Self> {
        let memory = Memory::map_anon(length).ok()?;
        // It is only advice, and works without.
        _ = memory.advise(memmap2::Advice::HugePage);
        Some(Self(memory))
    }

    #[cfg(not(target_os = "linux"))]
    fn try_zeros(length: usize) -> Option<Self> {
        bytemuck::allocation::try_zeroed_vec(length).ok().map(Self)
    }

    /// Like a `Vec`, it ends the program if there is no memory.
    pub fn zeros(length: usize) -> Self {
        Self::try_zeros(length).unwrap_or_else(|| handle_alloc_error(Layout::new::<u8>()))
    }

    pub fn metered_zeros(length: usize, meter: &Meter) -> Result<Self, SearchError> {
        meter.charge(length)?;
        Self::try_zeros(length).ok_or(Stop::Memory.into())
    }
}

impl Clone for HugeBytes {
    fn clone(&self) -> Self {
        let mut copy = Self::zeros(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl Deref for HugeBytes {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for HugeBytes {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}
