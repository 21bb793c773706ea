//! Light models, cameras and the other lenses.
