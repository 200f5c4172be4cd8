import { onClick } from "./dom.js";

onClick("[data-print]", () => print());
