// The person's choice of light or dark, which the chat's page and the console share.

import { recall, remember } from "../client/storage.js";

export function applyTheme() {
  const theme = recall("theme") ?? "auto";
  document.documentElement.setAttribute("theme", theme);
  document.querySelector("sabia-chat")?.setAttribute("theme", theme);
}

export function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (recall("theme") ?? system) === "dark" ? "light" : "dark";
  remember("theme", next === system ? null : next);
  applyTheme();
}
