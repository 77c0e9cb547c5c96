import * as z from "zod";

/** The criteria that every project has. A team may name its own. */
export const CRITERIA = ["factuality", "helpfulness", "style", "safety", "length", "code_passes", "overall"];

/** The one respect in which something is better than another. */
export const criterionSchema = z.string().min(1);

/** How sure a person is, from 0 to 1. */
export const confidenceSchema = z.number().min(0).max(1);
