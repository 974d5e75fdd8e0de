// Serves the site on localhost, at the port given or the first free one from 8000.
import { context } from "esbuild";
import { SITE } from "./places";

const wanted = process.argv[2];
const { port } = await (
  await context({})
).serve({ servedir: SITE, host: "127.0.0.1", ...(wanted && { port: Number(wanted) }) });
console.log(`lob is at http://localhost:${port}/ until you press Ctrl-C.`);
