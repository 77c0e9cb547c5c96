import { render } from "preact";
import { fetchProject } from "./api.js";
import { App } from "./app.js";
import { styles } from "./styles.js";

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);
document.adoptedStyleSheets = [sheet];

fetchProject().then(
  (project) => render(<App project={project} />, document.body),
  (error: Error) => render(<p class="note fault">{error.message}</p>, document.body),
);
