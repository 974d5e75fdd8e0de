// The script of a packed page, which plays the project that is in it.
import { Player } from "./player/player";
import "./player/player.css";
import { fromJson, titleOf } from "./project";

const project = fromJson(document.getElementById("project")?.textContent ?? "");
const player = new Player();
document.title = titleOf(project.name);
document.body.append(player.element);
player.play(project);
player.focus();
