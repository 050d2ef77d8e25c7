// The sizes of the kernel's own stacks, for C++ and assembly. The hardware checks each limit.
#pragma once

#define WEFT_SERVICE_STACK 320
#define WEFT_WORKER_STACK 560
#define WEFT_WORKER_RECORD 16
