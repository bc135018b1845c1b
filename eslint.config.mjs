import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["src/report/page/script/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["tests/browser/*.mjs"], languageOptions: { globals: globals.node } },
];
