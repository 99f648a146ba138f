#!/usr/bin/env bash
# On meetings left out of training, summaries keep their ROUGE. Without UniDic the tokens are IPADIC's.
set -euo pipefail

data=$DATA/poliinfo
scores=$("$SHINGI" task train summarize --input "$data/summarize/Summarization-FormalRun-Training.json" \
    --set "also=$data/verify/st2_cy1_train.json,$data/qa/summaries-2001-2019.json" --cross-validate 3)
echo "$scores"
awk '/ROUGE-1 F, content words/ { f = $5 } /ROUGE-1 recall, content words/ { recall = $5 }
     END { exit !(f >= 0.31 && recall >= 0.37) }' <<<"$scores"
[[ $scores != *"pass their length"* ]]
