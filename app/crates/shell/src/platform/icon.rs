//! The picture in the window's title bar and in the task bar.

use winit::window::Icon;

pub fn window_icon() -> Option<Icon> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(orbstorm_assets::ICON_PNG));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().ok()?;
    let mut rgba = vec![0; reader.output_buffer_size()?];
    let frame = reader.next_frame(&mut rgba).ok()?;
    Icon::from_rgba(rgba, frame.width, frame.height).ok()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_embedded_picture_makes_an_icon() {
        assert!(super::window_icon().is_some());
    }
}
