// Lists that one pass fills and a later pass works through. See src/render/work_list.rs.

struct GrowingList {
    count: atomic<u32>,
    items: array<u32>,
}

struct FinishedList {
    count: u32,
    items: array<u32>,
}

@group(0) @binding(auto) var<storage> work: FinishedList;

struct Worker {
    @builtin(global_invocation_id) id: vec3u,
    @builtin(num_workgroups) groups: vec3u,
}

// Kernels that work through a list have groups of this many threads.
const WORKERS: u32 = 64u;

fn worker_index(worker: Worker) -> u32 {
    return worker.id.y * worker.groups.x * WORKERS + worker.id.x;
}

// A list counts the items that it had no room for, too.
fn work_count() -> u32 {
    return min(work.count, arrayLength(&work.items));
}
