// Marks a C library function. It is weak because a program may define the same name itself.
#pragma once

#define WEFT_LIBC extern "C" [[gnu::weak]]
