pub mod blackbody;
