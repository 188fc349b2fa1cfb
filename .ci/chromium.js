// Starts Chromium, and speaks its DevTools protocol through a pipe.
const { spawn } = require("node:child_process");
const { EventEmitter, once } = require("node:events");

// Gives `send` for commands to a new tab, its `events`, and `close`. The profile
// is kept in `folder`, and downloads go there under their ids.
module.exports = async function chromium(folder) {
  const child = spawn("chromium", [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync", "--remote-debugging-pipe", `--user-data-dir=${folder}`,
    ...process.getuid() === 0 ? ["--no-sandbox"] : [],
  ], { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"], timeout: 120000 });
  const events = new EventEmitter();
  let rest = "";
  child.stdio[4].setEncoding("utf8").on("data", (text) => {
    const parts = (rest + text).split("\0");
    rest = parts.pop();
    for (const message of parts.map((part) => JSON.parse(part))) {
      events.emit(message.method ?? message.id, message.params ?? message);
    }
  });
  let id = 0;
  async function command(method, params, sessionId) {
    child.stdio[3].write(`${JSON.stringify({ id: ++id, method, params, sessionId })}\0`);
    const [{ result, error }] = await once(events, id);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }
  await command("Browser.setDownloadBehavior", { behavior: "allowAndName", downloadPath: folder, eventsEnabled: true });
  const { targetId } = await command("Target.createTarget", { url: "about:blank" });
  const { sessionId } = await command("Target.attachToTarget", { targetId, flatten: true });
  const send = (method, params) => command(method, params, sessionId);
  for (const domain of ["Page", "Runtime", "Log"]) await send(`${domain}.enable`);
  return { send, events, close: () => Promise.all([once(child, "exit"), void command("Browser.close")]) };
};
