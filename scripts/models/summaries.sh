#!/usr/bin/env bash
# Rebuilds the summariser's model and that of the kitai method.
# Run it from the repository root with $SHINGI and $DATA set, as scripts/rebuild-models does.
set -euo pipefail

data=$DATA/poliinfo
pairs=$data/summarize/Summarization-FormalRun-Training.json
also=$data/verify/st2_cy1_train.json,$data/qa/questions-2020-gold.json,$data/qa/summaries-2001-2019.json

"$SHINGI" task train summarize --input "$pairs" --set "also=$also" --model crates/summary/models/terse
"$SHINGI" task train summarize --method kitai --input "$pairs" --model crates/tasks/models
