#!/usr/bin/env bash
# Rebuilds the parser and the model of predicates.
# Run it from the repository root with $DATA set, as scripts/rebuild-models does.
set -euo pipefail

source scripts/japanese/prepare.sh
"$models" train "$work/corpus"
