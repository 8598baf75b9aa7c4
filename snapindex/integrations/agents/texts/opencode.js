import { spawn } from "node:child_process";

// Resolves to what the hook printed. It never rejects, as that would fail the agent's tool call.
function hook(event, directory, input) {
  return new Promise((resolve) => {
    const options = { cwd: directory, stdio: ["pipe", "pipe", "ignore"], timeout: 5000 };
    const child = spawn("snapindex", ["hook", event, "opencode"], options);
    let printed = "";
    child.on("error", () => resolve(""));
    child.on("close", () => resolve(printed.trim()));
    child.stdout.on("data", (chunk) => (printed += chunk));
    child.stdin.on("error", () => {});
    child.stdin.end(JSON.stringify(input));
  }).catch(() => "");
}

export const Snapindex = async ({ directory }) => ({
  "tool.execute.after": async (input, output) => {
    if (input.tool !== "grep" && input.tool !== "bash") return;
    const call = { session_id: input.sessionID, tool_name: input.tool, tool_input: input.args };
    const hint = await hook("agent-search", directory, call);
    if (hint && typeof output?.output === "string") output.output += `\n\n${hint}`;
  },
  event: async ({ event }) => {
    if (event.type === "session.idle") await hook("agent-stop", directory, {});
  },
});
