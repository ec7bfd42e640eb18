use crate::*;

#[test]
fn a_fitted_tank_is_whole_and_nearly_fills_the_picture() {
    for (width, height) in [(720.0, 1100.0), (250_000.0, 9000.0)] {
        for size in [UVec2::new(1280, 800), UVec2::new(390, 844)] {
            let camera = Camera::fit(&Tank::new(width, height), size);
            let top_left = camera.to_screen(DVec2::new(0.0, height)) / size.as_dvec2();
            let bottom_right = camera.to_screen(DVec2::new(width, 0.0)) / size.as_dvec2();
            assert!(top_left.min_element() > 0.0 && bottom_right.max_element() < 1.0);
            assert!((bottom_right - top_left).max_element() > 0.9);
        }
    }
}

#[test]
fn what_is_under_the_pointer_follows_a_pan_and_stays_through_a_zoom() {
    let mut camera = close_up();
    let (pointer, drag) = (DVec2::new(10.0, 70.0), DVec2::new(5.0, -30.0));
    let held = camera.to_world(pointer);
    assert_eq!(held, DVec2::new(462.0, 478.0));
    camera.pan(drag);
    for factor in [3.0, 1e30, 0.0] {
        camera.zoom_about(pointer + drag, factor);
        assert!(camera.to_screen(held).distance(pointer + drag) < 1e-6, "{factor}");
    }
}
