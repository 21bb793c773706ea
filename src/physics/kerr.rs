//! Closed forms of the Kerr metric, after Bardeen, Press and Teukolsky (1972).

/// A Kerr metric. The mass may be 0, which is flat space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kerr {
    pub mass: f64,
    /// a/M.
    pub spin: f64,
}

/// The frame of a zero-angular-momentum observer.
#[derive(Clone, Copy, Debug)]
pub struct Zamo {
    /// Proper time over coordinate time.
    pub lapse: f64,
    /// The angular velocity with which space is dragged.
    pub dragging: f64,
    /// sqrt(g_phi_phi) / sin(theta), which stays finite on the axis.
    pub girth: f64,
    /// r^2 + a^2 cos^2(theta).
    pub sigma: f64,
    /// r^2 - 2 M r + a^2.
    pub delta: f64,
}

/// An anticlockwise circular orbit in the equatorial plane, for unit rest mass.
#[derive(Clone, Copy, Debug)]
pub struct Orbit {
    pub energy: f64,
    pub angular_momentum: f64,
    pub angular_velocity: f64,
}

impl Kerr {
    /// The spin as a length.
    pub fn a(&self) -> f64 {
        self.spin * self.mass
    }

    pub fn horizon(&self) -> f64 {
        self.mass * (1.0 + (1.0 - self.spin * self.spin).sqrt())
    }

    /// The smallest photon orbit. No ray that falls inside it comes out.
    pub fn inner_photon_orbit(&self) -> f64 {
        Self { spin: self.spin.abs(), ..*self }.anticlockwise_photon_orbit()
    }

    pub fn anticlockwise_photon_orbit(&self) -> f64 {
        2.0 * self.mass * (1.0 + (2.0 / 3.0 * (-self.spin).acos()).cos())
    }

    /// The radius of the ergosphere's surface, within which nothing can stand still.
    pub fn ergosphere(&self, cos_theta: f64) -> f64 {
        self.mass * (1.0 + (1.0 - (self.spin * cos_theta).powi(2)).sqrt())
    }

    /// The innermost stable anticlockwise orbit.
    pub fn isco(&self) -> f64 {
        let spin = self.spin;
        let z1 = 1.0 + (1.0 - spin * spin).cbrt() * ((1.0 + spin).cbrt() + (1.0 - spin).cbrt());
        let z2 = (3.0 * spin * spin + z1 * z1).sqrt();
        self.mass * (3.0 + z2 - ((3.0 - z1).max(0.0) * (3.0 + z1 + 2.0 * z2)).sqrt().copysign(spin))
    }

    pub fn circular_orbit(&self, radius: f64) -> Orbit {
        let (v, spin) = ((self.mass / radius).sqrt(), self.spin);
        let norm = (1.0 - 3.0 * v * v + 2.0 * spin * v.powi(3)).sqrt();
        Orbit {
            energy: (1.0 - 2.0 * v * v + spin * v.powi(3)) / norm,
            angular_momentum: radius * v * (1.0 - 2.0 * spin * v.powi(3) + spin * spin * v.powi(4)) / norm,
            angular_velocity: v / (radius * (1.0 + spin * v.powi(3))),
        }
    }

    pub fn zamo(&self, radius: f64, cos_theta: f64) -> Zamo {
        let a = self.a();
        let sigma = radius * radius + (a * cos_theta).powi(2);
        let delta = radius * radius - 2.0 * self.mass * radius + a * a;
        let area = (radius * radius + a * a).powi(2) - a * a * delta * (1.0 - cos_theta * cos_theta);
        Zamo {
            lapse: (sigma * delta / area).sqrt(),
            dragging: 2.0 * self.mass * a * radius / area,
            girth: (area / sigma).sqrt(),
            sigma,
            delta,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hole(spin: f64) -> Kerr {
        Kerr { mass: 1.0, spin }
    }

    #[test]
    fn the_isco_has_its_textbook_radii() {
        for (spin, radius) in [(0.0, 6.0), (0.9, 2.3209), (0.998, 1.2370), (-0.9, 8.7174)] {
            assert!((hole(spin).isco() - radius).abs() < 1e-4, "spin {spin}");
        }
    }

    #[test]
    fn the_isco_is_the_most_bound_orbit() {
        for spin in [-0.999, -0.3, 0.0, 0.5, 0.999] {
            let energy = |scale: f64| hole(spin).circular_orbit(scale * hole(spin).isco()).energy;
            assert!(energy(1.0) < energy(0.999) && energy(1.0) < energy(1.001), "spin {spin}");
        }
        assert!((hole(0.0).circular_orbit(6.0).energy - (8.0f64 / 9.0).sqrt()).abs() < 1e-12);
    }

    #[test]
    fn radii_scale_with_the_mass() {
        let heavy = Kerr { mass: 3.0, spin: 0.0 };
        assert_eq!(heavy.horizon(), 6.0);
        assert!((heavy.inner_photon_orbit() - 9.0).abs() < 1e-12 && (heavy.isco() - 18.0).abs() < 1e-12);
    }
}
