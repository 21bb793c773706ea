// Turns a list's length into the arguments of an indirect dispatch.
// import shared/work_list

override THREADS_PER_ITEM: u32;

@group(0) @binding(auto) var<storage, read_write> groups: vec3u;

@compute @workgroup_size(1)
fn count_groups() {
    let total = (work_count() * THREADS_PER_ITEM + WORKERS - 1u) / WORKERS;
    // A dispatch may be at most 65535 groups long on each axis.
    let rows = total / 65535u + 1u;
    groups = vec3u((total + rows - 1u) / rows, rows, 1u);
}
