//! How a command fails.

use std::process::ExitCode;

use crate::export::ExportError;
use crate::render::GpuError;
use crate::scene::PresetError;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    BadInput(String),
    #[error("{0}")]
    Other(String),
}

impl Failure {
    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(if matches!(self, Self::BadInput(_)) { 2 } else { 1 })
    }
}

impl From<PresetError> for Failure {
    fn from(error: PresetError) -> Self {
        Self::BadInput(error.to_string())
    }
}

impl From<GpuError> for Failure {
    fn from(error: GpuError) -> Self {
        match error {
            GpuError::UnknownAdapter { .. } => Self::BadInput(error.to_string()),
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<ExportError> for Failure {
    fn from(error: ExportError) -> Self {
        if error.is_bad_input() { Self::BadInput(error.to_string()) } else { Self::Other(error.to_string()) }
    }
}
