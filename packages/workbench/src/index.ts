export { listen } from "./listen.js";
export { openWorkbench } from "./open-workbench.js";
export { UNNAMED } from "./protocol.js";
export type { SiteEnvironment } from "./runs.js";
export { editServer } from "./server.js";
export type { SiteModel } from "./site.js";
export { EditInput } from "./trace-index/edit-input.js";
