import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { filesUnder, readText, root } from "../../tools/project.js";
import { shippedFiles } from "../../tools/shipped.js";
import { standInScript } from "./stand-in-script.js";

const types = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
};
const icon = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><path d="M4 0 8 4 4 8 0 4z" fill="#888"/></svg>`;

let shipped;

let names;
let script;

/** Every word between braces in our templates, and every template's own name. */
function templateNames() {
  const all = filesUnder("templates").flatMap((file) => {
    const words = (readText(file).match(/\{\{.*?\}\}/gs) ?? []).join(" ").match(/[a-z][\w/-]*/gi);
    return [file.replace(/^templates\/|\.hbs$/g, ""), ...(words ?? [])];
  });
  return JSON.stringify([...new Set(all)]);
}

function fileFor(address) {
  if (address === "/game") return "test/host/index.html";
  if (address === "/handlebars.js") return "node_modules/handlebars/dist/handlebars.min.js";
  if (address === "/axe.js") return "node_modules/axe-core/axe.min.js";
  const [, mount, rest] = /^\/(stand-in|web|modules\/zones-and-odds)\/(.*)$/.exec(address) ?? [];
  if (mount === "stand-in") return `test/host/${rest}`;
  if (mount === "web") return `dist/web/${rest || "index.html"}`;
  // The module gets only what its zip would hold.
  return mount && (shipped ??= shippedFiles()).includes(rest) ? rest : undefined;
}

/** Serves the stand-in, the module and the web page on loopback; if `thrifty`, for the cache. */
export async function serve({ thrifty } = {}) {
  const server = createServer(async (request, response) => {
    // Parsing resolves any "..", and the path is never decoded, so it stays under its mount.
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const file = fileFor(pathname);
    const type = types[path.extname(file ?? pathname)] ?? "text/plain";
    const stored = file && (await readFile(path.join(root, file)).catch(() => undefined));
    let body = pathname.startsWith("/icons/") ? icon : stored;
    if (pathname === "/blank") body = "This tab is left blank.";
    if (pathname === "/stand-in/start.js") body = await (script ??= standInScript());
    if (pathname === "/template-names.json") body = names ??= templateNames();
    if (thrifty && body) response.setHeader("cache-control", "max-age=3600");
    response.writeHead(body ? 200 : 404, { "content-type": `${type}; charset=utf-8` }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { origin: `http://127.0.0.1:${server.address().port}`, close: () => server.close() };
}
