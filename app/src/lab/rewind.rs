//! The lab's one checkpoint. Neither making it nor going back to it waits for the GPU.

use orbstorm_engine::Checkpoint;

use super::Lab;
use super::hand::Hand;

/// It is carried out after the frame's actions, so that none is left stamped for a tick gone by.
#[derive(Clone, Copy)]
pub enum CheckpointRequest {
    Save,
    Rewind,
}

pub struct Saved {
    pub checkpoint: Checkpoint,
    hand: Hand,
}

impl Lab {
    pub(super) fn save_or_rewind(&mut self) {
        let world = self.simulation.world_mut();
        match (self.checkpoint_request.take(), &self.saved) {
            (Some(CheckpointRequest::Save), _) => {
                let (checkpoint, hand) = (world.checkpoint(), self.hand.clone());
                self.saved = Some(Saved { checkpoint, hand });
            }
            (Some(CheckpointRequest::Rewind), Some(Saved { checkpoint, hand })) => {
                self.refusal = world.rewind(checkpoint).err();
                if self.refusal.is_some() {
                    return;
                }
                // A force that was held then would be nobody's to let go of now.
                self.hand = hand.clone();
                self.hand.let_go(world);
                self.toolbox.hold(None);
                self.simulation.run_until(self.simulation.is_paused().then_some(0));
                (self.strokes, self.steered_until) = Default::default();
            }
            _ => {}
        }
    }
}
