// The two switches that every page has: sound, and the colour-blind theme.

import { inputById } from "./dom.js";
import { setSound } from "./sound.js";
import { browserStore, tabStore } from "./storage.js";

/** @param {() => void} [repaint] is called when the colours change */
export function wireOptions(repaint) {
  // The machine's next user must not start with sound on, so only the tab remembers it.
  const sound = inputById("sound");
  sound.checked = tabStore.get("sound", false);
  sound.addEventListener("change", () => {
    tabStore.set("sound", sound.checked);
    setSound(sound.checked);
  });
  for (const gesture of ["click", "keydown"]) addEventListener(gesture, () => setSound(sound.checked));

  const colourBlind = inputById("colour-blind");
  const applyTheme = () => document.documentElement.classList.toggle("colour-blind", colourBlind.checked);
  colourBlind.checked = browserStore.get("colour-blind", false);
  applyTheme();
  colourBlind.addEventListener("change", () => {
    browserStore.set("colour-blind", colourBlind.checked);
    applyTheme();
    repaint?.();
  });
}
