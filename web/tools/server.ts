// A plain static server on localhost.
import { context } from "esbuild";

/** With no port it takes the first free one from 8000, and with 0 any. */
export async function serve(folder: string, port?: number): Promise<{ address: string; stop(): Promise<void> }> {
  const server = await context({});
  const served = await server.serve({ servedir: folder, host: "127.0.0.1", port });
  return { address: `http://localhost:${served.port}/`, stop: () => server.dispose() };
}
