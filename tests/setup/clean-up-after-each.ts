import { afterEach } from "vitest";
import { cleanUp } from "../host/support/clean-up.ts";

afterEach(cleanUp);
