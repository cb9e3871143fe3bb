#!/usr/bin/env bash
# rustdoc, writing the JSON that cargo-semver-checks reads. The format is unstable, and unlocking
# it for all of cargo would have every dependency compiled again.
RUSTC_BOOTSTRAP=1 exec rustdoc "$@" -Z unstable-options --output-format json \
    --document-hidden-items --cap-lints allow
