import { OLDEST_BROWSERS, OLDEST_FOR_TEACHERS } from "./oldest-browsers.js";

/** @param {string[]} browsers */
const runningOn = (browsers) => ({
  "plugin/no-unsupported-browser-features": [
    true,
    {
      browsers,
      ignorePartialSupport: true,
      // Where these are missing there is no pointer, handle or touch screen, or the next font is used.
      ignore: ["css3-cursors", "css-resize", "css-touch-action", "extended-system-fonts"],
    },
  ],
});

export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: runningOn(OLDEST_BROWSERS),
  overrides: [{ files: ["../../crates/pages/web/teacher/*.css"], rules: runningOn(OLDEST_FOR_TEACHERS) }],
};
