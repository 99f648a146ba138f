# Sourced by the scripts that train and score: builds $models, and unpacks the corpus and treebanks into $work/corpus.

cargo build --release --locked --target-dir target --package shingi-japanese --example models
models=target/release/examples/models
source scripts/unpack-corpus.sh
for treebank in gsd-bunsetsu wikipedia-treebank; do
  tar -xf "$DATA/language/$treebank.tar.xz" -C "$work/corpus"
done
