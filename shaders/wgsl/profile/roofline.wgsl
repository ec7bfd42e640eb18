// The two things that no stage can beat: a plain copy, and a dispatch that does nothing.

import package::math::threads::thread_index;
import package::world::types::WORKGROUP;

@group(0) @binding(0) var<storage, read_write> copied: array<vec4u>;
@group(0) @binding(1) var<storage, read> original: array<vec4u>;

@compute @workgroup_size(WORKGROUP)
fn copy_words(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_index(id);
    copied[index] = original[index];
}

/// No thread passes the test. A buffer that it might write puts a barrier between dispatches, as in a tick.
@compute @workgroup_size(WORKGROUP)
fn do_nothing(@builtin(global_invocation_id) id: vec3u) {
    if id.z != 0u {
        copied[0] = original[0];
    }
}
