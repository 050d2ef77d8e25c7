// Adds C11's timespec_get, which picolibc's <time.h> lacks.
#pragma once

#include_next <time.h>

#define TIME_UTC 1

__BEGIN_DECLS
int timespec_get(struct timespec* time, int base);
__END_DECLS
