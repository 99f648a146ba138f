#!/usr/bin/env bash
# Prints the measured figures of docs/results/summaries.md. $UNIDIC is a compiled UniDic folder.
set -euo pipefail

data=$DATA/poliinfo
pairs=$data/summarize/Summarization-FormalRun-Training.json
further=$data/verify/st2_cy1_train.json,$data/qa/summaries-2001-2019.json

measure() {
    echo "== $*"
    "$SHINGI" task train "$@" --set "unidic=$UNIDIC"
}

measure summarize --input "$pairs" --set "also=$further" --cross-validate
measure qa --input "$data/qa/questions-2020-gold.json" --set "also=$pairs,$further" --cross-validate \
    --minutes "$data/tokyo/utterances_tokyo_proceeding2020_withURL.json"
for similarity in bow edit rouge word2vec doc2vec average; do
    measure summarize --input "$pairs" --method kitai --cross-validate 3 --set "similarity=$similarity"
done
measure summarize --input "$pairs" --method kitai --cross-validate 3 --set compression=true
