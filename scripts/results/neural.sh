#!/usr/bin/env bash
# Prints the figures of docs/results/neural.md. $SHINGI must be built with `--features neural`, `cuda` or `metal`.
# Arguments go to measure.py; see its --help for choosing experiments, the encoder and the parallelism.
set -euo pipefail
exec python3 -B scripts/neural/measure.py "$@"
