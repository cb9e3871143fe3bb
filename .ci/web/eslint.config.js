import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";
import { OLDEST_BROWSERS } from "./oldest-browsers.js";

export default [
  js.configs.recommended,
  { rules: { "one-var": ["error", "never"], "no-multi-assign": "error", eqeqeq: "error" } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  // A test hands functions to the browser to run.
  { files: [".ci/web/**/*.mjs"], languageOptions: { globals: globals.browser } },
  {
    ...compat.configs["flat/recommended"],
    files: ["crates/pages/web/**/*.js"],
    // The oldest browsers have the syntax of 2022, but for static blocks.
    languageOptions: { globals: globals.browser, ecmaVersion: 2022 },
    settings: { browsers: OLDEST_BROWSERS, lintAllEsApis: true },
    rules: { "compat/compat": "error", "no-restricted-syntax": ["error", "StaticBlock"] },
  },
];
