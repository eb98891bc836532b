// It is run from the top of the checkout, as the pages' scripts are in other folders.
import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error', 'max-len': ['error', 120] },
  },
  // These are joined into one script.
  { files: ['firmware/boards/browser/*.js'], languageOptions: { sourceType: 'script' } },
  { files: ['tests/browser/**'], languageOptions: { globals: globals.node } },
];
