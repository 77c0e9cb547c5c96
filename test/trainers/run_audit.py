"""Saves a tokenizer with each of several chat templates, and reports what transformers makes of the pairs."""

import json
from pathlib import Path

import trl
from datasets import load_dataset
from transformers import AutoTokenizer

report = {"splits": load_dataset("split", "dpo").num_rows}
pairs = load_dataset("rows", "dpo", split="train")
for name in ("own", "qwen2_5", "qwen3", "llama3_1"):
    tokenizer = AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M-Instruct")
    if name != "own":
        tokenizer.chat_template = (Path(trl.__file__).parent / "chat_templates" / f"{name}.jinja").read_text()
    tokenizer.save_pretrained(name)
    equal, refused, lengths = [], [], []
    for line, row in enumerate(pairs, 1):
        try:
            sides = [
                tokenizer.apply_chat_template(row["prompt"] + row[side], tools=row["tools"] or None)["input_ids"]
                for side in ("chosen", "rejected")
            ]
        except Exception:
            refused.append(line)
            continue
        if sides[0] == sides[1]:
            equal.append(line)
        lengths.append(max(map(len, sides)))
    report[name] = {"equal": equal, "refused": refused, "lengths": sorted(lengths, reverse=True)}
Path("report.json").write_text(json.dumps(report))
