// Tells Visual Studio Code how to start `ayocpc dap`, which does all the rest.

const vscode = require("vscode");

/** @type {vscode.DebugAdapterDescriptorFactory} */
const adapter = {
  createDebugAdapterDescriptor(session) {
    const folder = session.workspaceFolder;
    const program = vscode.workspace.getConfiguration("ayocpc", folder).get("path", "ayocpc");
    return new vscode.DebugAdapterExecutable(program, ["dap"], { cwd: folder?.uri.fsPath });
  },
};

/** @type {vscode.DebugAdapterTrackerFactory} */
const watcher = {
  // Visual Studio Code itself says nothing if the program is not there.
  createDebugAdapterTracker: () => ({
    onError(error) {
      if (error.message.includes("ENOENT")) {
        vscode.window.showErrorMessage("ayocpc was not found. Name it in the setting ayocpc.path.");
      }
    },
  }),
};

/** @type {vscode.DebugConfigurationProvider} */
const defaults = {
  // With no launch.json, F5 runs the listing that is open.
  resolveDebugConfiguration(_folder, configuration) {
    const file = vscode.window.activeTextEditor?.document.fileName;
    if (configuration.type) {
      return configuration;
    }
    return file?.toLowerCase().endsWith(".bas")
      ? { type: "ayocpc", request: "launch", name: "Run the listing", media: file }
      : null;
  },
};

/** @param {vscode.ExtensionContext} context */
exports.activate = (context) => {
  context.subscriptions.push(
    vscode.debug.registerDebugAdapterDescriptorFactory("ayocpc", adapter),
    vscode.debug.registerDebugAdapterTrackerFactory("ayocpc", watcher),
    vscode.debug.registerDebugConfigurationProvider("ayocpc", defaults),
  );
};
