// Finds where the camera sees a point in space.
//
// Without spin a table has the answer. With spin, the table's angle is stretched to fit the Kerr shadow, a real ray is
// fired, and the table turns its miss into a correction, which Broyden's method sharpens from one ray to the next.
// import shared/ray

struct Aim {
    // Table coordinates for a unit of sweep and of log radius, and the log radius of its first row.
    scale: vec2f,
    first_log_radius: f32,
    // The shadow's angular radius without spin.
    critical_angle: f32,
    // A falling ray that passes this 1/r never turns back.
    photon_u: f32,
}

@group(0) @binding(auto) var<uniform> aim: Aim;
// The angles at the four corners of each cell of src/physics/aim.rs's table.
@group(0) @binding(auto) var aim_table: texture_2d<f32>;
// The shadow's angular radius at the start and the end of each arc of bearings.
@group(0) @binding(auto) var shadow_outline: texture_2d<f32>;

const MOST_SHOTS: u32 = 14u;
const TOLERANCE_PIXELS: f32 = 0.4;

// The angle from the hole at which a point is seen without spin, and its slopes by sweep and by log radius.
fn aim_at(sweep: f32, u: f32) -> vec3f {
    let place = max(vec2f(sweep, -log(max(u, 1e-12)) - aim.first_log_radius) * aim.scale, vec2f());
    let cell = min(vec2u(place), textureDimensions(aim_table) - 1u);
    let within = saturate(place - vec2f(cell));
    let corners = textureLoad(aim_table, cell, 0);
    let rows = mix(corners.xz, corners.yw, within.x);
    let slopes = vec2f(mix(corners.y - corners.x, corners.w - corners.z, within.y), rows.y - rows.x);
    return vec3f(mix(rows.x, rows.y, within.y), slopes * aim.scale);
}

// The camera's direction (right, up, forward) for an angle without spin, at a bearing from its right.
fn stretched_direction(angle: f32, bearing: f32) -> vec3f {
    let arcs = f32(textureDimensions(shadow_outline).x);
    let place = min(fract(bearing / TAU) * arcs, arcs - 1e-3);
    let ends = textureLoad(shadow_outline, vec2u(u32(place), 0u), 0);
    let nearness = min(angle, aim.critical_angle) / max(angle, aim.critical_angle);
    let stretched = angle + nearness * (mix(ends.x, ends.y, fract(place)) - aim.critical_angle);
    // Some adapters' sines have no relative precision near 0.
    let sine = select(sin(stretched), stretched * (1.0 - square(stretched) / 6.0), stretched < 0.1);
    return vec3f(sine * vec2f(cos(bearing), sin(bearing)), cos(stretched));
}

// A ray, stopped where it passes closest to a goal.
struct Shot {
    photon: Photon,
    ray: Ray,
    swept: f32,
    // The goal's direction, turned back by the ray's frame dragging.
    heading: vec3f,
    // 1/r at its last three crossings of the disk's plane, or 0.
    crossings: vec3f,
}

fn fire(direction: vec3f, heading: vec3f, goal_u: f32, expected_sweep: f32) -> Shot {
    let launched = launch(direction);
    var shot = Shot(launched.photon, ray_at_camera(launched.photon, launched.state), 0.0, heading, vec3f());
    for (var steps = 0u; steps < 60u; steps += 1u) {
        let start = shot.ray.state;
        let longest = mino_step(shot.photon, start, lens.step);
        // Near the goal, take the time to the closest approach, measuring radii by their ratio.
        let per_u = 2.0 / (abs(start.place.w) + goal_u);
        let gap = vec4f(shot.heading - start.place.xyz, (goal_u - start.place.w) * per_u);
        let pace = vec4f(start.velocity.xyz + shot.ray.rates.x * vec3f(-start.place.y, start.place.x, 0.0), start.velocity.w * per_u);
        let is_near = shot.swept > expected_sweep - 0.9 || (start.place.w < goal_u && start.velocity.w < 0.0);
        let h = select(longest, clamp(dot(gap, pace) / dot(pace, pace), -longest, longest), is_near);

        let end = nystrom(shot.photon, start, h);
        shot.ray = advance(shot.photon, shot.ray, end, h);
        shot.swept += h * length(start.velocity.xyz);
        shot.heading = vec3f(turned(heading.xy, vec2f(cos(shot.ray.gained.x), -sin(shot.ray.gained.x))), heading.z);
        if start.place.z * end.place.z < 0.0 {
            let u = mix(start.place.w, end.place.w, start.place.z / (start.place.z - end.place.z));
            shot.crossings = select(vec3f(u, shot.crossings.xy), vec3f(shot.crossings.yz, 0.0), h < 0.0);
        }
        let is_lost = shot.ray.captured || (end.place.w > max(aim.photon_u, 1.1 * goal_u) && end.velocity.w > 0.0 && !is_near);
        if is_lost || (is_near && abs(h) < 0.999 * longest && h * h * dot(pace, pace) < 0.01) {
            break;
        }
    }
    return shot;
}

struct Image {
    found: bool,
    // From the camera: (right, up, forward).
    direction: vec3f,
    // The solid angle of a small ball at the point, over its size seen across flat space from the camera's distance.
    gain: f32,
    shot: Shot,
}

// The primary image's ray sweeps less than half a turn around the hole, and the secondary's goes the other way round.
fn find_image(goal: vec3f, secondary: bool) -> Image {
    let goal_u = inverseSqrt(dot(goal, goal));
    let heading = goal * goal_u;
    let parity = select(1.0, -1.0, secondary);
    let side = vec2f(heading.y, heading.z * lens.sin_inclination - heading.x * lens.cos_inclination);
    let separation = atan2(length(side), heading.x * lens.sin_inclination + heading.z * lens.cos_inclination);
    var sweep = select(separation, TAU - separation, secondary);
    var wanted = aim_at(sweep, goal_u);

    // The unknowns are the bearing and a height above the shadow's edge. For the secondary image that is
    // logarithmic, since its sweep grows as the logarithm of its nearness to the edge.
    let softness = select(wanted.x + aim.critical_angle, 0.25 * abs(wanted.x - aim.critical_angle), secondary) + 1e-12;
    var guess = vec2f(asinh((wanted.x - aim.critical_angle) / softness), TAU * turns_of(parity * side));
    var angle = max(wanted.x, 1e-12);
    var response = mat2x2f(1.0, 0.0, 0.0, 1.0);
    var moved = vec2f();
    var last_miss = vec2f();
    var image: Image;
    image.direction = stretched_direction(angle, guess.y);

    for (var shots = 1u; ; shots += 1u) {
        image.shot = fire(image.direction, heading, goal_u, sweep);
        let n = normalize(image.shot.ray.state.place.xyz);
        let along = normalize(image.shot.ray.state.velocity.xyz + 1e-18);
        let astray = dot(cross(n, along), image.shot.heading);
        let in_plane = image.shot.swept + atan2(dot(along, image.shot.heading), dot(n, image.shot.heading));
        sweep = select(in_plane, length(vec2f(in_plane, astray)), in_plane < 1.0);
        wanted = aim_at(sweep, goal_u);
        let reached = aim_at(image.shot.swept, image.shot.ray.state.place.w).x;
        let heights = asinh((vec2f(wanted.x, reached) - aim.critical_angle) / softness);
        // Turning the bearing moves the ray's end by the sine of its sweep. With spin that never quite vanishes.
        let leverage = select(max(parity * sin(in_plane), 0.2), in_plane, in_plane < 0.2);
        let miss = vec2f(heights.x - heights.y, atan2(parity * astray, leverage));

        let expected = response * (last_miss - miss);
        let agreement = dot(moved, expected);
        if abs(agreement) > 0.05 * dot(moved, moved) {
            let row = (moved * response) / agreement;
            response += mat2x2f((moved - expected) * row.x, (moved - expected) * row.y);
        }
        last_miss = miss;
        moved = response * miss;
        moved /= max(1.0, length(moved / vec2f(1.5, 0.7)));
        guess += moved;
        angle = clamp(aim.critical_angle + softness * sinh(guess.x), 0.25 * angle, PI);

        let corrected = stretched_direction(angle, guess.y);
        let pixels = distance(corrected, image.direction) / length(lens.pixel_right);
        image.direction = corrected;
        image.found = pixels < TOLERANCE_PIXELS && abs(miss.x) + abs(astray) < 0.1;
        if image.found || shots >= MOST_SHOTS {
            break;
        }
    }
    image.found &= !image.shot.ray.captured;
    // A ball of finite size caps the brightening on the axis behind the hole.
    let around = length(image.direction.xy) / length(vec2f(sin(sweep), select(1e-12, 0.06, sweep > 1.0)));
    image.gain = around * length(wanted.yz) * square(goal_u / lens.camera_u);
    return image;
}
