//! Ways to measure how often things happen, and to keep them from happening too often.

/// A count a second, in which older counts fade.
#[derive(Debug)]
pub struct Rate {
    /// In seconds.
    memory: f32,
    rate: f32,
}

impl Rate {
    pub fn over(memory: f32) -> Self {
        Self { memory, rate: 0.0 }
    }

    pub fn add(&mut self, count: f32) {
        self.rate += count / self.memory;
    }

    pub fn update(&mut self, seconds: f32) {
        self.rate *= (-seconds / self.memory).exp();
    }

    pub fn get(&self) -> f32 {
        self.rate
    }
}

/// Allows so many a second, and saves up a few.
#[derive(Debug)]
pub struct Ration {
    a_second: f32,
    most: f32,
    left: f32,
}

impl Ration {
    pub fn new(a_second: f32, most: f32) -> Self {
        Self { a_second, most, left: most }
    }

    /// One, and then none for this many seconds.
    pub fn every(seconds: f32) -> Self {
        Self::new(1.0 / seconds, 1.0)
    }

    pub fn update(&mut self, seconds: f32) {
        self.left = (self.left + self.a_second * seconds).min(self.most);
    }

    pub fn take(&mut self) -> bool {
        let is_allowed = self.left >= 1.0;
        self.left -= f32::from(is_allowed);
        is_allowed
    }
}

/// Is a half at `half`, and nears 1 without reaching it, so that more is always felt as more.
pub fn saturating(amount: f32, half: f32) -> f32 {
    amount.max(0.0) / (amount.max(0.0) + half)
}
