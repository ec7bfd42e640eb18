//! A device with a phone's limits, and no optional feature, plays every mode to the same bits.

use orbstorm_engine::wgpu;
use orbstorm_runs::rules::{LadderName, Size, StormLevel};

use super::*;
use crate::kit::Policy;

#[test]
fn every_mode_and_50_000_bodies_give_the_pinned_hashes_within_a_phones_limits() {
    let required_limits = Gpu::limits();
    assert_eq!(required_limits.max_storage_buffer_binding_size, 128 << 20);
    assert_eq!(required_limits.max_storage_buffers_per_shader_stage, 8);
    let wanted = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
    let adapter = block_on(Gpu::adapters(&Gpu::instance(), None)).unwrap().swap_remove(0);
    let (device, queue) = block_on(adapter.request_device(&wanted)).unwrap();
    let phone = Gpu::from_device(device, queue);

    let storm = |size| Mode::Storm { level: StormLevel::FIRST, size };
    let runs = [
        (Mode::Classic { ladder: LadderName::Seven }, 400),
        (INFERNO, 400),
        (Mode::Odyssey { level: 196 }, 400),
        (storm(Size::ALL[0]), 60),
        (storm(Size::ALL[2]), 8),
    ];
    let hashes = runs.map(|(mode, ticks)| {
        let mut bot = crate::with_bot(&phone, Setup::new(mode, 1), Policy::Greedy).unwrap();
        bot.play(ticks).unwrap();
        hash(bot.run()).to_string()
    });
    let pinned =
        "95c2c833c3a4e613 3a5a4cb5e1afe17d 8a2cec6df4e224b4 91bc3f05ce6320d3 93a5c3ac32d82886";
    assert_eq!(hashes.join(" "), pinned);

    for sample in [
        include_bytes!("../../rings/tests/format-1/rings.json").as_slice(),
        include_bytes!("../../drift/tests/format-1/drift.json"),
    ] {
        let replay = orbstorm_runs::storage::import_replay("sample", Ok(sample.into())).unwrap();
        let [on_phone, elsewhere] = [&phone, gpu()].map(|gpu| {
            let mut run = crate::off_screen(gpu, Origin::Replay(&replay)).unwrap();
            block_on(run.play(u64::MAX)).unwrap();
            run.replay()
        });
        assert_eq!(on_phone, elsewhere);
    }
}
