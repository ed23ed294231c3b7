// Style variables as VS Code gives them: references to variables of its own, which it defines on the page.

import type { Styles } from "../common/types.js";
import { entriesFrom, type Rows, STYLE_VALUES } from "./style-variables.js";

/** Many themes, such as Monokai, leave this undefined. */
const UNDEFINED = "widget-border";

const OUTLINES = {
  info: "inputValidation-infoBorder",
  danger: "inputValidation-errorBorder",
  success: "testing-iconPassed",
  warning: "inputValidation-warningBorder",
};

const ROWS: Rows = [
  [
    "color background",
    {
      primary: "editor-background",
      secondary: "sideBar-background",
      tertiary: "activityBar-background",
      inverse: "editor-foreground",
      info: "inputValidation-infoBackground",
      danger: "inputValidation-errorBackground",
      success: "diffEditor-insertedTextBackground",
      warning: "inputValidation-warningBackground",
      disabled: "editor-inactiveSelectionBackground",
    },
  ],
  [
    "color text",
    {
      primary: "foreground",
      secondary: "descriptionForeground",
      tertiary: "disabledForeground",
      inverse: "editor-background",
      ghost: "descriptionForeground",
      info: "textLink-foreground",
      danger: "errorForeground",
      success: "testing-iconPassed",
      warning: "editorWarning-foreground",
      disabled: "disabledForeground",
    },
  ],
  [
    "color border",
    {
      ...OUTLINES,
      primary: UNDEFINED,
      secondary: "editorWidget-border",
      tertiary: "panel-border",
      inverse: "foreground",
      disabled: "disabledForeground",
    },
  ],
  ["color ring", { ...OUTLINES, primary: "focusBorder", secondary: "focusBorder", inverse: "focusBorder" }],
  ["font", { sans: "font-family", mono: "editor-font-family" }],
];

const REFERENCES = entriesFrom(ROWS);

export const STYLE_REFERENCES: Styles = {
  ...STYLE_VALUES,
  ...Object.fromEntries(REFERENCES.map(([name, own]) => [name, `var(--vscode-${own})`])),
};

/** Declares what the references lead to. Each has the value of the first style variable that refers to it. */
export const REFERRED_CSS = REFERENCES.filter(
  ([, own], index) => own !== UNDEFINED && REFERENCES.findIndex(([, other]) => other === own) === index,
)
  .map(([name, own]) => `--vscode-${own}:${STYLE_VALUES[name as keyof Styles]}`)
  .join(";");
