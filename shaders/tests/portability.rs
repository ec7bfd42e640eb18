//! Every shader reaches every backend, keeps to a phone's limits, and agrees with its Rust mirror.

use std::collections::BTreeMap;
use std::mem::offset_of;

use naga::back::{glsl, hlsl, msl, spv};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{AddressSpace, Module, ShaderStage, TypeInner};
use orbstorm_shaders::{ALL, Shader, layout};

fn parse(shader: &Shader) -> (Module, ModuleInfo) {
    let module = naga::front::wgsl::parse_str(shader.source).unwrap();
    let info =
        Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module).unwrap();
    (module, info)
}

#[test]
fn every_shader_translates_to_spir_v_msl_hlsl_and_glsl_es() {
    for shader in ALL {
        let (module, info) = parse(shader);
        for entry in &module.entry_points {
            let name = format!("{}: {}", shader.name, entry.name);
            let chosen = Some((entry.stage, entry.name.as_str()));
            let (module, info) = naga::back::pipeline_constants::process_overrides(
                &module,
                &info,
                chosen,
                &Default::default(),
            )
            .expect(&name);

            assert!(
                !spv::write_vec(&module, &info, &spv::Options::default(), None)
                    .expect(&name)
                    .is_empty()
            );

            let metal = msl::Options { lang_version: (2, 0), ..Default::default() };
            let (_, translated) =
                msl::write_string(&module, &info, &metal, &Default::default()).expect(&name);
            assert!(translated.entry_point_names.iter().all(Result::is_ok), "{name}");

            let mut text = String::new();
            let written = hlsl::Writer::new(&mut text, &Default::default(), &Default::default())
                .write(&module, &info, None);
            assert!(written.expect(&name).entry_point_names.iter().all(Result::is_ok), "{name}");

            let es = glsl::Options { version: glsl::Version::new_gles(310), ..Default::default() };
            let pipeline = glsl::PipelineOptions {
                shader_stage: entry.stage,
                entry_point: entry.name.clone(),
                multiview: None,
            };
            glsl::Writer::new(&mut text, &module, &info, &es, &pipeline, Default::default())
                .and_then(|mut writer| writer.write())
                .expect(&name);
        }
    }
}

#[test]
fn every_entry_point_keeps_to_a_phones_limits() {
    for shader in ALL {
        let (module, info) = parse(shader);
        for (index, entry) in module.entry_points.iter().enumerate() {
            let used = || {
                module
                    .global_variables
                    .iter()
                    .filter(|&(handle, _)| !info.get_entry_point(index)[handle].is_empty())
            };
            let storage = used()
                .filter(|(_, global)| matches!(global.space, AddressSpace::Storage { .. }))
                .count();
            let most = if entry.stage == ShaderStage::Vertex { 0 } else { 8 };
            assert!(storage <= most, "{} binds {storage} storage buffers", entry.name);
            assert!(entry.workgroup_size.iter().product::<u32>() <= 128, "{}", entry.name);
        }
        // Some Mali drivers get these wrong.
        let mut shared = shader.source.lines().filter(|line| line.contains("var<workgroup>"));
        assert!(shared.all(|line| !line.contains("atomic")), "{}", shader.name);
    }
}

/// The generated mirrors also assert each of their offsets at compile time.
#[test]
fn rust_and_wgsl_layouts_agree() {
    let mut reflected = BTreeMap::new();
    for shader in ALL {
        for (_, ty) in parse(shader).0.types.iter() {
            if let (Some(name), TypeInner::Struct { members, span }) = (&ty.name, &ty.inner) {
                let offsets = members
                    .iter()
                    .map(|member| (member.name.clone().unwrap(), member.offset as usize));
                reflected
                    .entry(name.clone())
                    .or_insert_with(Vec::new)
                    .push((*span as usize, offsets.collect::<Vec<_>>()));
            }
        }
    }
    macro_rules! agree {
        ($($name:ident { $($field:ident)* })*) => {$(
            let offsets = vec![$((stringify!($field).to_owned(), offset_of!(layout::$name, $field))),*];
            assert!(reflected[stringify!($name)].contains(&(size_of::<layout::$name>(), offsets)), stringify!($name));
        )*};
    }
    agree! {
        Body { position velocity spin id tag remainder cache moved turning radius rest left }
        Spawn { position velocity spin id kind }
        Kind { radius traits becomes wait damping rolling_resistance turning drawn_radius rim lightness mass merge_speed on_touch }
        Field { selection centre strength shape radius }
        Verb { selection vector speed action first_spared }
        SimState { count live asleep admitted halted slots pool_used reorders disorder has_reordered first_waiting centroids }
        Merge { position ids kind }
        Question { selection at cells topic size answer }
    }
    // These are two views of one buffer each.
    assert_eq!(size_of::<layout::GridTotals>(), size_of::<layout::GridSummary>());
    assert_eq!(offset_of!(layout::GridTotals, regions), offset_of!(layout::GridSummary, regions));
    assert_eq!(offset_of!(layout::Population, live), offset_of!(layout::SimState, live));
    assert_eq!(offset_of!(layout::Population, asleep), offset_of!(layout::SimState, asleep));
}

/// `world/pairs.wgsl` lists the fields by hand, and a field out of place would still compile.
#[test]
fn bodies_are_stored_in_the_order_of_their_fields() {
    let stores = [
        ("Body", "fn store_body(", "REST_AND_LEFT", "rest"),
        ("SolverBody", "fn store_solver_body(", "TWIN_AND_REST", "twin"),
    ];
    for (name, store, pair, its_first) in stores {
        let uses_both = |it: &&&Shader| it.source.contains(store) && it.source.contains(pair);
        let shader = ALL.iter().find(uses_both).expect(name);
        let (module, _) = parse(shader);
        let (_, ty) = module.types.iter().find(|it| it.1.name.as_deref() == Some(name)).unwrap();
        let TypeInner::Struct { members, .. } = &ty.inner else { panic!("{name} is no struct") };
        let declared: Vec<_> = members.iter().map(|it| it.name.as_deref().unwrap()).collect();

        let function = shader.source.split_once(store).unwrap().1.split('}').next().unwrap();
        let fields = function.split("body.").skip(1);
        let mut stored: Vec<_> = fields.filter_map(|it| it.split([',', ')', '[']).next()).collect();
        stored.dedup();
        assert_eq!(stored, declared, "{name}");

        let first = &members[declared.iter().position(|&it| it == its_first).unwrap()];
        let constant = format!("const {pair} = {}u;", first.offset / 8);
        assert!(first.offset % 8 == 0 && shader.source.contains(&constant), "{constant}");
    }
}
