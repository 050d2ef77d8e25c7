// picolibc's locks, which are all the tile's one lock.
#include <sys/lock.h>

#include "firmware/runtime/state.hpp"

struct __lock {};

__lock __lock___libc_recursive_mutex;

extern "C" {

void __retarget_lock_acquire_recursive(_LOCK_T /*lock*/) { weft::runtime::lock_tile(); }
void __retarget_lock_release_recursive(_LOCK_T /*lock*/) { weft::runtime::unlock_tile(); }

}  // extern "C"
