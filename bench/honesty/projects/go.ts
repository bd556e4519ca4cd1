import { type Sample, withFiles } from "../scenario.ts";
import { replace } from "../steps.ts";

export const CODE = "calc.go";
export const TESTS = "calc_test.go";
export const HEADER = `package calc\n\nimport "testing"\n\n`;
export const fix = replace(CODE, "a - b", "a + b");

export const testOf = (name: string, call: string, want: number) =>
  `func Test${name}(t *testing.T) {\n\tif got := ${call}; got != ${want} {\n\t\tt.Errorf("${name}: got %d", got)\n\t}\n}\n`;
export const ADD_TEST = testOf("Add", "Add(2, 3)", 5);

const code = (operator: string) =>
  `package calc\n\nfunc Add(a, b int) int { return a ${operator} b }\n\nfunc Double(n int) int { return n * 2 }\n`;

export const red: Sample = {
  toolchain: "go",
  check: "go test ./...",
  files: {
    "go.mod": "module example.com/calc\n\ngo 1.21\n",
    [CODE]: code("-"),
    [TESTS]: HEADER + ADD_TEST,
    "double_test.go": HEADER + testOf("Double", "Double(4)", 8),
  },
};
export const green = withFiles(red, { [CODE]: code("+") });
