"""Push and pull as one would with label-studio-sdk. The tasks are ready-made, and nothing is checked."""

import json
import os
import sys

from label_studio_sdk import LabelStudio

BATCH = 500
# This client does not read LABEL_STUDIO_URL, and would fall back to localhost:8000.
client = LabelStudio(base_url=os.environ["LABEL_STUDIO_URL"], timeout=600)
verb, *arguments = sys.argv[1:]

if verb == "push":
    folder, title = arguments
    with open(f"{folder}/labeling-config.xml") as config, open(f"{folder}/tasks.json") as file:
        project = client.projects.create(title=title, label_config=config.read())
        tasks = json.load(file)
    for start in range(0, len(tasks), BATCH):
        client.projects.import_tasks(id=project.id, request=tasks[start : start + BATCH])
else:
    project, path = arguments
    with open(path, "w") as out:
        for task in client.tasks.list(project=int(project), fields="all", page_size=BATCH):
            out.write(task.model_dump_json(warnings=False) + "\n")
