import js from "@eslint/js";

export default [
    { ignores: ["build/", ".deps/"] },
    js.configs.recommended,
    {
        rules: {
            // tsc knows which globals each file has.
            "no-undef": "off",
            eqeqeq: "error",
            "no-var": "error",
            "prefer-const": "error",
        },
    },
    // Emscripten links these into one scope.
    { files: ["src/host/**/web/*.js"], languageOptions: { sourceType: "script" } },
];
