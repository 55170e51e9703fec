//! What a Plus has besides a CPC's hardware, and how far ahead of it things have been worked out.

use crate::asic::Asic;
use crate::asic::dma::AyWrite;
use crate::asic::sprites::Crossings;
use crate::time::Micros;
use crate::video::{Picture, PlusVideo, SteadyLine, Video};

pub(crate) struct Plus {
    pub asic: Asic,
    crossings: Crossings,
    pub steady: Option<SteadyLine>,
    pub ay_writes: Vec<AyWrite>,
    /// The first microseconds in which the raster interrupt may come, and in which an instruction
    /// that the DMA has yet to fetch may act. Each is worked out again once video has got there.
    pub raster_due: Micros,
    pub dma_line_due: Micros,
}

impl Plus {
    pub fn new() -> Box<Self> {
        Self::with(Asic::new())
    }

    pub fn with(asic: Asic) -> Box<Self> {
        Box::new(Self {
            crossings: Crossings::of(&asic.sprites),
            asic,
            steady: None,
            ay_writes: Vec::new(),
            raster_due: 0,
            dma_line_due: 0,
        })
    }

    #[inline(always)]
    pub fn video<'a>(
        &'a mut self,
        video: &'a mut Video,
        picture: &'a mut Picture,
    ) -> PlusVideo<'a> {
        PlusVideo {
            video,
            asic: &mut self.asic,
            picture,
            crossings: &mut self.crossings,
            steady: &mut self.steady,
            ay_writes: &mut self.ay_writes,
        }
    }

    /// The DMA does nothing that the CPU can see before this microsecond.
    #[inline]
    pub fn dma_due(&self) -> Micros {
        self.dma_line_due.min(self.asic.dma.next_due())
    }
}
