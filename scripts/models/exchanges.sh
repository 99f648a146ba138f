#!/usr/bin/env bash
# Rebuilds the models that learn from labels/exchanges.
# Run it from the repository root with $DATA set, as scripts/rebuild-models does.
set -euo pipefail

source scripts/unpack-corpus.sh

# Each run is built anew, since a model rests on the embedded ones before it.
for model in intents pairing summaries; do
    cargo run --release --locked --package shingi-findings --example exchanges -- "$model" "$work" --train
done
