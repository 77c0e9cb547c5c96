import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { keepTrying } from "./api.js";

export interface Answered<Question, Answer> {
  /** The last answer. It stays while the next is on its way, so that nothing flickers. */
  answer?: Answer | undefined;
  /** The question that it answers. */
  question?: Question | undefined;
  /** Whether that is the question of now. */
  isCurrent: boolean;
  /** Why there is no newer answer. */
  failure?: string | undefined;
}

/**
 * Asks the server whenever `question` or `version` changes; an undefined question is not asked. One request is under
 * way at a time, so fast typing or scrolling never queues up work on the server.
 */
export function useAnswer<Question, Answer>(
  ask: (question: Question) => Promise<Answer>,
  question: Question | undefined,
  version: unknown = 0,
): Answered<Question, Answer> {
  const [state, setState] = useState<Omit<Answered<Question, Answer>, "isCurrent">>({});
  const text = JSON.stringify(question);
  const underWay = useRef<Promise<unknown>>();
  const [unmounted] = useState(() => new AbortController());
  useLayoutEffect(() => () => unmounted.abort(), []);

  useLayoutEffect(() => {
    if (question === undefined) return;
    const outdated = new AbortController();
    const attempt = async (): Promise<void> => {
      await underWay.current;
      if (outdated.signal.aborted) return;
      const request = ask(question);
      underWay.current = request.catch(() => {});
      const answer = await request;
      if (!unmounted.signal.aborted) setState({ answer, question });
    };
    void keepTrying(attempt, (failure) => setState((last) => ({ ...last, failure })), outdated.signal);
    return () => outdated.abort();
  }, [text, version]);
  return { ...state, isCurrent: question !== undefined && JSON.stringify(state.question) === text };
}
