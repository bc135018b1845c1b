//! A run of bytes the size of a maze.
//!
//! Paging in a large grid 4 KiB at a time takes longer than searching it, so it asks for huge pages.

use std::alloc::{Layout, handle_alloc_error};
use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

use crate::limits::Stop;
use crate::search::{Meter, SearchError};

#[derive(Debug)]
pub struct HugeBytes(MmapMut);

impl HugeBytes {
    fn try_zeros(length: usize) -> std::io::Result<Self> {
        let memory = MmapMut::map_anon(length)?;
        // It is only advice, and works without.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self(memory))
    }

    /// Like a `Vec`, it ends the program if there is no memory.
    pub fn zeros(length: usize) -> Self {
        Self::try_zeros(length).unwrap_or_else(|_| handle_alloc_error(Layout::new::<u8>()))
    }

    pub fn metered_zeros(length: usize, meter: &Meter) -> Result<Self, SearchError> {
        meter.charge(length)?;
        Self::try_zeros(length).map_err(|_| Stop::Memory.into())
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
