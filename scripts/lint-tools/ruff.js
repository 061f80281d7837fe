/**
 * @file `ruff.js [--format] FILE...`: `ruff check` and `ruff format --check`, by .ruff.toml.
 * Debian 12 does not package Ruff, so this drives its makers' WebAssembly build from npm.
 */

import { readFileSync, writeFileSync } from "node:fs";
import ruff from "@astral-sh/ruff-wasm-nodejs";
import { parse } from "smol-toml";

const settings = parse(readFileSync(new URL("../../.ruff.toml", import.meta.url), "utf8"));
const workspace = new ruff.Workspace(settings, ruff.PositionEncoding.Utf32);
const formatting = process.argv[2] === "--format";

/** @param {string} problem */
function report(problem) {
  console.error(problem);
  process.exitCode = 1;
}

for (const file of process.argv.slice(formatting ? 3 : 2)) {
  let text = readFileSync(file, "utf8");
  try {
    const formatted = workspace.format(text);
    if (formatted !== text && !formatting) {
      report(`${file}: not formatted; run FIX=1 scripts/lint ${file}`);
    } else if (formatted !== text) {
      writeFileSync(file, formatted);
      text = formatted;
    }
  } catch (error) {
    report(`${file}: ${error}`);
  }
  for (const { code, message, start_location: at } of workspace.check(text)) {
    report(`${file}:${at.row}:${at.column}: ${code} ${message}`);
  }
}
