#!/usr/bin/env bash
# Prints the cross-validated figures on labels/exchanges.
set -euo pipefail

source scripts/unpack-corpus.sh

measure() {
    echo "== $*"
    cargo run --quiet --release --locked --package shingi-findings --example exchanges -- "$1" "$work" "${@:2}"
}

measure intents
measure pairing
measure summaries
for percent in 10 25 50 100; do
    measure summaries --folds 1 --percent "$percent"
done
