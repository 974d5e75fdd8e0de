import js from "@eslint/js";
import ts from "typescript-eslint";

export default ts.config(js.configs.recommended, ts.configs.strict, {
  files: ["src/**", "tools/**"],
  extends: [ts.configs.recommendedTypeCheckedOnly],
  languageOptions: { parserOptions: { projectService: true } },
  rules: { "@typescript-eslint/explicit-module-boundary-types": "error" },
});
