#!/usr/bin/env bash
# Rebuilds the judge of summarised answers.
# Run it from the repository root with $SHINGI and $DATA set, as scripts/rebuild-models does.
set -euo pipefail

"$SHINGI" task train verify --input "$DATA/poliinfo/verify/st2_cy1_train.json" \
    --set "extra=$DATA/poliinfo/verify/train_fakes.json" --model crates/tasks/models
