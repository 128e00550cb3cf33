import type { Measures } from '../core/measures.ts';
import type { Recipe } from '../core/recipe.ts';

/** What each stage of the pipeline leaves for the next. */
export interface PipelineLocals {
  /** From `identifyEditor`: an email address. */
  editor: string | undefined;
  /** From `loadRecipe`. */
  recipe: Recipe;
  /** From `readMeasures`. */
  measures: Measures;
}

declare global {
  namespace Express {
    interface Locals extends PipelineLocals {}
  }
}
