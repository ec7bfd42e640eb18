use std::path::Path;
use std::time::Duration;

use orbstorm_runs::storage::{Folders, Store};

use super::*;

const WRONG: StateHash = StateHash(1);

fn drivers(home: &Path) -> Drivers {
    Store::open(Folders::under(home)).drivers()
}

fn begin(home: &Path) -> Search {
    let describe = Arc::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env);
    Search::new(describe, None, Some(drivers(home)))
}

fn next_found(search: &mut Search) -> Result<Found> {
    loop {
        match search.poll()? {
            Found::NotYet => std::thread::sleep(Duration::from_millis(2)),
            found => return Ok(found),
        }
    }
}

/// The first `fooled` candidates are tested against a wrong answer.
fn search(home: &Path, fooled: usize) -> (Result<Device>, Vec<String>) {
    let mut search = begin(home);
    loop {
        match next_found(&mut search) {
            Ok(Found::Sound(device)) => return (Ok(device), search.passed_over),
            Err(error) => return (Err(error), search.passed_over),
            Ok(_) => {}
        }
        let is_fooled = search.passed_over.len() < fooled;
        search.answer = if is_fooled { WRONG } else { KnownAnswer::self_test().hash };
    }
}

/// The first candidate of a start that `ends` with no destructor run, as a crash or a kill does.
fn cut_short(home: &Path, ends: impl FnOnce(&mut Search)) -> wgpu::AdapterInfo {
    let mut search = begin(home);
    let Ok(Found::Candidate(device, _)) = next_found(&mut search) else { panic!("no candidate") };
    ends(&mut search);
    std::mem::forget(search.trial.take());
    device.gpu.device().adapter_info()
}

#[test]
fn a_driver_is_tested_until_it_has_passed_and_never_after() {
    let home = tempfile::tempdir().unwrap();
    let message = search(home.path(), usize::MAX).0.err().unwrap().to_string();
    assert!(message.starts_with("no adapter can be used: "), "{message}");
    assert!(message.contains("it miscomputes: the self-test gives"), "{message}");

    let first = search(home.path(), 0).0.unwrap();
    let again = search(home.path(), usize::MAX).0.unwrap();
    assert_eq!([first.is_known(), again.is_known()], [false, true]);
}

#[test]
fn a_kill_while_the_app_is_suspended_counts_against_no_driver() {
    let home = tempfile::tempdir().unwrap();
    let tried = [(); 3].map(|()| cut_short(home.path(), |search| search.set_suspended(true)));
    assert!(Subject::adapter(&tried[0]).begin_trial(&drivers(home.path())).is_due());
    assert_eq!(tried[0], tried[2]);
}

/// Elsewhere there may be only one.
#[cfg(target_os = "linux")]
mod with_two_backends {
    use super::*;

    #[test]
    fn a_driver_that_miscomputes_is_passed_over_for_the_next_backend() {
        let (device, passed_over) = search(tempfile::tempdir().unwrap().path(), 1);
        let chosen = name_of(&device.unwrap().gpu.device().adapter_info());
        assert!(passed_over.len() == 1 && !passed_over[0].starts_with(&chosen), "{passed_over:?}");
    }

    #[test]
    fn each_candidate_comes_with_an_instance_of_its_own_backend_alone() {
        let home = tempfile::tempdir().unwrap();
        let (mut search, mut backends) = (begin(home.path()), Vec::new());
        while let Ok(Found::Candidate(device, instance)) = next_found(&mut search) {
            let backend = device.gpu.device().adapter_info().backend;
            let all = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
            assert!(all.iter().all(|adapter| adapter.get_info().backend == backend));
            backends.push(backend);
            search.pass_over(&anyhow!("the next is wanted"));
        }
        assert!(backends.contains(&wgpu::Backend::Vulkan) && backends.contains(&wgpu::Backend::Gl));
    }

    #[test]
    fn a_backend_that_crashes_as_it_loads_waits_until_no_other_is_left() {
        let home = tempfile::tempdir().unwrap();
        let vulkan = Subject::backend(wgpu::Backend::Vulkan);
        (0..2).for_each(|_| std::mem::forget(vulkan.begin_trial(&drivers(home.path()))));
        let (mut search, mut backends) = (begin(home.path()), Vec::new());
        while let Ok(Found::Candidate(device, _)) = next_found(&mut search) {
            backends.push(device.gpu.device().adapter_info().backend);
            search.pass_over(&anyhow!("the next is wanted"));
        }
        backends.dedup();
        assert_eq!(backends, [wgpu::Backend::Gl, wgpu::Backend::Vulkan]);
    }

    #[test]
    fn an_adapter_that_has_crashed_twice_waits_until_no_other_is_left() {
        let home = tempfile::tempdir().unwrap();
        let [first, second, third] = [(); 3].map(|()| cut_short(home.path(), |_| {}));
        assert!(first == second && first != third, "{first:?}, {second:?}, {third:?}");

        let (mut search, mut last) = (begin(home.path()), None);
        while let Ok(Found::Candidate(device, _)) = next_found(&mut search) {
            last = Some(device.name());
            search.pass_over(&anyhow!("the next is wanted"));
        }
        assert_eq!(last, Some(name_of(&first)));
    }
}
