// The pages must run on these, all from late 2021. docs/browser.md promises it.
export const OLDEST_BROWSERS = ["chrome >= 96", "firefox >= 94", "safari >= 15", "ios_saf >= 15"];

// The teacher's page needs <dialog>, which these, from March 2022, were the first to have.
export const OLDEST_FOR_TEACHERS = ["chrome >= 96", "firefox >= 98", "safari >= 15.4"];
