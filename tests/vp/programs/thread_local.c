// A program that cannot be lifted, since VP has no register for thread-local data.
static _Thread_local unsigned turn;

unsigned whose_turn(void) { return ++turn; }
