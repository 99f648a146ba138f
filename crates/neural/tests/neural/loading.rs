//! Pretrained and trained models that are whole, and that are not.

use shingi_neural::models::{Body, Embedder, Generator, Shallow};
use shingi_neural::{Device, MASK, Text};

use crate::checkpoints::bert;
use crate::models::{examples, schedule};

#[test]
fn japanese_bert_reads_morphemes_masks_and_long_text() {
    let folder = tempfile::tempdir().unwrap();
    let embedder = Embedder::open(&bert(folder.path(), "予算を増やす5"), Device::Cpu).unwrap();
    let texts =
        ["予算を増やす", "予算を削減", &format!("予算{MASK}"), "５", "5", &"予算を".repeat(9999)].map(Text::single);
    let states = embedder.states(&texts).unwrap();
    // Unsplit, the unknown 削減 would make its whole text one unknown word.
    assert_eq!(states.iter().map(Vec::len).collect::<Vec<_>>(), [8, 6, 5, 3, 3, 64]);
    assert_eq!(states[3], states[4]);
    let alone = &embedder.states(&texts[2..3]).unwrap()[0];
    assert!(alone.concat().iter().zip(states[2].concat()).all(|(alone, padded)| (alone - padded).abs() < 1e-4));
}

#[test]
fn a_faulty_checkpoint_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |file: &str, change: fn(Vec<u8>) -> Vec<u8>| {
        let (name, path) = (bert(folder.path(), "予算"), folder.path().join(file));
        std::fs::write(&path, change(std::fs::read(&path).unwrap())).unwrap();
        Embedder::open(&name, Device::Cpu).err().unwrap().to_string()
    };
    fn swap(bytes: Vec<u8>, from: &str, to: &str) -> Vec<u8> {
        String::from_utf8(bytes).unwrap().replace(from, to).into()
    }
    assert!(refusal("model.safetensors", |bytes| bytes[..bytes.len() / 2].to_vec()).contains("model.safetensors: "));
    assert!(refusal("config.json", |bytes| swap(bytes, "bert", "gpt2")).contains("config.json: model_type `gpt2`"));
    assert!(refusal("config.json", |bytes| swap(bytes, "64", "65")).contains("says [65, 32]"));
    assert!(
        refusal("config.json", |bytes| swap(bytes, "layers\":1", "layers\":2")).contains("no tensor `encoder.layer.1")
    );
    let wrong_family = Generator::open(&bert(folder.path(), "予算"), 32, Device::Cpu).err().unwrap();
    assert!(wrong_family.to_string().contains("is a Bert model"));
    assert!(Embedder::open("../no/such", Device::Cpu).err().unwrap().to_string().contains("neither a folder nor"));
}

#[test]
fn changed_weights_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    Shallow::train(Body::Bag, &examples([vec!["予算".to_owned()]], [vec![0.0, 1.0]]), &schedule(1, 0.1), folder.path())
        .unwrap();
    let path = folder.path().join("shallow.safetensors");
    let mut bytes = std::fs::read(&path).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    std::fs::write(&path, bytes).unwrap();
    assert!(Shallow::load(folder.path(), Device::Cpu).err().unwrap().to_string().contains("damaged"));
}
