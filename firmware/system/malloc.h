// In C++, picolibc's <malloc.h> conflicts with its <stdlib.h> unless that comes first.
#pragma once

#include <stdlib.h>

#include_next <malloc.h>
