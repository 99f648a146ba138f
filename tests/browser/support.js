// @ts-check
// The binary comes from $SHINGI, and the browser from $CHROMIUM or the PATH.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));

export const binary = resolve(root, process.env.SHINGI ?? "target/debug/shingi");
export const scratch = mkdtempSync(join(tmpdir(), "shingi-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** @type {(name: string) => string} */
export const example = (name) => join(root, "examples", name);

/** @type {(...args: string[]) => string} */
export const shingi = (...args) => execFileSync(binary, args, { encoding: "utf8", stdio: "pipe" });

/** @type {() => Promise<import("playwright-core").Browser>} */
export const launch = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
