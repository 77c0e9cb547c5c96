"""A model that is small enough to train on a CPU. Needs `pip install trl "transformers[serving]"`.

python model.py prepare <out>                 downloads it, and gives it a chat template that shows tools
python model.py train <model> <export> <out>  trains it on the SFT rows of an export
"""

import sys

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

BASE = "HuggingFaceTB/SmolLM2-135M-Instruct"

# The model's own template drops tools and calls. This one shows them in few tokens, so that a CPU is enough.
CHAT_TEMPLATE = (
    "{% for message in messages %}<|im_start|>{{ message.role }}\n{{ message.content or '' }}"
    "{% if loop.first and tools %}"
    ' To use a tool, write <tool_call>{"name": ..., "arguments": {...}}</tool_call>. Tools:'
    "{% for tool in tools %} {{ tool.function.name }}({{ tool.function.parameters.properties | join(', ') }}){% endfor %}"
    "{% endif %}"
    "{% for call in message.tool_calls or [] %}"
    "<tool_call>{{ {'name': call.function.name, 'arguments': call.function.arguments} | tojson }}</tool_call>"
    "{% endfor %}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)

# How `transformers serve` finds the calls in an answer.
RESPONSE_TEMPLATE = {
    "defaults": {"role": "assistant"},
    "start_anchor": "<|im_start|>assistant\n",
    "fields": {
        "tool_calls": {
            "open": "<tool_call>",
            "close": "</tool_call>",
            "repeats": True,
            "content": "json",
            "transform": {"type": "function", "function": "{content}"},
        },
        "content": {"close": "<|im_end|>", "content": "text"},
    },
}


def prepare(out):
    tokenizer = AutoTokenizer.from_pretrained(BASE)
    tokenizer.chat_template = CHAT_TEMPLATE
    tokenizer.response_template = RESPONSE_TEMPLATE
    tokenizer.save_pretrained(out)
    AutoModelForCausalLM.from_pretrained(BASE).save_pretrained(out)


def train(folder, export, out):
    from datasets import load_dataset
    from trl import SFTConfig, SFTTrainer

    config = SFTConfig(
        out,
        max_length=None,
        num_train_epochs=2,
        per_device_train_batch_size=2,
        learning_rate=2e-4,
        gradient_checkpointing=False,
        bf16=True,
        use_cpu=not torch.cuda.is_available(),
        save_strategy="no",
        report_to=[],
    )
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    # Training only the last half of the layers saves time.
    model.requires_grad_(False)
    model.model.layers[-15:].requires_grad_(True)
    rows = load_dataset(export, "sft", split="train")
    trainer = SFTTrainer(model, args=config, train_dataset=rows, processing_class=AutoTokenizer.from_pretrained(folder))
    trainer.train()
    trainer.save_model()


{"prepare": prepare, "train": train}[sys.argv[1]](*sys.argv[2:])
