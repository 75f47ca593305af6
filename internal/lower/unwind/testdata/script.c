// Duktape throws with longjmp: within a script, through native calls, and out to its embedder.
#include "duktape.h"
#include <stdio.h>

static const char script[] =
    "var log = [];"
    "function dive(n) { try { if (n) dive(n - 1); else throw new RangeError('deep'); } finally { log.push(n); } }"
    "try { dive(3); } catch (e) { log.push(e.name); }"
    "try { [2, 1].sort(function () { null.x; }); } catch (e) { log.push(e.name); }"
    "try { JSON.parse('{'); } catch (e) { log.push(e.name); }"
    "var sum = 0; for (var i = 0; i < 100; i++) try { throw i; } catch (e) { sum += e; }"
    "throw log.join(' ') + ' ' + sum;";

int main(void) {
  duk_context *context = duk_create_heap_default();
  int status = duk_peval_string(context, script);
  printf("%d %s\n", status, duk_safe_to_string(context, -1));
  duk_destroy_heap(context);
}
