// Dropped files and the clipboard.

import { element } from "./dom.js";
import { Failure } from "./server.js";

const TEXT_FILE = /\.(txt|csv|tsv|eml|jsonl?)$/i;
const promised = (start) => new Promise(start);

async function filesInFolder(folder) {
  const reader = folder.createReader();
  const files = [];
  // Entries come a hundred at a time.
  for (let entries; (entries = await promised(reader.readEntries.bind(reader))).length; ) {
    for (const entry of entries) {
      if (entry.isDirectory) files.push(...(await filesInFolder(entry)));
      else if (TEXT_FILE.test(entry.name) && !entry.name.startsWith(".")) {
        files.push(new File([await promised(entry.file.bind(entry))], entry.fullPath.slice(1)));
      }
    }
  }
  return files;
}

export async function droppedFiles(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const found = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesInFolder(entry) : item.getAsFile();
  });
  const files = (await Promise.all(found)).flat();
  if (!files.length) throw new Failure("no_files");
  return files;
}

export async function copyText(text) {
  if (navigator.clipboard) {
    return navigator.clipboard.writeText(text).catch(() => Promise.reject(new Failure("copy")));
  }
  // Over plain HTTP, as from a phone on the same network, browsers offer only the old way.
  const focused = document.activeElement;
  const field = element("textarea", { class: "unseen", readonly: "" }, text);
  document.body.append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused.focus();
  if (!copied) throw new Failure("copy");
}
