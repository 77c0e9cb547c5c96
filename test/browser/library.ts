export { parseTrace } from "@tracemend/core";
export { mountEditor } from "@tracemend/editor";
