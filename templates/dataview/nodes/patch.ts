// Reads a unified diff.

export interface PatchLine {
  text: string;
  /** Its numbers in the old file and the new. What is not a line of a file has neither. */
  before?: number | false;
  after?: number | false;
}

export interface PatchFile {
  /** It is empty for what comes before the first file. */
  name: string;
  lines: PatchLine[];
}

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;
const GIT_PATHS = /^diff --git (.+) ("?b\/.+)/;

/** A path may have git's prefix, and a time after a tab. */
const nameOf = (...paths: string[]): string => {
  const names = paths.map((path) => path.replace(/\t.*/, "").replace(/^("?)[ab]\//, "$1"));
  return [...new Set(names)].filter((name) => name !== "/dev/null").join(" → ");
};

/** Only the headers that a file's name stands for are left out. */
export const filesOf = (lines: string[]): PatchFile[] => {
  let file: PatchFile = { name: "", lines: [] };
  const files = [file];
  let isInHeader = false;
  // The next line of each side, and how many more the hunk has. Only these tell a removed "-- a" from a header.
  let [before, oldLeft, after, newLeft] = [0, 0, 0, 0];
  const begin = (name: string): void => {
    file = { name, lines: [] };
    files.push(file);
  };
  for (let i = 0; i < lines.length; i++) {
    const [text = "", next = ""] = [lines[i], lines[i + 1]];
    const sign = text[0] ?? " "; // editors strip the space of an empty line
    const isOld = oldLeft > 0 && " -".includes(sign);
    const isNew = newLeft > 0 && " +".includes(sign);
    if (isOld || isNew) {
      file.lines.push({ text, before: isOld && before++, after: isNew && after++ });
      oldLeft -= Number(isOld);
      newLeft -= Number(isNew);
      continue;
    }
    const hunk = HUNK.exec(text);
    // "\ No newline at end of file" may stand within a hunk. Anything else ends one that was cut short.
    if (sign !== "\\") {
      [before = 0, oldLeft = 0, after = 0, newLeft = 0] = hunk?.slice(1).map((digits) => Number(digits ?? 1)) ?? [];
    }
    if (text.startsWith("diff -")) {
      begin(nameOf(...(GIT_PATHS.exec(text)?.slice(1) ?? [text])));
      isInHeader = true;
    } else if (text.startsWith("--- ") && next.startsWith("+++ ")) {
      if (!isInHeader) begin("");
      file.name = nameOf(text.slice(4), next.slice(4));
      isInHeader = false;
      i++;
    } else if (!(isInHeader && text.startsWith("index "))) file.lines.push({ text });
  }
  return files.filter(({ name, lines }) => name || lines.length > 0);
};
