"""Compares shingi's transformers with the Python `transformers` library, from text to output.

    pip install torch transformers sentencepiece protobuf fugashi ipadic
    cargo build --release -p shingi-neural --features tensors --example forward
    python3 scripts/neural/parity.py target/release/examples/forward [--device cuda] [MODEL...]

Without MODELs it checks the published checkpoints below, then small models with random weights in
the layouts that those lack. It fails on a difference over 1e-3, or on another greedy output.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import sentencepiece
import torch
import transformers as hf
from huggingface_hub import hf_hub_download

TOLERANCE = 1e-3
NEW_TOKENS = 40
MULTILINGUAL_BERT = "google-bert/bert-base-multilingual-cased"
T5 = "google-t5/t5-small"
PUBLISHED = [
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    MULTILINGUAL_BERT,
    "FacebookAI/xlm-roberta-base",
    T5,
    "google/flan-t5-small",
]
Case = tuple[str, str | None]
ENCODER_CASES: list[Case] = [
    ("みどり野町は、図書館の改修に１億２，０００万円を計上しました。", None),
    ("保育所整備事業", "待機児童をなくすため、ＩＣＴも使って保育所を二か所増やします。"),
    ("町長の答弁を求めます。" * 15, None),
]
GENERATOR_CASES: list[Case] = [
    ("translate English to German: The council approved the budget for the new library.", "Der Rat stimmte zu."),
    ("summarize: " + "The mayor said that the town will repair two bridges and open a nursery. " * 12, "Repairs."),
    ("translate English to French: Who voted against the bill?", "Qui a voté contre le projet de loi?"),
]


def compare(program: str, device: str, name: str, label: str) -> bool:
    """Prints one row of the table, and says whether the model passes."""
    generates = hf.AutoConfig.from_pretrained(name).is_encoder_decoder
    cases = GENERATOR_CASES if generates else ENCODER_CASES
    command = [program, "generator" if generates else "encoder", name, device]
    ours = json.loads(
        subprocess.run(command, input=json.dumps(cases), stdout=subprocess.PIPE, text=True, check=True).stdout
    )
    tokenizer = hf.AutoTokenizer.from_pretrained(name)
    model = (hf.AutoModelForSeq2SeqLM if generates else hf.AutoModel).from_pretrained(name, dtype=torch.float32).eval()
    gap, same = 0.0, 0
    for index, (first, second) in enumerate(cases):
        if generates:
            inputs = tokenizer(first, return_tensors="pt")
            expected = model(**inputs, labels=tokenizer(second, return_tensors="pt").input_ids).logits[0]
            banned = [[model.config.pad_token_id]] if model.config.model_type == "marian" else None
            greedy = model.generate(**inputs, max_new_tokens=NEW_TOKENS, num_beams=1, bad_words_ids=banned)[0]
            text = tokenizer.decode(greedy, skip_special_tokens=True, clean_up_tokenization_spaces=False)
            same += text.strip() == ours["greedy"][index].strip()
        else:
            inputs = tokenizer(first, second, return_tensors="pt", return_token_type_ids=True)
            expected = model(**inputs).last_hidden_state[0]
        values = torch.tensor(ours["values"][index])
        gap = max(gap, (values - expected).abs().max().item() if values.shape == expected.shape else float("inf"))
    print(f"| {label} | {gap:.1e} | {f'{same} of {len(cases)}' if generates else ''} |", flush=True)
    return gap <= TOLERANCE and (not generates or same == len(cases))


def random_models(root: Path) -> Iterator[tuple[Path, str]]:
    """Small models in the file layouts of Japanese BERT, Japanese T5, mT5 and Marian."""
    torch.manual_seed(1)
    vocabulary, pieces = hf_hub_download(MULTILINGUAL_BERT, "vocab.txt"), hf_hub_download(T5, "spiece.model")

    def write(
        name: str, model: hf.PreTrainedModel, files: dict[str, str], tokenizer: dict[str, object], zipped: bool
    ) -> Path:
        folder = root / name
        model.config.save_pretrained(folder)
        torch.save(model.state_dict(), folder / "pytorch_model.bin", _use_new_zipfile_serialization=zipped)
        (folder / "tokenizer_config.json").write_text(json.dumps(tokenizer))
        for file, source in files.items():
            (folder / file).write_bytes(Path(source).read_bytes())
        return folder

    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
    bert = hf.BertForPreTraining(hf.BertConfig(vocab_size=119_547, initializer_range=0.2, **sizes))
    mecab = {"tokenizer_class": "BertJapaneseTokenizer", "word_tokenizer_type": "mecab", "do_lower_case": False}
    mecab |= {"mecab_kwargs": {"mecab_dic": "ipadic"}}
    yield (
        write("bert", bert, {"vocab.txt": vocabulary}, mecab, False),
        "Japanese BERT: MeCab, vocab.txt, old PyTorch file",
    )

    mt5 = hf.MT5ForConditionalGeneration(
        hf.MT5Config(vocab_size=32_000, d_model=32, d_kv=8, d_ff=64, num_layers=2, num_heads=4)
    )
    t5_tokenizer = {"tokenizer_class": "T5Tokenizer", "extra_ids": 0}
    yield write("mt5", mt5, {"spiece.model": pieces}, t5_tokenizer, True), "mT5: spiece.model, zipped PyTorch file"

    reader = sentencepiece.SentencePieceProcessor(model_file=pieces)
    ids = root / "vocab.json"
    ids.write_text(json.dumps({reader.id_to_piece(index): 31_999 - index for index in range(32_000)}))
    sizes = {
        f"{stack}_{size}": n
        for stack in ("encoder", "decoder")
        for size, n in [("layers", 2), ("attention_heads", 2), ("ffn_dim", 64)]
    }
    special = {
        "pad_token_id": 31_999,
        "decoder_start_token_id": 31_999,
        "eos_token_id": 31_998,
        "forced_eos_token_id": None,
    }
    config = hf.MarianConfig(
        vocab_size=32_000,
        d_model=32,
        scale_embedding=True,
        activation_function="swish",
        init_std=0.3,
        **sizes,
        **special,
    )
    files = {"source.spm": pieces, "target.spm": pieces, "vocab.json": str(ids)}
    yield (
        write("marian", hf.MarianMTModel(config), files, {"tokenizer_class": "MarianTokenizer"}, False),
        "Marian: source.spm, vocab.json",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", help="the `forward` example, built")
    parser.add_argument("models", nargs="*", help="Hugging Face names or folders")
    parser.add_argument("--device", default="cpu", help="where shingi runs; the reference runs on the CPU")
    args = parser.parse_intermixed_args()
    hf.logging.set_verbosity_error()
    hf.logging.disable_progress_bar()
    print("| Model | Largest difference | Same greedy output |\n|---|---|---|")
    with torch.no_grad(), tempfile.TemporaryDirectory() as root:
        passed = [compare(args.program, args.device, name, name) for name in args.models or PUBLISHED]
        for folder, label in [] if args.models else random_models(Path(root)):
            passed.append(compare(args.program, args.device, str(folder), f"random weights, {label}"))
    sys.exit(0 if all(passed) else "a model differs")


if __name__ == "__main__":
    main()
