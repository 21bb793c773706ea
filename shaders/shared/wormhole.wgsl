// A wormhole's metric: the twin of src/physics/wormhole.rs.
//
// A ray keeps to a plane. Its place is l, and its velocity holds l' and the angle by which it has been deflected.
// Summing the deflection, rather than the sweep, leaves no error where space is flat.
// import shared/lens

struct Profile {
    girth: f32,
    // 1 - |dr/dl|, which is 1 in the cylinder and 0 far away.
    bend: f32,
    // From the end of the cylinder.
    beyond: f32,
}

fn profile_at(along: f32) -> Profile {
    let beyond = max(abs(along) - lens.half_length, 0.0);
    if OPTICS == ELLIS_WORMHOLE {
        let girth = length(vec2f(beyond, lens.radius));
        return Profile(girth, square(lens.radius) / (girth * (girth + beyond)), beyond);
    }
    let bend = atan2(lens.flare, beyond) * (2.0 / PI);
    return Profile(lens.radius + beyond * (1.0 - bend) - lens.flare / PI * log(1.0 + square(beyond / lens.flare)), bend, beyond);
}

fn wormhole_acceleration(photon: Photon, place: vec4f) -> vec4f {
    let profile = profile_at(place.x);
    let sine = photon.angular_momentum / profile.girth;
    let is_past_middle = place.x * photon.side < 0.0;
    let bend = select(profile.bend, 2.0 - profile.bend, is_past_middle);
    return sine / profile.girth * vec4f(sine * photon.side * (1.0 - bend), bend, 0.0, 0.0);
}
