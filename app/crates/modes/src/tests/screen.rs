//! What is shown, and that showing it changes nothing.

use egui::{Event, Key, Rect, Shape, Vec2, vec2};
use orbstorm_engine::glam::UVec2;
use orbstorm_engine::{Prop, wgpu};
use orbstorm_runs::rules::Mode;
use orbstorm_runs::simulation::LONGEST_FRAME;
use orbstorm_runs::storage::Settings;
use orbstorm_shell::ui::theme;
use orbstorm_testing::{key, notched};
use pollster::block_on;

use crate::drop::{DropView, crowded};
use crate::kit::offscreen::Offscreen;
use crate::kit::score::Score;
use crate::kit::tank::rules::Phase;
use crate::kit::tank::testing::sitting::{self, CLASSIC, ENDLESS, PHONE, gpu, run, storm};
use crate::kit::{ModeHost, ModeView, OnScreen, Options};
use crate::storm::StormView;

type Sitting = sitting::Sitting<DropView>;

impl<V: ModeView> sitting::Sitting<V> {
    /// Checks that all of the last frame is in the safe area, and that no two lines of solid letters
    /// outside the tank run into each other.
    fn assert_fits(&self) {
        let window = self.context.content_rect();
        let mut lines: Vec<Rect> = Vec::new();
        let is_shadow = |vertex: &egui::epaint::Vertex| vertex.color.b() <= theme::NIGHT.b();
        for egui::epaint::ClippedShape { shape, clip_rect, .. } in &self.shapes {
            let is_glass = |rect: &egui::epaint::RectShape| {
                rect.fill.b() <= theme::NIGHT.b() && rect.corner_radius == Default::default()
            };
            if matches!(shape, Shape::Mesh(mesh) if mesh.vertices.iter().all(is_shadow))
                || matches!(shape, Shape::Rect(rect) if is_glass(rect))
            {
                continue;
            }
            // A letter's stamp has a clear border.
            let bounds = shape.visual_bounding_rect();
            let is_letters = matches!(shape, Shape::Mesh(_));
            let bounds = if is_letters { bounds.shrink(0.2 * bounds.height()) } else { bounds };
            // What is on a stage that is zoomed is cut off at its edge.
            let is_on_stage = self.layout().field.expand(8.0).contains_rect(*clip_rect);
            let bounds = if is_on_stage { bounds.intersect(*clip_rect) } else { bounds };
            assert!(!bounds.is_positive() || window.contains_rect(bounds), "{bounds:?} sticks out");
            if is_letters && !self.layout().field.contains(bounds.center()) {
                let other = lines.iter().find(|line| line.intersects(bounds));
                assert_eq!(other, None, "it runs into {bounds:?}");
                lines.push(bounds);
            }
        }
        assert!(lines.len() >= 8, "only {} lines were drawn", lines.len());
    }

    fn ghosts(&self) -> usize {
        let props = self.play.shot(&self.settings).props;
        props.iter().filter(|prop| !matches!(prop, Prop::Body { .. })).count()
    }
}

#[test]
fn resizing_settings_and_the_profiler_change_only_the_view() {
    let hash = |meddle: &dyn Fn(&mut Sitting, usize) -> Vec<Event>| {
        let mut sitting = Sitting::of(run(ENDLESS), Options::default());
        for frame in 0..50 {
            let mut events = meddle(&mut sitting, frame);
            events.push(key(Key::Space, frame % 20 == 0));
            events.push(key(Key::ArrowLeft, frame < 5));
            sitting.frame_of(LONGEST_FRAME, events);
        }
        assert_eq!(sitting.drops().len(), 3);
        let run = &mut sitting.play.cx.run;
        (run.replay().inputs, run.world().tick(), block_on(run.world_mut().hash()).unwrap())
    };
    let sizes = [vec2(3840.0, 2160.0), Vec2::ZERO, vec2(640.0, 360.0), vec2(1.0, 900.0), PHONE];
    let meddled = hash(&|sitting, frame| {
        sitting.window = sizes[frame % sizes.len()];
        sitting.settings.text_size = [0.8, 1.5][frame % 2];
        (sitting.settings.reduce_motion, sitting.settings.color_blind) = (true, true);
        vec![key(Key::F3, frame == 25)]
    });
    assert_eq!(meddled, hash(&|_, _| Vec::new()));
}

#[test]
fn the_busiest_hud_fits_the_least_window_with_the_largest_text() {
    let options = Options { best: 999_999_999, teach: true };
    let mut sitting = Sitting::of(run(ENDLESS), options);
    sitting.settings.text_size = *Settings::TEXT_SIZES.end();
    for window in [PHONE, vec2(640.0, 360.0)] {
        for phase in [Phase::Calm, Phase::Warning, Phase::Storm] {
            let status = &mut sitting.play.mode.tank.status;
            (status.tally.points, status.chain, status.fever_left) = (123_456_789, 128, Some(0.5));
            status.danger = if phase == Phase::Storm { 0.5 } else { 0.0 };
            let forecast = status.forecast.as_mut().unwrap();
            (forecast.phase, forecast.share_left, forecast.storm.multiplier) = (phase, 0.5, 1.75);
            forecast.storm.hazards = crate::kit::tank::rules::Hazard::ALL[1..3].into();
            sitting.play.score = Score::new(status.tally.points, options.best);
            sitting.window = window;
            sitting.frame([]);
            sitting.assert_fits();
        }
    }
}

#[test]
fn a_goal_and_the_moves_fit_the_least_window_with_the_largest_text() {
    check::<StormView>(storm(7));
    [5, 199].into_iter().for_each(|level| check::<DropView>(Mode::Odyssey { level }));

    fn check<V: ModeView>(mode: Mode) {
        let mut sitting =
            sitting::Sitting::<V>::of(run(mode), Options { best: 999_999_999, teach: false });
        sitting.settings.text_size = *Settings::TEXT_SIZES.end();
        for window in [PHONE, vec2(640.0, 360.0)] {
            sitting.window = window;
            sitting.glance([]);
            sitting.assert_fits();
        }
    }
}

#[test]
fn the_hud_keeps_clear_of_a_notch_while_the_scene_fills_the_window_and_a_drop_lands_true() {
    fn sit<V: ModeView>(mode: Mode, window: Vec2) -> sitting::Sitting<V> {
        let mut sitting =
            sitting::Sitting::of(run(mode), Options { best: 999_999_999, teach: false });
        notched::set_edges(&sitting.context, notched::EDGES);
        (sitting.window, sitting.settings.text_size) = (window, *Settings::TEXT_SIZES.end());
        sitting.glance([]);
        sitting
    }
    fn check<V: ModeView>(mode: Mode, window: Vec2) {
        let sitting = sit::<V>(mode, window);
        assert_eq!(sitting.context.content_rect().size(), window - notched::EDGES.sum());
        sitting.assert_fits();
        let pixels = sitting.play.shot(&sitting.settings).camera.size;
        assert_eq!(pixels, UVec2::new(window.x as u32, window.y as u32));
    }
    for window in notched::windows() {
        check::<DropView>(ENDLESS, window);
        check::<StormView>(storm(7), window);
        check::<DropView>(Mode::Odyssey { level: 199 }, window);
        let mut sitting = sit::<DropView>(CLASSIC, window);
        sitting.click(sitting.at(100.0));
        assert_eq!(sitting.drops(), [100]);
    }
}

#[test]
fn a_flash_does_not_hang_behind_a_menu() {
    let mut sitting = Sitting::new();
    let flashes = [false, true].map(|is_behind| {
        sitting.is_behind = is_behind;
        sitting.frame([]);
        sitting.play.shot(&sitting.settings).mood.flash > 0.0
    });
    assert_eq!(flashes, [true, false]);
}

#[test]
fn ghosts_of_a_storm_show_through_its_warning_and_at_no_other_time() {
    let mut sitting = Sitting::of(run(ENDLESS), Options::default());
    let storm = crate::kit::tank::rules::WeatherEvent::of(
        sitting.play.cx.run.game().plan(),
        &sitting.play.cx.run.game().plan().climate.unwrap(),
        20,
    );
    let things = storm.forces.len() + storm.obstacles.len();
    let ghosts = [Phase::Calm, Phase::Warning, Phase::Storm].map(|phase| {
        let forecast = sitting.play.mode.tank.status.forecast.as_mut().unwrap();
        (forecast.phase, forecast.storm) = (phase, storm.clone());
        sitting.frame([]);
        sitting.ghosts()
    });
    assert!(things > 0 && ghosts == [0, things, 0], "{ghosts:?} of {things}");
}

#[test]
fn the_colour_blind_palette_is_drawn_and_less_motion_stills_the_sky_and_the_camera() {
    let mut sitting = Sitting::new();
    for eased in [false, true] {
        (sitting.settings.reduce_motion, sitting.settings.color_blind) = (eased, eased);
        // A run opens with a bang that shakes the tank.
        sitting.play = ModeHost::new(run(CLASSIC), Options::default());
        let [first, second] = [(); 2].map(|()| {
            sitting.wait(1);
            let shot = sitting.play.shot(&sitting.settings);
            (shot.camera, shot.mood.seconds, shot.colors[2])
        });
        let tier = &sitting.play.cx.run.game().plan().ladder.tiers[2];
        assert_eq!(second.2, if eased { tier.safe_color } else { tier.color });
        assert_eq!([first.0 == second.0, first.1 == second.1], [eased; 2]);
    }
}

#[test]
fn f3_shows_the_rules_time_beside_stages_that_cannot_be_timed_and_play_goes_on() {
    let mut sitting = Sitting::new();
    // An empty tank runs no stage.
    sitting.click(sitting.at(300.0));
    sitting.wait(40);
    sitting.tap_key(Key::F3);
    sitting.wait(4);
    for name in ["GPU, ms a tick", "find_neighbours", "rules, ms a tick"] {
        let sentences = sitting.sentences();
        let figure = sentences[sentences.iter().position(|it| *it == name).unwrap() - 1];
        assert_eq!(figure == "n/a", !name.starts_with("rules"), "{name}: {figure}");
    }
    sitting.click(sitting.at(100.0));
    sitting.tap_key(Key::F3);
    sitting.wait(1);
    assert_eq!((sitting.drops(), sitting.sentences().len()), (vec![300, 100], 0));
}

#[test]
fn a_supernova_offers_a_picture_that_arrives_without_a_drop() {
    let mut window = Offscreen::new(gpu(), UVec2::new(36, 64));
    let mut sitting = Sitting::of(crowded(gpu()).unwrap(), Options::default());
    sitting.tap_key(Key::C);
    while !sitting.play.cx.screenshot.is_offered() {
        assert!(sitting.tick() < 120, "no picture was offered");
        window.frame(&mut sitting.play, LONGEST_FRAME).unwrap();
    }
    assert_eq!(
        (sitting.play.mode.tank.status.tally.blasts, sitting.play.next_picture()),
        (1, None)
    );

    sitting.wait(1);
    sitting.click(sitting.layout().offer.center());
    gpu().device().poll(wgpu::PollType::wait_indefinitely()).unwrap();
    let (size, pixels) = sitting.play.next_picture().unwrap();
    assert_eq!(pixels.len() as u32, 4 * size.element_product());
    let has = |ink: egui::Color32| pixels.chunks(4).any(|pixel| pixel == ink.to_array());
    assert!(
        has(theme::GOLD) && has(theme::TEXT),
        "the caption is missing, or its colours are swapped"
    );
    assert_eq!((sitting.drops(), sitting.play.cx.screenshot.is_offered()), (vec![], false));
}
