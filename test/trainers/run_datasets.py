"""Loads every export in the working folder with `datasets`, and reads its card with `huggingface_hub`."""
import json
from pathlib import Path

from datasets import get_dataset_config_names, load_dataset
from huggingface_hub import DatasetCard

report = {}
for readme in sorted(Path().glob("*/README.md")):
    folder = str(readme.parent)
    report[folder] = {
        "card": DatasetCard.load(readme).data.to_dict(),
        # As text, so that 1.0 and integers beyond 2^53 reach the test as Python had them.
        "rows": {
            config: {split: [json.dumps(row) for row in rows] for split, rows in load_dataset(folder, config).items()}
            for config in get_dataset_config_names(folder)
        },
    }
Path("report.json").write_text(json.dumps(report))
