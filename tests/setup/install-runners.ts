export { installHost as default } from "../host/support/install-host.ts";
