//! Tests of the config module, through its public interface.
