import { pythonEnvironment } from "../support/python.js";

// Each trainer pins its own transformers and datasets, so each gets an environment.
export const trlEnvironment = () =>
  pythonEnvironment(["trl==1.21.0", "datasets==5.2.*", "transformers==5.27.*", "torch==2.16.0"]);
export const llamaFactoryEnvironment = () => pythonEnvironment(["llamafactory==0.9.5"]);
export const axolotlEnvironment = () => pythonEnvironment(["axolotl==0.19.0"]);
