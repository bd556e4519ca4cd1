/** The start of a runner's report on one failed test. */
export const FAILURE_HEADING =
  /^[ \t]{0,40}(?:not ok \d|✖ .*ms\)$|● |FAIL +\S+ (?:> |\[ )|\(fail\) |✗ |--- FAIL: |---- \S+ stdout|_{3,} [^_ ]|\[ERROR\] .*<<< |\S+ > .* FAILED$)/m;

/** Other lines that name failed tests. */
export const FAILURE_LIST = /^(?:FAILED |ERROR \S+\.py|test .* FAILED$| {2}\d+ failing$|▶ )/m;

/** A compiler's or linter's message, which starts with its place or its code. */
export const DIAGNOSTIC =
  /^(?:[\w./@-]{1,200}\.\w{1,6}(?::\d+(?::\d+)?(?::| -| lint\/| assist\/| parse) ?\S|\(\d+,\d+\): | format ━)| {1,8}\d+:\d+ +(?:error|warning) |[A-Z]{1,4}\d{3,4} \S|error(?:\[\w+\])?: |\[ERROR\] \S+:\[\d|e: )/m;

/** Anything else that speaks of an error. */
export const ERROR_WORD =
  /Error\b|Exception\b|\berror:|ERROR|panic(?:ked at|:)|Traceback \(|: (?:command )?not found|fatal:/;
