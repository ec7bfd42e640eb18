//! The one setting of the environment that both programs make.

/// Mesa's software driver starts a worker for each core, and Linux often wakes two of them on the
/// same one: on two cores, `pile` then takes twice as long. With four a core, none stays idle.
///
/// Call it first of all in `main`.
#[allow(unsafe_code)]
pub fn keep_software_driver_busy() {
    const WORKERS: &str = "LP_NUM_THREADS";
    const MOST_WORKERS: usize = 32;
    if let Ok(cores) = std::thread::available_parallelism()
        && std::env::var_os(WORKERS).is_none()
    {
        let workers = (4 * cores.get()).min(MOST_WORKERS);
        // SAFETY: both programs call this before they have any other thread.
        unsafe { std::env::set_var(WORKERS, workers.to_string()) };
    }
}
