import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";

import { DESKTOP, findProgram } from "./places";
import { until } from "./waiting";

/** The desktop program in a window, on an X server of its own. */
export class DesktopWindow {
  /** What the program has written to standard error. */
  said = "";

  private constructor(
    private readonly server: ChildProcess,
    private readonly program: ChildProcess,
    private readonly env: NodeJS.ProcessEnv,
  ) {
    program.stderr?.on("data", (chunk) => (this.said += String(chunk)));
  }

  /** `home` takes its settings, saves and screenshots. */
  static async open(args: string[], home: string, variables = {}): Promise<DesktopWindow> {
    const serverArgs = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1920x1080x24"];
    const server = spawn(findProgram("Xvfb"), serverArgs, { stdio: ["ignore", "pipe", "ignore"] });
    const DISPLAY = `:${String(await once(server.stdout, "data")).trim()}`;
    const env = { ...process.env, ...variables, DISPLAY, WAYLAND_DISPLAY: "", GRIDCAST_HOME: home };
    const program = spawn(DESKTOP, args, { cwd: home, env, stdio: ["ignore", "ignore", "pipe"] });
    const window = new DesktopWindow(server, program, env);
    try {
      await until("the desktop's window", () => window.said.includes("drawing on"));
      window.onWindow("windowfocus", "--sync");
    } catch (cause) {
      window.close();
      throw new Error(`the desktop program said: ${window.said}`, { cause });
    }
    return window;
  }

  /** Runs a command of xdotool's, such as `key F5`. */
  send(...command: string[]): string {
    const options = { env: this.env, encoding: "utf8", timeout: 60_000 } as const;
    return execFileSync(findProgram("xdotool"), command, options);
  }

  title(): string {
    return this.onWindow("getwindowname");
  }

  close(): void {
    this.program.kill();
    this.server.kill();
  }

  private onWindow(...command: string[]): string {
    return this.send("search", "--sync", "--onlyvisible", "--name", "^gridcast", ...command);
  }
}
