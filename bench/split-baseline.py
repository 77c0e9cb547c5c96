"""The script that would stand in for `tracemend export --format trl --split 80/10/10`.

usage: split-baseline.py EXPORT OUT_DIR      (pip install orjson rapidfuzz datasketch)
Like baseline.py, it knows only plain traces with text fields, validates nothing and holds all in memory.
"""
import gc
import random
import sys
from collections import Counter
from pathlib import Path

import orjson
from baseline import correct
from datasketch_clusters import clusters_of

SHARES = {"train": 0.8, "dev": 0.1, "test": 0.1}
FILES = ["corrections.json", "sft.jsonl", "dpo.jsonl", "kto.jsonl"]
TAGS = dict(history="corrected", results_by="", environment="", verifier="", verdict="", continued_by="",
            proposed_by="")
PAIR_TAGS = dict(criterion="", confidence="", negative_source="correction", scope="local_error",
                 passed_corrected="", passed_original="", gain="")


def splits_of(clusters):
    """Deals whole clusters out, each to the split that is furthest below its share."""
    groups = list(Counter(clusters).items())
    random.Random(0).shuffle(groups)
    filled, split_of = dict.fromkeys(SHARES, 0), {}
    for group, size in groups:
        split_of[group] = split = min(SHARES, key=lambda name: filled[name] / SHARES[name])
        filled[split] += size
    return [split_of[group] for group in clusters]


def turn(steps, answer, index):
    if index == len(steps):
        return {"role": "assistant", "content": f"Final Answer: {answer}"}
    return {"role": "assistant", "content": f"Thought: {steps[index]['thought']}\nAction: {steps[index]['action']}"}


def examples(data, steps, answer, edits):
    """Each edited turn up to the first changed action, whose result is stale."""
    edited = {len(steps) if edit["step_index"] is None else edit["step_index"] for edit in edits}
    prompt = [{"role": "user", "content": data["task_description"]}]
    for index in range(max(edited) + 1):
        chosen = turn(steps, answer, index)
        if index in edited:
            yield prompt, [chosen], [turn(data["steps"], data["final_answer"], index)]
        if index == len(steps) or steps[index]["action"] != data["steps"][index]["action"]:
            return
        prompt = [*prompt, chosen, {"role": "user", "content": f"Observation: {steps[index]['observation']}"}]


def main(source, folder):
    gc.disable()
    tasks = orjson.loads(source.read_bytes())
    clusters = clusters_of([task["data"]["task_description"] for task in tasks])
    files = {}
    for split in SHARES:
        (folder / split).mkdir(parents=True, exist_ok=True)
        files[split] = [open(folder / split / f"trajectory_{name}", "wb", 1 << 20) for name in FILES]
    line = orjson.OPT_APPEND_NEWLINE
    for task, split in zip(tasks, splits_of(clusters)):
        data, (records, sft, dpo, kto) = task["data"], files[split]
        text = data["task_description"]
        original = {"task": text, "steps": data["steps"], "final_answer": data["final_answer"]}
        for annotation in task["annotations"]:
            steps, answer, edits = correct(data, annotation)
            who = {"trace_id": data["id"], "annotator": str(annotation["completed_by"])}
            corrected = {"task": text, "steps": steps, "final_answer": answer}
            records.write(orjson.dumps({**who, "task": text, "original_trace": original,
                                        "corrected_trace": corrected, "edits": edits}, option=line))
            rest = {"tools": [], **who, **TAGS}
            for prompt, good, bad in examples(data, steps, answer, edits) if edits else []:
                sft.write(orjson.dumps({"prompt": prompt, "completion": good, **rest}, option=line))
                dpo.write(orjson.dumps(
                    {"prompt": prompt, "chosen": good, "rejected": bad, **rest, **PAIR_TAGS}, option=line))
                for completion, label in ((good, True), (bad, False)):
                    kto.write(orjson.dumps(
                        {"prompt": prompt, "completion": completion, "label": label, **rest}, option=line))
    for file in sum(files.values(), []):
        file.close()
    groups = {task["data"]["id"]: group for task, group in zip(tasks, clusters)}
    (folder / "groups.json").write_bytes(orjson.dumps(groups))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
