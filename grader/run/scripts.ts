export { scriptFor } from "./script.js";
