use std::collections::HashSet;

use egui::{Color32, FontId, Shape};
use orbstorm_shell::ui::{lettering, theme};

use crate::drop::sky::Sky;
use crate::drop::sky::catalogue::Star;

fn sky() -> &'static Sky {
    Sky::load()
}

fn degrees_between(a: &Star, b: &Star) -> f32 {
    let cosine: f32 = a.direction().iter().zip(b.direction()).map(|(a, b)| a * b).sum();
    cosine.min(1.0).acos().to_degrees()
}

#[test]
fn each_of_200_levels_has_a_star_of_its_own() {
    let star = |level| sky().star_of(level).map(|(of, star)| (&*of.name, &*star.name));
    let names: HashSet<_> = (1..=200).map(|level| star(level).unwrap().1).collect();
    assert_eq!(names.len(), 200);
    assert_eq!(star(1), Some(("Orion", "Betelgeuse")));
    assert_eq!(star(200), Some(("Canis Major", "Sirius")));
    assert_eq!([0, 201, u64::MAX].map(star), [None; 3]);
}

#[test]
fn stars_are_in_the_sky_and_seen_by_the_naked_eye_and_their_lines_are_short() {
    let mut lines = HashSet::new();
    for (_, star) in sky().stars() {
        assert!((0.0..360.0).contains(&star.ra) && star.dec.abs() <= 90.0, "{star:?}");
        assert!((-1.5..5.0).contains(&star.magnitude), "{star:?}");
        assert!((30..=90).contains(&star.line.len()) && star.line.ends_with('.'), "{star:?}");
        assert!(lines.insert(&star.line), "{star:?}");
    }
}

#[test]
fn figures_join_real_stars_and_leave_out_only_the_fifth_of_the_cross() {
    let mut left_out = Vec::new();
    for constellation in &sky().constellations {
        assert!((5..=9).contains(&constellation.stars.len()), "{}", constellation.name);
        for stroke in &constellation.figure {
            assert!(stroke.len() > 1, "{stroke:?}");
            for pair in stroke.windows(2) {
                let [a, b] = [0, 1].map(|end| sky().star_named(&pair[end]).expect(&pair[end]));
                assert!((0.5..30.0).contains(&degrees_between(a, b)), "{pair:?}");
            }
        }
        let joined = constellation.figure.concat();
        let names = constellation.stars.iter().map(|star| &star.name);
        left_out.extend(names.filter(|name| !joined.contains(name)));
    }
    assert_eq!(left_out, ["Ginan"]);
}

/// The widest gap is under the Big Dipper, for the map leaves out the legs of the Great Bear.
#[test]
fn each_constellation_is_near_the_last() {
    for pair in sky().constellations.windows(2) {
        let is_near = |a| pair[1].stars.iter().any(|b| degrees_between(a, b) < 35.0);
        assert!(pair[0].stars.iter().any(is_near), "{} and {}", pair[0].name, pair[1].name);
    }
}

#[test]
fn orion_stands_as_he_does_in_the_sky() {
    let place = |name| sky().constellations[0].project(sky().star_named(name).unwrap());
    let across = place("Rigel") - place("Betelgeuse");
    assert!(across.x > 0.0 && across.y > across.x, "Rigel is below and to the right: {across:?}");
    assert!((across.length().to_degrees() - 18.6).abs() < 0.1);
}

/// A plain plot of the coordinates would tear Pegasus at 0 hours, and smear the Little Bear.
#[test]
fn the_projection_keeps_distances_in_every_constellation() {
    for it in &sky().constellations {
        for pair in it.stars.windows(2) {
            let drawn = (it.project(&pair[0]) - it.project(&pair[1])).length().to_degrees();
            let stretch = drawn / degrees_between(&pair[0], &pair[1]);
            assert!((0.99..1.07).contains(&stretch), "{}: {stretch}", pair[0].name);
        }
    }
}

#[test]
fn the_story_spans_the_voyage_and_introduces_each_move_at_its_level() {
    let pages = &sky().pages;
    assert!(pages.is_sorted_by(|a, b| a.level < b.level));
    assert_eq!((pages[0].level, pages[pages.len() - 1].level), (1, 200));
    assert_eq!(pages.iter().map(|page| page.picture).collect::<HashSet<_>>().len(), pages.len());
    for page in pages {
        assert!((2..=4).contains(&page.text.matches('.').count()), "{}", page.title);
    }
    let moves = [(10, "Whirl"), (20, "Flare"), (30, "Tide"), (40, "Resonance"), (50, "Black Hole")];
    for (level, name) in moves {
        let page = sky().story_page_at(level).unwrap();
        assert!(page.unlocks.as_deref() == Some(name) && page.text.contains(name), "{page:?}");
    }
    assert_eq!(sky().story_page_at(11), None);
    assert_eq!(sky().story_page_by(19), sky().story_page_at(10));
}

#[test]
fn every_character_has_a_glyph_in_the_typeface_that_shows_it() {
    let (mut lettered, mut plain) = (String::new(), String::new());
    for (constellation, star) in sky().stars() {
        lettered.extend([&*constellation.name, &star.name]);
        plain.extend([&*constellation.meaning, &star.line]);
    }
    for page in &sky().pages {
        lettered.extend([&*page.title, page.unlocks.as_deref().unwrap_or_default()]);
        plain += &page.text;
    }
    let context = theme::context();
    let shapes_of = |character: char| -> Vec<Shape> {
        let mut output = context.run_ui(Default::default(), |ui| {
            let (at, align) = (egui::Pos2::ZERO, egui::Align2::LEFT_TOP);
            lettering::paint(ui.painter(), at, align, &character.to_string(), 12.0, Color32::WHITE);
        });
        output.textures_delta.clear();
        output.shapes.drain(..).map(|clipped| clipped.shape).collect()
    };
    let missing = shapes_of('ö');
    assert_eq!(missing, shapes_of('α'));
    for character in lettered.chars().collect::<HashSet<_>>() {
        assert_ne!(shapes_of(character), missing, "{character}");
    }
    assert!(context.fonts_mut(|fonts| fonts.has_glyphs(&FontId::proportional(14.0), &plain)));
}
