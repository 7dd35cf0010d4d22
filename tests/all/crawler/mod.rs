//! Tests of crawler.
