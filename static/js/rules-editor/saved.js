// On the page that Save leads to: the editor's draft has done its job.
import { forget } from "../storage.js";

forget(`rules-draft:${new URLSearchParams(location.search).get("saved")}`);
history.replaceState(null, "", location.pathname);
