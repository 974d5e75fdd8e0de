// The part of Emscripten's output that the worker uses. tools/build.ts points this name at the built file.
declare module "emscripten" {
  export interface FileNode {
    mode: number;
    /** A file's size. */
    usedBytes?: number;
    /** A folder's entries. */
    contents: Record<string, FileNode>;
  }

  export interface Stream {
    node: FileNode;
    path: string;
    position: number;
    tty?: unknown;
  }

  export interface FileSystem {
    root: FileNode;
    streams: (Stream | null)[];
    ErrnoError: new (code: number) => Error;
    isDir(mode: number): boolean;
    isFile(mode: number): boolean;
    lookupPath(path: string): { node: FileNode };
    analyzePath(path: string): { exists: boolean };
    mkdirTree(path: string): void;
    chdir(path: string): void;
    unlink(path: string): void;
    readFile(path: string): Uint8Array<ArrayBuffer>;
    writeFile(path: string, bytes: Uint8Array): void;
    mknod: (path: string, mode: number, device: number) => FileNode;
    write: (stream: Stream, buffer: Int8Array, offset: number, length: number, position?: number) => number;
  }

  export interface Program {
    FS: FileSystem;
    HEAPU8: Uint8Array<ArrayBuffer>;
    HEAPU32: Uint32Array;
    HEAPF64: Float64Array;
    host: unknown;
    _malloc(bytes: number): number;
    _free(address: number): void;
    _lob_start(words: number, count: number): number;
    _lob_call(words: number, count: number): number;
  }

  export default function load(options: {
    stdin(): null;
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object;
  }): Promise<Program>;
}
