// Two programs that are built for the host and also lifted. Each gives its results to a function.
#pragma once

typedef void (*Report)(unsigned value);

void ledger(Report report);
void words(Report report);
