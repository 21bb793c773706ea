//! A traced ray, and the models' deflection curves, as CSV.

use serde::Serialize;

use super::{ExportError, PendingFile};
use crate::physics::{DeflectionCurve, Inspection};

fn write_rows(file: PendingFile, rows: impl Iterator<Item = impl Serialize>) -> Result<(), ExportError> {
    file.commit(|writer| {
        let mut table = csv::Writer::from_writer(writer);
        rows.into_iter().try_for_each(|row| table.serialize(row))?;
        table.flush()
    })
}

/// A row for each point of the path. The ray's own figures are repeated in every row, which keeps the file one table.
pub fn write_ray_csv(file: PendingFile, ray: &Inspection) -> Result<(), ExportError> {
    #[derive(Serialize)]
    struct Row {
        x: f64,
        y: f64,
        z: f64,
        radius: f64,
        far_side: bool,
        hidden: bool,
        fate: String,
        impact_parameter: f64,
        closest_approach: f64,
        deflection_deg: Option<f64>,
        redshift: Option<f64>,
    }
    let rows = ray.path.iter().enumerate().map(|(index, point)| Row {
        x: point.position.x,
        y: point.position.y,
        z: point.position.z,
        radius: point.position.length(),
        far_side: point.along < 0.0,
        hidden: index >= ray.seen_points,
        fate: ray.ending.to_string(),
        impact_parameter: ray.impact_parameter,
        closest_approach: ray.closest_approach,
        deflection_deg: ray.deflection.map(f64::to_degrees),
        redshift: ray.redshift,
    });
    write_rows(file, rows)
}

pub fn write_deflection_csv(file: PendingFile, curves: &[DeflectionCurve]) -> Result<(), ExportError> {
    #[derive(Serialize)]
    struct Row {
        model: &'static str,
        impact_parameter: f64,
        deflection_deg: f64,
    }
    let rows = curves.iter().flat_map(|curve| {
        let row = |&[impact_parameter, angle]: &[f64; 2]| Row {
            model: curve.name,
            impact_parameter,
            deflection_deg: angle.to_degrees(),
        };
        curve.points.iter().map(row)
    });
    write_rows(file, rows)
}
