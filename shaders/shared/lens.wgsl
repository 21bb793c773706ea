// All that decides a tile's rays, and what every kind of ray carries. See src/render/lens.rs.
// import shared/maths

// The law that rays follow.
const KERR_METRIC: u32 = 0u;
const PULL: u32 = 1u;
const FILM_WORMHOLE: u32 = 2u;
const ELLIS_WORMHOLE: u32 = 3u;
const BUBBLE: u32 = 4u;

override OPTICS: u32 = KERR_METRIC;
override IS_WORMHOLE: bool = OPTICS == FILM_WORMHOLE || OPTICS == ELLIS_WORMHOLE;

struct Lens {
    frame_from_camera: mat3x3f,
    // The camera's four-velocity in its frame, with the time part last.
    camera_velocity: vec4f,
    // The tile's place in the image. Keeping it apart gives a tile the very same rays as the whole image.
    origin: vec2f,
    // A pixel's place on the screen is corner + pixel * pixel_size.
    corner: vec2f,
    pixel_size: vec2f,
    half_extent: vec2f,
    warp_centre: vec2f,
    warp_radius: f32,
    warp_severity: f32,
    warp_is_open: u32,
    // The camera is beyond a wormhole that rays do not pass through.
    is_on_far_side: u32,
    // The camera and its zero-angular-momentum frame. Under a pull, its lengths are times the refractive index.
    sin_inclination: f32,
    cos_inclination: f32,
    camera_radius: f32,
    camera_u: f32,
    lapse: f32,
    dragging: f32,
    girth: f32,
    root_sigma: f32,
    inward_scale: f32,
    // The metric that light follows. The spin is a/M.
    mass: f32,
    spin: f32,
    horizon_u: f32,
    // The potential -pull / (r - core).
    pull: f32,
    core: f32,
    // A wormhole's throat, or a warp bubble's wall.
    radius: f32,
    half_length: f32,
    flare: f32,
    thickness: f32,
    speed: f32,
    // The black sphere, and the radius from which an infalling ray meets nothing else.
    sphere_u: f32,
    capture_u: f32,
    // The gas.
    inner_radius: f32,
    outer_radius: f32,
    isco: f32,
    // The integrator's step in radians, and Rk45's tolerance.
    step: f32,
    tolerance: f32,
}

@group(0) @binding(auto) var<uniform> lens: Lens;

// What a photon conserves, for unit energy in the camera's frame. Inside the ergosphere its energy may be 0 or less.
struct Photon {
    energy: f32,
    angular_momentum: f32,
    // u'' = u (radial.x + u (radial.y + u radial.z)).
    radial: vec3f,
    // Q + L^2, and a^2 E^2.
    total: f32,
    spin_term: f32,
    // Radians that the ray sweeps in unit Mino time, squared.
    frequency_squared: f32,
    // Its energy for the camera itself, which may be moving.
    observed: f32,
    // Whether it has yet to make a closest approach that lies within the black sphere, as it can below lensing strength 1.
    dips: bool,
    // 1 on a wormhole's near side, and -1 on its far side.
    side: f32,
}

// A point of a ray and its rate of change. Near a black hole the place is (n, u).
struct State {
    place: vec4f,
    velocity: vec4f,
}

// Its columns are the right, up and forward of the camera's frame.
fn world_from_frame() -> mat3x3f {
    let outwards = vec3f(lens.sin_inclination, 0.0, lens.cos_inclination);
    return mat3x3f(vec3f(0.0, 1.0, 0.0), vec3f(-outwards.z, 0.0, outwards.x), -outwards);
}

// Where a straight ray is after going as far as the centre is. This form keeps its precision for a distant camera.
fn point_abreast(direction: vec3f) -> vec3f {
    let shortfall = select(direction.z - 1.0, -dot(direction.xy, direction.xy) / (1.0 + direction.z), direction.z > 0.0);
    return lens.camera_radius * (world_from_frame() * vec3f(direction.xy, shortfall));
}
