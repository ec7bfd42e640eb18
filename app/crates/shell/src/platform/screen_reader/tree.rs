//! An outline as AccessKit's tree: the window, a dialog for the menu, and a node for each item.

use egui::accesskit::{self, Action, Affine, Live, Node, TreeId, TreeInfo, TreeUpdate};

use crate::ui::outline::{Item, Outline, Role};

pub fn tree(outline: &Outline, pixels_per_point: f32) -> TreeUpdate {
    let root = egui::accesskit_root_id();
    let mut nodes: Vec<_> =
        outline.items.iter().map(|item| (item.id.accesskit_id(), node(item))).collect();
    let mut children: Vec<_> = nodes.iter().map(|it| it.0).collect();
    if let Some(title) = &outline.title {
        // Each menu is another node, or a reader would not say its name as it opens.
        let (id, mut menu) = (root.with(title).accesskit_id(), Node::new(accesskit::Role::Dialog));
        menu.set_label(title.as_str());
        menu.set_description(outline.summary.as_str());
        menu.set_children(std::mem::replace(&mut children, vec![id]));
        nodes.push((id, menu));
    }
    let (root, mut window) = (root.accesskit_id(), Node::new(accesskit::Role::Window));
    window.set_label("Orbstorm");
    window.set_transform(Affine::scale(pixels_per_point.into()));
    window.set_children(children);
    nodes.push((root, window));
    let focus = outline.focus.map_or(root, |id| id.accesskit_id());
    TreeUpdate { nodes, tree: Some(TreeInfo::new(root)), tree_id: TreeId::ROOT, focus }
}

fn node(item: &Item) -> Node {
    let (role, actions): (_, &[Action]) = match item.role {
        Role::Text | Role::Status => (accesskit::Role::Label, &[]),
        Role::Button => (accesskit::Role::Button, &[Action::Focus, Action::Click]),
        Role::Switch(_) => (accesskit::Role::Switch, &[Action::Focus, Action::Click]),
        Role::Slider(_) => {
            (accesskit::Role::Slider, &[Action::Focus, Action::Increment, Action::Decrement])
        }
    };
    let mut node = Node::new(role);
    actions.iter().for_each(|&action| node.add_action(action));
    let egui::Rect { min, max } = item.rect;
    node.set_bounds(accesskit::Rect::new(min.x.into(), min.y.into(), max.x.into(), max.y.into()));
    if item.is_control() {
        node.set_label(item.name.as_str());
        node.set_description(item.detail.as_str());
    } else {
        node.set_value(item.name.as_str());
    }
    match item.role {
        Role::Status => node.set_live(Live::Polite),
        Role::Switch(is_on) => node.set_toggled(is_on.into()),
        Role::Slider([value, least, most]) => {
            node.set_numeric_value(value.into());
            node.set_min_numeric_value(least.into());
            node.set_max_numeric_value(most.into());
        }
        Role::Text | Role::Button => {}
    }
    node
}

#[cfg(test)]
mod tests {
    use egui::{Rect, pos2, vec2};

    use super::*;
    use crate::ui::menu::{Focus, Menu, Orders};
    use crate::ui::{outline, theme};

    #[test]
    fn a_reader_finds_each_control_and_works_it() {
        let (context, mut focus) = (theme::context(), Focus::default());
        let (mut volume, mut is_on, mut cap) = (0.5, false, 0);
        let mut frame = |events| {
            let mut output =
                context.run_ui(egui::RawInput { events, ..Default::default() }, |ui| {
                    let row = |top: f32| Rect::from_min_size(pos2(0.0, top), vec2(300.0, 50.0));
                    outline::open(ui.ctx(), "Settings", String::new());
                    let mut menu = Menu::begin(ui, &mut focus, &mut Orders::default(), false);
                    menu.slider(row(0.0), "Volume", &mut volume, 0.0..=1.0, 10.0);
                    menu.toggle(row(60.0), "Vibration", &mut is_on);
                    menu.choice(row(120.0), "Cap", ["None", "30"][cap], &mut cap, 2);
                    menu.end();
                });
            output.textures_delta.clear();
            tree(&outline::take(&context).spoken(), 1.0)
        };
        let find = |tree: &TreeUpdate, name: &str| {
            tree.nodes.iter().find(|it| it.1.label() == Some(name)).expect(name).clone()
        };
        let first = frame(Vec::new());
        assert_eq!(first.focus, find(&first, "Volume").0);
        assert_eq!(find(&first, "Settings").1.children().len(), 3);

        for (name, action) in [
            ("Volume", Action::Increment),
            ("Cap: None", Action::Click),
            ("Vibration", Action::Click),
            ("Volume", Action::Focus),
        ] {
            let (target_node, target_tree) = (find(&first, name).0, TreeId::ROOT);
            let request = accesskit::ActionRequest { action, target_tree, target_node, data: None };
            frame(vec![egui::Event::AccessKitActionRequest(request)]);
        }
        let last = frame(Vec::new());
        assert_eq!(find(&last, "Volume").1.numeric_value(), Some(60.0));
        assert_eq!(find(&last, "Vibration").1.toggled(), Some(true.into()));
        assert_eq!(find(&last, "Cap: 30").0, find(&first, "Cap: None").0);
        assert_eq!(last.focus, first.focus);
    }
}
