"""Runs LLaMA-Factory's loader on the exports in the working folder, and reports the text under the loss."""

import json
from pathlib import Path

from llamafactory.data import get_dataset, get_template_and_fix_tokenizer
from llamafactory.hparams import get_train_args
from llamafactory.model import load_tokenizer


def load(folder, stage, template, **settings):
    config = dict(model_name_or_path="HuggingFaceTB/SmolLM2-135M-Instruct", output_dir="out", use_cpu=True)
    config |= dict(dataset_dir=folder, dataset=f"tracemend_{stage}", stage=stage, template=template, **settings)
    model_args, data_args, training_args, _, _ = get_train_args(config)
    tokenizers = load_tokenizer(model_args)
    tokenizer = tokenizers["tokenizer"]
    template = get_template_and_fix_tokenizer(tokenizer, data_args)
    kind, columns = ("sft", ["labels"]) if stage == "sft" else ("rm", ["chosen_labels", "rejected_labels"])
    rows = get_dataset(template, model_args, data_args, training_args, kind, **tokenizers)["train_dataset"]
    return [[tokenizer.decode([token for token in row[name] if token != -100]) for name in columns] for row in rows]


report = {
    template: {
        "sft": load("edit", "sft", template, mask_history=True),
        "dpo": load("edit", "dpo", template),
        "trace": load("trace", "sft", template),
    }
    for template in ("qwen", "qwen3")
}
Path("report.json").write_text(json.dumps(report))
