"""DPO on one `tracemend export --format trl`, measured on the pairs of another.

    uv run --with trl==1.21.0 examples/train.py <training folder> <held-out folder>

The settings suit a CPU. On a GPU, train every layer with a learning rate near 1e-6.
"""

import argparse
from pathlib import Path

import torch
import trl
from datasets import load_dataset
from transformers import AutoModelForCausalLM, AutoTokenizer

parser = argparse.ArgumentParser()
parser.add_argument("train")
parser.add_argument("held_out")
parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
parser.add_argument("--layers", type=int, default=4, help="how many of the last layers to train")
parser.add_argument("--out", default="trained")
options = parser.parse_args()

tokenizer = AutoTokenizer.from_pretrained(options.model)
if "tool_calls" not in tokenizer.chat_template:
    # SmolLM2's template drops tool calls, which would make the two sides of a pair equal.
    tokenizer.chat_template = (Path(trl.__file__).parent / "chat_templates/qwen2_5.jinja").read_text()
model = AutoModelForCausalLM.from_pretrained(options.model, dtype=torch.float32)
model.requires_grad_(False)
model.model.layers[-options.layers :].requires_grad_(True)


@torch.no_grad()
def log_probability(row, side):
    def tokens(messages, **more):
        return tokenizer.apply_chat_template(messages, tools=row["tools"] or None, **more)["input_ids"]

    start = len(tokens(row["prompt"], add_generation_prompt=True))
    ids = torch.tensor([tokens(row["prompt"] + row[side])], device=model.device)
    logits = model(ids, logits_to_keep=ids.shape[1] - start + 1).logits[0, :-1]
    return -torch.nn.functional.cross_entropy(logits, ids[0, start:], reduction="sum").item()


def measure(when):
    model.eval()
    rows = load_dataset(options.held_out, "dpo", split="train")
    scores = torch.tensor([[log_probability(row, side) for side in ("chosen", "rejected")] for row in rows])
    chosen, rejected = scores.mean(0).tolist()
    preferred = int((scores[:, 0] > scores[:, 1]).sum())
    print(f"{when}: prefers the correction in {preferred} of {len(rows)} held-out pairs;", end=" ")
    print(f"mean log-probability {chosen:.1f} corrected, {rejected:.1f} original")


measure("before")
config = trl.DPOConfig(
    options.out,
    max_length=None,  # The default cuts a long row off before its edit.
    num_train_epochs=1,
    per_device_train_batch_size=2,
    learning_rate=1e-4,
    precompute_ref_log_probs=True,
    gradient_checkpointing=False,
    bf16=False,
    use_cpu=not torch.cuda.is_available(),
    save_strategy="no",
    report_to=[],
)
data = load_dataset(options.train, "dpo", split="train")
trainer = trl.DPOTrainer(model, args=config, train_dataset=data, processing_class=tokenizer)
trainer.train()
measure("after")
trainer.save_model()
