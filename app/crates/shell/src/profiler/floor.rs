//! The adapter's roofline, which is measured once, when a profile first needs it.

use orbstorm_engine::{Error, Gpu, Roofline};

use crate::task::Task;

#[derive(Default)]
pub struct Floor {
    task: Option<Task<Result<Roofline, Error>>>,
    roofline: Option<Roofline>,
}

impl Floor {
    /// Call it in each frame in which a profile has times to hold against it.
    pub fn measure(&mut self, gpu: &Gpu) {
        let task = self.task.get_or_insert_with(|| {
            let gpu = gpu.clone();
            Task::new(async move { Roofline::measure(&gpu).await })
        });
        self.roofline = self.roofline.or_else(|| task.poll()?.ok());
    }

    pub fn roofline(&self) -> Option<Roofline> {
        self.roofline
    }
}
