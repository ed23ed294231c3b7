// What the inspector, which runs inside a view, and the host's page say to each other. It is no part of the protocol.

/** A place in a script. The file is empty for the page itself. Lines and columns count from 1. */
export interface Position {
  file: string;
  line: number;
  column: number;
}

export type Blocked = "dialog" | "popup" | "form" | "download";
export type Departure = "form" | "link" | "fragment" | "write" | "script";

export type Report =
  | { kind: "started" }
  | { kind: "thrown"; text: string; at: Position | undefined }
  /** The tag is empty if no element is known to have asked for the URL. */
  | { kind: "unloaded"; tag: string; url: string }
  | { kind: "violation"; directive: string; url: string; ownPolicy: boolean }
  /** The origin is the view's own. */
  | { kind: "cors"; url: string; origin: string }
  | { kind: "blocked"; what: Blocked; detail: string }
  /** The built-in page's own report, as JSON text. */
  | { kind: "drawn"; report: string }
  /** The view may be about to go. Only "replaced" says that it has. */
  | { kind: "leaving"; by: Departure; url: string }
  | { kind: "replaced"; reloaded: boolean };

/** The view as it is now. */
export interface Snapshot {
  loaded: boolean;
  /** Counts the changes to the DOM. */
  changes: number;
  /** Grows and shrinks with the content, whatever its layout. */
  contentSize: number;
  /** Of the frame. It is 0 while the frame is hidden, and then nothing has a layout. */
  width: number;
  height: number;
  contentHeight: number;
  /** An HTTP request of the page may soon be answered. */
  fetching: boolean;
  /** An animation is running that may move something. */
  animated: boolean;
  /** The browser has drawn a frame since the last snapshot. */
  rendered: boolean;
  painted: boolean;
  /** The first calls of console.error. */
  logged: string[];
  overflow: { width: number; element: string } | undefined;
}

/** What a directory's rules ask of a view. Each list describes elements. */
export interface Measurement {
  /** Of the frame. It is 0 while the frame is hidden. */
  height: number;
  /** They scroll up and down inside the page. */
  scrollers: string[];
  /** Which of html and body have one. */
  backgrounds: string[];
  /** Controls below the least size. */
  small: string[];
  /** Text below the contrast of WCAG AA. */
  faint: string[];
}

/** Text that is laid out, and that a user cannot see. */
export interface Unseen {
  text: string;
  element: string;
  /** A clause, such as "it has no size". */
  why: string;
  /** Its colour is the reason. */
  faint: boolean;
}

/** What a user sees of the view. It costs more than a snapshot. */
export interface Sight {
  readable: string[];
  unseen: Unseen[];
  /** Text that is out of sight on purpose, or only for a moment. */
  exempt: string[];
  /** All the text as it was when the result came. */
  textsBefore: string[];
  /** `media` is a picture or a sound, since the result. */
  changed: { sinceInput: boolean; sinceResult: boolean; media: boolean };
  hasPictures: boolean;
  /** It has backgrounds and borders at most. */
  onlyDecoration: boolean;
}

/** What an action on an element gives, or why it cannot be done yet. */
export type Attempt<T> = { value: T } | { obstacle: string };

/** A point of the view's viewport. */
export interface Point {
  x: number;
  y: number;
}

/** What to act on: the match of a selector, or what has this accessible name. */
export type Target = { selector: string } | { kind: "control" | "field"; name: string };

/** What each question takes, and what it gives. */
export interface Questions {
  snapshot: [object, Snapshot];
  measurement: [{ minTarget: number }, Measurement];
  sight: [object, Sight];
  read: [{ selector: string }, Attempt<string[]>];
  fill: [{ target: Target; text: string }, Attempt<void>];
  aim: [{ target: Target }, Attempt<Point>];
  /** Whether the mouse has pressed what was last aimed at. */
  hit: [object, Attempt<boolean>];
}

export type Question = { [K in keyof Questions]: { kind: K } & Questions[K][0] }[keyof Questions];

export type FromInspector = Report | { kind: "answer"; id: number; answer?: unknown; error?: string };
export interface ToInspector {
  id: number;
  question: Question;
}

export const wrap = (message: FromInspector | ToInspector): object => ({ synapsegenInspector: message });

/** Gives undefined for a frame of the protocol. */
export const unwrap = <T extends FromInspector | ToInspector>(data: unknown): T | undefined =>
  Object(data).synapsegenInspector;
