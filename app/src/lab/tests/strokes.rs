//! The tools that are drawn with, and the checkpoint.

use orbstorm_engine::{Answer, BodyId, Link, LinkEnd, Target};

use super::*;

/// Nothing moves in it until a tool is used.
const STILL: &str = r#"
    format = 1
    tank = { width = 720, height = 720 }
    gravity = [0, 0]
    kinds = { mote.radius = 16, moon.radius = 34 }
    bodies = [{ kind = "mote", at = [200, 400] }, { kind = "moon", at = [500, 400] }]
"#;
const MOTE: [f64; 2] = [200.0, 400.0];
const MOON: [f64; 2] = [500.0, 400.0];
const SPACE: [f64; 2] = [200.0, 600.0];

impl Sitting {
    /// Paused at tick 1.
    fn still() -> Self {
        let mut sitting = Self::of(Source::built_in("pile"), Scene::from_toml(STILL).unwrap());
        sitting.run_until(1);
        sitting
    }

    fn choose(&mut self, name: &str) {
        self.lab.toolbox.chosen = TOOLS.iter().position(|tool| tool.name == name).unwrap();
    }

    /// Presses at the first place and drags through the others. It gives where that ends.
    fn drag(&mut self, tool: &str, path: &[[f64; 2]]) -> Pos2 {
        self.choose(tool);
        let path: Vec<_> = path.iter().map(|&[x, y]| self.on_screen(x, y)).collect();
        self.button(path[0], true);
        self.input(path.iter().copied().map(Event::PointerMoved).collect());
        path[path.len() - 1]
    }

    fn draw(&mut self, tool: &str, path: &[[f64; 2]]) {
        let end = self.drag(tool, path);
        self.button(end, false);
        self.frames(3, FRAME);
        assert!(self.lab.refusal.is_none(), "{tool}: {:?}", self.lab.refusal);
    }

    /// After one more tick, which takes up the commands that wait.
    fn links(&mut self) -> Vec<Link> {
        self.run_until(self.tick() + 1);
        let links = block_on(self.lab.simulation.world_mut().links()).unwrap();
        links.into_iter().map(|(_, link)| link).collect()
    }

    /// How many obstacles, chains, links and zones there are.
    fn scenery(&mut self) -> [usize; 4] {
        let (links, world) = (self.links().len(), self.world());
        [world.obstacles().count(), world.chains().count(), links, world.zones().count()]
    }

    fn build_one_of_each(&mut self) {
        self.draw("Wall", &[[100.0, 100.0], [300.0, 100.0]]);
        self.draw("Chain", &[[400.0, 200.0], [500.0, 100.0], [600.0, 200.0]]);
        self.draw("Rod", &[MOTE, MOON]);
        self.draw("Zone", &[[50.0, 50.0], [650.0, 650.0]]);
    }

    fn reading(&self) -> Option<Answer> {
        self.lab.strokes.all.last()?.gauge.answer.clone()
    }

    fn press_key(&mut self, key: Key) {
        self.key(key);
        self.frames(3, FRAME);
    }
}

#[test]
fn a_link_joins_two_bodies_or_a_body_and_a_point_whichever_way_it_is_drawn() {
    let mut sitting = Sitting::still();
    // The rod begins just beside the mote.
    sitting.draw("Rod", &[[180.0, 400.0], MOON]);
    sitting.draw("Rope", &[MOTE, SPACE]);
    sitting.draw("Spring", &[SPACE, MOON]);
    sitting.draw("Rod", &[SPACE, [400.0, 600.0]]);
    sitting.draw("Rod", &[MOTE]);
    let [rod, rope, spring] = sitting.links()[..] else { panic!("{:?}", sitting.links()) };
    let traits = [rod, rope, spring].map(|link| (link.body.0, link.rope, link.hertz > 0.0));
    assert_eq!(traits, [(0, false, false), (0, true, false), (1, false, true)]);
    assert_eq!(rod.to, LinkEnd::Body(BodyId(1)));
    for end in [rope.to, spring.to] {
        assert!(matches!(end, LinkEnd::Anchor(at) if at.distance(SPACE.into()) < 0.1), "{end:?}");
    }
}

#[test]
fn a_zone_counts_and_a_drain_removes() {
    let mut sitting = Sitting::still();
    sitting.draw("Zone", &[[650.0, 300.0], [100.0, 500.0]]);
    sitting.draw("Zone", &[[100.0, 100.0], [300.0, 200.0]]);
    sitting.draw("Drain", &[[100.0, 300.0], [300.0, 500.0]]);
    sitting.run_until(4);
    assert_eq!(sitting.bodies().len(), 1);
    let counts = ["zone 1", "zone 2", "drain 1"].map(|name| {
        let count = sitting.world().zone_count(sitting.world().zone_id(name).unwrap());
        (count.inside, count.removed)
    });
    assert_eq!(counts, [(1, 0), (0, 0), (0, 1)]);
}

#[test]
fn a_chain_follows_the_drag_and_closes_if_it_ends_where_it_began() {
    let mut sitting = Sitting::still();
    let path = [[100.0, 200.0], [200.0, 100.0], [300.0, 200.0], [105.0, 200.0]];
    sitting.draw("Chain", &path[..3]);
    sitting.draw("Chain", &path);
    let chains: Vec<_> = sitting.world().chains().map(|(_, chain)| chain).collect();
    assert_eq!(chains.iter().map(|chain| chain.closed).collect::<Vec<_>>(), [false, true]);
    let corners: Vec<_> = chains[0].points.iter().map(|at| at.round().to_array()).collect();
    assert_eq!(corners, path[..3]);
}

#[test]
fn a_stroke_that_leaves_the_window_makes_nothing() {
    let mut sitting = Sitting::still();
    let end = sitting.drag("Wall", &[MOTE, SPACE]);
    sitting.input(vec![Event::PointerGone]);
    sitting.button(end, false);
    sitting.frames(3, FRAME);
    assert_eq!(sitting.scenery(), [0; 4]);
}

#[test]
fn a_driven_wall_follows_the_pointer_lifts_a_body_and_shows_its_weight() {
    let mut sitting = Sitting::still();
    sitting.draw("Wall", &[[400.0, 355.0], [600.0, 355.0]]);
    sitting.lab.simulation.give(Action::Gravity(DVec2::new(0.0, -2000.0)));
    sitting.draw("Drive", &[[450.0, 355.0], [450.0, 405.0]]);
    sitting.run_until(150);
    sitting.frames(3, FRAME);
    let wall = *sitting.world().obstacles().next().unwrap().1;
    assert!(wall.from.distance(DVec2::new(400.0, 405.0)) < 0.2, "{wall:?}");
    assert!((sitting.bodies()[1].at.y - 405.0 - wall.radius - 34.0).abs() < 1.0);
    let Some(Answer::Load(load)) = sitting.reading() else { panic!("no load is on show") };
    let weight = 2000.0 * sitting.world().scene().kinds["moon"].mass();
    assert!((-load.y / weight - 1.0).abs() < 0.05, "{load} against {weight}");
}

#[test]
fn a_flick_moves_one_body_along_the_drag_whatever_its_mass() {
    let mut sitting = Sitting::still();
    let velocities = [MOTE, MOON].map(|[x, y]| {
        sitting.draw("Flick", &[[x, y], [x, y + 50.0]]);
        sitting.run_until(sitting.tick() + 1);
        let bodies = sitting.bodies();
        [0, 1].map(|index| ((bodies[index].velocity / 10.0).round() * 10.0).to_array())
    });
    assert_eq!(velocities, [[[0.0, 300.0], [0.0; 2]], [[0.0, 300.0]; 2]]);
}

#[test]
fn a_ray_shows_the_first_thing_in_its_way_until_another_tool_is_chosen() {
    let mut sitting = Sitting::still();
    sitting.draw("Cast", &[[700.0, 400.0], [100.0, 400.0]]);
    let Some(Answer::Cast(Some(hit))) = sitting.reading() else { panic!("no hit is on show") };
    assert_eq!((hit.target, hit.distance.round()), (Target::Body(BodyId(1)), 166.0));
    sitting.choose("Drop");
    sitting.frames(1, FRAME);
    assert_eq!(sitting.reading(), None);
}

#[test]
fn erasing_takes_one_thing_at_a_time_and_the_zone_under_them_last() {
    let mut sitting = Sitting::still();
    sitting.build_one_of_each();
    assert_eq!(sitting.scenery(), [1; 4]);
    let left = [[200.0, 100.0], [450.0, 150.0], MOON, MOTE].map(|place| {
        sitting.draw("Erase", &[place]);
        sitting.scenery()
    });
    assert_eq!(left, [[0, 1, 1, 1], [0, 0, 1, 1], [0, 0, 0, 1], [0; 4]]);
}

#[test]
fn what_was_built_outlasts_new_settings_and_a_snapshot_and_can_still_be_erased() {
    let mut sitting = Sitting::still();
    sitting.build_one_of_each();
    sitting.lab.panel.solver.substeps = 3;
    sitting.frames(1, FRAME);
    assert_eq!((sitting.scenery(), sitting.world().substeps()), ([1; 4], 3));

    let snapshot = block_on(sitting.lab.simulation.world_mut().snapshot()).unwrap();
    let beginning = Beginning::Snapshot(snapshot.into());
    sitting.lab = block_on(Lab::new(&GPU, Source::built_in("pile"), beginning)).unwrap();
    sitting.frames(2, FRAME);
    assert_eq!(sitting.scenery(), [1; 4]);
    sitting.draw("Erase", &[MOTE]);
    assert_eq!(sitting.scenery(), [1, 1, 0, 1]);
}

#[test]
fn a_rewind_undoes_what_came_after_the_checkpoint_and_keeps_a_pause() {
    let mut sitting = Sitting::still();
    sitting.draw("Rod", &[MOTE, MOON]);
    sitting.run_until(5);
    sitting.press_key(Key::C);
    let before = sitting.hash();
    sitting.draw("Erase", &[MOTE]);
    sitting.draw("Flick", &[MOTE, SPACE]);
    sitting.run_until(20);
    sitting.press_key(Key::Z);
    assert_eq!((sitting.tick(), sitting.hash()), (5, before));
    sitting.draw("Erase", &[MOTE]);
    assert_eq!(sitting.links(), []);
}

#[test]
fn a_rewind_does_not_bring_back_a_force_that_was_in_hand() {
    let mut sitting = Sitting::still();
    let end = sitting.drag("Well", &[SPACE]);
    sitting.press_key(Key::C);
    assert_eq!(sitting.world().forces().count(), 1);
    sitting.button(end, false);
    sitting.press_key(Key::Z);
    assert_eq!(sitting.world().forces().count(), 0);
}

#[test]
fn new_settings_drop_the_checkpoint_and_the_inspector_goes_on() {
    let mut sitting = Sitting::still();
    sitting.press_key(Key::C);
    sitting.draw("Inspect", &[MOTE]);
    assert!(sitting.lab.saved.is_some());
    sitting.lab.panel.solver.substeps = 3;
    sitting.lab.simulation.give(Action::Gravity(DVec2::NEG_Y * 1000.0));
    sitting.frames(1, FRAME);
    sitting.run_until(10);
    sitting.frames(3, FRAME);
    assert!(sitting.lab.saved.is_none());
    assert_eq!(Some(sitting.bodies()[0]), sitting.lab.inspector.body);
}
