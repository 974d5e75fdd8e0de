// `./dev web --serve [PORT]`
import { SITE } from "./places";
import { serve } from "./server";

const { address } = await serve(SITE, Number(process.argv[2]) || undefined);
console.log(`lob is at ${address} until you press Ctrl-C.`);
