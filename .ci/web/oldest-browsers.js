// The pages must run on these, all from late 2021. docs/browser.md promises it.
export const OLDEST_BROWSERS = ["chrome >= 96", "firefox >= 94", "safari >= 15", "ios_saf >= 15"];
