//! CSL scripts and SSM markers.
