// From a point of the tile to a direction (right, up, forward) of the camera's frame, and back: the twin of
// src/physics/eye.rs. Pixel centres are whole numbers.
// import shared/lens

const PINHOLE: u32 = 0u;
const EQUIRECTANGULAR: u32 = 1u;
const FISHEYE: u32 = 2u;
const CROSS: u32 = 3u;

override SCREEN: u32 = PINHOLE;
override IS_MOVING: bool = false;
override IS_WARPED: bool = false;

struct Gaze {
    direction: vec3f,
    // Outside a panorama, or in a screen warp's black circle.
    is_blank: bool,
    // In the circle of a screen warp that stands for a wormhole.
    is_beyond: bool,
}

fn screen_position(point: vec2f) -> vec2f {
    return lens.corner + lens.pixel_size * (lens.origin + point);
}

// The direction in which an observer who moves with the camera's velocity times `sense` sees what lies in `direction`.
fn aberrated(direction: vec3f, sense: f32) -> vec3f {
    if IS_MOVING {
        let velocity = sense * lens.camera_velocity.xyz;
        return normalize(direction + velocity * (dot(velocity, direction) / (lens.camera_velocity.w + 1.0) + 1.0));
    }
    return direction;
}

fn doppler_factor(direction: vec3f) -> f32 {
    if IS_MOVING {
        return dot(lens.camera_velocity, vec4f(direction, 1.0));
    }
    return 1.0;
}

// Turns the front face into the one that lies `face` steps to the right and up on the cross.
fn camera_from_face(face: vec2f) -> mat3x3f {
    let cosines = 1.0 - abs(face);
    let sines = face * (2.0 - abs(face));
    return mat3x3f(cosines.x, 0.0, -sines.x, 0.0, cosines.y, -sines.y, sines.x, sines.y, cosines.x * cosines.y);
}

fn gaze_at(position: vec2f) -> Gaze {
    var in_camera = normalize(vec3f(position, 1.0));
    var is_blank = false;
    if SCREEN == EQUIRECTANGULAR {
        in_camera = vec3f(cos(position.y) * sin(position.x), sin(position.y), cos(position.y) * cos(position.x));
    } else if SCREEN == FISHEYE {
        let angle = length(position) + 1e-12;
        in_camera = vec3f(position * sin(angle) / angle, cos(angle));
        is_blank = angle > min(lens.half_extent.x, lens.half_extent.y);
    } else if SCREEN == CROSS {
        let face = clamp(round(0.5 * position), vec2f(-1.0), vec2f(2.0, 1.0));
        in_camera = camera_from_face(face) * normalize(vec3f(position - 2.0 * face, 1.0));
        is_blank = face.x * face.y != 0.0;
    }
    return Gaze(aberrated(lens.frame_from_camera * in_camera, -1.0), is_blank, false);
}

// As if there were no screen warp.
fn direction_through(point: vec2f) -> vec3f {
    return gaze_at(screen_position(point)).direction;
}

// The screen warp's pull diverges at this share of its radius.
const WARP_POLE: f32 = 0.98;

fn gaze_through(point: vec2f) -> Gaze {
    let position = screen_position(point);
    if IS_WARPED {
        let offset = position - lens.warp_centre;
        let away = length(offset) + 1e-20;
        let is_inside = away < lens.warp_radius;
        let gap = abs(away - lens.warp_radius) + (1.0 - WARP_POLE) * lens.warp_radius;
        let pull = select(2.0, -0.5, is_inside) * lens.warp_severity * square(min(away, lens.warp_radius)) / gap;
        let sampled = position - offset * (pull / away);
        let phase = 0.25 * (sampled / lens.half_extent + 1.0);
        let mirrored = select(lens.half_extent * (4.0 * abs(phase - round(phase)) - 1.0), sampled, abs(sampled) <= lens.half_extent);
        // A ray through the very centre would never pass it.
        let direction = gaze_at(mirrored).direction;
        let nudge = select(vec3f(), vec3f(2e-4 * lens.camera_u, 0.0, 0.0), length(direction.xy) < 1e-4 * lens.camera_u);
        return Gaze(direction + nudge, is_inside && lens.warp_is_open == 0u, is_inside);
    }
    return gaze_at(position);
}

// Where a direction shows in the tile.
struct Spot {
    is_seen: bool,
    point: vec2f,
    // How much a screen warp magnifies it.
    gain: f32,
}

// A screen warp shows everything twice: once pushed outwards, and once opposite. `middle` is that of the tile, which
// decides at which end of an equirectangular picture its seam is seen.
fn spot_of(direction: vec3f, opposite: bool, middle: vec2f) -> Spot {
    let in_camera = aberrated(direction, 1.0) * lens.frame_from_camera;
    var position = in_camera.xy / in_camera.z;
    var spot = Spot(in_camera.z > 0.01, vec2f(), 1.0);
    if SCREEN == EQUIRECTANGULAR {
        let longitude = turns_of(in_camera.zx);
        let nearest = longitude - round(longitude - screen_position(middle).x / TAU);
        position = TAU * vec2f(nearest, turns_of(vec2f(length(in_camera.xz), in_camera.y)));
        spot.is_seen = true;
    } else if SCREEN == FISHEYE {
        let sine = length(in_camera.xy) + 1e-20;
        let angle = atan2(sine, in_camera.z);
        position = in_camera.xy * (angle / sine);
        spot.is_seen = angle < min(lens.half_extent.x, lens.half_extent.y);
    } else if SCREEN == CROSS {
        let size = abs(in_camera);
        let around = select(select(0.0, 2.0, in_camera.z < 0.0), sign(in_camera.x), size.x > size.z);
        let face = select(vec2f(around, 0.0), vec2f(0.0, sign(in_camera.y)), size.y > max(size.x, size.z));
        let on_face = in_camera * camera_from_face(face);
        position = 2.0 * face + on_face.xy / on_face.z;
        spot.is_seen = true;
    }
    if IS_WARPED {
        let offset = position - lens.warp_centre;
        let source = select(1.0, -1.0, opposite) * (length(offset) + 1e-12);
        let pole = WARP_POLE * lens.warp_radius;
        let strength = 2.0 * lens.warp_severity * square(lens.warp_radius);
        let away = 0.5 * (source + pole + sqrt(square(source - pole) + 4.0 * strength));
        position = lens.warp_centre + offset * (away / source);
        spot.is_seen &= away >= lens.warp_radius;
        spot.gain = away / (abs(source) + 0.05 * pole) / (1.0 + strength / (square(away - pole) + 1e-30));
    }
    spot.point = (position - lens.corner) / lens.pixel_size - lens.origin;
    return spot;
}

// The radians that a pixel spans in the middle of the picture.
fn pixel_angle() -> f32 {
    return -lens.pixel_size.y;
}
