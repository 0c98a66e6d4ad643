/** Why a call was refused. A code keeps its meaning in later releases, which may add others. */
export type ErrorCode =
  // The binding's own.
  | "freed"
  | "initFailed"
  | "invalidArgument"
  | "notInitialized"
  // A behaviour, a level file or a map is not valid.
  | "behavior"
  | "import"
  | "level"
  // A save or a recording cannot be used.
  | "damagedFile"
  | "fileTooLarge"
  | "newerFile"
  | "truncatedFile"
  | "wrongFile"
  // The library's other errors.
  | "floorsTooLarge"
  | "full"
  | "inWall"
  | "invalidName"
  | "linkToItself"
  | "missingPlace"
  | "noDoor"
  | "noFloor"
  | "noGrid"
  | "noHidingPlace"
  | "noRoom"
  | "outOfRange"
  | "outsideGrid"
  | "ownLeader"
  | "squadFull"
  | "staleId"
  | "stream"
  | "taskEnded"
  | "tooMany"
  | "unknownName"
  | "wrongCount"
  | "other";

/** A place in a file, and what is wrong or probably a mistake there. Lines and columns count from 1. */
export interface Diagnostic {
  line: number;
  column: number;
  message: string;
}

/** A rule of the importer, such as `"layer:Walls"`, and how many cells it marks. */
export interface RuleCount {
  rule: string;
  cells: number;
}

/** What every refused call throws. A refused call changes nothing. */
export class WatchkeepError extends Error {
  override readonly name: string = "WatchkeepError";
  /** Test this, and not the message, whose words may change. */
  readonly code: ErrorCode;
  /** For `behavior`, `level` and `import`: each place in the file that is at fault. */
  declare readonly diagnostics?: Diagnostic[];
  /** For `import`: the file at fault, unless that is the main one. */
  declare readonly file?: string;
  /** For `import`: the path that `resolve` did not give, if that is the cause. */
  declare readonly unresolved?: string;
  /** For `import`: if it is not clear which cells are walls, the rules to choose from. */
  declare readonly candidates?: RuleCount[];

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}
