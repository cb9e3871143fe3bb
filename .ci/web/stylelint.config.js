import { OLDEST_BROWSERS } from "./oldest-browsers.js";

export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      {
        browsers: OLDEST_BROWSERS,
        ignorePartialSupport: true,
        // Where these are missing there is no pointer, handle or touch screen, or the next font is used.
        ignore: ["css3-cursors", "css-resize", "css-touch-action", "extended-system-fonts"],
      },
    ],
  },
};
