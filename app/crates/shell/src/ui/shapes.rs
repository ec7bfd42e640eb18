//! What egui's painter lacks: arcs, and meshes whose colour varies.

use std::f32::consts::TAU;

use egui::{Color32, Mesh, Painter, Pos2, Vec2};

/// The corners of an arc of so many sides. `from` and `length` are in turns, clockwise from the right.
pub fn arc(centre: Pos2, radius: f32, from: f32, length: f32, sides: u8) -> Vec<Pos2> {
    let turns = |side| from + length * f32::from(side) / f32::from(sides);
    (0..=sides).map(|side| centre + radius * Vec2::angled(TAU * turns(side))).collect()
}

/// A grid of so many cells. `vertex` is given two shares, each from 0 to 1.
pub fn sheet(painter: &Painter, cells: [u32; 2], vertex: impl Fn(f32, f32) -> (Pos2, Color32)) {
    let [rows, columns] = cells;
    let mut mesh = Mesh::default();
    for row in 0..=rows {
        for column in 0..=columns {
            let (at, color) = vertex(row as f32 / rows as f32, column as f32 / columns as f32);
            mesh.colored_vertex(at, color);
            if row > 0 && column > 0 {
                let here = row * (columns + 1) + column;
                let above = here - columns - 1;
                mesh.add_triangle(here, here - 1, above);
                mesh.add_triangle(above, here - 1, above - 1);
            }
        }
    }
    painter.add(mesh);
}
