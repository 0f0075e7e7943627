// The build copies the package's file to site/solver/.

export { pool, scanners } from "../../package/browser-pool.js";
