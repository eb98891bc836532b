//! The simulator and command line.
