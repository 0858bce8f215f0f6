import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { userInfo } from "node:os";
import { join } from "node:path";
import { generate } from "selfsigned";
import { expect, onTestFinished } from "vitest";
import { tempDir } from "./git.ts";
import { findProgram } from "./programs.ts";

const MANUAL = new URL("../../docs/operations.md", import.meta.url);
const DEBIAN_PATH = "/usr/sbin/nginx";

/** Real nginx on loopback, with the manual's configuration. Only its two addresses and two folders are changed. */
export async function startNginx({ port, upstream }: { port: number; upstream: string }) {
  const dir = tempDir();
  const shown = /```nginx\n(.*?)```/s.exec(readFileSync(MANUAL, "utf8"))?.[1] ?? "";
  const site = shown
    .replace(/listen 443/, `listen 127.0.0.1:${port}`)
    .replace("127.0.0.1:4780", new URL(upstream).host)
    .replace(/\/etc\/ssl\/ridealong|\/var\/log\/nginx/g, dir);
  const name = /server_name (\S+);/.exec(site)?.[1];
  const pems = await generate([{ name: "commonName", value: name }], {
    algorithm: "sha256",
    extensions: [{ name: "subjectAltName", altNames: [{ type: 2, value: name }] }],
  });
  writeFileSync(join(dir, "fullchain.pem"), pems.cert);
  writeFileSync(join(dir, "privkey.pem"), pems.private);
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (use) => `${use}_temp_path ${use};`,
  );
  writeFileSync(
    join(dir, "nginx.conf"),
    `daemon off; pid pid; user ${userInfo().username}; events {} http { access_log off; ${scratch.join(" ")}\n${site} }`,
  );

  const program = existsSync(DEBIAN_PATH) ? DEBIAN_PATH : findProgram("nginx", "Try `apt install nginx`.");
  const child = spawn(program, ["-p", dir, "-e", "stderr", "-c", "nginx.conf"], {
    stdio: ["ignore", "ignore", "inherit"],
  });
  const exited = once(child, "close");
  onTestFinished(async () => {
    child.kill();
    await exited;
  });
  await expect.poll(() => isListening(port)).toBe(true);
  return { ca: pems.cert, accessLog: () => readFileSync(join(dir, "ridealong.log"), "utf8") };
}

function isListening(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, "127.0.0.1", () => resolve(!!socket.destroy()));
    socket.on("error", () => resolve(false));
  });
}
