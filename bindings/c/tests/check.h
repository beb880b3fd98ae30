// Assertions that name their line.
#include <carom.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition)                                                                            \
  ((condition) ? (void)0                                                                             \
               : (fprintf(stderr, "%s:%d: %s\nlast error: %s\n", __FILE__, __LINE__, #condition, carom_last_error()), \
                  exit(1)))
#define OK(call) EXPECT((call) == CAROM_OK)
#define FAILS(call, status, words) EXPECT((call) == (status) && strstr(carom_last_error(), words))
