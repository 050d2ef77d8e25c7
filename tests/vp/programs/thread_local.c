// A program that cannot be lifted, since VP has no register for thread-local data.
unsigned whose_turn(void) { return (unsigned)__builtin_thread_pointer(); }
