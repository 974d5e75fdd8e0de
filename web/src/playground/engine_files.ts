// What `lob code` prints.
import unity from "../../../scripts/engines/Aim.cs";
import godot from "../../../scripts/engines/aim.gd";
import love from "../../../scripts/engines/aim.lua";

export const ENGINE_FILES = [
  { engine: "Unity", name: "Aim.cs", text: unity },
  { engine: "Godot", name: "aim.gd", text: godot },
  { engine: "LÖVE", name: "aim.lua", text: love },
];
