// Finds where the camera sees a point in space.
//
// Without spin a table has the answer. With spin, the table's angle is stretched to fit the Kerr shadow, a real ray is
// fired, and the table turns its miss into a correction, which Broyden's method sharpens from one ray to the next.
// import shared/leap
// import shared/outline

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

const MOST_SHOTS: u32 = 12u;
const TOLERANCE_PIXELS: f32 = 0.9;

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

// By how much spin stretches an angle from the hole, at a bearing from the camera's right. It is exact on the shadow's edge.
fn stretch_at(angle: f32, bearing: f32) -> f32 {
    let nearness = aim.critical_angle / max(angle, aim.critical_angle + 1e-20);
    return 1.0 + square(nearness) * nearness * (outline_at(bearing) / (aim.critical_angle + 1e-20) - 1.0);
}

// The camera's direction (right, up, forward) for an angle without spin.
fn stretched_direction(angle: f32, bearing: f32) -> vec3f {
    let stretched = angle * stretch_at(angle, bearing);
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

// 1/r where a step passes through the disk's plane, by cubic Hermite curves.
fn u_at_plane(start: State, end: State, h: f32) -> f32 {
    let rise = end.place.zw - start.place.zw;
    let slope = h * start.velocity.zw;
    let cubic = slope + h * end.velocity.zw - 2.0 * rise;
    let quadratic = rise - slope - cubic;
    let s = saturate(-start.place.z / rise.x);
    let values = start.place.zw + s * (slope + s * (quadratic + s * cubic));
    let slopes = slope + s * (2.0 * quadratic + 3.0 * s * cubic);
    return values.y - values.x * slopes.y / slopes.x;
}

// The shot once its ray has become `ray`, Mino time `h` later.
fn shot_after(shot: Shot, ray: Ray, h: f32) -> Shot {
    let start = shot.ray.state;
    var crossings = shot.crossings;
    if start.place.z * ray.state.place.z < 0.0 {
        crossings = select(vec3f(u_at_plane(start, ray.state, h), crossings.xy), vec3f(crossings.yz, 0.0), h < 0.0);
    }
    return Shot(shot.photon, ray, shot.swept + h * length(start.velocity.xyz), shot.heading, crossings);
}

fn dragged_back(heading: vec3f, chi: f32) -> vec3f {
    return vec3f(turned(heading.xy, vec2f(cos(chi), -sin(chi))), heading.z);
}

fn fire(direction: vec3f, heading: vec3f, goal_u: f32, expected_sweep: f32) -> Shot {
    let launched = launch(direction);
    var shot = Shot(launched.photon, ray_at_camera(launched.photon, launched.state), 0.0, heading, vec3f());
    let per_sweep = inverseSqrt(dot(launched.state.velocity.xyz, launched.state.velocity.xyz));
    // An image that has swept further is more squeezed, which hides a coarser step's error.
    let angle = lens.step * clamp(0.9 + 0.2 * expected_sweep, 1.0, 1.7);
    let lost_u = max(aim.photon_u, 1.1 * goal_u);
    for (var steps = 0u; steps < 40u; steps += 1u) {
        let longest = leap_time(shot.photon, shot.ray.state, min(3.0 * angle, 1.6));
        let left = (expected_sweep - shot.swept) * per_sweep;
        let h = min(left, longest);
        shot = shot_after(shot, leap(shot.photon, shot.ray, h), h);
        let state = shot.ray.state;
        if left <= longest || shot.ray.captured || select(0.5 * goal_u > state.place.w, state.place.w > lost_u, state.velocity.w > 0.0) {
            break;
        }
    }
    // Move to the closest approach, measuring radii by their ratio.
    for (var steps = 0u; steps < 4u; steps += 1u) {
        let state = shot.ray.state;
        let per_u = 2.0 / (abs(state.place.w) + goal_u);
        let gap = vec4f(dragged_back(heading, shot.ray.gained.x) - state.place.xyz, (goal_u - state.place.w) * per_u);
        let pace = vec4f(state.velocity.xyz + shot.ray.rates.x * vec3f(-state.place.y, state.place.x, 0.0), state.velocity.w * per_u);
        let longest = mino_step(shot.photon, state, angle);
        let h = clamp(dot(gap, pace) / dot(pace, pace), -longest, longest);
        shot = shot_after(shot, nudge(shot.photon, shot.ray, h), h);
        if h * h * dot(pace, pace) < 0.04 {
            break;
        }
    }
    shot.heading = dragged_back(heading, shot.ray.gained.x);
    return shot;
}

// Where a ray sets out, as the solver sees it.
struct Course {
    bearing: f32,
    sweep: f32,
    // The table's answer for the goal.
    wanted: vec3f,
    // Scales 1/r before the table is read, as the stretch scales the whole ray.
    u_scale: f32,
    // Roughly the chi that the ray gains.
    chi: f32,
}

// Fills in the rest of a course. Its chi is the rate on its photon orbit, times the angle that it lingers there.
fn course_along(bearing: f32, sweep: f32, goal_u: f32, u_scale: f32) -> Course {
    let wanted = aim_at(sweep, goal_u * u_scale);
    let photon = launch(stretched_direction(aim.critical_angle, bearing)).photon;
    let c = photon.radial;
    let orbit_u = clamp(-2.0 * c.x / (c.y + sqrt(max(c.y * c.y - 4.0 * c.x * c.z, 1e-20))), 1e-3, aim.photon_u);
    let nearness = min(aim.critical_angle / (wanted.x + 1e-12), 1.0);
    let lingering = log(1.0 + 1.5 * nearness * nearness * nearness * aim.critical_angle / (abs(wanted.x - aim.critical_angle) + softness_at(sweep)));
    let chi = dragging_rate(photon, orbit_u) * inverseSqrt(abs(photon.total) + 1e-12) * lingering * saturate(sweep / PI);
    return Course(bearing, sweep, wanted, stretch_at(wanted.x, bearing), chi);
}

// How near the shadow's edge a ray must pass to sweep this far.
fn softness_at(sweep: f32) -> f32 {
    return 3.0 * aim.critical_angle * exp(-sweep) + 1e-12;
}

// How far a turn of the bearing moves the ray's end out of its plane: by the sine of its sweep, and by the change of
// its frame dragging, which is strongest on the side that turns with the hole.
fn leverage_of(course: Course, heading: vec3f, normal: vec3f) -> f32 {
    let chi_slope = 0.8 * lens.spin * lens.sin_inclination * sin(course.bearing) * course.chi;
    return sin(course.sweep) + chi_slope * cross_2d(heading.xy, normal.xy);
}

// The turn of the bearing that would cancel `astray`. It stays finite on a caustic, where the leverage vanishes.
fn turn_for(astray: f32, leverage: f32, sweep: f32) -> f32 {
    return astray * leverage / (square(leverage) + select(0.02, 0.3 * square(astray) + 1e-20, sweep < 1.0));
}

// The course that a rough model of frame dragging gives. The primary image's ray takes the short way around the hole.
fn first_course(heading: vec3f, goal_u: f32, secondary: bool) -> Course {
    let outwards = vec3f(lens.sin_inclination, 0.0, lens.cos_inclination);
    let screen = mat2x3f(world_from_frame()[0], world_from_frame()[1]);
    let separation = separation_of(heading);
    // Rays over the poles are dragged by a middling amount, which moves the caustic off the line of sight.
    var course = course_along(0.5 * PI, select(separation, TAU - separation, secondary), goal_u, 1.0);
    var goal = dragged_back(heading, course.chi * saturate(separation - 1.5));
    course.bearing = TAU * turns_of(select(1.0, -1.0, secondary) * (goal * screen));
    for (var left = select(1u, 4u, secondary); left > 0u; left -= 1u) {
        course = course_along(course.bearing, course.sweep, goal_u, course.u_scale);
        goal = dragged_back(heading, course.chi);
        let along = screen * vec2f(cos(course.bearing), sin(course.bearing));
        let normal = cross(outwards, along);
        let ahead = turns_of(vec2f(dot(goal, outwards), dot(goal, along))) - course.sweep / TAU;
        course.sweep = abs(course.sweep + select(1.0, 0.65, secondary && lens.spin != 0.0) * TAU * (ahead - round(ahead)));
        course.bearing += clamp(turn_for(dot(goal, normal), leverage_of(course, goal, normal), course.sweep), -0.6, 0.6);
    }
    return course;
}

// The solid angle of a small ball at a point, over its size seen across flat space from the camera's distance.
// `sine` is that of the image's angle from the hole, and `wanted` the table's answer for the point.
fn gain_of(sine: f32, sweep: f32, wanted: vec3f, goal_u: f32) -> f32 {
    // The ball's finite size caps the brightening on the axis behind the hole.
    let around = sine / length(vec2f(sin(sweep), select(1e-12, 0.06, sweep > 1.0)));
    return around * length(wanted.yz) * square(goal_u / lens.camera_u);
}

// The angle at the hole between the camera and a direction.
fn separation_of(heading: vec3f) -> f32 {
    let outwards = vec3f(lens.sin_inclination, 0.0, lens.cos_inclination);
    return atan2(length(cross(heading, outwards)), dot(heading, outwards));
}

// What the secondary image's gain would be without spin.
fn likely_secondary_gain(goal: vec3f) -> f32 {
    let goal_u = inverseSqrt(dot(goal, goal));
    let sweep = TAU - separation_of(goal);
    let wanted = aim_at(sweep, goal_u);
    return gain_of(wanted.x, sweep, wanted, goal_u);
}

struct Image {
    found: bool,
    // From the camera: (right, up, forward).
    direction: vec3f,
    gain: f32,
    shot: Shot,
}

fn find_image(goal: vec3f, secondary: bool) -> Image {
    let goal_u = inverseSqrt(dot(goal, goal));
    let heading = goal * goal_u;
    var course = first_course(heading, goal_u, secondary);
    var angle = max(aim_at(course.sweep, goal_u * course.u_scale).x, 1e-12);

    // The unknowns are the bearing and a height above the shadow's edge. Near the edge that is logarithmic, as the sweep is.
    let softness = softness_at(course.sweep) + select(angle, 0.0, secondary);
    var height = asinh((angle - aim.critical_angle) / softness);
    var response = mat2x2f(1.0, 0.0, 0.0, 1.0);
    var moved = vec2f();
    var last_miss = vec2f();
    var leverage = 0.0;
    var image: Image;
    image.direction = stretched_direction(angle, course.bearing);

    for (var shots = 1u; ; shots += 1u) {
        image.shot = fire(image.direction, heading, goal_u, course.sweep);
        let n = normalize(image.shot.ray.state.place.xyz);
        let along = normalize(image.shot.ray.state.velocity.xyz + 1e-18);
        let astray = dot(cross(n, along), image.shot.heading);
        let in_plane = image.shot.swept + atan2(dot(along, image.shot.heading), dot(n, image.shot.heading));
        course.sweep = select(in_plane, length(vec2f(in_plane, astray)), in_plane < 1.0);
        course.wanted = aim_at(course.sweep, goal_u * course.u_scale);
        let reached = aim_at(image.shot.swept, image.shot.ray.state.place.w * course.u_scale).x;
        let heights = asinh((vec2f(course.wanted.x, reached) - aim.critical_angle) / softness);
        // Broyden's method needs the same measure of the miss throughout.
        leverage = select(leverage, leverage_of(course, image.shot.heading, cross(n, along)), shots == 1u);
        let bounded = select(-1.0, 1.0, leverage >= 0.0) * max(abs(leverage), 0.2);
        let miss = vec2f(heights.x - heights.y, select(astray / bounded, atan2(astray, in_plane), in_plane < 0.5));

        let expected = response * (last_miss - miss);
        let agreement = dot(moved, expected);
        if abs(agreement) > 0.05 * dot(moved, moved) {
            let row = (moved * response) / agreement;
            response += mat2x2f((moved - expected) * row.x, (moved - expected) * row.y);
        }
        last_miss = miss;
        moved = response * miss;
        moved /= max(1.0, length(moved / vec2f(1.5, 0.6)));
        height += moved.x;
        course.bearing += moved.y;
        angle = clamp(aim.critical_angle + softness * sinh(height), 0.25 * angle, PI);

        let corrected = stretched_direction(angle, course.bearing);
        let pixels = distance(corrected, image.direction) / pixel_angle();
        image.direction = corrected;
        image.found = pixels < TOLERANCE_PIXELS && dot(miss, miss) < 0.03;
        if image.found || shots >= MOST_SHOTS {
            break;
        }
    }
    image.found &= !image.shot.ray.captured;
    image.gain = gain_of(length(image.direction.xy), course.sweep, course.wanted, goal_u);
    return image;
}
