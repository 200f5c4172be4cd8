import { $ } from "../dom.js";

$("#print").onclick = () => print();
