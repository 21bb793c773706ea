// Light in the Kerr metric: the twin of src/physics/ray.rs. docs/physics.md has the equations.
//
// Lengths are in units of the mass that matter orbits. Rays run backwards from a camera at azimuth 0, in Mino time,
// with u = 1/r and a unit vector n in place of the angles, so that the equations are polynomial.
// The pull models take the same form, with a flat metric and one more force.
// import shared/eye
// import shared/pull
// import shared/wormhole

struct Launch {
    photon: Photon,
    state: State,
}

fn launch(direction: vec3f) -> Launch {
    let a = lens.spin * lens.mass;
    let rightward = direction.x * lens.girth;
    let upward = direction.y * lens.root_sigma;
    var photon: Photon;
    photon.observed = doppler_factor(direction);
    photon.angular_momentum = -rightward * lens.sin_inclination;
    photon.energy = lens.lapse + lens.dragging * photon.angular_momentum;
    photon.spin_term = square(a * photon.energy);
    let carter = square(upward) + square(lens.cos_inclination) * (square(rightward) - photon.spin_term);
    photon.total = carter + square(photon.angular_momentum);
    photon.radial = vec3f(
        photon.spin_term - photon.total,
        3.0 * lens.mass * (carter + square(photon.angular_momentum - a * photon.energy)),
        -2.0 * a * a * carter,
    );
    photon.frequency_squared = abs(photon.total) + 6.0 * square(photon.energy);
    photon.dips = direction.z > 0.0 && radial_speed_squared(photon, lens.sphere_u) > 0.0 && acceleration(photon, vec4f(lens.sphere_u)).w < 0.0;
    let place = vec4f(lens.sin_inclination, 0.0, lens.cos_inclination, lens.camera_u);
    let velocity = vec4f(-place.z * upward, rightward, place.x * upward, direction.z * lens.inward_scale);
    return Launch(photon, State(place, velocity));
}

// u'^2, from the first integral.
fn radial_speed_squared(photon: Photon, u: f32) -> f32 {
    if OPTICS == PULL {
        return square(index_at(u)) - photon.total * u * u;
    }
    return square(photon.energy) + u * u * (photon.radial.x + u * (2.0 / 3.0 * photon.radial.y + 0.5 * photon.radial.z * u));
}

fn acceleration(photon: Photon, place: vec4f) -> vec4f {
    if IS_WORMHOLE {
        return wormhole_acceleration(photon, place);
    } else if OPTICS == PULL {
        return vec4f(0.0, 0.0, 0.0, square(index_at(place.w)) * steepness_at(place.w)) - photon.total * place;
    }
    let pull = -photon.total - 2.0 * photon.spin_term * square(place.z);
    let radial = photon.radial.x + place.w * (photon.radial.y + place.w * photon.radial.z);
    return place * vec4f(pull, pull, pull + photon.spin_term, radial);
}

// Delta / r^2, for a hole of this mass.
fn horizon_factor(mass: f32, u: f32) -> f32 {
    return 1.0 - mass * u * (2.0 - square(lens.spin) * mass * u);
}

// The rate of chi, the azimuth gained by frame dragging: phi is the azimuth of n plus chi.
fn dragging_rate(photon: Photon, u: f32) -> f32 {
    let a = lens.spin * lens.mass;
    return a * u * (a * photon.angular_momentum * u - 2.0 * lens.mass * photon.energy) * (1.0 / horizon_factor(lens.mass, u));
}

// The Mino time in which a ray sweeps `angle`. It is less near the horizon, where the dragging rate diverges,
// and the more so with more `wariness`.
fn wary_step(photon: Photon, state: State, angle: f32, wariness: f32) -> f32 {
    if OPTICS == PULL {
        let u = state.place.w;
        return angle * inverseSqrt(photon.total + square(2.0 * speed_of(state) * steepness_at(u)) + square(state.velocity.w / (u + 0.5)));
    }
    let nearness = 1.0 / max(lens.horizon_u - state.place.w, 1e-4);
    let approach = (square(state.velocity.w) * nearness + abs(acceleration(photon, state.place).w)) * nearness;
    return angle * inverseSqrt(photon.frequency_squared + wariness * approach);
}

fn mino_step(photon: Photon, state: State, angle: f32) -> f32 {
    return wary_step(photon, state, angle, 1.0);
}

// The zero-angular-momentum frame in the equatorial plane.
struct Zamo {
    lapse: f32,
    dragging: f32,
    per_girth: f32,
}

fn equatorial_zamo(mass: f32, u: f32) -> Zamo {
    let a = lens.spin * mass;
    let per_area = 1.0 / (1.0 + square(a * u) * (1.0 + 2.0 * mass * u));
    let lapse = sqrt(max(horizon_factor(mass, u), 1e-6) * per_area);
    return Zamo(lapse, 2.0 * mass * a * u * u * u * per_area, u * sqrt(per_area));
}

// The four-velocity of the disk's gas in the zero-angular-momentum frame, as (time, azimuthal, radial).
// It orbits on circles down to the ISCO, and plunges from there with that orbit's energy and angular momentum.
fn gas_velocity(u: f32) -> vec3f {
    let v = sqrt(min(u, 1.0 / lens.isco));
    let spin_v3 = lens.spin * v * v * v;
    let per_norm = inverseSqrt(1.0 - 3.0 * v * v + 2.0 * spin_v3);
    let energy = (1.0 - 2.0 * v * v + spin_v3) * per_norm;
    let angular_momentum = (1.0 - 2.0 * spin_v3 + lens.spin * spin_v3 * v) * per_norm / v;
    let frame = equatorial_zamo(1.0, u);
    // dr/dtau of the plunge, from Mummery and Balbus (2022).
    let depth = max(lens.isco * u - 1.0, 0.0);
    let infall = depth * sqrt(2.0 * depth / (3.0 * lens.isco * max(horizon_factor(1.0, u), 1e-6)));
    return vec3f((energy - frame.dragging * angular_momentum) / frame.lapse, angular_momentum * frame.per_girth, -infall);
}

// Observed over emitted frequency, for matter with this local four-velocity.
// The frame is the equatorial one, which is exact for the thin disk and close to it elsewhere.
fn redshift(photon: Photon, state: State, matter: vec3f) -> f32 {
    if OPTICS == PULL {
        let heading = vec2f(cross_2d(state.place.xy, state.velocity.xy) * state.place.w, -state.velocity.w) / speed_of(state);
        return photon.observed / max(dot(matter, vec3f(1.0, heading)), 1e-3);
    }
    let frame = equatorial_zamo(lens.mass, state.place.w);
    let momentum = vec3f(
        (photon.energy - frame.dragging * photon.angular_momentum) / frame.lapse,
        -photon.angular_momentum * frame.per_girth,
        -state.velocity.w * inverseSqrt(max(horizon_factor(lens.mass, state.place.w), 1e-6)),
    );
    return photon.observed / max(dot(matter, momentum), 1e-3);
}

// Travel time grows as r + 2 M ln r, which no step could follow. So it is split into `far_time`, a closed form
// of the state, and a bounded remainder that is summed along the ray at the rate `near_time_rate`.
// The split is exact for any weight. A ray of little energy never gets far, and takes weight 0.
fn far_weight(photon: Photon) -> f32 {
    return select(0.0, 1.0 / photon.energy, photon.energy > 0.05);
}

fn far_time(photon: Photon, state: State) -> f32 {
    let slope = state.velocity.w / state.place.w;
    if OPTICS == PULL {
        return -slope / speed_of(state);
    }
    let scaled = abs(slope) * inverseSqrt(photon.frequency_squared);
    return -far_weight(photon) * slope - 2.0 * lens.mass * sign(slope) * log(scaled + sqrt(1.0 + square(scaled)));
}

fn near_time_rate(photon: Photon, z: f32, true_u: f32) -> f32 {
    let u = max(true_u, 1e-5);
    if OPTICS == PULL {
        return steepness_at(u) * u * photon.total / index_at(u);
    }
    let a = lens.spin * lens.mass;
    let energy = photon.energy;
    let weight = far_weight(photon);
    let curvature = u * (1.0 / 3.0 * photon.radial.y + 0.5 * photon.radial.z * u);
    let per_u = 1.0 / u;
    let uncancelled = select(0.0, energy * per_u * per_u, weight == 0.0);
    let gravity = (energy + a * (a * energy - photon.angular_momentum) * u * u) * (1.0 / horizon_factor(lens.mass, u));
    // With u'^2 from the first integral, the 1/u terms cancel whatever the integrator's error.
    let speed_squared = radial_speed_squared(photon, u);
    let taken_out = (u * u * curvature - square(energy)) * inverseSqrt(max(speed_squared, 0.0) + photon.frequency_squared * u * u);
    return uncancelled + weight * curvature + a * a * energy * z * z + 2.0 * lens.mass * (gravity + taken_out) * per_u;
}
