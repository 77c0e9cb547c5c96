import { annotation, task, weather } from "./annotations.js";
import { words } from "./planted.js";
import { sampleSecrets } from "./secrets.js";

export const secrets = sampleSecrets()
  .slice(0, 3)
  .map(({ secret }) => secret);

/**
 * Label Studio tasks, each as a line of JSON, with all that depends on the rest of the input: the tasks that
 * belong together stand far apart.
 */
export function mixedLines(count = 30) {
  const trace = (id, more) => ({ ...weather, id: `t${id}`, task: `${words(id)} é\u2028😀`, ...more });
  const fix = (more, text = "search(query='Lisbon')") => annotation({ action_0: text }, more);
  const leaky = trace(901, { final_answer: `Use ${secrets[0]} or write to kim@example.org.` });
  const broken = () => task(trace(902), annotation({ action_7: `lost(${secrets[1]})` }));
  const first = [
    task(trace(900), fix({ ground_truth: true })),
    task(leaky, fix(), fix({ completed_by: 2 }, `search(key='${secrets[2]}')`)),
    broken(),
    task(trace(903), fix()),
    task(trace(904), fix()),
    task(trace(905), fix()),
    task(trace(906), fix()),
    task(trace(907, { task_id: "shared" }), fix()),
    task(
      trace(908, { steps: [{ action: `use(${secrets[1]})` }] }),
      annotation({ action_0: `use(${secrets[2]})` }),
    ),
  ];
  const middle = Array.from({ length: count }, (_, id) =>
    task(
      trace(id),
      ...[[fix()], [fix(), fix({ completed_by: 2 })], [annotation({})], [fix({ was_cancelled: true })], []][
        id % 5
      ],
    ),
  );
  const last = [
    { note: "no task" },
    task(trace(900), fix()), // the same correction again
    task({ ...leaky, task: words(951) }, fix()), // another trace under its id, with the same secret
    broken(),
    task(trace(903), fix({ completed_by: 2 })), // an annotator who agrees
    task(trace(904), fix({ completed_by: 3 }, "other()")), // one who does not
    task(trace(905), fix({}, "other()")), // the same annotator, otherwise
    task(trace(906, { task: words(956) }), fix()), // another trace under its id
    task(trace(957, { task_id: "shared" }), fix()),
    task(trace(958, { task: `${words(1)} please` }), fix()),
  ];
  return [...first, ...middle, ...last].map(
    (record) => `${JSON.stringify(record).replace('"steps"', '"n":1.0,"steps"')}\n`,
  );
}
