// The build copies the package's file to site/solver/.

export { pool } from "../../package/browser-pool.js";
