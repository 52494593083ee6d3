import js from "@eslint/js";
import globals from "globals";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML", "srcdoc"];

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-eval": "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["api/ui/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-console": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP_SINKS.map((property) => ({ property, message: "Use h() of dom.js." })),
      ],
    },
  },
  // Tests pass functions to the browser.
  {
    files: ["tests/{ui,client}/*.mjs"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
