//! The picture in the window's title bar and in the task bar.

use winit::window::Icon;

pub fn window_icon() -> Option<Icon> {
    let picture = image::load_from_memory(orbstorm_assets::ICON_PNG).ok()?.into_rgba8();
    let (width, height) = picture.dimensions();
    Icon::from_rgba(picture.into_raw(), width, height).ok()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_embedded_picture_makes_an_icon() {
        assert!(super::window_icon().is_some());
    }
}
