// The script's folder. It is in the worker's memory, has only this project's files, and is limited in size.
import type { FileNode, FileSystem } from "emscripten";
import type { Bytes, Files } from "../protocol";

const FOLDER = "/project";
const QUOTA = 64 * 2 ** 20; // bytes, beyond the project's own files
const NODE_COST = 4096;
const NO_SPACE = 51; // ENOSPC
const MOST_LISTED = 20;

export class Disk {
  private given: string[] = [];
  private limit = Infinity;
  /** No less than what is in use. */
  private charged = 0;
  private readonly written = new WeakSet<FileNode>();
  private changed = false;

  constructor(
    private readonly fs: FileSystem,
    print: (bytes: Uint8Array, error: boolean) => void,
  ) {
    fs.mkdirTree(FOLDER);
    fs.chdir(FOLDER);
    const { write, mknod } = fs;
    fs.mknod = (...rest) => {
      this.charge(NODE_COST);
      return mknod(...rest);
    };
    fs.write = (stream, buffer, offset, length, ...rest) => {
      if (stream.tty) {
        print(new Uint8Array(buffer.buffer, offset, length), stream.path === "/dev/tty1");
        return length;
      }
      if (fs.isFile(stream.node.mode) && this.limit < Infinity) {
        this.charge(length + Math.max(0, stream.position - (stream.node.usedBytes ?? 0)));
        this.written.add(stream.node);
        this.changed = true;
      }
      return write(stream, buffer, offset, length, ...rest);
    };
  }

  private sizeOf(node: FileNode): number {
    const inside = this.fs.isDir(node.mode) ? Object.values(node.contents ?? {}) : [];
    return inside.reduce((sum, child) => sum + this.sizeOf(child), NODE_COST + (node.usedBytes ?? 0));
  }

  /** An open file counts twice, since it may have been removed from its folder. */
  private used(): number {
    return this.fs.streams.reduce((sum, stream) => sum + (stream?.node.usedBytes ?? 0), this.sizeOf(this.fs.root));
  }

  private charge(bytes: number): void {
    if (this.charged + bytes > this.limit) this.charged = this.used();
    if (this.charged + bytes > this.limit) throw new this.fs.ErrnoError(NO_SPACE);
    this.charged += bytes;
  }

  /** Puts the project's files in place of those that it had before. */
  fill(files: Files): void {
    this.limit = Infinity;
    for (const name of this.given) this.remove(name);
    let size = 0;
    for (const [name, bytes] of files) {
      const path = `${FOLDER}/${name}`;
      this.fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.fs.writeFile(path, bytes);
      size += NODE_COST + bytes.length;
    }
    this.given = [...files.keys()];
    this.limit = size + QUOTA;
    this.charged = this.used();
  }

  read(name: string): Bytes | undefined {
    return this.listWritten().includes(name) ? this.fs.readFile(`${FOLDER}/${name}`) : undefined;
  }

  remove(name: string): void {
    if (this.fs.analyzePath(`${FOLDER}/${name}`).exists) this.fs.unlink(`${FOLDER}/${name}`);
    this.changed = true;
  }

  private listWritten(): string[] {
    const entries = Object.entries(this.fs.lookupPath(FOLDER).node.contents);
    return entries.filter(([, node]) => this.written.has(node)).map(([name]) => name);
  }

  /** The files that scripts have written, if that may have changed since the last call. */
  news(): string[] | undefined {
    const changed = this.changed;
    this.changed = false;
    return changed ? this.listWritten().slice(-MOST_LISTED) : undefined;
  }
}
