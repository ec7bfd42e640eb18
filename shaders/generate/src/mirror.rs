//! Writes a `Pod` struct for each WGSL struct that lies in a buffer.
//!
//! Each comes with compile-time checks of its size and offsets against what naga reflects.

use std::collections::BTreeMap;

use naga::{AddressSpace, ArraySize, Expression, Handle, Literal, Module, Scalar, Type, TypeInner};

#[derive(Default)]
pub struct Mirror {
    items: BTreeMap<String, String>,
}

impl Mirror {
    /// Mirrors the constants that have a concrete type.
    pub fn add_constants(&mut self, module: &Module) {
        for (_, constant) in module.constants.iter() {
            let (ty, value) = match module.global_expressions[constant.init] {
                Expression::Literal(Literal::U32(value)) => ("u32", value.to_string()),
                Expression::Literal(Literal::I32(value)) => ("i32", value.to_string()),
                Expression::Literal(Literal::F32(value)) => ("f32", format!("{value:?}")),
                _ => continue,
            };
            if let Some(name) = &constant.name {
                self.items.insert(name.clone(), format!("pub const {name}: {ty} = {value};\n"));
            }
        }
    }

    pub fn add_buffer_structs(&mut self, module: &Module) -> Result<(), String> {
        for (_, global) in module.global_variables.iter() {
            if matches!(global.space, AddressSpace::Uniform | AddressSpace::Storage { .. }) {
                self.rust_type(module, global.ty)?;
            }
        }
        Ok(())
    }

    pub fn finish(self) -> String {
        self.items.into_values().collect()
    }

    fn rust_type(&mut self, module: &Module, ty: Handle<Type>) -> Result<String, String> {
        Ok(match &module.types[ty].inner {
            TypeInner::Scalar(scalar) | TypeInner::Atomic(scalar) => scalar_name(*scalar)?.into(),
            TypeInner::Vector { size, scalar } => {
                format!("[{}; {}]", scalar_name(*scalar)?, *size as u8)
            }
            TypeInner::Array { base, size, .. } => {
                // A struct that ends in an array of no fixed length counts one element of it.
                let length = if let ArraySize::Constant(length) = size { length.get() } else { 1 };
                format!("[{}; {length}]", self.rust_type(module, *base)?)
            }
            TypeInner::Struct { members, span } => {
                let name = module.types[ty].name.clone().unwrap_or_default();
                let item = self.rust_struct(module, &name, members, *span)?;
                if *self.items.entry(name.clone()).or_insert_with(|| item.clone()) != item {
                    return Err(format!("two different structs are named {name}"));
                }
                name
            }
            other => return Err(format!("a buffer holds {other:?}, which has no mirror")),
        })
    }

    fn rust_struct(
        &mut self,
        module: &Module,
        name: &str,
        members: &[naga::StructMember],
        size: u32,
    ) -> Result<String, String> {
        let padding = |from: u32, to: u32| match to - from {
            0 => String::new(),
            bytes => format!("    pub _pad{from}: [u32; {}],\n", bytes / 4),
        };
        let mut fields = String::new();
        let mut checks = format!("    assert!(size_of::<{name}>() == {size});\n");
        let mut end = 0;
        for member in members {
            let (field, offset) = (member.name.as_deref().unwrap_or_default(), member.offset);
            fields += &padding(end, offset);
            fields += &format!("    pub {field}: {},\n", self.rust_type(module, member.ty)?);
            checks +=
                &format!("    assert!(core::mem::offset_of!({name}, {field}) == {offset});\n");
            end = offset + module.types[member.ty].inner.size(module.to_ctx());
        }
        fields += &padding(end, size);
        Ok(format!(
            "#[repr(C)]\n#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]\n\
             pub struct {name} {{\n{fields}}}\n\
             impl Default for {name} {{ fn default() -> Self {{ bytemuck::Zeroable::zeroed() }} }}\n\
             const _: () = {{\n{checks}}};\n"
        ))
    }
}

fn scalar_name(scalar: Scalar) -> Result<&'static str, String> {
    match scalar {
        Scalar::I32 => Ok("i32"),
        Scalar::U32 => Ok("u32"),
        Scalar::F32 => Ok("f32"),
        other => Err(format!("a buffer holds {other:?}, which has no mirror")),
    }
}
