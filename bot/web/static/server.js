// The server keeps nothing, so each request carries the files again.

import { language, say } from "./strings.js";

export class Failure extends Error {
  constructor(kind, text) {
    super(say(`error.${kind}`) ?? text);
    this.kind = kind;
  }
}

let mostBytes = Infinity;

async function call(path, options = {}) {
  const token = sessionStorage.getItem("token");
  // A header holds bytes, and the server reads them as UTF-8.
  const bytes = token && String.fromCharCode(...new TextEncoder().encode(token));
  const headers = token ? { Authorization: `Bearer ${bytes}` } : {};
  const response = await fetch(path, { ...options, headers }).catch((error) => {
    throw error.name === "AbortError" ? error : new Failure("network");
  });
  if (response.ok) return response;
  const { kind, error } = await response.json().catch(() => ({ kind: "server" }));
  throw new Failure(kind, error);
}

export async function connect(token) {
  if (token) sessionStorage.setItem("token", token);
  mostBytes = (await (await call("page/limits")).json()).bytes;
}

export async function exampleFile() {
  return new File([await (await call(`page/example/${language}`)).blob()], "example.jsonl");
}

export async function fetchDigest(files, options, signal) {
  if (files.reduce((sum, file) => sum + file.size, 0) > mostBytes) throw new Failure("upload_size");
  const body = new FormData();
  for (const file of files) body.append("file", file, file.name);
  // In the body, since a proxy logs addresses, and a chat's name is private.
  const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone?.replace("Etc/Unknown", "");
  for (const [name, value] of Object.entries({ ...options, timezone })) body.append(name, value ?? "");
  return (await call(`page/digest?language=${language}`, { method: "POST", body, signal })).json();
}
