// What tools/build.ts gathers from the rest of the project.
declare module "built-in" {
  export const examples: import("./content").Example[];
  export const manual: import("./content").Page[];
  export const api: import("./content").Api;
  export const starter: string;
}

declare module "*.css";

declare module "*.lua" {
  const text: string;
  export default text;
}

declare module "*.cs" {
  const text: string;
  export default text;
}

declare module "*.gd" {
  const text: string;
  export default text;
}
