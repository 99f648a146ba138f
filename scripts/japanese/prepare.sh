# Sourced by the scripts that train and score: builds $models, and unpacks the corpus and treebanks into $work.

cargo build --release --locked --target-dir target --package shingi-japanese --example models
models=target/release/examples/models
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
for archive in corpus/{diet,kiryu,shinagawa} language/{gsd-bunsetsu,wikipedia-treebank}; do
  tar -xf "$DATA/$archive.tar.xz" -C "$work"
done
