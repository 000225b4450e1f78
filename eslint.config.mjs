import { readFileSync, readdirSync } from "node:fs";

import js from "@eslint/js";
import globals from "globals";

const SCRIPTS = "bot/page/scripts";
const UNLINTED = [
  `${SCRIPTS}/{colour,commands,dom,evidence,grids,layout,obstacles,visual}.js`,
  "bot/practice/pages/{faults,main,octordle,overlays,quordle,rules,util,view,wordle}.js",
];

// The page scripts are joined into one before they run, so each sees what the others declare, and `settings`.
const sources = readdirSync(SCRIPTS).map((name) => readFileSync(`${SCRIPTS}/${name}`, "utf8"));
const shared = [...sources.join("\n").matchAll(/^(?:const|function\*?) (\w+)/gm)].map(([, name]) => [name, "readonly"]);

export default [
  { ignores: [".*/", "build/", ...UNLINTED] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  {
    files: [`${SCRIPTS}/*.js`],
    languageOptions: { sourceType: "script", globals: { ...Object.fromEntries(shared), settings: "readonly" } },
    rules: { "no-redeclare": ["error", { builtinGlobals: false }], "no-unused-vars": ["error", { vars: "local" }] },
  },
];
