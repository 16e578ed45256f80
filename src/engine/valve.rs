//! Combines the sources' watermarks into the first stage's.
//!
//! Parallel subtasks meet in Flink's `StatusWatermarkValve`, and partitions of one subtask in its
//! `WatermarkOutputMultiplexer`. The two differ in how a source comes back from idleness.

use super::SourceStatus::{self, Behind, Counted, Idle};
use crate::{scenario::SourcesAre, text::NO_WATERMARK};

#[derive(Clone, Copy, PartialEq)]
pub struct Input {
    pub watermark_ms: i64,
    pub status: SourceStatus,
}

pub struct Valve {
    kind: SourcesAre,
    pub inputs: Vec<Input>,
    pub output_ms: i64,
}

impl Valve {
    pub fn new(kind: SourcesAre, sources: usize) -> Self {
        let inputs = vec![Input { watermark_ms: NO_WATERMARK, status: Counted }; sources];
        Self { kind, inputs, output_ms: NO_WATERMARK }
    }

    pub fn on_watermark(&mut self, source: usize, watermark_ms: i64, is_tick: bool) {
        let input = &mut self.inputs[source];
        let rises = watermark_ms > input.watermark_ms;
        input.watermark_ms = input.watermark_ms.max(watermark_ms);
        match self.kind {
            SourcesAre::Subtasks if rises => {
                if input.status != Counted {
                    input.status = if watermark_ms >= self.output_ms { Counted } else { Behind };
                }
                self.combine();
            }
            SourcesAre::Subtasks => {}
            SourcesAre::Partitions => {
                input.status = Counted;
                if !is_tick && rises && watermark_ms > self.output_ms {
                    self.combine();
                }
            }
        }
    }

    pub fn on_idle(&mut self, source: usize) {
        let input = &mut self.inputs[source];
        let was_awake = std::mem::replace(&mut input.status, Idle) != Idle;
        if self.kind == SourcesAre::Subtasks && was_awake && input.watermark_ms == self.output_ms {
            self.combine();
        }
    }

    pub fn on_tick_end(&mut self) {
        if self.kind == SourcesAre::Partitions {
            self.combine();
        }
    }

    fn combine(&mut self) {
        let combined_ms = if self.inputs.iter().all(|input| input.status == Idle) {
            self.inputs.iter().map(|input| input.watermark_ms).max()
        } else {
            self.inputs.iter().filter(|input| input.status == Counted).map(|input| input.watermark_ms).min()
        };
        self.output_ms = self.output_ms.max(combined_ms.unwrap_or(NO_WATERMARK));
    }
}
