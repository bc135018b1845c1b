import { execFile } from "node:child_process";
import { dirname } from "node:path";
import { promisify } from "node:util";
import { type ExtensionContext, ProcessExecution, Task, TaskScope, commands, tasks, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

function program(): string {
  return workspace.getConfiguration("puzzle").get<string>("path") || "puzzle";
}

async function startServer(): Promise<void> {
  await deactivate();
  // Windows looks for a command in the current folder first, and an untrusted one may hold its own `puzzle`.
  const options = workspace.isTrusted ? {} : { cwd: __dirname };
  try {
    await promisify(execFile)(program(), ["--version"], options);
  } catch {
    const choice = await window.showErrorMessage(`The command "${program()}" was not found. Install it, or say where it is.`, "Open Settings");
    if (choice) await commands.executeCommand("workbench.action.openSettings", "puzzle.path");
    return;
  }
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "puzzle" }));
  client = new LanguageClient("puzzle", { command: program(), args: ["lsp"], options }, { documentSelector });
  await client.start();
}

/** As a task, so that no shell reads the file's name. */
async function runFile(): Promise<void> {
  const document = window.activeTextEditor?.document;
  const saved = document && (await workspace.save(document.uri));
  if (!saved) return;
  const options = workspace.getConfiguration("puzzle").get<string[]>("runOptions", []);
  const execution = new ProcessExecution(program(), ["run", saved.fsPath, ...options], { cwd: dirname(saved.fsPath) });
  const task = new Task({ type: "process" }, TaskScope.Workspace, "run", "puzzle", execution, []);
  task.presentationOptions = { clear: true, showReuseMessage: false };
  await tasks.executeTask(task);
}

export function activate(context: ExtensionContext): void {
  context.subscriptions.push(
    commands.registerCommand("puzzle.run", runFile),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("puzzle.path") && startServer()),
  );
  void startServer();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
  client = undefined;
}
