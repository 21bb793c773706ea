// A ray on its way past a lens that has no disk and no black sphere: a wormhole, a warp bubble, or nothing.
// import shared/integrators

struct Passage {
    photon: Photon,
    state: State,
    // The step that the integrator tries next, in radians.
    angle: f32,
    steps: u32,
    // For a wormhole, the plane of the ray: the direction in which it would end without deflection, and the one
    // a quarter turn on from that.
    plane: mat2x3f,
}

// Beyond this radius a bubble leaves light alone.
fn bubble_reach() -> f32 {
    return lens.radius + 3.5 * lens.thickness;
}

// The time until a straight ray from `place` comes within the bubble's reach, or 1e9 if it never does.
fn time_to_bubble(place: vec3f, pace: vec3f) -> f32 {
    let per_speed_squared = 1.0 / max(dot(pace, pace), 1e-12);
    let nearest_time = -dot(place, pace) * per_speed_squared;
    let nearest = place + nearest_time * pace;
    let depth = square(bubble_reach()) - dot(nearest, nearest);
    return select(1e9, nearest_time - sqrt(abs(depth) * per_speed_squared), depth > 0.0 && nearest_time > 0.0 && lens.speed > 0.0);
}

// A ray near a bubble skips up to `skippable` of empty space, which keeps its precision from a distant camera.
fn enter(direction: vec3f, skippable: f32) -> Passage {
    var passage: Passage;
    passage.angle = lens.step;
    passage.photon.observed = doppler_factor(direction);
    let sine = length(direction.xy);
    if IS_WORMHOLE {
        let along = lens.camera_radius;
        // In the cylinder, a ray counts as having come in by the mouth behind it.
        let side = select(-1.0, 1.0, select(along, direction.z, abs(along) <= lens.half_length) >= 0.0);
        passage.photon.side = side;
        passage.photon.angular_momentum = sine * profile_at(along).girth;
        passage.state = State(vec4f(along, 0.0, 0.0, 0.0), vec4f(-direction.z, 0.0, 0.0, 0.0));
        let sideways = world_from_frame() * vec3f(direction.xy / (sine + 1e-30), 0.0);
        let axes = mat2x3f(-world_from_frame()[2], sideways);
        let heading = vec2f(-direction.z, side * sine);
        passage.plane = mat2x3f(axes * heading, axes * vec2f(-heading.y, heading.x));
    } else {
        let heading = world_from_frame() * direction;
        let pace = heading + vec3f(0.0, 0.0, lens.speed);
        let abreast = point_abreast(direction);
        let entry = time_to_bubble(abreast - lens.camera_radius * pace, pace);
        let time = clamp(min(entry, skippable) - 1e-5 * lens.camera_radius, 0.0, lens.camera_radius);
        let start = select(0.0, time, length(abreast - lens.camera_radius * pace) > bubble_reach());
        passage.state = State(vec4f(abreast + (start - lens.camera_radius) * pace, start), vec4f(heading, 0.0));
    }
    return passage;
}

// Takes an integrator's step, unless Rk45 refuses it.
fn stepped(passage: Passage, h: f32) -> Passage {
    let attempt = attempt_step(passage.photon, passage.state, h);
    var next = passage;
    if attempt.excess <= 1.0 {
        next.state = attempt.state;
    }
    next.angle = next_angle(passage.angle, attempt.excess);
    return next;
}

// Within the cylinder a ray is a helix, which needs no integrator.
fn through_cylinder(passage: Passage, longest: f32) -> Passage {
    let side = passage.photon.side;
    let sine = passage.photon.angular_momentum / lens.radius;
    let speed = max(abs(passage.state.velocity.x), 1e-4);
    let left = (side * passage.state.place.x + lens.half_length) / speed;
    let h = min(left, longest);
    let leaves = left <= longest;
    var next = passage;
    next.state.place.x = select(passage.state.place.x - side * speed * h, -side * lens.half_length, leaves);
    next.state.velocity.x = -side * speed;
    next.state.velocity.y += h * sine / lens.radius - select(0.0, 2.0 * side * atan2(sine, -side * speed), leaves);
    next.photon.side = select(side, -side, leaves);
    return next;
}

fn step_by_wormhole(passage: Passage, longest: f32) -> Passage {
    let profile = profile_at(passage.state.place.x);
    let speed = passage.state.velocity.x;
    let is_inbound = speed * passage.photon.side <= 0.0;
    let turning = passage.photon.angular_momentum / square(profile.girth);
    let scale = length(vec2f(profile.beyond, lens.flare));
    let swaying = scale * profile.bend * square(turning) * profile.girth;
    let natural = 1.4 * passage.angle * inverseSqrt(square(turning) + (square(speed) + swaying) / square(scale));
    // The curvature jumps at the cylinder's end, so a step stops there.
    let to_mouth = select(1e30, profile.beyond / max(abs(speed), 1e-12), is_inbound);
    let is_in_cylinder = is_inbound && profile.beyond < 0.003 * lens.flare && passage.photon.angular_momentum <= 1.00001 * lens.radius;
    if is_in_cylinder || passage.state.place.x * passage.photon.side < lens.half_length && is_inbound {
        return through_cylinder(passage, longest);
    }
    return stepped(passage, min(min(natural, to_mouth), longest));
}

fn step_by_bubble(passage: Passage, longest: f32) -> Passage {
    let place = passage.state.place.xyz;
    let rates = bubble_rate(mat2x4f(passage.state.place, passage.state.velocity));
    let room = 0.5 * lens.thickness + 1.5 * max(abs(length(place) - lens.radius) - 0.7 * lens.thickness, 0.0);
    let rapidity = length(rates[0].xyz) / room + 2.0 * lens.speed * abs(bubble_profile(length(place)).y);
    if length(place) > 1.001 * bubble_reach() || lens.speed == 0.0 {
        var next = passage;
        next.state.place += rates[0] * min(time_to_bubble(place, rates[0].xyz), longest);
        return next;
    }
    return stepped(passage, min(min(passage.angle, 0.5) / max(rapidity, 1e-6), longest));
}

// One step, of at most `longest`.
fn pass_on(passage: Passage, longest: f32) -> Passage {
    var next: Passage;
    if IS_WORMHOLE {
        next = step_by_wormhole(passage, longest);
    } else {
        next = step_by_bubble(passage, longest);
    }
    next.steps += 1u;
    return next;
}

// Light that is a thousand times redshifted came from a bubble's horizon.
fn is_lost(passage: Passage) -> bool {
    return passage.steps > MOST_STEPS || (OPTICS == BUBBLE && length_squared(passage.state.velocity) > 1e6);
}

// Whether the rest of the ray has a closed form.
fn has_left(passage: Passage) -> bool {
    let state = passage.state;
    if IS_WORMHOLE {
        let profile = profile_at(state.place.x);
        let sine = passage.photon.angular_momentum / profile.girth;
        let misfit = (lens.radius + 3.0 * lens.flare) / profile.girth + select(0.0, square(square(sine)), OPTICS == ELLIS_WORMHOLE);
        let is_outbound = state.velocity.x * passage.photon.side > 0.0 && profile.beyond > lens.flare;
        return is_outbound && profile.bend * sine * misfit < min(0.2 * pixel_angle(), 1e-4);
    }
    let pace = normalize(state.velocity.xyz) + vec3f(0.0, 0.0, lens.speed);
    return lens.speed == 0.0 || (length(state.place.xyz) > bubble_reach() && time_to_bubble(state.place.xyz, pace) == 1e9);
}

// Observed over emitted frequency, for a source at rest where the ray is.
fn shift_along(passage: Passage) -> f32 {
    return passage.photon.observed * select(inverseSqrt(length_squared(passage.state.velocity)), 1.0, IS_WORMHOLE);
}

// Where a ray that has left ends.
fn way_out(passage: Passage) -> vec3f {
    if IS_WORMHOLE {
        // The rest of the deflection, with the bend falling as 1/r, or as 1/r^2 for Ellis's shape.
        let profile = profile_at(passage.state.place.x);
        let cosine = abs(passage.state.velocity.x);
        let spread = select(1.0 + cosine, 1.2 + 1.8 * cosine, OPTICS == ELLIS_WORMHOLE);
        let rest = profile.bend / (1.0 - profile.bend) * passage.photon.angular_momentum / (profile.girth * spread);
        return passage.photon.side * (passage.plane * unit_vector(passage.state.velocity.y + rest));
    }
    return normalize(passage.state.velocity.xyz);
}

// Its radius times its direction from the centre, and for a wormhole l.
fn position_of(passage: Passage) -> vec4f {
    let state = passage.state;
    if IS_WORMHOLE {
        let girth = profile_at(state.place.x).girth;
        let back = normalize(vec2f(state.velocity.x, -passage.photon.side * passage.photon.angular_momentum / girth));
        return vec4f(girth * (passage.plane * turned(back, unit_vector(state.velocity.y))), state.place.x);
    }
    return vec4f(state.place.xy, state.place.z + lens.speed * (lens.camera_radius - state.place.w), 0.0);
}
