// Steps particles, and gives birth to them between rounds. Both kernels copy one pair of textures into the other.
// import shared/particle

// The order of `ParticleIntegrator` and of `Emitter` in src/scene/particles.rs.
const EULER: u32 = 0u;
const SEMI_IMPLICIT_EULER: u32 = 1u;
const LEAPFROG: u32 = 2u;
const RING: u32 = 0u;
const SPHERE: u32 = 1u;

override INTEGRATOR: u32 = LEAPFROG;
override EMITTER: u32 = RING;

struct Tick {
    steps: u32,
    // The round that is starting, counted within the loop and within the period.
    round_of_loop: u32,
    round_of_period: u32,
    // Whether to forget every particle first.
    afresh: u32,
}

@group(0) @binding(auto) var<uniform> tick: Tick;
@group(0) @binding(auto) var next_positions: texture_storage_2d<rgba32float, write>;
@group(0) @binding(auto) var next_momenta: texture_storage_2d<rgba32float, write>;
// How many have been captured, have escaped, and have gone too fast.
@group(0) @binding(auto) var<storage, read_write> deaths: array<atomic<u32>, 4>;

// Kick, drift, kick. Under Kerr gravity each rate depends on both halves of the state, so the method is implicit,
// and is iterated.
fn leapfrog(y: Phase, h: f32) -> Phase {
    var midway = y[1] + 0.5 * h * phase_rate(y[0], y[1])[1];
    var position = y[0] + h * midway;
    if GRAVITY == KERR {
        for (var iteration = 0; iteration < 2; iteration += 1) {
            midway = y[1] + 0.5 * h * phase_rate(y[0], midway)[1];
        }
        let velocity = phase_rate(y[0], midway)[0];
        position = y[0] + h * velocity;
        for (var iteration = 0; iteration < 2; iteration += 1) {
            position = y[0] + 0.5 * h * (velocity + phase_rate(position, midway)[0]);
        }
    }
    return Phase(position, midway + 0.5 * h * phase_rate(position, midway)[1]);
}

fn integrate(y: Phase, h: f32) -> Phase {
    if INTEGRATOR == EULER {
        return y + h * phase_rate(y[0], y[1]);
    } else if INTEGRATOR == SEMI_IMPLICIT_EULER {
        let position = y[0] + h * phase_rate(y[0], y[1])[0];
        return Phase(position, y[1] + h * phase_rate(position, y[1])[1]);
    } else if INTEGRATOR == LEAPFROG {
        return leapfrog(y, h);
    }
    return runge_kutta_phase(y, h);
}

// By its bits, since compilers may assume that no comparison meets a NaN.
fn is_finite(x: f32) -> bool {
    return (bitcast<u32>(x) & 0x7f800000u) != 0x7f800000u;
}

@compute @workgroup_size(256)
fn step(@builtin(global_invocation_id) id: vec3u) {
    var position = textureLoad(positions, id.xy);
    var momentum = textureLoad(momenta, id.xy);
    var taken = 0u;
    loop {
        var next = integrate(Phase(position.xyz, flow.kept.x * momentum.xyz), flow.time_step);
        next[1] *= flow.kept.y;
        let squares = vec2f(dot(next[0], next[0]), dot(local_velocity(next), local_velocity(next)));
        var age = position.w + 1.0;
        age = select(age, ESCAPED_FLOW, squares.x > square(flow.escape_radius));
        age = select(age, TOO_FAST, squares.y > square(flow.speed_limit) || !is_finite(squares.x + squares.y));
        age = select(age, CAPTURED, squares.x < square(flow.cut_off));

        let moves = position.w >= 0.0 && age > 0.0;
        position = vec4f(select(position.xyz, next[0], moves), select(position.w + f32(position.w > UNBORN), age, position.w >= 0.0));
        momentum = vec4f(select(momentum.xyz, next[1], moves), momentum.w);
        if FROM_STAR {
            // The tide takes the outer layers first. Each leaves with the velocity of the star's centre.
            let place = place_in_star(momentum.w);
            if moves && squares.x < square(flow.tidal_radius * (0.5 + 0.5 * length(place))) {
                position += vec4f(flow.star_radius * place, 0.0);
                momentum.w = 0.0;
            }
        }
        taken += 1u;
        continuing {
            break if taken >= tick.steps;
        }
    }
    textureStore(next_positions, id.xy, position);
    textureStore(next_momenta, id.xy, momentum);
}

var<private> random_state: u32;

fn random() -> f32 {
    random_state = hash(random_state);
    return unit_float(random_state);
}

// Three bell-shaped numbers of deviation 0.5, none beyond 1.5.
fn scatter() -> vec3f {
    random_state = hash(random_state);
    let first = unpack4x8unorm(random_state).xyz;
    random_state = hash(random_state);
    return first + unpack4x8unorm(random_state).xyz + vec3f(random(), random(), random()) - 1.5;
}

fn random_turn() -> vec2f {
    let angle = TAU * random();
    return vec2f(cos(angle), sin(angle));
}

// Columns: outwards, along the orbit, and the orbit's normal.
fn birth_frame() -> mat3x3f {
    let turn = random_turn();
    if EMITTER == RING {
        return flow.world_from_emitter * mat3x3f(vec3f(turn, 0.0), vec3f(-turn.y, turn.x, 0.0), vec3f(0.0, 0.0, 1.0));
    } else if EMITTER == SPHERE {
        let height = 2.0 * random() - 1.0;
        let outwards = vec3f(sqrt(1.0 - height * height) * turn, height);
        let east = vec3f(-turn.y, turn.x, 0.0);
        let along = mat2x3f(east, cross(outwards, east)) * random_turn();
        return mat3x3f(outwards, along, cross(outwards, along));
    }
    return flow.world_from_emitter;
}

fn newborn(is_restart: bool) -> mat2x4f {
    let frame = birth_frame();
    let launch = vec3f(-flow.infall, flow.orbit, 0.0);
    // Births are spread over the round, so that the flow has no pulse.
    let age = -floor(f32(ROUND) * random());
    if FROM_STAR {
        let place = scatter() / 1.5;
        let packed = pack4x8unorm(vec4f(0.5 + 0.5 * place / max(length(place), 1.0), 0.0));
        let centre = vec4f(flow.emitter_radius * frame[0], select(age, 0.0, is_restart));
        return mat2x4f(centre, vec4f(flow.circular_momentum * (frame * launch), f32(max(packed, 1u))));
    }
    // A ring is wider than it is thick.
    let offset = flow.spread * scatter() * vec3f(select(1.0, 2.0, EMITTER == RING), 1.0, 1.0);
    let place = vec3f(exp(offset.x), offset.yz);
    let momentum = flow.circular_momentum * inverseSqrt(place.x) * (launch + 0.5 * flow.spread * scatter());
    return mat2x4f(vec4f(flow.emitter_radius * (frame * place), age), vec4f(frame * momentum, 0.0));
}

// A birth depends on the seed, the slot and the round alone, so any moment can be reached from one period before it.
@compute @workgroup_size(256)
fn give_birth(@builtin(global_invocation_id) id: vec3u) {
    let slot = id.y * SLOTS_IN_A_ROW + id.x;
    var particle = mat2x4f(textureLoad(positions, id.xy), textureLoad(momenta, id.xy));
    if tick.afresh != 0u {
        particle = mat2x4f(vec4f(flow.emitter_radius, 0.0, 0.0, UNBORN), vec4f());
    }
    let has_died = particle[0].w < UNBORN;
    if has_died {
        atomicAdd(&deaths[u32(CAPTURED - particle[0].w)], 1u);
    }
    let is_restart = restart_round(slot) == tick.round_of_period;
    if slot < flow.count && (has_died || is_restart) {
        random_state = hash(hash(hash(flow.seed) + slot) + tick.round_of_loop);
        particle = newborn(is_restart);
    }
    textureStore(next_positions, id.xy, particle[0]);
    textureStore(next_momenta, id.xy, particle[1]);
}
