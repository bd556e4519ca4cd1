import { afterAll } from "bun:test";
import leaks from "./leaks.cjs";

afterAll(leaks.noteCache);
