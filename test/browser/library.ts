export { parseTrace, revise, runDigest } from "@tracemend/core";
export { mountEditor } from "@tracemend/editor";
