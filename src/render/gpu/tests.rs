use naga::TypeInner;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use wgpu::util::DeviceExt;

use super::lookups::Lookups;
use super::{adapter, shaders};
use crate::fixed;
use crate::records;

fn parse(source: &str) -> naga::Module {
    naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)))
}

pub fn module() -> naga::Module {
    parse(&shaders::whole_source(Lookups::Sampled))
}

#[test]
fn every_shader_is_valid_with_no_optional_capability() {
    let sources = [Lookups::Sampled, Lookups::Stored]
        .map(|lookups| {
            [
                shaders::flat_source(lookups),
                shaders::whole_source(lookups),
            ]
        })
        .concat();
    for file in std::fs::read_dir("shaders").unwrap() {
        let path = file.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap();
        assert!(
            sources.iter().any(|source| source.contains(&text)),
            "{path:?} is not compiled"
        );
    }
    for source in sources {
        Validator::new(ValidationFlags::all(), Capabilities::empty())
            .validate(&parse(&source))
            .unwrap();
    }
}

#[test]
fn rust_and_wgsl_structs_have_one_layout() {
    let module = module();
    for &(name, size, fields) in records::LAYOUTS {
        let (_, found) = module
            .types
            .iter()
            .find(|(_, found)| found.name.as_deref() == Some(name))
            .unwrap();
        let TypeInner::Struct { members, span } = &found.inner else {
            panic!("{name} is not a struct")
        };
        let type_name = |member: &naga::StructMember| match module.types[member.ty].inner {
            TypeInner::Scalar(naga::Scalar::U32) => "u32",
            TypeInner::Scalar(naga::Scalar::I32) => "i32",
            TypeInner::Vector {
                size: naga::VectorSize::Bi,
                scalar: naga::Scalar::U32,
            } => "[u32; 2]",
            TypeInner::Vector {
                size: naga::VectorSize::Bi,
                scalar: naga::Scalar::I32,
            } => "[i32; 2]",
            _ => "another type",
        };
        let members: Vec<_> = members
            .iter()
            .map(|member| {
                (
                    member.name.as_deref().unwrap(),
                    member.offset as usize,
                    type_name(member),
                )
            })
            .collect();
        assert_eq!((name, *span as usize, &members[..]), (name, size, fields));
        assert_eq!(size % 16, 0, "{name} must fill whole texels");
    }
}

/// Frames seldom reach the corners of these functions, where drivers are likeliest to differ.
#[test]
fn wide_arithmetic_is_exact_on_the_adapter() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut number = || match random.u8(..4) {
        0 => random.u32(..) >> random.u32(..32),
        1 => (1u32 << random.u32(..32)).wrapping_add_signed(random.i32(-2..=2)),
        2 => u32::MAX << random.u32(..32),
        _ => random.u32(..),
    };
    let cases: Vec<[u32; 4]> = (0..1 << 18)
        .map(|_| {
            [
                number(),
                number(),
                number().clamp(1, 1 << 31),
                number() >> 1,
            ]
        })
        .collect();
    let source = include_str!("../../../shaders/fixed.wgsl").to_owned()
        + "@group(0) @binding(0) var<storage, read_write> cases: array<vec4u>;
           @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
               let c = cases[id.x];
               let first = reaches_x_first(i32(c.x), i32(c.y), c.zw);
               cases[id.x] = vec4u(mul_div(c.x, c.y, c.z), u32(first), square_root(c.x), u32(signed_mul_div(vec2i(i32(c.w) - 0x40000000), c.y, c.z).x));
           }";

    let (device, queue) = adapter::shared_device().unwrap();
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(source.into()),
    });
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module,
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let buffer = |usage| {
        device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents: bytemuck::cast_slice(&cases),
            usage,
        })
    };
    let storage = buffer(wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC);
    let readable = buffer(wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
    let entries = &[wgpu::BindGroupEntry {
        binding: 0,
        resource: storage.as_entire_binding(),
    }];
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries,
    });
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &group, &[]);
    pass.dispatch_workgroups(cases.len() as u32 / 64, 1, 1);
    drop(pass);
    encoder.copy_buffer_to_buffer(&storage, 0, &readable, 0, None);
    queue.submit([encoder.finish()]);
    let (sender, receiver) = std::sync::mpsc::channel();
    readable.map_async(wgpu::MapMode::Read, .., move |outcome| {
        sender.send(outcome).unwrap()
    });
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    receiver.recv().unwrap().unwrap();

    let found: Vec<[u32; 4]> =
        bytemuck::pod_collect_to_vec(&readable.get_mapped_range(..).unwrap()[..]);
    for (&[a, b, c, d], found) in cases.iter().zip(found) {
        let first = fixed::reaches_x_first(a as i32, b as i32, [c, d]);
        let signed = fixed::signed_mul_div(d as i32 - 0x4000_0000, b, c);
        assert_eq!(
            found,
            [
                fixed::mul_div(a, b, c),
                first.into(),
                a.isqrt(),
                signed as u32
            ],
            "{:?}",
            [a, b, c, d]
        );
    }
}
