// Writes dist/, which is what `npm pack` ships: the modules as they are, and the types that tsc finds in their JSDoc.

import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const COPIED = ["client.js", "client", "sabia-chat.js", "chat", "react.js"];
// The modules on the left rely on being served by a hub, or exist only in the package.
const REPLACED = {
  "addresses.js": "package/addresses.js",
  "chat/libraries.js": "package/libraries.js",
  "element.d.ts": "package/element.d.ts",
};

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
rmSync("dist", { recursive: true, force: true });
for (const path of COPIED) cpSync(path, `dist/${path}`, { recursive: true, filter: (file) => !file.endsWith(".css") });
for (const [path, source] of Object.entries(REPLACED)) cpSync(source, `dist/${path}`);
cpSync("../LICENSE", "LICENSE");

// As text in a module, the style sheets need no support from a bundler.
const paths = [...readdirSync("."), ...readdirSync("chat").map((name) => `chat/${name}`)];
const sheets = paths.filter((path) => path.endsWith(".css")).map((path) => [path, readFileSync(path, "utf8")]);
const table = JSON.stringify(Object.fromEntries(sheets), null, 2);
writeFileSync("dist/sheets.js", `/** @type {Record<string, string>} */\nexport const SHEETS = ${table};\n`);

execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "package"], { stdio: ["ignore", 2, 2] });
