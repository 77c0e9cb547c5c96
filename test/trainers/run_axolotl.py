"""Runs Axolotl's loaders on the exports in the working folder, and reports the text under the loss."""

import json
from pathlib import Path

import yaml


def configure(folder, kind):
    config = yaml.safe_load(Path(folder, f"axolotl-{kind}.yaml").read_text())
    config["datasets"][0]["path"] = folder
    config |= dict(base_model="HuggingFaceTB/SmolLM2-135M-Instruct", chat_template="qwen3", sequence_len=2048)
    config |= dict(learning_rate=1e-5, micro_batch_size=1, gradient_accumulation_steps=1, num_epochs=1)
    config |= dict(dataset_num_proc=1, dataset_prepared_path=f"prepared-{folder}-{kind}")
    cfg = validate_config(DictDefault(config))
    normalize_config(cfg)
    return cfg, load_tokenizer(cfg)


def supervised(folder):
    cfg, tokenizer = configure(folder, "sft")
    rows = prepare_datasets(cfg, tokenizer)[0]
    return [tokenizer.decode([token for token in row["labels"] if token != -100]) for row in rows]


# Each worker that `datasets` spawns imports this file again, and Axolotl is slow to import.
if __name__ == "__main__":
    from axolotl.loaders import load_tokenizer
    from axolotl.prompt_strategies.dpo.chat_template import default
    from axolotl.utils.config import normalize_config, validate_config
    from axolotl.utils.data import prepare_datasets, prepare_preference_datasets
    from axolotl.utils.dict import DictDefault

    pairs = prepare_preference_datasets(*configure("edit", "dpo"))[0]
    cfg, tokenizer = configure("edit", "dpo")
    transform = default(cfg)[0]
    sides = {name: {"role": "assistant", "content": "a"} for name in ("chosen", "rejected")}
    report = {
        "letter": transform({"messages": "Which?", **sides}, tokenizer)["chosen"],
        "sft": supervised("edit"),
        "trace": supervised("trace"),
        "dpo": [[row["prompt"], row["chosen"], row["rejected"]] for row in pairs],
    }
    Path("report.json").write_text(json.dumps(report))
