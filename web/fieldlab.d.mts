// The types of fieldlab.mjs. Bad input throws an Error that names the cause, and leaves a model as it was.

/** What a model says at a point, with an entry for each output, in the units of its data. */
export interface Reply {
  prediction: number[];
  /** An estimate of one standard deviation of the error, or null where no field covers the point. */
  confidence: (number | null)[];
  /** If asked for: the slope along each input, in a row for each output. */
  gradient?: number[][];
  /** Set if the sample lay so far from all others that it has been held back. */
  doubted?: true;
}

/** What a model of classes says instead. Ask for its type as in openModel<ClassReply>(file). */
export interface ClassReply {
  /** The likeliest class, as the data spells it. */
  prediction: [string];
  probabilities: Record<string, number>;
  doubted?: true;
}

/** A number for each input, or its text as a file would have it: a date, or the level of a category. */
export type Inputs = ArrayLike<number | string>;

export interface Options {
  gradient?: boolean;
}

/** What an agent says at a state: the action to take, counted from 0, and each action's value. */
export interface Choice {
  action: number;
  values: number[];
}

/** One step in a world. An episode that is only cut short has no end. */
export interface Step {
  x: ArrayLike<number>;
  action: number;
  reward: number;
  next: ArrayLike<number>;
  end?: boolean;
}

export interface Model<R = Reply> {
  /** The names of the columns, in the order of x and of y. */
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  /** Empty unless the output is a class. */
  readonly classes: readonly string[];
  /** Answers at x, and changes nothing. */
  predict(x: Inputs, options?: Options): R;
  /** Answers at x, and then learns y: a number for each output, or a class. */
  learn(x: Inputs, y: Inputs, options?: Options): R;
  /** The number of an agent's actions, and 0 for any other model. */
  readonly actions: number;
  /** An agent's best action at a state, or with explore now and then a random one. It changes nothing. */
  act(x: ArrayLike<number>, options?: { explore?: boolean }): Choice;
  /** Answers at the step's x, and then learns from the step. */
  step(step: Step): Choice;
  /** The text of a model file, which the page, the command line and Go read too. */
  save(options?: { predictOnly?: boolean }): string;
  /** Frees the model's memory now, rather than when it is collected. */
  close(): void;
}

/** One lane's run with one seed. An error is null where there was nothing to measure. */
export interface Result {
  lane: string;
  learner: string;
  seed: number;
  samples: number;
  fields: number;
  mae: number | null;
  testMAE: number | null;
  testRMSE: number | null;
  /** Only where the output is a class. */
  testAccuracy?: number;
  testLogLoss?: number;
  /** In a world: the greedy policy's mean return, and the sample from which it has stayed solved. */
  return?: number;
  solvedAt?: number;
  seconds: number;
  diverged?: string;
  [more: string]: unknown;
}

/** The JSON of `fieldlab run --json`, whose manual has the further keys. */
export interface Report {
  link: string;
  results: Result[];
  [more: string]: unknown;
}

/** Opens the text of a model file. */
export function openModel<R = Reply>(file: string): Promise<Model<R>>;

/** Makes a model that has learned nothing, from settings such as "a=forest" or "a=lwpr&domain=0:1,0:10&range=-5:5". */
export function newModel<R = Reply>(settings: string): Promise<Model<R>>;

/** Runs a link, on the text of a CSV file if data is given. It keeps its thread busy until it is done. */
export function run(link: string, options?: { data?: string }): Promise<Report>;
