//! Settings, reloading, the profile and the inspector.

use std::fs;
use std::path::Path;

use orbstorm_engine::glam::UVec2;
use orbstorm_engine::{Camera, Renderer, wgpu};

use super::*;

impl Sitting {
    pub(super) fn frames(&mut self, count: usize, elapsed: Duration) {
        for _ in 0..count {
            self.input(Vec::new());
            self.frame(elapsed);
        }
    }

    /// Saves a file, and plays until the lab has acted on it.
    fn save(&mut self, path: &Path, text: &str) {
        fs::write(path, text).unwrap();
        self.frames(3, watch::INTERVAL);
    }

    pub(super) fn world(&self) -> &orbstorm_engine::World {
        self.lab.simulation.world()
    }
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

#[test]
fn new_settings_keep_the_bodies_in_place_and_outlast_a_restart() {
    let mut sitting = Sitting::new();
    sitting.run_until(20);
    let places = |sitting: &mut Sitting| -> Vec<_> {
        sitting.bodies().iter().map(|body| (body.id, body.at)).collect()
    };
    let before = places(&mut sitting);
    sitting.lab.panel.solver.substeps = 3;
    sitting.lab.simulation.give(Action::Gravity(DVec2::X));
    sitting.frames(1, FRAME);
    assert_eq!((sitting.tick(), sitting.world().scene().solver.substeps), (20, 3));
    assert_eq!(places(&mut sitting), before);

    sitting.lab.panel.solver.substeps = 0;
    sitting.frames(1, FRAME);
    assert!(sitting.lab.refusal.as_ref().unwrap().to_string().contains("substeps"));
    assert_eq!(sitting.lab.panel.solver.substeps, 3);

    sitting.key(Key::R);
    sitting.frames(2, FRAME);
    let world = sitting.world();
    assert_eq!((world.tick(), world.scene().solver.substeps, world.gravity()), (0, 3, DVec2::X));
}

#[test]
fn a_saved_scene_reloads_and_a_bad_one_leaves_the_last_good_one_running() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tank.toml");
    fs::write(&path, SCENE).unwrap();
    let mut sitting = Sitting::of(Source::File(path.clone()), Scene::open(&path).unwrap());
    sitting.run_until(5);

    let hash = sitting.hash();
    sitting.save(&path, &SCENE.replace("count", "cont"));
    let error = sitting.lab.scene_error.clone().unwrap();
    assert!(error.contains("line 7") && error.contains("`count`"), "{error}");
    assert_eq!(sitting.hash(), hash);

    sitting.save(&path, &SCENE.replace("count = 60", "count = 100"));
    assert_eq!((sitting.bodies().len(), &sitting.lab.scene_error), (100, &None));

    sitting.lab.chores.push(Chore::Open(Source::BuiltIn { name: "pile".into(), bodies: Some(9) }));
    sitting.frames(1, FRAME);
    sitting.save(&path, SCENE);
    assert_eq!(sitting.bodies().len(), 9, "the file is no longer the scene on show");
}

#[test]
fn saved_shaders_reload_and_bad_ones_leave_the_last_good_ones_running() {
    let copy = tempfile::tempdir().unwrap();
    copy_folder(&orbstorm_shell::platform::shader_folder().unwrap(), copy.path());
    let mut sitting = Sitting::new();
    sitting.lab.watch_shaders(copy.path().into());
    sitting.run_until(5);
    let hash = sitting.hash();
    let path = copy.path().join("draw/veil.wgsl");
    let good = fs::read_to_string(&path).unwrap();

    let unfed = good.replace("vertex: u32)", "vertex: u32, @location(9) unfed: f32)");
    for (bad, word) in [(good.replace("OPACITY)", "OPACTY)"), "OPACTY"), (unfed, "draw/veil")] {
        sitting.save(&path, &bad);
        let error = sitting.lab.shader_error.clone().unwrap();
        assert!(error.contains(word) && !error.contains('\x1b'), "{error}");
        assert_eq!((sitting.lab.shader_reloads(), sitting.hash()), (0, hash));
    }

    sitting.save(&path, &good.replace("0.0, 0.0, 0.0, OPACITY", "1.0, 0.0, 1.0, 1.0"));
    assert_eq!((&sitting.lab.shader_error.clone(), sitting.hash()), (&None, hash));
    sitting.lab.panel.overlay = Some(panel::OVERLAYS[0].0);
    let mut shot = sitting.lab.shot();
    shot.camera = Camera::new(DVec2::splat(5000.0), 1.0, UVec2::ONE);
    let renderer = Renderer::new(sitting.lab.gpu(), wgpu::TextureFormat::Rgba8Unorm);
    assert_eq!(block_on(renderer.picture(&shot)).unwrap(), [255, 0, 255, 255]);
}

#[test]
fn ticks_are_profiled_only_while_the_profile_shows_and_give_the_same_hash() {
    let mut profiled = Vec::new();
    let hash = scripted_hash(|sitting, number| {
        sitting.lab.panel.is_open = (10..20).contains(&number);
        sitting.lab.toolbox.chosen = TOOLS.len() - 1;
        sitting.input(vec![Event::PointerMoved(sitting.on_screen(300.0, 20.0))]);
        sitting.frame(FRAME);
        profiled.push(sitting.lab.history.samples.len());
    });
    assert_eq!(hash, *AT_60_HZ);
    assert!(profiled[10] == 0 && profiled[20] > 0, "{profiled:?}");
    assert_eq!(profiled.last(), Some(&profiled[20]));
}

#[test]
fn the_inspector_reads_the_body_under_the_pointer_while_paused_and_follows_one_that_is_clicked() {
    let mut sitting = Sitting::new();
    sitting.lab.simulation.give(Action::Spawn(Body::new("moon", DVec2::new(200.0, 650.0))));
    sitting.run_until(2);
    sitting.lab.toolbox.chosen = TOOLS.iter().position(|tool| tool.inspects()).unwrap();
    let (on_it, beside_it) = (sitting.on_screen(220.0, 640.0), sitting.on_screen(500.0, 650.0));
    let point_at = |sitting: &mut Sitting, place| {
        sitting.input(vec![Event::PointerMoved(place)]);
        sitting.frames(4, FRAME);
        sitting.lab.inspector.body
    };
    assert_eq!(point_at(&mut sitting, on_it), sitting.bodies().pop());
    assert_eq!(point_at(&mut sitting, beside_it), None);

    [true, false].into_iter().for_each(|pressed| sitting.button(on_it, pressed));
    point_at(&mut sitting, beside_it);
    sitting.run_until(40);
    assert_eq!(point_at(&mut sitting, beside_it), sitting.bodies().pop());
    [true, false].into_iter().for_each(|pressed| sitting.button(beside_it, pressed));
    assert_eq!(point_at(&mut sitting, beside_it), None);
}

/// It stops within a few ticks, with one body among too many others.
const CROWDED: &str = "format = 1\ntank = { width = 1030, height = 1100 }\nsolver.substeps = 1\n\
    kinds = { dust.radius = 2, sun.radius = 512 }\nbodies = [{ kind = 'sun', at = [515, 512] }]\n\
    emitters = [{ kinds.dust = 1, from = [100, 512], to = [900, 512], rate = 150000 }]";

#[test]
fn a_saved_scene_that_stops_its_world_gives_way_to_the_last_good_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tank.toml");
    fs::write(&path, SCENE).unwrap();
    let mut sitting = Sitting::of(Source::File(path.clone()), Scene::open(&path).unwrap());
    sitting.frames(10, FRAME);
    let left_at = sitting.tick();
    sitting.save(&path, CROWDED);
    sitting.frames(20, FRAME);
    assert!(sitting.lab.scene_error.as_ref().unwrap().contains("among too many others"));
    assert!(sitting.world().kind_number("moon").is_some() && sitting.tick() > left_at);
    assert!(!sitting.lab.simulation.is_paused());
}

#[test]
fn a_first_scene_that_stops_is_paused_where_it_was() {
    let mut sitting = Sitting::of(Source::built_in("pile"), Scene::from_toml(CROWDED).unwrap());
    sitting.frames(20, FRAME);
    assert!(sitting.lab.refusal.as_ref().unwrap().to_string().contains("among too many others"));
    assert!(sitting.lab.simulation.is_paused() && sitting.bodies().len() > 1000);
}

#[test]
fn a_snapshot_opens_where_it_was_taken_and_restarts_there() {
    let mut sitting = Sitting::new();
    sitting.run_until(20);
    let (file, hash) = (tempfile::NamedTempFile::new().unwrap(), sitting.hash());
    fs::write(&file, block_on(sitting.lab.simulation.world_mut().snapshot()).unwrap()).unwrap();
    for chore in [Chore::Open(Source::File(file.path().into())), Chore::Restart] {
        sitting.run_until(30);
        sitting.lab.chores.push(chore);
        sitting.frames(1, FRAME);
        assert_eq!((sitting.tick(), sitting.hash()), (20, hash));
    }
}

#[test]
fn a_typed_setting_that_is_no_number_in_range_is_refused_by_name() {
    let mut sitting = Sitting::new();
    sitting.lab.panel.is_open = true;
    sitting.frames(2, FRAME);
    for text in ["nan", "99999"] {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, sitting.window));
        let input = egui::RawInput { screen_rect, ..Default::default() };
        let mut output = sitting.context.run_ui(input, |ui| sitting.lab.interact(ui));
        output.textures_delta.clear();
        let shows_it = |it: &&egui::epaint::ClippedShape| matches!(&it.shape, egui::Shape::Text(it) if it.galley.text() == "4800");
        let field = output.shapes.iter().find(shows_it).unwrap().shape.visual_bounding_rect();
        sitting.input(vec![Event::PointerMoved(field.center())]);
        for pressed in [true, false] {
            sitting.input(orbstorm_testing::click(field.center(), pressed, false));
        }
        sitting.frames(1, FRAME);
        sitting.input(vec![Event::Text(text.into())]);
        sitting.key(Key::Enter);
        sitting.frames(2, FRAME);
        let refusal = sitting.lab.refusal.take().unwrap().to_string();
        assert!(refusal.contains("Max speed") && refusal.contains(text), "{refusal}");
        assert_eq!(sitting.world().scene().solver.max_speed, 4800.0);
    }
}
