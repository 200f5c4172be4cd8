import { $, say } from "./dom.js";
import { follow, trouble } from "./live.js";

follow(() => say($("#connection"), trouble && `${trouble} These scores may be out of date.`));
