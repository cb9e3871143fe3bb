// Opening and saving the student's own text files.

import { element, inputById } from "./dom.js";

/**
 * @param {string} id of a file input
 * @param {(text: string) => void} opened
 */
export function wireOpening(id, opened) {
  const input = inputById(id);
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (!file) return;
    // Unlike `file.text()`, a FileReader honours a UTF-16 byte-order mark.
    const reader = new FileReader();
    reader.onload = () => opened(String(reader.result));
    reader.readAsText(file);
    input.value = "";
  });
}

/**
 * @param {string} name
 * @param {string} text
 */
export function save(name, text) {
  const link = element("a", "");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.click();
}
