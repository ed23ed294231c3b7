// Reads what a view asks of its host. Nothing that a view sends can be taken on trust.

import * as wire from "../common/names.js";
import { INVALID_PARAMS } from "./channel.js";

export interface OfferedFile {
  name: string;
  type: string;
  blob?: Blob;
  url?: string;
}

/** What a real host would act on. */
export type ViewRequest =
  | { kind: "link"; url: string }
  | { kind: "prompt"; text: string }
  /** A prompt that waits for the user. No other is taken until `empty` is called. */
  | { kind: "input-box"; text: string; erasedContext: boolean; empty(): void }
  | { kind: "model-context"; text: string; state: unknown }
  | { kind: "download"; files: OfferedFile[] }
  | { kind: "log"; text: string }
  | { kind: "teardown" }
  | { kind: "view-state"; state: unknown };

export const refuse = (message: string): never => {
  throw { code: INVALID_PARAMS, message };
};

export const stringAt = (object: unknown, key: string): string => {
  const value: unknown = Object(object)[key];
  return typeof value === "string" ? value : refuse(`"${key}" must be a string`);
};

export const listAt = (object: unknown, key: string): unknown[] => {
  const value: unknown = Object(object)[key];
  return Array.isArray(value) ? value : refuse(`"${key}" must be an array`);
};

/** A block that is not text stands as its type, in brackets. */
export const blocksText = (blocks: unknown[]): string =>
  blocks
    .map((block) => {
      const type = stringAt(block, wire.BLOCK_TYPE);
      return type === wire.TEXT_BLOCK ? stringAt(block, wire.TEXT) : `[${type}]`;
    })
    .join("\n");

const bytesAt = (object: unknown, key: string): Uint8Array<ArrayBuffer> => {
  try {
    return Uint8Array.from(atob(stringAt(object, key)), (character) => character.charCodeAt(0));
  } catch {
    return refuse(`"${key}" must be base64`);
  }
};

const nameIn = (uri: string): string => {
  const name = uri.replace(/[?#].*/, "").replace(/.*[/:]/, "") || "download";
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
};

export const offeredFile = (item: unknown): OfferedFile => {
  const contents = Object(item)[wire.EMBEDDED];
  if (!contents) {
    const url = stringAt(item, wire.LINKED_URI);
    return { name: stringAt(item, wire.LINKED_NAME), type: `${Object(item)[wire.LINKED_TYPE] ?? ""}`, url };
  }
  const type = `${contents[wire.CONTENTS_TYPE] ?? ""}`;
  const body =
    contents[wire.CONTENTS_BLOB] === undefined
      ? stringAt(contents, wire.CONTENTS_TEXT)
      : bytesAt(contents, wire.CONTENTS_BLOB);
  return { name: nameIn(stringAt(contents, wire.CONTENTS_URI)), type, blob: new Blob([body], { type }) };
};
