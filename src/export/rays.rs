//! Traced rays as CSV.
